//! Statements other than `class` and `def`.

use super::Evaluator;
use super::complete::Defset;
use super::expand::{Entry, Expansion};
use super::resolve::{Site, Substitution};
use super::setting::Setting;
use super::want::Want;
use crate::data::term::Term;
use crate::data::types::TypeKind;
use crate::syntax::ast::{
    Assignment, Block, Expr, Name, Sequence, Statement, StatementKind, TypeExpr,
};
use crate::{Diagnostic, Span, limits};

/// The statements around the one at hand.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    /// The settings of the `let`s, outermost first.
    pub settings: Vec<Setting<'a>>,
    /// The value of `NAME` in the multiclass.
    pub multiclass_name: Option<Term<'a>>,
    /// Whether there is a `foreach` or an `if`.
    is_in_control: bool,
    /// The entries of the innermost multiclass, `foreach` or `if`.
    pub entries: Option<Vec<Entry<'a>>>,
    /// The keyword of the statement whose steps are being counted.
    pub statement: Span,
}

impl<'a> Evaluator<'a> {
    pub(super) fn statements(&mut self, block: Block<'_, 'a>) {
        for statement in block {
            if self.report.has_halted {
                return;
            }
            if self.surroundings.entries.is_none() {
                self.steps = 0;
                self.surroundings.statement = statement.keyword;
                // The arena doubles as it grows, and what it has not used takes no memory.
                if (self.arena.allocated_bytes() - self.arena.chunk_capacity()) as u64
                    > limits::MEMORY_BYTES
                {
                    let message = format!(
                        "the statements before this take more than {} GiB to evaluate",
                        limits::MEMORY_BYTES >> 30
                    );
                    self.halt(Diagnostic::error(statement.keyword, message));
                    return;
                }
            }
            if self.is_allowed(statement) {
                self.statement(statement);
            }
        }
    }

    fn is_allowed(&mut self, statement: &Statement<'_, 'a>) -> bool {
        let is_in_multiclass = self.surroundings.multiclass_name.is_some();
        let (what, name) = match statement.kind {
            _ if self.surroundings.entries.is_none() => return true,
            StatementKind::Class { name, .. } => ("class", name),
            StatementKind::Multiclass { name, .. } => ("multiclass", name),
            StatementKind::Defset { name, .. } if is_in_multiclass => ("defset", name),
            StatementKind::Deftype(name, _) if is_in_multiclass => ("deftype", name),
            _ => return true,
        };
        let place = if is_in_multiclass { "a multiclass" } else { "a `foreach` or `if`" };
        self.error(statement.keyword, format!("a `{what}` cannot stand inside {place}"));
        self.lose(name.symbol.text);
        false
    }

    fn statement(&mut self, statement: &Statement<'_, 'a>) {
        match statement.kind {
            StatementKind::Class { name, parameters, body } => {
                self.class(name, parameters, body, statement.extent)
            }
            StatementKind::Def { name, body } => self.def_statement(name, body, statement.keyword),
            StatementKind::Multiclass { name, parameters, parents, block } => {
                self.multiclass(name, parameters, parents, block)
            }
            StatementKind::Defm { name, parents } => self.defm(name, parents, statement.keyword),
            StatementKind::Defset { ty, name, block } => self.defset(&ty, name, block),
            StatementKind::Deftype(name, ty) => self.deftype(name, &ty),
            StatementKind::Defvar(name, value) => {
                let value = self.value(value, None);
                self.define_variable(name, value);
            }
            StatementKind::Foreach { variable, sequence, block } => {
                self.foreach(variable, sequence, block)
            }
            StatementKind::If { condition, then, otherwise } => {
                self.if_then(condition, then, otherwise)
            }
            StatementKind::Let { assignments, block } => self.let_in(assignments, block),
            StatementKind::Check(check) => {
                let check = self.check(check);
                self.add_entry(Entry::Check(check));
            }
            StatementKind::Broken { prefix } => {
                // Any name can come of a multiclass that lacks a statement.
                self.lose(if self.surroundings.multiclass_name.is_some() { "" } else { prefix });
            }
        }
    }

