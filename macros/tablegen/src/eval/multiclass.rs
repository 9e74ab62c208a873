//! `multiclass` and `defm`.

use std::rc::Rc;

use super::Evaluator;
use super::expand::{Entry, Expansion};
use super::resolve::Binding;
use crate::data::record::{Parameter, Parent};
use crate::data::symbol::Symbol;
use crate::data::term::Term;
use crate::syntax::ast::{Block, Declared, Expr, Name, Reference};
use crate::{Diagnostic, Span};

pub(super) struct Multiclass<'a> {
    pub name: Symbol<'a>,
    pub span: Span,
    pub name_variable: Symbol<'a>,
    pub parameters: &'a [Parameter<'a>],
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn multiclass(
        &mut self,
        name: Name<'a>,
        declared: &[Declared<'_, 'a>],
        parents: &[Reference<'_, 'a>],
        block: Block<'_, 'a>,
    ) {
        let owner = [name.symbol.text, "::"];
        let name_variable = self.owned_variable(owner, "NAME", None);
        let own_name = self.variable(name_variable, self.types.string, name.span);
        let scope = self.scopes.enter();
        let parameters = self.declare_parameters(owner, own_name, declared);
        self.surroundings.multiclass_name = Some(own_name);
        let mut inherited = Vec::new();
        for parent in parents {
            inherited = self.expand_multiclass(parent, own_name, None, inherited);
        }
        self.surroundings.entries = Some(inherited);
        self.scoped(block);
        let entries = self.surroundings.entries.take().unwrap_or_default();
        self.surroundings.multiclass_name = None;
        self.scopes.leave(scope);

        if let Some(earlier) = self.multiclasses.get(&name.symbol.id) {
            let error = Diagnostic::error(
                name.span,
                format!("there is already a multiclass `{}`", name.symbol.text),
            );
            self.reject(error.with_note(earlier.span, "it is first defined here"));
            return;
        }
        let multiclass =
            Multiclass { name: name.symbol, span: name.span, name_variable, parameters, entries };
        self.multiclasses.insert(name.symbol.id, Rc::new(multiclass));
    }

    /// Adds the entries of the multiclass that `reference` names to `output`.
    fn expand_multiclass(
        &mut self,
        reference: &Reference<'_, 'a>,
        name: Term<'a>,
        defm: Option<Span>,
        output: Vec<Entry<'a>>,
    ) -> Vec<Entry<'a>> {
        let found = self.multiclass_named(reference).and_then(|multiclass| {
            let arguments = self.arguments(multiclass.parameters, reference)?;
            Some((multiclass, arguments))
        });
        let Some((multiclass, arguments)) = found else {
            self.lose(name.text().unwrap_or(""));
            return output;
        };
        let mut bindings = self.bind_arguments(multiclass.parameters, arguments);
        bindings.push(Binding::new(multiclass.name_variable, name));
        let is_final = defm.is_some() && self.surroundings.entries.is_none();
        let mut pass = Expansion { bindings, is_final, defm, output: Some(output), nesting: 0 };
        let mark = self.mark();
        self.expand(&multiclass.entries, &mut pass);
        self.annotate_use(mark, reference.name.span, "multiclass", multiclass.name.text);
        pass.output.unwrap_or_default()
    }

    fn multiclass_named(&mut self, reference: &Reference<'_, 'a>) -> Option<Rc<Multiclass<'a>>> {
        let Name { symbol, span } = reference.name;
        let found = self.multiclasses.get(&symbol.id).cloned();
        if found.is_none() && !self.is_lost(symbol.text) {
            let error = if symbol.class.get().is_some() {
                Diagnostic::error(span, format!("`{}` is a class, not a multiclass", symbol.text))
                    .with_help("use it with `def`")
            } else {
                Diagnostic::error(span, format!("there is no multiclass `{}`", symbol.text))
                    .with_suggestion(
                        symbol.text,
                        self.multiclasses.values().map(|multiclass| multiclass.name.text),
                    )
            };
            self.reject(error);
            self.check_stray_arguments(reference.arguments);
        }
        found
    }

    pub(super) fn defm(
        &mut self,
        name: Option<Expr<'_, 'a>>,
        parents: &[Reference<'_, 'a>],
        keyword: Span,
    ) {
        let name = match name {
            Some(name) => self.record_name(name),
            None => {
                let anonymous = self.anonymous_name();
                let name = self.string(anonymous.text, false, None, keyword);
                self.within_multiclass(name)
            }
        };
        // The multiclasses come first, and then classes for each record that they make.
        let multiclasses = 1 + parents[1..]
            .iter()
            .take_while(|parent| parent.name.symbol.class.get().is_none())
            .count();
        let mut entries = Vec::new();
        for parent in &parents[..multiclasses] {
            entries = self.expand_multiclass(parent, name, Some(parent.name.span), entries);
        }
        for parent in &parents[multiclasses..] {
            let (found, span) = (self.class_use(parent), parent.name.span);
            for entry in &mut entries {
                entry.for_each_draft(&mut |draft| match found {
                    Some((class, arguments)) => {
                        self.inherit(draft, Parent { class, span }, arguments)
                    }
                    None => draft.is_broken = true,
                });
            }
        }
        let mark = self.mark();
        for mut entry in entries {
            entry.for_each_draft(&mut |draft| self.apply_outer_settings(draft));
            self.add_entry(entry);
        }
        if let [only] = &parents[..multiclasses] {
            self.annotate_use(mark, only.name.span, "multiclass", only.name.symbol.text);
        }
    }
}
