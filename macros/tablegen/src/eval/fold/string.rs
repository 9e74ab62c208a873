//! Operators on strings.

use std::fmt::Write;
use std::ptr;

use crate::data::operator::Operator;
use crate::data::term::{Kind, Node, Origin, Term};
use crate::data::types::TypeKind;
use crate::eval::Evaluator;
use crate::{Span, limits};

impl<'a> Evaluator<'a> {
    /// The strings `parts`, end to end.
    pub(in crate::eval) fn concatenate(
        &mut self,
        parts: &[Term<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        let (mut length, mut any_is_code, mut filled, mut last_filled) = (0, false, 0, parts[0]);
        let mut rest = parts;
        while let [part, tail @ ..] = rest {
            let Kind::String { text, is_code, .. } = part.kind else { return None };
            any_is_code |= is_code;
            if let [_, ..] = text.as_bytes() {
                (length, filled, last_filled) = (length + text.len(), filled + 1, part);
            }
            rest = tail;
        }
        // A part that is the whole is not wrapped, which keeps the origins no deeper than the text is long.
        if let (0 | 1, Kind::String { text, is_code, .. }) = (filled, last_filled.kind) {
            return Some(if is_code == any_is_code {
                last_filled
            } else {
                self.string(text, any_is_code, None, span)
            });
        }
        if length as u64 >= limits::VALUE_SIZE {
            return Some(self.too_large(span));
        }
        self.count_bytes(length);
        if self.must_stop(span) {
            return Some(self.constants.poison);
        }
        let mut joined = bumpalo::collections::String::with_capacity_in(length, self.arena);
        rest = parts;
        while let [Node { kind: Kind::String { text, .. }, .. }, tail @ ..] = rest {
            joined.push_str(text);
            rest = tail;
        }
        let origin = self.arena.alloc(Origin::Joined(self.arena.alloc_slice_copy(parts)));
        Some(self.string(joined.into_bump_str(), any_is_code, Some(origin), span))
    }

    /// `parts` pasted together. What has to wait is a chain of pairs, nested to the right.
    pub(in crate::eval) fn chain(&mut self, parts: &[Term<'a>], span: Span) -> Term<'a> {
        let mut open = parts.len() - 1;
        while open > 0
            && matches!(
                (parts[open - 1].kind, parts[open].kind),
                (Kind::String { .. }, Kind::String { .. })
            )
        {
            open -= 1;
        }
        let mut chain = self.concatenate(&parts[open..], span).unwrap_or(parts[open]);
        let string = self.types.string;
        while open > 0 {
            open -= 1;
            let pair = &*self.arena.alloc([parts[open], chain]);
            chain = self.pending(
                Kind::Operation(Operator::StrConcat, string, pair),
                string,
                span,
                pair,
            );
        }
        chain
    }

    pub(super) fn fold_string(
        &mut self,
        operator: Operator,
        operands: &[Term<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        match (operator, operands) {
            (Operator::Interleave, [list, separator]) => {
                self.interleave(list, separator.text()?, span)
            }
            (Operator::Subst, [from, to, within]) => self.substitute(from, to, within, span),
            (Operator::Substr, [string, start, length]) => {
                self.substring(string, start.number()?, length.number()?, span)
            }
            (Operator::Find, [string, wanted, start]) => {
                self.find(string.text()?, wanted.text()?, start.number()?, span)
            }
            (Operator::Match, [string, pattern]) => {
                let text = string.text()?;
                self.count_bytes(text.len());
                self.with_pattern(pattern, |this, pattern| this.bit(pattern.is_match(text)))
            }
            (Operator::ToLower, [string]) => {
                Some(self.computed_string(&string.text()?.to_ascii_lowercase(), false, span))
            }
            (Operator::ToUpper, [string]) => {
                Some(self.computed_string(&string.text()?.to_ascii_uppercase(), false, span))
            }
            (Operator::Repr, [value]) if value.mask == 0 => {
                let text = if let Kind::Def(record) = value.kind {
                    record.to_string()
                } else {
                    value.to_string()
                };
                Some(self.computed_string(&text, false, span))
            }
            _ => None,
        }
    }

    fn interleave(&mut self, list: Term<'a>, separator: &str, span: Span) -> Option<Term<'a>> {
        let (Kind::List(items), 0) = (list.kind, list.mask) else { return None };
        if (separator.len() as u64) * (items.len().saturating_sub(1) as u64) > limits::VALUE_SIZE {
            return Some(self.too_large(span));
        }
        self.steps += items.len() as u64;
        let mut joined =
            String::with_capacity(list.weight as usize + separator.len() * items.len());
        let mut any_is_code = false;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                joined += separator;
            }
            match item.kind {
                Kind::String { text, is_code, .. } => {
                    // As in LLVM, the first item has no say in whether the result is code.
                    any_is_code |= is_code && index > 0;
                    joined += text;
                }
                _ => _ = write!(joined, "{}", item.number()?),
            }
        }
        Some(self.computed_string(&joined, any_is_code, span))
    }

    fn substitute(
        &mut self,
        from: Term<'a>,
        to: Term<'a>,
        within: Term<'a>,
        span: Span,
    ) -> Option<Term<'a>> {
        match (from.kind, to.kind, within.kind) {
            (Kind::Def(from), Kind::Def(_), Kind::Def(record)) => {
                Some(if ptr::eq(from, record) { to } else { within })
            }
            // Variables that cannot become strings or records are compared by name, as in LLVM.
            (Kind::Variable(from), Kind::Variable(_), Kind::Variable(name))
                if ptr::eq(from, name)
                    || !matches!(within.ty.kind, TypeKind::String | TypeKind::Record(_)) =>
            {
                Some(if ptr::eq(from, name) { to } else { within })
            }
            (Kind::String { text: "", .. }, Kind::String { .. }, Kind::String { .. }) => {
                self.fail(span, "`!subst` cannot replace the empty string")
            }
            (
                Kind::String { text: from, .. },
                Kind::String { text: to, .. },
                Kind::String { text, is_code, .. },
            ) => {
                self.count_bytes(text.len());
                let count = text.matches(from).count() as u64;
                if count == 0 && !is_code {
                    return Some(within);
                }
                if count * to.len() as u64 > limits::VALUE_SIZE {
                    return Some(self.too_large(span));
                }
                Some(self.computed_string(&text.replace(from, to), false, span))
            }
            _ => None,
        }
    }

    /// Positions count bytes. Gives the error's term if `start` is not one in `text`.
    fn position_in(
        &mut self,
        text: &str,
        start: i64,
        span: Span,
    ) -> Result<usize, Option<Term<'a>>> {
        match usize::try_from(start) {
            Ok(start) if start <= text.len() => Ok(start),
            _ => Err(self.fail(
                span,
                format!("the start {start} is outside the string, which has {} bytes", text.len()),
            )),
        }
    }

    fn substring(
        &mut self,
        string: Term<'a>,
        start: i64,
        length: i64,
        span: Span,
    ) -> Option<Term<'a>> {
        let Kind::String { text, is_code, .. } = string.kind else { return None };
        let start = match self.position_in(text, start, span) {
            Ok(start) => start,
            Err(failure) => return failure,
        };
        if length < 0 {
            return self.fail(span, format!("the length {length} is negative"));
        }
        let end = start + length.min((text.len() - start) as i64) as usize;
        // A character goes with the part that holds its first byte, so parts still add up.
        let part = &text[text.ceil_char_boundary(start)..text.ceil_char_boundary(end)];
        Some(self.string(part, is_code, None, span))
    }

    fn find(&mut self, text: &str, wanted: &str, start: i64, span: Span) -> Option<Term<'a>> {
        let start = match self.position_in(text, start, span) {
            Ok(start) => text.ceil_char_boundary(start),
            Err(failure) => return failure,
        };
        let found = text[start..].find(wanted);
        self.count_bytes(found.unwrap_or(text.len() - start));
        Some(self.int(found.map_or(-1, |offset| (start + offset) as i64), span))
    }
}
