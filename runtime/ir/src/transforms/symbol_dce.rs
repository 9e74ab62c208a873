//! Erases the symbols that nothing needs.

use opsmith_schema::NativeTrait;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{SymbolTables, Visibility};
use crate::attributes::SymbolRefAttr;
use crate::interfaces::SymbolOpInterface;
use crate::{Ir, Op, Result, Walk};

/// Erases each symbol inside `root` that is not visible from outside and that no remaining op
/// refers to, in nested symbol tables too. Returns how many it erased.
///
/// # Errors
///
/// If `root` is not a symbol table.
#[track_caller]
pub fn eliminate_dead_symbols(ir: &mut Ir, root: impl Into<Op>) -> Result<usize> {
    let root = root.into();
    if !is_table(ir, root) {
        let message = "was scheduled to run under SymbolDCE, but does not define a symbol table";
        return Err(root.error(ir, message));
    }
    let (symbols, live, pending, tables, hidden) = Default::default();
    let mut search = Search { ir, root, symbols, live, pending, tables, hidden };
    search.mark(root);
    while let Some(op) = search.pending.pop() {
        search.follow(op);
    }
    let members = search.tables.iter().flat_map(|&table| members(ir, table));
    let dead: Vec<Op> = members.filter(|op| !search.live.contains(op)).collect();
    dead.iter().for_each(|op| op.erase(ir));
    Ok(dead.len())
}

fn is_table(ir: &Ir, op: Op) -> bool {
    op.has_trait(ir, NativeTrait::SymbolTable)
}

fn members(ir: &Ir, table: Op) -> impl Iterator<Item = Op> {
    table.regions(ir).into_iter().flat_map(|region| region.iter_ops(ir))
}

fn is_discardable(ir: &Ir, op: Op, is_in_hidden_table: bool) -> bool {
    let symbol = op.cast::<SymbolOpInterface>(ir).filter(|_| op.symbol_name(ir).is_some());
    symbol.is_some_and(|symbol| symbol.can_discard_on_use_empty(ir))
        && !op.is_used(ir)
        && (is_in_hidden_table || op.visibility(ir) == Visibility::Private)
}

struct Search<'a> {
    ir: &'a Ir,
    root: Op,
    symbols: SymbolTables,
    /// The root, and the members of tables that stay.
    live: FxHashSet<Op>,
    pending: Vec<Op>,
    /// The tables that stay.
    tables: Vec<Op>,
    /// For each of those, whether its symbols cannot be named from outside the root.
    hidden: FxHashMap<Op, bool>,
}

impl<'a> Search<'a> {
    fn mark(&mut self, op: Op) {
        if self.live.insert(op) {
            self.pending.push(op);
        }
    }

    /// Marks what a live op and the ops inside it need.
    fn follow(&mut self, live: Op) {
        let ir = self.ir;
        let outer = live.parent(ir).filter(|_| live != self.root);
        live.walk(ir, |op: Op| {
            let own = is_table(ir, op).then_some(op);
            for symbol in op.symbol_refs(ir) {
                // An attribute of a table may mean a symbol in it or one beside it.
                own.into_iter().chain(outer).for_each(|table| self.mark_named(table, symbol));
            }
            let Some(table) = own else { return Walk::Advance };
            self.tables.push(table);
            let is_hidden = self.is_hidden(table);
            self.hidden.insert(table, is_hidden);
            for member in members(ir, table) {
                if !is_discardable(ir, member, is_hidden) {
                    self.mark(member);
                }
            }
            Walk::Skip
        });
    }

    /// Marks each symbol on the path. A name that `table` lacks is sought further out, as some
    /// dialects do.
    fn mark_named(&mut self, table: Op, symbol: SymbolRefAttr) {
        let ir = self.ir;
        let mut outwards = self.outwards(table).filter(|&op| is_table(ir, op));
        let mut found =
            outwards.find_map(|table| self.symbols.table(ir, table).get(symbol.root(ir)));
        let mut nested = symbol.nested(ir).iter();
        while let Some(op) = found {
            self.mark(op);
            let name = nested.next().filter(|_| is_table(ir, op));
            found = name.and_then(|&name| self.symbols.table(ir, op).get(name));
        }
    }

    fn is_hidden(&self, table: Op) -> bool {
        let ir = self.ir;
        let verdict = self.outwards(table).find_map(|op| {
            let hides = op.block(ir).is_none()
                || op.symbol_name(ir).is_none()
                || op.visibility(ir) == Visibility::Private;
            if hides { Some(true) } else { self.hidden.get(&op).copied() }
        });
        verdict.unwrap_or(false)
    }

    /// `op` and the ops around it, as far as the root.
    fn outwards(&self, op: Op) -> impl Iterator<Item = Op> + use<'a> {
        let (ir, root) = (self.ir, self.root);
        std::iter::successors(Some(op), move |&op| op.parent(ir).filter(|_| op != root))
    }
}
