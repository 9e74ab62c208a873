//! Checks a symbol table and the uses of symbols inside it.

use opsmith_schema::NativeTrait;

use super::Checks;
use super::structure::plain_error;
use crate::analysis::{SymbolTable, SymbolTables};
use crate::diagnostic::{Diagnostic, Result};
use crate::interfaces::SymbolUserOpInterface;
use crate::ir::{Ir, Op, Walk};

/// A table with fewer ops directly in it is not worth waking other threads for.
const PARALLEL_MEMBERS: usize = 256;

pub(super) fn check_table(ir: &Ir, table: Op, checks: Checks) -> Result<()> {
    if table.num_regions(ir) != 1 {
        return Err(table.error(ir, "Operations with a 'SymbolTable' must have exactly one region"));
    }
    let region = table.region(ir, 0);
    if !region.has_one_block(ir) {
        return Err(table.error(ir, "Operations with a 'SymbolTable' must have exactly one block"));
    }
    let symbols = SymbolTable::new(ir, table);
    for op in region.iter_ops(ir) {
        let Some(name) = op.symbol_name(ir) else { continue };
        if let Some(first) = symbols.get(name).filter(|&first| first != op) {
            let message = format!("redefinition of symbol named '{}'", name.as_str(ir));
            let note = "see existing symbol definition here";
            return Err(plain_error(ir, op, &message).with_note(ir, first.location(ir), note));
        }
    }
    if checks.symbol_uses { check_uses(ir, symbols) } else { Ok(()) }
}

/// Checks the uses of symbols in tables that are otherwise verified. Gives at most one error each.
pub(crate) fn verify_symbol_uses(ir: &Ir, tables: &[Op]) -> Vec<Diagnostic> {
    if tables.is_empty() {
        return Vec::new();
    }
    let check = |&table: &Op| check_uses(ir, SymbolTable::new(ir, table)).err();
    crate::parallel::flat_map_runs(tables, &|tables| tables.iter().filter_map(check).collect())
}

fn check_uses(ir: &Ir, symbols: SymbolTable) -> Result<()> {
    let members = Vec::from_iter(symbols.op().region(ir, 0).iter_ops(ir));
    let mut tables = SymbolTables::from(symbols);
    let users: Vec<_> = if members.len() < PARALLEL_MEMBERS {
        users_in(ir, &members)
    } else {
        crate::parallel::flat_map_runs(&members, &|ops| users_in(ir, ops))
    };
    users.into_iter().try_for_each(|user| user.verify_symbol_uses(ir, &mut tables))
}

/// The users among `ops` and inside them, but not those inside symbol tables.
fn users_in(ir: &Ir, ops: &[Op]) -> Vec<SymbolUserOpInterface> {
    let mut users = Vec::new();
    for op in ops {
        op.walk(ir, |op: Op| {
            users.extend(op.cast::<SymbolUserOpInterface>(ir));
            if op.has_trait(ir, NativeTrait::SymbolTable) { Walk::Skip } else { Walk::Advance }
        });
    }
    users
}
