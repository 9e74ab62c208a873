//! Substitutes values for variables, and computes what that makes known.

use std::cell::Cell;
use std::ptr;

use super::Evaluator;
use super::report::shown;
use crate::data::operator::Operator;
use crate::data::record::{ClassData, FieldData, RecordData};
use crate::data::symbol::Symbol;
use crate::data::term::{Argument, Kind, Mask, PENDING, Term, VARIABLES};
use crate::data::types::Type;
use crate::{Diagnostic, Span};

/// When and where an operator is computed. Those that ask about other records depend on it.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    /// Whether it is part of a record, and so has a later chance, when that is completed.
    pub is_in_record: bool,
    /// Whether this is its last chance.
    pub is_final: bool,
    /// The record being completed.
    pub record: Option<&'a RecordData<'a>>,
}

impl Site<'_> {
    pub const OUTSIDE: Self = Site { is_in_record: false, is_final: false, record: None };
    pub const IN_RECORD: Self = Site { is_in_record: true, is_final: false, record: None };
    pub const FINAL: Self = Site { is_in_record: false, is_final: true, record: None };
}

/// The value of a variable.
#[derive(Clone)]
pub(super) struct Binding<'a> {
    name: Symbol<'a>,
    value: Cell<Term<'a>>,
    /// A default may use the arguments before it, and is resolved when it is first needed.
    is_unresolved_default: Cell<bool>,
}

impl<'a> Binding<'a> {
    pub fn new(name: Symbol<'a>, value: Term<'a>) -> Self {
        Binding { name, value: Cell::new(value), is_unresolved_default: Cell::new(false) }
    }

    pub fn to_default(name: Symbol<'a>, value: Term<'a>) -> Self {
        Binding { name, value: Cell::new(value), is_unresolved_default: Cell::new(value.mask != 0) }
    }
}

/// What to substitute.
pub(super) struct Substitution<'s, 'a> {
    /// A term that has none of these bits stays as it is.
    pub mask: Mask,
    /// Template parameters come first, in order. Of the rest, a later one hides an earlier one.
    bindings: &'s [Binding<'a>],
    /// The record whose fields stand for their names.
    fields: Option<&'a RecordData<'a>>,
    site: Site<'a>,
}

impl<'s, 'a> Substitution<'s, 'a> {
    pub fn new(bindings: &'s [Binding<'a>], site: Site<'a>) -> Self {
        let mut mask = if site.is_final { PENDING } else { 0 };
        let mut rest = bindings;
        while let [binding, tail @ ..] = rest {
            mask |= binding.name.mask;
            rest = tail;
        }
        Substitution { mask, bindings, fields: None, site }
    }

    /// The last substitution in a record: of its own fields, besides `bindings`.
    pub fn completing(record: &'a RecordData<'a>, bindings: &'s [Binding<'a>]) -> Self {
        let site = Site { is_in_record: true, is_final: true, record: Some(record) };
        Substitution { mask: PENDING | VARIABLES, bindings, fields: Some(record), site }
    }

    #[inline(always)]
    fn binding(&self, name: Symbol<'a>) -> Option<&'s Binding<'a>> {
        let mut rest = self.bindings;
        if let Some(position) = name.parameter {
            let at = position as usize;
            return if at < rest.len() && ptr::eq(rest[at].name, name) {
                Some(&rest[at])
            } else {
                None
            };
        }
        while let [earlier @ .., binding] = rest
            && binding.name.parameter.is_none()
        {
            if ptr::eq(binding.name, name) {
                return Some(binding);
            }
            rest = earlier;
        }
        None
    }
}

