//! Evaluates as much of an expression as is known, by putting values in place of variables.

use opsmith_schema::expr::{Expr, Gather, LocalId};

use super::build;

/// The nodes that one question may visit or copy.
const FUEL: usize = 24_000;

/// `expr` without its `Let`s, unless that is too large.
pub(crate) fn without_variables(expr: &Expr) -> Expr {
    let mut inliner = Inliner { subject: Expr::Subject, locals: Vec::new(), fuel: FUEL };
    let inlined = inliner.inline(expr);
    if inliner.fuel > 0 { inlined } else { expr.clone() }
}

/// Whether `predicate` is proved false of the constant `subject`.
pub(super) fn refutes(predicate: &Expr, subject: &Expr) -> bool {
    let mut inliner = Inliner { subject: Expr::Subject, locals: Vec::new(), fuel: FUEL };
    inliner.subject = inliner.inline(subject);
    inliner.inline(predicate) == Expr::Bool(false) && inliner.fuel > 0
}

struct Inliner {
    subject: Expr,
    locals: Vec<(LocalId, Expr)>,
    fuel: usize,
}

impl Inliner {
    fn inline(&mut self, expr: &Expr) -> Expr {
        if self.fuel == 0 {
            return Expr::Subject;
        }
        self.fuel -= 1;
        match expr {
            Expr::Subject => self.subject.clone(),
            Expr::Local(id) => {
                let bound = self.locals.iter().rfind(|(local, _)| local == id);
                let value = bound.map_or(expr, |(_, value)| value);
                self.fuel = self.fuel.saturating_sub(build::size(value));
                value.clone()
            }
            Expr::Let { local, value, body } => {
                let value = self.inline(value);
                self.with(*local, value, body)
            }
            Expr::Each { gather, local, list, body } => {
                let items = match self.inline(list) {
                    Expr::List(items) if *gather != Gather::Filter => items,
                    list => {
                        let body = self.with(*local, Expr::Local(*local), body);
                        return build::each(*gather, *local, list, body);
                    }
                };
                let results = items.into_iter().map(|item| self.with(*local, item, body)).collect();
                match gather {
                    Gather::All => build::all(results),
                    Gather::Any => build::any(results),
                    _ => Expr::List(results),
                }
            }
            _ => build::rebuild(expr, &mut |part| self.inline(part)),
        }
    }

    fn with(&mut self, local: LocalId, value: Expr, body: &Expr) -> Expr {
        self.locals.push((local, value));
        let result = self.inline(body);
        self.locals.pop();
        result
    }
}
