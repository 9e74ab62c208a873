//! A record that is still being put together.

use std::borrow::Cow;

use bumpalo::Bump;

use super::Evaluator;
use super::resolve::{Binding, Site, Substitution};
use crate::data::record::{
    Check, ClassBody, ClassData, Declaration, FieldData, Parent, ancestors, find_field, first_slot,
};
use crate::data::symbol::Symbol;
use crate::data::term::{Argument, Term};
use crate::data::types::Type;
use crate::{Diagnostic, Span, limits};

#[derive(Clone)]
pub(super) struct Draft<'a> {
    /// The value of `NAME`. That of an anonymous `def` is a variable until it is completed.
    pub name: Term<'a>,
    pub is_anonymous: bool,
    pub span: Span,
    pub expansions: &'a [Span],
    pub listed_expansions: &'a [Span],
    pub parents: &'a [Parent<'a>],
    pub fields: Vec<FieldData<'a>>,
    /// Shared with the first superclass until a field is added.
    index: Cow<'a, [u32]>,
    pub checks: Vec<Check<'a>>,
    /// An error left it incomplete, so what it seems to lack is not reported.
    pub is_broken: bool,
}

impl<'a> Draft<'a> {
    pub fn new(name: Term<'a>, is_anonymous: bool, span: Span) -> Self {
        Draft {
            name,
            is_anonymous,
            span,
            expansions: &[],
            listed_expansions: &[],
            parents: &[],
            fields: Vec::new(),
            index: Cow::Borrowed(&[]),
            checks: Vec::new(),
            is_broken: false,
        }
    }

    pub fn position(&self, name: Symbol<'a>) -> Option<usize> {
        let fields = self.fields.as_slice();
        find_field(&self.index, name, |at| fields[at].declaration)
    }

    pub fn field_names(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().map(|field| field.declaration.name.text)
    }

    /// Adds a field whose name is new.
    pub fn push(&mut self, field: FieldData<'a>) {
        self.fields.push(field);
        let count = self.fields.len();
        let mut position = count - 1;
        if count * 2 > self.index.len() {
            self.index = Cow::Owned(vec![0; (count * 4).next_power_of_two().max(16)]);
            position = 0;
        }
        let index = self.index.to_mut().as_mut_slice();
        let last = index.len() - 1;
        while position < count {
            let mut slot = first_slot(self.fields[position].declaration.name);
            while index[slot & last] != 0 {
                slot += 1;
            }
            position += 1;
            index[slot & last] = position as u32;
        }
    }

    /// Moves the index to the arena, where copies of this draft share it.
    pub fn share_index(&mut self, arena: &'a Bump) -> &'a [u32] {
        let shared = match &self.index {
            Cow::Borrowed(shared) => return shared,
            Cow::Owned(index) => &*arena.alloc_slice_copy(index),
        };
        self.index = Cow::Borrowed(shared);
        shared
    }

    pub fn as_class_body(&mut self, arena: &'a Bump) -> &'a ClassBody<'a> {
        let ancestors: Vec<_> = ancestors(self.parents).collect();
        arena.alloc(ClassBody {
            fields: arena.alloc_slice_copy(&self.fields),
            index: self.share_index(arena),
            checks: arena.alloc_slice_copy(&self.checks),
            parents: self.parents,
            ancestors: arena.alloc_slice_copy(&ancestors),
            is_broken: self.is_broken,
        })
    }
}

impl<'a> Evaluator<'a> {
    /// `earlier`, then `last`.
    pub(super) fn appended<T: Copy>(&self, earlier: &[T], last: T) -> &'a [T] {
        let all = self.arena.alloc_slice_fill_copy(earlier.len() + 1, last);
        all[..earlier.len()].copy_from_slice(earlier);
        all
    }

    pub(super) fn type_of_record(&mut self, parents: &[Parent<'a>]) -> Type<'a> {
        match parents {
            [only] => only.class.ty(),
            _ => {
                self.types.record_of(&parents.iter().map(|parent| parent.class).collect::<Vec<_>>())
            }
        }
    }

    /// Makes `parent` a superclass of `draft`.
    pub(super) fn inherit(
        &mut self,
        draft: &mut Draft<'a>,
        parent: Parent<'a>,
        arguments: &[Argument<'a>],
    ) {
        let Parent { class, span } = parent;
        let mut count = class.body.get().ancestors.len();
        for earlier in draft.parents {
            if earlier.class.is_or_derives_from(class) {
                self.error(span, format!("this already derives from `{}`", class.name.text));
                return;
            }
            count += earlier.class.body.get().ancestors.len() + 1;
        }
        if count >= limits::SUPERCLASSES {
            self.error(span, format!("this has more than {} superclasses", limits::SUPERCLASSES));
            draft.is_broken = true;
            return;
        }
        let mut bindings = self.bind_arguments(class.parameters.get(), arguments);
        bindings.push(Binding::new(class.name_variable, draft.name));
        let mark = self.mark();
        self.copy_class(draft, parent, &bindings);
        self.annotate_classes(mark, &[parent]);
        self.annotate_use(mark, span, "class", class.name.text);
    }

    /// Gives `draft` the fields and checks of `parent`, with its template arguments substituted.
    pub(super) fn copy_class(
        &mut self,
        draft: &mut Draft<'a>,
        parent: Parent<'a>,
        bindings: &[Binding<'a>],
    ) {
        let body = parent.class.body.get();
        draft.parents = self.appended(draft.parents, parent);
        draft.is_broken |= body.is_broken;
        if draft.fields.is_empty() {
            draft.fields.extend_from_slice(body.fields);
            draft.index = Cow::Borrowed(body.index);
        } else {
            for field in body.fields {
                self.merge_field(draft, *field, parent.class);
            }
        }
        draft.checks.extend_from_slice(body.checks);
        self.substitute_draft(draft, &Substitution::new(bindings, Site::IN_RECORD));
    }

    fn merge_field(&mut self, draft: &mut Draft<'a>, field: FieldData<'a>, class: &ClassData<'a>) {
        let Some(position) = draft.position(field.declaration.name) else {
            return draft.push(field);
        };
        let earlier = &mut draft.fields[position];
        let Declaration { name, ty, .. } = earlier.declaration;
        earlier.value = self.field_value(field.value, ty).unwrap_or_else(|| {
            let (name, class, other) = (name.text, class.name.text, field.declaration.ty);
            let message = format!("`{class}` gives the field `{name}` the type `{other}`, but it already has the type `{ty}`");
            self.reject(Diagnostic::error(field.span, message).with_note(earlier.span, "the earlier field is here"))
        });
        earlier.span = field.span;
    }

    pub(super) fn substitute_draft(&mut self, draft: &mut Draft<'a>, with: &Substitution<'_, 'a>) {
        if !draft.is_anonymous {
            draft.name = self.resolve(draft.name, with);
        }
        self.steps += draft.fields.len() as u64 / 2;
        let mut rest = draft.fields.as_mut_slice();
        while let [field, tail @ ..] = rest {
            if field.value.mask & with.mask != 0 {
                self.substitute_field(field, with);
            }
            rest = tail;
        }
        if !draft.checks.is_empty() {
            draft.checks.retain_mut(|check| self.substitute_check(check, with));
        }
    }
}