impl<'a> Evaluator<'a> {
    #[inline(always)]
    pub(super) fn resolve(&mut self, term: Term<'a>, with: &Substitution<'_, 'a>) -> Term<'a> {
        if term.mask & with.mask == 0 { term } else { self.resolve_open(term, with) }
    }

    /// Gives `term` its last chance, outside any record.
    pub(super) fn resolve_finally(&mut self, term: Term<'a>) -> Term<'a> {
        self.resolve(term, &Substitution::new(&[], Site::FINAL))
    }

    fn resolve_open(&mut self, term: Term<'a>, with: &Substitution<'_, 'a>) -> Term<'a> {
        if self.must_stop(term.span) {
            return self.constants.poison;
        }
        self.depth += 1;
        let resolved = match term.kind {
            Kind::Variable(name) => self.resolve_variable(term, name, with),
            Kind::Operation(Operator::StrConcat, ..) => self.resolve_chain(term, with),
            Kind::Operation(operator, ty, operands) => {
                self.resolve_operation(term, operator, ty, operands, with)
            }
            Kind::FieldOf(record, name) => {
                let resolved = self.resolve(record, with);
                let is_unchanged =
                    ptr::eq(resolved, record) && !matches!(record.kind, Kind::Def(_));
                if is_unchanged {
                    term
                } else {
                    self.field_of(resolved, name, term.ty, term.span, with.site)
                }
            }
            Kind::List(items) => match self.resolve_all(items, with) {
                Some(items) => self.list(items, term.ty, term.span),
                None => term,
            },
            Kind::Dag { values, names } => match self.resolve_all(values, with) {
                Some(values) => self.dag(values, names, term.span),
                None => term,
            },
            Kind::Instance(class, arguments) => self.resolve_instance(term, class, arguments, with),
            Kind::Bits(bits) => self.resolve_bits(term, bits, with),
            Kind::BitOf(bits, index) => {
                let resolved = self.resolve(bits, with);
                if ptr::eq(resolved, bits) { term } else { self.bit_of(resolved, index) }
            }
            _ => term,
        };
        self.depth -= 1;
        resolved
    }

    fn resolve_variable(
        &mut self,
        term: Term<'a>,
        name: Symbol<'a>,
        with: &Substitution<'_, 'a>,
    ) -> Term<'a> {
        if let Some(binding) = with.binding(name) {
            if binding.is_unresolved_default.replace(false) {
                binding.value.set(self.resolve(binding.value.get(), with));
            }
            return binding.value.get();
        }
        let Some(record) = with.fields else { return term };
        match record.field(name) {
            // The name of a field with no value stays, as does one that depends on itself.
            Some(field) if !field.get().value.is_unset() => self.resolve_field(field, with),
            _ => term,
        }
    }

    /// Resolves a field of the record being completed, and gives its value.
    pub(super) fn resolve_field(
        &mut self,
        cell: &Cell<FieldData<'a>>,
        with: &Substitution<'_, 'a>,
    ) -> Term<'a> {
        let mut field = cell.get();
        if field.value.mask & with.mask != 0 {
            cell.set(FieldData { value: self.constants.in_progress, ..field });
            self.substitute_field(&mut field, with);
            cell.set(field);
        }
        field.value
    }

    /// Resolves the value of `field`, and holds it to the field's type.
    pub(super) fn substitute_field(
        &mut self,
        field: &mut FieldData<'a>,
        with: &Substitution<'_, 'a>,
    ) {
        let value = self.resolve_open(field.value, with);
        if !ptr::eq(value, field.value) {
            field.value = match self.field_value(value, field.declaration.ty) {
                Some(value) => value,
                None => {
                    let error = Self::wrong_field_type(field.declaration, value, field.span);
                    self.fail_with(error).unwrap_or(field.value)
                }
            };
        }
    }

    /// The resolved terms, or `None` if none has changed.
    fn resolve_all(
        &mut self,
        terms: &'a [Term<'a>],
        with: &Substitution<'_, 'a>,
    ) -> Option<&'a [Term<'a>]> {
        self.replace_each(terms, |this, _, term| this.resolve(term, with))
    }

    /// Copies `terms` only once `replace`, which is given each with its position, changes one.
    #[inline(always)]
    pub(super) fn replace_each(
        &mut self,
        terms: &'a [Term<'a>],
        mut replace: impl FnMut(&mut Self, usize, Term<'a>) -> Term<'a>,
    ) -> Option<&'a [Term<'a>]> {
        let mut copy: Option<&'a mut [Term<'a>]> = None;
        let (count, mut index) = (terms.len(), 0);
        self.steps += count as u64 / 8;
        while index < count {
            let replaced = replace(self, index, terms[index]);
            if !ptr::eq(replaced, terms[index]) {
                let changed = match copy {
                    Some(changed) => changed,
                    None => self.arena.alloc_slice_copy(terms),
                };
                changed[index] = replaced;
                copy = Some(changed);
            }
            index += 1;
        }
        match copy {
            Some(changed) => Some(changed),
            None => None,
        }
    }

    fn resolve_instance(
        &mut self,
        term: Term<'a>,
        class: &'a ClassData<'a>,
        arguments: &[Argument<'a>],
        with: &Substitution<'_, 'a>,
    ) -> Term<'a> {
        // Most often the record exists, and the arguments need not be stored.
        let mut few = [Argument { index: 0, is_named: false, value: term }; 8];
        let resolved = if arguments.len() <= few.len() {
            &mut few[..arguments.len()]
        } else {
            self.arena.alloc_slice_copy(arguments)
        };
        let (mut has_changed, mut index) = (false, 0);
        while index < arguments.len() {
            let argument = arguments[index];
            resolved[index] = Argument { value: self.resolve(argument.value, with), ..argument };
            has_changed |= !ptr::eq(resolved[index].value, argument.value);
            index += 1;
        }
        if has_changed || with.site.is_final {
            self.instance(class, resolved, term.span)
        } else {
            term
        }
    }

    fn resolve_bits(
        &mut self,
        term: Term<'a>,
        bits: &'a [Term<'a>],
        with: &Substitution<'_, 'a>,
    ) -> Term<'a> {
        // Neighbours are mostly bits of one value, which is resolved once.
        let (mut source, mut resolved_source) = (term, term);
        let resolved = self.replace_each(bits, |this, _, bit| {
            if bit.mask & with.mask == 0 {
                return bit;
            }
            let (whole, index) =
                if let Kind::BitOf(whole, index) = bit.kind { (whole, index) } else { (bit, 0) };
            if !ptr::eq(whole, source) {
                (source, resolved_source) = (whole, this.resolve(whole, with));
            }
            if ptr::eq(resolved_source, source) {
                return bit;
            }
            let resolved = this.bit_of(resolved_source, index);
            // An instruction's encoding keeps its references to operand bits that have no value.
            if resolved.is_unset() && with.fields.is_some() { bit } else { resolved }
        });
        match resolved {
            Some(bits) => self.bits(bits, term.span),
            None => term,
        }
    }

    fn resolve_operation(
        &mut self,
        term: Term<'a>,
        operator: Operator,
        ty: Type<'a>,
        operands: &'a [Term<'a>],
        with: &Substitution<'_, 'a>,
    ) -> Term<'a> {
        let resolved = match operator {
            Operator::If => {
                let condition = self.resolve(operands[0], with);
                if let Some(value) = condition.number() {
                    return self.resolve(operands[if value != 0 { 1 } else { 2 }], with);
                }
                self.resolve_undecided(operands, 0, condition, with)
            }
            Operator::Cond => {
                let mut arm = 0;
                loop {
                    if arm == operands.len() {
                        return self.no_true_condition(term.span).unwrap_or(term);
                    }
                    let condition = self.resolve(operands[arm], with);
                    match condition.number() {
                        Some(0) => arm += 2,
                        Some(_) => {
                            let value = self.resolve(operands[arm + 1], with);
                            return self.cast(value, term.ty).unwrap_or(value);
                        }
                        None => break self.resolve_undecided(operands, arm, condition, with),
                    }
                }
            }
            // The body is for each item, of which there may be none.
            Operator::Foreach | Operator::Filter | Operator::Foldl => {
                self.replace_each(operands, |this, index, operand| {
                    this.speculate(index + 1 < operands.len(), |this| this.resolve(operand, with))
                })
            }
            _ => {
                // The others have at most three operands, which are stored only if they have to wait.
                let (mut resolved, mut has_changed, mut index) = ([term; 3], false, 0);
                while index < operands.len() {
                    resolved[index] = self.resolve(operands[index], with);
                    has_changed |= !ptr::eq(resolved[index], operands[index]);
                    index += 1;
                }
                if has_changed {
                    return self.operate(
                        operator,
                        ty,
                        term.ty,
                        &resolved[..index],
                        term.span,
                        with.site,
                    );
                }
                None
            }
        };
        match resolved {
            Some(operands) => {
                self.operate_on_stored(operator, ty, term.ty, operands, term.span, with.site)
            }
            None if with.site.is_final => {
                self.fold(operator, ty, term.ty, operands, term.span, with.site).unwrap_or(term)
            }
            None => term,
        }
    }

    /// Resolves `a # b # c` as a whole, so that no text is copied twice.
    fn resolve_chain(&mut self, term: Term<'a>, with: &Substitution<'_, 'a>) -> Term<'a> {
        let mut parts = self.spare_buffers.pop().unwrap_or_default();
        let (mut rest, mut has_changed) = (term, false);
        loop {
            let (part, following) = match rest.kind {
                Kind::Operation(Operator::StrConcat, _, &[part, following])
                    if rest.mask & with.mask != 0 =>
                {
                    (part, Some(following))
                }
                _ => (rest, None),
            };
            let resolved = self.resolve(part, with);
            has_changed |= !ptr::eq(resolved, part);
            parts.push(resolved);
            self.steps += 1;
            let Some(following) = following else { break };
            rest = following;
        }
        let resolved = if has_changed { self.chain(&parts, term.span) } else { term };
        parts.clear();
        self.spare_buffers.push(parts);
        resolved
    }

    /// Resolves an `!if` or `!cond` whose operand at `position`, now `condition`, is still open.
    fn resolve_undecided(
        &mut self,
        operands: &'a [Term<'a>],
        position: usize,
        condition: Term<'a>,
        with: &Substitution<'_, 'a>,
    ) -> Option<&'a [Term<'a>]> {
        self.speculate(false, |this| {
            this.replace_each(operands, |this, index, operand| {
                if index == position { condition } else { this.resolve(operand, with) }
            })
        })
    }

    /// `record.name`, which has the type `ty`.
    pub(super) fn field_of(
        &mut self,
        record: Term<'a>,
        name: Symbol<'a>,
        ty: Type<'a>,
        span: Span,
        site: Site<'a>,
    ) -> Term<'a> {
        if let Kind::Def(def) = record.kind {
            let is_own = matches!(site.record, Some(own) if ptr::eq(own, def));
            let known = match def.field(name) {
                Some(_) if is_own => {
                    let message =
                        format!("{} cannot read its own field through its name", shown(record));
                    self.fail_with(
                        Diagnostic::error(span, message)
                            .with_help(format!("write `{}` alone", name.text)),
                    )
                }
                Some(field) => {
                    let value = field.get().value;
                    if value.mask == 0 || value.is_poisoned() {
                        return value;
                    }
                    None
                }
                None => self.fail(span, format!("{} has no field `{}`", shown(record), name.text)),
            };
            if let Some(poison) = known {
                return poison;
            }
        }
        self.pending(Kind::FieldOf(record, name), ty, span, &[record])
    }
}
