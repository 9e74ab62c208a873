//! What a name means: local variables, fields, records and global variables.

use super::Evaluator;
use super::resolve::Site;
use crate::data::operator::Operator;
use crate::data::symbol::Symbol;
use crate::data::term::{Kind, Term};
use crate::syntax::ast::Name;
use crate::{Diagnostic, Span};

struct Local<'a> {
    name: Symbol<'a>,
    value: Term<'a>,
    /// The variable of the same name that it hides.
    hidden: Option<u32>,
}

/// The local variables in sight, outermost first.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    locals: Vec<Local<'a>>,
    /// Where the innermost scope starts, or `None` at the top level.
    innermost: Option<u32>,
    /// Where the scope of the open record starts. Its fields hide the variables before that.
    pub record_start: u32,
}

/// What `Scopes::leave` needs to end a scope.
#[must_use]
pub(super) struct Scope(Option<u32>);

impl<'a> Scopes<'a> {
    pub fn enter(&mut self) -> Scope {
        Scope(self.innermost.replace(self.locals.len() as u32))
    }

    pub fn enter_record(&mut self) -> Scope {
        self.record_start = self.locals.len() as u32;
        self.enter()
    }

    pub fn leave(&mut self, outer: Scope) {
        let start = std::mem::replace(&mut self.innermost, outer.0).unwrap_or(0) as usize;
        while self.locals.len() > start {
            if let Some(local) = self.locals.pop() {
                local.name.local.set(local.hidden);
            }
        }
    }

    pub fn declare(&mut self, name: Symbol<'a>, value: Term<'a>) {
        let hidden = name.local.replace(Some(self.locals.len() as u32));
        self.locals.push(Local { name, value, hidden });
    }

    pub fn innermost_has(&self, name: Symbol<'a>) -> bool {
        matches!((name.local.get(), self.innermost), (Some(position), Some(start)) if position >= start)
    }
}

/// What a name that is no variable or field stands for.
#[derive(Clone, Copy)]
pub(super) enum Bare {
    /// A record or a global variable.
    Global,
    /// Its own text, as in the name of a `def` and after `#`.
    Text,
}

impl<'a> Evaluator<'a> {
    pub(super) fn look_up(&mut self, name: Symbol<'a>, bare: Bare, span: Span) -> Term<'a> {
        let local = name.local.get();
        if !matches!(local, Some(position) if position >= self.scopes.record_start)
            && let Some(draft) = &self.draft
            && let Some(position) = draft.position(name)
        {
            return self.variable(name, draft.fields[position].declaration.ty, span);
        }
        if let Some(position) = local {
            let value = self.scopes.locals[position as usize].value;
            // An error about a variable points at its use.
            return if let Kind::Variable(variable) = value.kind {
                self.variable(variable, value.ty, span)
            } else {
                value
            };
        }
        match (bare, name.def.get(), name.global.get()) {
            (Bare::Text, _, _) => self.string(name.text, false, None, span),
            (_, Some(record), _) => self.def(record, span),
            (_, _, Some(value)) => value,
            _ => self.own_name(name, span).unwrap_or_else(|| self.undefined(name, span)),
        }
    }

    /// A `def` may name itself. The reference is resolved when the record is completed.
    fn own_name(&mut self, name: Symbol<'a>, span: Span) -> Option<Term<'a>> {
        let draft = self
            .draft
            .as_ref()
            .filter(|draft| draft.name.text() == Some(name.text) && !draft.is_broken)?;
        let (own_name, parents) = (draft.name, draft.parents);
        let ty = self.type_of_record(parents);
        Some(self.operate(Operator::Cast, ty, ty, &[own_name], span, Site::IN_RECORD))
    }

    #[cold]
    fn undefined(&mut self, name: Symbol<'a>, span: Span) -> Term<'a> {
        let text = name.text;
        if self.is_lost(text) || self.draft.as_ref().is_some_and(|draft| draft.is_broken) {
            return self.constants.poison;
        }
        let error = Diagnostic::error(span, format!("`{text}` is not defined"));
        let error = if let Some(class) = name.class.get() {
            let arguments = if class.parameters.get().is_empty() { "" } else { "..." };
            Diagnostic::error(span, format!("`{text}` is a class, not a value"))
                .with_help(format!("write `{text}<{arguments}>` for a record of that class"))
        } else if text == "NAME" {
            error.with_help("`NAME` exists only in a class or multiclass")
        } else {
            let is_value = |symbol: &Symbol<'a>| {
                symbol.def.get().is_some()
                    || symbol.global.get().is_some()
                    || symbol.local.get().is_some()
            };
            let fields = self.draft.iter().flat_map(|draft| draft.field_names());
            self.suggest(
                error,
                text,
                self.symbols.iter().filter(is_value).map(|symbol| symbol.text).chain(fields),
            )
        };
        self.reject(error)
    }

    /// Gives `name` a value in the innermost scope, as `defvar` does.
    pub(super) fn define_variable(&mut self, name: Name<'a>, value: Term<'a>) {
        let text = name.symbol.text;
        if self.scopes.innermost.is_none() {
            self.define_global(name, value);
        } else if self.scopes.innermost_has(name.symbol) {
            self.error(name.span, format!("there is already a variable `{text}` in this scope"));
        } else if self.draft.as_ref().is_some_and(|draft| draft.position(name.symbol).is_some()) {
            self.error(name.span, format!("there is already a field `{text}`"));
        } else {
            self.scopes.declare(name.symbol, value);
        }
    }

    pub(super) fn define_global(&mut self, name: Name<'a>, value: Term<'a>) {
        if name.symbol.def.get().is_some() || name.symbol.global.get().is_some() {
            self.error(
                name.span,
                format!("there is already a record or global variable `{}`", name.symbol.text),
            );
        } else {
            name.symbol.global.set(Some(value));
        }
    }
}
