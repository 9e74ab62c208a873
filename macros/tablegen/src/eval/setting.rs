//! Sets fields, as `let` does.

use super::Evaluator;
use super::draft::Draft;
use super::report::{shown, wrong_type};
use crate::data::record::{Declaration, FieldData};
use crate::data::symbol::Symbol;
use crate::data::term::{Kind, Term};
use crate::{Diagnostic, Span, did_you_mean};

/// A `let`, with its value evaluated.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub name: Symbol<'a>,
    pub span: Span,
    /// The positions to set, from the value's least significant bit on; empty for the whole field.
    pub bits: &'a [u32],
    pub value: Term<'a>,
    pub value_span: Span,
}

impl<'a> Evaluator<'a> {
    pub(super) fn apply_setting(&mut self, draft: &mut Draft<'a>, setting: &Setting<'a>) {
        match draft.position(setting.name) {
            Some(position) => self.set_field(&mut draft.fields[position], setting),
            None if draft.is_broken => {}
            None => self.set_unknown_field(draft, setting),
        }
    }

    #[cold]
    fn set_unknown_field(
        &mut self,
        draft: &mut Draft<'a>,
        &Setting { name, span, .. }: &Setting<'a>,
    ) {
        let mut error =
            Diagnostic::error(span, format!("there is no field `{}` to set", name.text))
                .with_suggestion(name.text, draft.field_names());
        if span < draft.span || !draft.expansions.is_empty() {
            error = error.with_note(draft.span, "the `let` applies to this record");
        }
        let poison = self.reject(error);
        // The field that was meant lacks its value, which is no mistake of its own.
        let meant = did_you_mean(name.text, draft.field_names());
        if let Some(field) =
            draft.fields.iter_mut().find(|field| Some(field.declaration.name.text) == meant)
        {
            field.value = poison;
        }
    }

    pub(super) fn set_field(&mut self, field: &mut FieldData<'a>, setting: &Setting<'a>) {
        let &Setting { name, span, bits, value, value_span } = setting;
        field.value = if !bits.is_empty() {
            self.with_bits_set(field, setting)
        } else if matches!(value.kind, Kind::Variable(variable) if std::ptr::eq(variable, name)) {
            let error = Diagnostic::error(value_span, format!("`{}` is set to itself", name.text));
            self.reject(error.with_help(
                "a field hides a template argument or variable of the same name; rename that",
            ))
        } else {
            match self.field_value(value, field.declaration.ty) {
                Some(value) => value,
                None => self.reject(Self::wrong_field_type(field.declaration, value, value_span)),
            }
        };
        field.span = span;
    }

    fn with_bits_set(&mut self, field: &FieldData<'a>, setting: &Setting<'a>) -> Term<'a> {
        let (name, ty) = (setting.name.text, field.declaration.ty);
        let old = match field.value.kind {
            Kind::Bits(old) => old,
            _ if field.value.is_poisoned() || setting.value.is_poisoned() => {
                return self.constants.poison;
            }
            _ => {
                return self.error(
                    setting.span,
                    format!("`{name}` has type `{ty}`, and so no bits to set"),
                );
            }
        };
        let width = self.bits_type(setting.bits.len() as u64, setting.span);
        let Some(value) = self.cast(setting.value, width) else {
            let (value, ty) = (shown(setting.value), setting.value.ty);
            return self.error(
                setting.value_span,
                format!("these bits need a `{width}`, but {value} has type `{ty}`"),
            );
        };
        let new = self.arena.alloc_slice_copy(old);
        let mut is_set = vec![false; new.len()];
        for (index, &position) in setting.bits.iter().enumerate() {
            match is_set.get_mut(position as usize) {
                None => {
                    return self.error(
                        setting.span,
                        format!("`{name}` has type `{ty}`, and so no bit {position}"),
                    );
                }
                Some(true) => {
                    return self
                        .error(setting.span, format!("bit {position} of `{name}` is set twice"));
                }
                Some(is_set) => *is_set = true,
            }
            new[position as usize] = self.bit_of(value, index as u32);
        }
        self.bits(new, setting.value_span)
    }

    pub(super) fn wrong_field_type(
        declaration: &Declaration<'a>,
        value: Term<'a>,
        span: Span,
    ) -> Diagnostic {
        let Declaration { name, ty, .. } = declaration;
        wrong_type(&format!("the field `{}`", name.text), ty, value, span)
    }
}
