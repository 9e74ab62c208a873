//! Turns drafts and `Class<..>` into finished records.

use std::cell::Cell;
use std::ptr;

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::build::Totals;
use super::draft::Draft;
use super::report::shown;
use super::resolve::{Binding, Substitution};
use crate::data::equality::{arguments_equal, hash_arguments};
use crate::data::record::{ClassData, FieldData, Parent, RecordData};
use crate::data::symbol::Symbol;
use crate::data::term::{Argument, Kind, PENDING, POISONED, Term, VARIABLES};
use crate::data::types::Type;
use crate::view::expansion_notes;
use crate::{Diagnostic, Note, Span};

/// The records made by `Class<..>`, by the hash of class and arguments.
pub(super) type Instances<'a> = FxHashMap<u32, &'a Instance<'a>>;

pub(super) struct Instance<'a> {
    class: &'a ClassData<'a>,
    arguments: &'a [Argument<'a>],
    record: &'a RecordData<'a>,
    /// The last reference made to it, which serves again for the same place.
    latest_use: Cell<Term<'a>>,
    same_hash: Option<&'a Instance<'a>>,
}

/// An open `defset`.
pub(super) struct Defset<'a> {
    pub element: Type<'a>,
    pub span: Span,
    pub members: Vec<Term<'a>>,
}

