//! Gathers the symbols of several modules in one.

use std::collections::HashMap;

use opsmith::analysis::Visibility;
use opsmith::attributes::SymbolRefAttr;
use opsmith::{Attribute, Identifier, InsertPoint, Ir, NamedAttribute, Op, Result};

use super::NamedSequenceOp;
use crate::common::checks::error_at;

/// The symbols directly in one table, and the ops that refer to each.
struct Symbols {
    definitions: HashMap<Identifier, Op>,
    users: HashMap<Identifier, Vec<Op>>,
}

impl Symbols {
    fn of(ir: &Ir, table: Op) -> Self {
        let mut users = HashMap::<_, Vec<_>>::new();
        for used in table.symbol_uses(ir) {
            users.entry(used.symbol.root(ir)).or_default().push(used.user);
        }
        Self { definitions: named_ops(ir, table).collect(), users }
    }

    fn rename(&mut self, ir: &mut Ir, old: Identifier, new: Identifier) -> Result<()> {
        let Some(symbol) = self.definitions.remove(&old) else { return Ok(()) };
        symbol.set_symbol_name(ir, new);
        self.definitions.insert(new, symbol);
        let mut users = self.users.remove(&old).unwrap_or_default();
        users.retain(|user| user.is_live(ir));
        for &user in &users {
            for NamedAttribute { name, value } in user.attrs(ir) {
                let renamed = value.replace(ir, |inner| {
                    let used = inner.cast::<SymbolRefAttr>(ir).filter(|it| it.root(ir) == old)?;
                    Some(Attribute::from(SymbolRefAttr::new(ir, new, used.nested(ir))))
                });
                let renamed = renamed.map_err(|fault| user.error(ir, fault))?;
                user.set_attr(ir, name, renamed);
            }
        }
        self.users.insert(new, users);
        Ok(())
    }
}

fn named_ops(ir: &Ir, table: Op) -> impl Iterator<Item = (Identifier, Op)> {
    table.region(ir, 0).iter_ops(ir).filter_map(|op| Some((op.symbol_name(ir)?, op)))
}

/// Moves symbols to the end of one table. A definition takes the place of a declaration, and a
/// private symbol whose name is taken gets another.
pub(super) struct Linker {
    table: Op,
    symbols: Symbols,
    /// The first suffix that has not been tried on each name.
    suffixes: HashMap<Identifier, u64>,
}

impl Linker {
    pub fn new(ir: &Ir, table: Op) -> Self {
        Self { table, symbols: Symbols::of(ir, table), suffixes: HashMap::new() }
    }

    /// Takes the symbols of `source`. The table is not verified.
    pub fn add(&mut self, ir: &mut Ir, source: Op) -> Result<()> {
        let Some(block) = self.table.region(ir, 0).entry(ir) else { return Ok(()) };
        let mut theirs = Symbols::of(ir, source);
        for (name, op) in Vec::from_iter(named_ops(ir, source)) {
            self.resolve_clash(ir, &mut theirs, name, op)?;
        }
        for (name, op) in Vec::from_iter(named_ops(ir, source)) {
            if let Some(&known) = self.symbols.definitions.get(&name) {
                if gives_way(ir, op, known) {
                    check_match(ir, op, known)?;
                    continue;
                }
                check_match(ir, known, op)?;
                known.erase(ir);
            }
            op.move_to(ir, InsertPoint::End(block));
            self.symbols.definitions.insert(name, op);
        }
        for (name, users) in theirs.users {
            self.symbols.users.entry(name).or_default().extend(users);
        }
        Ok(())
    }

    /// Renames `op` or the symbol that has its name, unless one only declares the other.
    fn resolve_clash(
        &mut self,
        ir: &mut Ir,
        theirs: &mut Symbols,
        name: Identifier,
        op: Op,
    ) -> Result<()> {
        let Some(&known) = self.symbols.definitions.get(&name) else { return Ok(()) };
        if gives_way(ir, op, known) || gives_way(ir, known, op) {
            return Ok(());
        }
        let suffix = self.suffixes.entry(name).or_default();
        let unused = loop {
            let candidate = Identifier::new(ir, &format!("{}_{suffix}", name.as_str(ir)));
            *suffix += 1;
            if ![&self.symbols, theirs].iter().any(|it| it.definitions.contains_key(&candidate)) {
                break candidate;
            }
        };
        match [known, op].map(|op| op.visibility(ir)) {
            [Visibility::Private, _] => self.symbols.rename(ir, name, unused),
            [_, Visibility::Private] => theirs.rename(ir, name, unused),
            _ => {
                let error =
                    error_at(ir, known, format!("doubly defined symbol @{}", name.as_str(ir)));
                Err(error.with_note(ir, op.location(ir), "previously defined here"))
            }
        }
    }
}

/// Whether `op` only declares a sequence that `other` can stand for.
fn gives_way(ir: &Ir, op: Op, other: Op) -> bool {
    let is_declaration = |op: Op| op.is::<NamedSequenceOp>(ir) && op.region(ir, 0).is_empty(ir);
    is_declaration(op)
        && other.is::<NamedSequenceOp>(ir)
        && (is_declaration(other) || other.visibility(ir) == Visibility::Public)
}

fn check_match(ir: &Ir, declaration: Op, other: Op) -> Result<()> {
    let (Some(declaration), Some(other)) =
        (declaration.cast::<NamedSequenceOp>(ir), other.cast::<NamedSequenceOp>(ir))
    else {
        return Ok(());
    };
    let (declared, ty) = (declaration.function_type(ir), other.function_type(ir));
    if declared != ty {
        let (declared, ty) = (declared.display(ir), ty.display(ir));
        let message = format!("external definition has a mismatching signature ('{ty}')");
        return Err(error_at(ir, declaration, message).with_note(
            ir,
            declaration.location(ir),
            format!("declared as '{declared}'"),
        ));
    }
    match (0..ty.inputs(ir).len()).find(|&at| declaration.marks(ir, at) != other.marks(ir, at)) {
        Some(at) => Err(error_at(
            ir,
            declaration,
            format!(
                "external definition has mismatching consumption annotations for argument #{at}"
            ),
        )),
        None => Ok(()),
    }
}