    /// Carries out `entry`, or keeps it for the multiclass, loop or conditional around it.
    pub(super) fn add_entry(&mut self, entry: Entry<'a>) {
        let is_control = matches!(entry, Entry::Loop { .. } | Entry::If { .. });
        match (&mut self.surroundings.entries, entry) {
            (Some(entries), entry) if self.surroundings.is_in_control || !is_control => {
                entries.push(entry)
            }
            (None, Entry::Def(draft)) => self.define(draft),
            (None, Entry::Check(check)) => {
                self.run_check(check, &Substitution::new(&[], Site::FINAL), None)
            }
            // A multiclass keeps what is left after the loops that it can unroll by itself.
            (entries, entry) => {
                let mut pass = Expansion {
                    bindings: Vec::new(),
                    is_final: entries.is_none(),
                    defm: None,
                    output: entries.take(),
                    nesting: 0,
                };
                self.expand(&[entry], &mut pass);
                self.surroundings.entries = pass.output;
            }
        }
    }

    pub(super) fn scoped(&mut self, block: Block<'_, 'a>) {
        let scope = self.scopes.enter();
        self.statements(block);
        self.scopes.leave(scope);
    }

    /// The entries of the body of a `foreach` or `if`.
    fn controlled(&mut self, block: Block<'_, 'a>) -> Vec<Entry<'a>> {
        let outer = self.surroundings.entries.replace(Vec::new());
        let was_in_control = std::mem::replace(&mut self.surroundings.is_in_control, true);
        self.scoped(block);
        self.surroundings.is_in_control = was_in_control;
        std::mem::replace(&mut self.surroundings.entries, outer).unwrap_or_default()
    }

    fn foreach(&mut self, variable: Name<'a>, sequence: Sequence<'_, 'a>, block: Block<'_, 'a>) {
        let (list, span) = self.sequence(sequence);
        let scope = self.scopes.enter();
        let item = self.variable(
            variable.symbol,
            list.ty.element().unwrap_or(self.types.any),
            variable.span,
        );
        self.scopes.declare(variable.symbol, item);
        let body = self.controlled(block);
        self.scopes.leave(scope);
        self.add_entry(Entry::Loop { variable: variable.symbol, list, body, span });
    }

    fn if_then(&mut self, test: Expr<'_, 'a>, then: Block<'_, 'a>, otherwise: Block<'_, 'a>) {
        let condition = self.operand(test, Want::Number, "if");
        let known = condition.number();
        let then = self.speculate(known != Some(0), |this| this.controlled(then));
        let otherwise =
            self.speculate(matches!(known, None | Some(0)), |this| this.controlled(otherwise));
        self.add_entry(Entry::If { condition, then, otherwise, span: test.span });
    }

    fn let_in(&mut self, assignments: &[Assignment<'_, 'a>], block: Block<'_, 'a>) {
        let outer = self.surroundings.settings.len();
        for assignment in assignments {
            let setting = self.setting(assignment, None);
            self.surroundings.settings.push(setting);
        }
        self.scoped(block);
        self.surroundings.settings.truncate(outer);
    }

    fn defset(&mut self, ty: &TypeExpr<'_, 'a>, name: Name<'a>, block: Block<'_, 'a>) {
        let ty = self.named_type(ty);
        let element = match ty.kind {
            TypeKind::List(element) => element,
            TypeKind::Any => ty,
            _ => self.error(name.span, format!("a `defset` has a list type, not `{ty}`")).ty,
        };
        self.defsets.push(Defset { element, span: name.span, members: Vec::new() });
        self.statements(block);
        let members = self.defsets.pop().map(|defset| defset.members).unwrap_or_default();
        let list = if ty.element().is_some() {
            self.list_of(&members, ty, name.span)
        } else {
            self.constants.poison
        };
        self.define_global(name, list);
    }

    fn deftype(&mut self, name: Name<'a>, ty: &TypeExpr<'_, 'a>) {
        let mut ty = self.named_type(ty);
        if let TypeKind::Record(_) = ty.kind {
            ty = self
                .error(name.span, format!("`deftype` cannot give another name to the class `{ty}`"))
                .ty;
        }
        if name.symbol.class.get().is_some()
            || self.type_aliases.insert(name.symbol.id, ty).is_some()
        {
            self.error(name.span, format!("there is already a type `{}`", name.symbol.text));
        }
    }
}
