//! Casts, and questions about values and records.

use std::cmp::Ordering;

use crate::data::operator::Operator;
use crate::data::record::RecordData;
use crate::data::term::{Kind, Term};
use crate::data::types::{Type, TypeKind};
use crate::eval::Evaluator;
use crate::eval::report::shown;
use crate::eval::resolve::Site;
use crate::{Diagnostic, Span};

impl<'a> Evaluator<'a> {
    pub(super) fn fold_cast(
        &mut self,
        value: Term<'a>,
        ty: Type<'a>,
        span: Span,
        site: Site<'a>,
    ) -> Option<Term<'a>> {
        match (value.kind, ty.kind) {
            (Kind::Def(record), TypeKind::String) => {
                Some(self.string(record.name.text, false, None, span))
            }
            (Kind::Int(_) | Kind::Bit(_) | Kind::Bits(_), TypeKind::String) => {
                Some(self.computed_string(&value.number()?.to_string(), false, span))
            }
            (Kind::String { text, .. }, TypeKind::Record(_)) => match self.record_named(text, site)
            {
                Some(record) if record.is_broken.get() || record.ty.is_a(ty) => {
                    Some(self.def(record, span))
                }
                Some(record) => self.fail(
                    span,
                    format!("`{text}` has type `{}`, and cannot be cast to `{ty}`", record.ty),
                ),
                None if !site.is_final => None,
                None if self.is_lost(text) => Some(self.constants.poison),
                None => {
                    let fitting = self
                        .defs
                        .iter()
                        .filter(|record| record.ty.is_a(ty))
                        .map(|record| record.name.text);
                    let error = Diagnostic::error(
                        span,
                        format!("there is no record named {}", shown(text)),
                    );
                    self.fail_with(self.suggest(error, text, fitting))
                }
            },
            _ => self.convert(value, ty),
        }
    }

    /// A record can name itself, but only once it is being completed.
    fn record_named(&mut self, name: &str, site: Site<'a>) -> Option<&'a RecordData<'a>> {
        self.count_bytes(name.len());
        self.symbols.find(name)?.def.get().or(site.record.filter(|record| record.name.text == name))
    }

    pub(super) fn fold_query(
        &mut self,
        operator: Operator,
        ty: Type<'a>,
        value: Term<'a>,
        span: Span,
        site: Site<'a>,
    ) -> Option<Term<'a>> {
        let answer = match operator {
            Operator::Size => size(value)?,
            Operator::Empty => (size(value)? == 0) as usize,
            Operator::IsA => is_a(value, ty)? as usize,
            Operator::Initialized if value.mask != 0 => return None,
            Operator::Initialized => !value.is_unset() as usize,
            Operator::Exists => match self.record_named(value.text()?, site) {
                Some(record) if record.is_broken.get() => return Some(self.constants.poison),
                Some(record) => record.ty.is_a(ty) as usize,
                None if site.is_final => 0,
                None => return None,
            },
            _ if site.is_in_record && !site.is_final => return None,
            _ => return self.instances_of(ty, value, span),
        };
        Some(self.computed_int(answer as i64))
    }

    fn instances_of(&mut self, ty: Type<'a>, pattern: Term<'a>, span: Span) -> Option<Term<'a>> {
        self.steps += self.defs.len() as u64;
        self.with_pattern(pattern, |this, pattern| {
            let mut records = this.defs.clone();
            records.retain(|record| record.ty.is_a(ty) && pattern.is_match(record.name.text));
            records.sort_by(|left, right| compare_with_numbers(left.name.text, right.name.text));
            let items: Vec<_> = records.iter().map(|record| this.def(record, span)).collect();
            this.list_of(&items, this.types.list(ty), span)
        })
    }
}

fn size(value: Term<'_>) -> Option<usize> {
    match value.kind {
        Kind::List(items) => Some(items.len()),
        Kind::String { text, .. } => Some(text.len()),
        Kind::Dag { values, .. } => Some(values.len() - 1),
        _ => None,
    }
}

fn is_a<'a>(value: Term<'a>, ty: Type<'a>) -> Option<bool> {
    match (value.ty.kind, ty.kind) {
        (TypeKind::Any, _) | (_, TypeKind::Any) => None,
        _ if value.ty.converts_to(ty) => Some(true),
        // The record that it turns out to be may have more classes than its type says.
        (_, TypeKind::Record(_)) if value.mask != 0 => None,
        _ => Some(false),
    }
}

/// Orders names so that `R2` comes before `R10`.
fn compare_with_numbers(left: &str, right: &str) -> Ordering {
    fn key(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        parts.map(|part| (if part[0].is_ascii_digit() { b'0' } else { part[0] }, part.len(), part))
    }
    key(left).cmp(key(right))
}