impl<'a> Evaluator<'a> {
    /// A name `anonymous_N` that no record has.
    pub(super) fn anonymous_name(&mut self) -> Symbol<'a> {
        loop {
            let text = bumpalo::format!(in self.arena, "anonymous_{}", self.anonymous_count)
                .into_bump_str();
            self.anonymous_count += 1;
            let name = self.symbols.intern(text);
            if name.def.get().is_none() {
                return name;
            }
        }
    }

    /// `class<arguments>`: a record once the arguments are known. Equal ones give the same record.
    pub(super) fn instance(
        &mut self,
        class: &'a ClassData<'a>,
        arguments: &[Argument<'a>],
        span: Span,
    ) -> Term<'a> {
        let mut totals = Totals::of(&[]);
        let mut rest = arguments;
        while let [argument, tail @ ..] = rest {
            totals.add(argument.value);
            rest = tail;
        }
        if totals.mask & POISONED != 0 {
            return self.constants.poison;
        }
        if totals.mask & VARIABLES == 0
            && let Some(instance) = self.find_or_make_instance(class, arguments, span)
        {
            let latest = instance.latest_use.get();
            if latest.span.start != span.start || latest.span.end != span.end {
                instance.latest_use.set(self.def(instance.record, span));
            }
            return instance.latest_use.get();
        }
        totals.mask |= PENDING;
        self.compound(
            Kind::Instance(class, self.arena.alloc_slice_copy(arguments)),
            class.ty(),
            span,
            totals,
        )
    }

    /// Gives `None` if that fails in speculation.
    fn find_or_make_instance(
        &mut self,
        class: &'a ClassData<'a>,
        arguments: &[Argument<'a>],
        span: Span,
    ) -> Option<&'a Instance<'a>> {
        let hash = hash_arguments(class.name.id, arguments);
        let mut candidate = self.instances.get(&hash).copied();
        while let Some(instance) = candidate {
            if ptr::eq(instance.class, class) && arguments_equal(instance.arguments, arguments) {
                return candidate;
            }
            candidate = instance.same_hash;
        }

        let (mark, failures) = (self.mark(), self.report.failures);
        let name = self.anonymous_name();
        let mut draft = Draft::new(self.constants.unset, true, span);
        let bindings = self.bind_arguments(class.parameters.get(), arguments);
        self.copy_class(&mut draft, Parent { class, span }, &bindings);
        let record = self.resolve_record(name, &mut draft, &[]);
        self.run_checks(record, &draft.checks, &[]);
        self.annotate_classes(mark, record.parents);
        self.annotate_use(mark, span, "class", class.name.text);
        if self.report.failures != failures {
            if self.report.is_speculating {
                return None;
            }
            record.is_broken.set(true);
        }
        self.register(record);
        let instance = &*self.arena.alloc(Instance {
            class,
            arguments: self.arena.alloc_slice_copy(arguments),
            record,
            latest_use: Cell::new(self.def(record, span)),
            same_hash: self.instances.get(&hash).copied(),
        });
        self.instances.insert(hash, instance);
        Some(instance)
    }

    fn register(&mut self, record: &'a RecordData<'a>) {
        /// Naming and storing a record, measured against other steps.
        const STEPS_PER_RECORD: u64 = 16;
        self.steps += STEPS_PER_RECORD;
        record.name.def.set(Some(record));
        self.defs.push(record);
    }

    /// Makes the record, and substitutes its fields in one another.
    fn resolve_record(
        &mut self,
        name: Symbol<'a>,
        draft: &mut Draft<'a>,
        bindings: &[Binding<'a>],
    ) -> &'a RecordData<'a> {
        let record = &*self.arena.alloc(RecordData {
            name,
            ty: self.type_of_record(draft.parents),
            is_anonymous: draft.is_anonymous,
            span: draft.span,
            expansions: draft.expansions,
            listed_expansions: draft.listed_expansions,
            parents: draft.parents,
            fields: Cell::from_mut(self.arena.alloc_slice_copy(&draft.fields)).as_slice_of_cells(),
            index: draft.share_index(self.arena),
            is_broken: Cell::new(draft.is_broken),
        });
        let with = Substitution::completing(record, bindings);
        let (mut before, mut cells) = (draft.fields.as_slice(), record.fields);
        while let ([field, later @ ..], [cell, later_cells @ ..]) = (before, cells) {
            if field.value.mask != 0 && self.resolve_field(cell, &with).is_poisoned() {
                record.is_broken.set(true);
            }
            (before, cells) = (later, later_cells);
        }
        record
    }

    /// Completes a `def`.
    pub(super) fn define(&mut self, mut draft: Draft<'a>) {
        let mark = self.mark();
        let failures = self.report.failures;
        if let Some(name) = self.name_of_def(&draft) {
            let own_name = match draft.name.kind {
                Kind::Variable(variable) => {
                    Some(Binding::new(variable, self.string(name.text, false, None, draft.span)))
                }
                _ => None,
            };
            let record = self.resolve_record(name, &mut draft, own_name.as_slice());
            if !record.is_broken.get() {
                self.require_values(record, &draft.fields);
            }
            self.run_checks(record, &draft.checks, own_name.as_slice());
            if self.report.failures != failures {
                record.is_broken.set(true);
            }
            self.register(record);
            self.add_to_defsets(record);
        }
        self.annotate_classes(mark, draft.parents);
        self.annotate(mark, |error| {
            let mut notes = Vec::new();
            if error.notes.is_empty() {
                notes.push(Note { span: draft.span, message: "in this `def`".to_owned() });
            }
            notes.extend(expansion_notes(draft.expansions));
            notes
        });
    }

    fn name_of_def(&mut self, draft: &Draft<'a>) -> Option<Symbol<'a>> {
        if let (true, Kind::Variable(variable)) = (draft.is_anonymous, draft.name.kind) {
            let name = self.symbols.intern(variable.text);
            return Some(if name.def.get().is_none() { name } else { self.anonymous_name() });
        }
        let value = self.resolve_finally(draft.name);
        let Some(text) = value.text() else {
            if !value.is_poisoned() {
                self.error(
                    draft.span,
                    format!(
                        "the name of this record is {}, which is not a known string",
                        shown(value)
                    ),
                );
            }
            self.lose("");
            return None;
        };
        let name = self.symbols.intern(text);
        if let Some(earlier) = name.def.get() {
            let error =
                Diagnostic::error(draft.span, format!("there is already a record `{text}`"));
            let first = earlier.expansions.last().copied().unwrap_or(earlier.span);
            self.reject(if first == draft.span {
                error
            } else {
                error.with_note(first, "it is first defined here")
            });
            return None;
        }
        Some(name)
    }

    fn add_to_defsets(&mut self, record: &'a RecordData<'a>) {
        for index in 0..self.defsets.len() {
            let Defset { element, span, .. } = self.defsets[index];
            let mut member = self.def(record, record.span);
            if !member.ty.is_a(element) {
                let error = Diagnostic::error(
                    record.span,
                    format!("`{}` does not derive from `{element}`", record.name.text),
                );
                member = self.reject(error.with_note(span, "so it cannot be in this `defset`"));
            }
            self.defsets[index].members.push(member);
        }
    }

    /// Reports the first field of a `def` that is still an expression. `unresolved` is its draft's.
    fn require_values(&mut self, record: &'a RecordData<'a>, mut unresolved: &[FieldData<'a>]) {
        let mut cells = record.fields;
        while let ([before, later @ ..], [cell, later_cells @ ..]) = (unresolved, cells) {
            (unresolved, cells) = (later, later_cells);
            if before.value.mask == 0 || before.declaration.may_stay_open {
                continue;
            }
            let field = cell.get();
            let open = match field.value.kind {
                _ if field.value.mask == 0 => None,
                Kind::Bits(bits) => {
                    bits.iter().copied().find(|bit| bit.mask != 0 && !is_field_bit(bit, record))
                }
                _ => Some(field.value),
            };
            if let Some(open) = open {
                let what = format!("the value of the field `{}`", field.declaration.name.text);
                return self.explain(&what, field.span, open, Some(record));
            }
        }
    }
}

/// Whether `bit` refers to a field of `record`, as the bits of an instruction's encoding do.
fn is_field_bit<'a>(bit: Term<'a>, record: &RecordData<'a>) -> bool {
    match bit.kind {
        Kind::Variable(_) => true,
        Kind::BitOf(whole, _) => {
            matches!(whole.kind, Kind::Variable(name) if record.field(name).is_some())
        }
        _ => false,
    }
}
