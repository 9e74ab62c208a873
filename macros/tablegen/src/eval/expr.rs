//! Gives types to expressions, and makes terms of them.

use super::Evaluator;
use super::report::shown;
use super::resolve::Site;
use super::scope::Bare;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::data::types::{Type, TypeKind};
use crate::syntax::ast::{DagEntry, Expr, ExprData, ExprKind, Name, Reference, TypeExpr};
use crate::syntax::token::Text;
use crate::{Diagnostic, Span, limits};

impl<'a> Evaluator<'a> {
    /// The type that `ty` names, or `Any` after an error.
    pub(super) fn named_type(&mut self, ty: &TypeExpr<'_, 'a>) -> Type<'a> {
        match *ty {
            TypeExpr::Bit => self.types.bit,
            TypeExpr::Int => self.types.int,
            TypeExpr::String => self.types.string,
            TypeExpr::Dag => self.types.dag,
            TypeExpr::Bits(width, span) => self.bits_type(width as u64, span),
            TypeExpr::List(element) => match self.named_type(element) {
                element if matches!(element.kind, TypeKind::Any) => element,
                element if element.depth >= limits::NESTING => {
                    self.error(
                        self.surroundings.statement,
                        format!("a type is nested more than {} deep", limits::NESTING),
                    )
                    .ty
                }
                element => self.types.list(element),
            },
            TypeExpr::Named(name) => match name.symbol.class.get() {
                Some(class) => class.ty(),
                None => self
                    .type_aliases
                    .get(&name.symbol.id)
                    .copied()
                    .unwrap_or_else(|| self.unknown_type(name)),
            },
        }
    }

    #[cold]
    fn unknown_type(&mut self, name: Name<'a>) -> Type<'a> {
        let text = name.symbol.text;
        if !self.is_lost(text) {
            let builtin = ["bit", "bits", "code", "dag", "int", "list", "string"];
            let known = self.classes.iter().map(|class| class.name.text).chain(builtin);
            let error = Diagnostic::error(name.span, format!("there is no type or class `{text}`"));
            self.reject(if text == "bool" {
                error.with_help("did you mean `bit`?")
            } else {
                self.suggest(error, text, known)
            });
        }
        self.types.any
    }

    pub(super) fn site(&self) -> Site<'a> {
        if self.draft.is_some() { Site::IN_RECORD } else { Site::OUTSIDE }
    }

    /// An operation in the text at hand, which takes no type in angle brackets other than `ty`.
    pub(super) fn operate_here(
        &mut self,
        operator: Operator,
        ty: Type<'a>,
        operands: &[Term<'a>],
        span: Span,
    ) -> Term<'a> {
        self.operate(operator, ty, ty, operands, span, self.site())
    }

    /// `expected` gives a type to an empty list. The caller still has to check the result's type.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: Expr<'_, 'a>, expected: Option<Type<'a>>) -> Term<'a> {
        self.expr(expr, expected, Bare::Global)
    }

    pub(super) fn expr(
        &mut self,
        expr: Expr<'_, 'a>,
        expected: Option<Type<'a>>,
        bare: Bare,
    ) -> Term<'a> {
        let span = expr.span;
        match expr.kind {
            ExprKind::Name(name) => self.look_up(name, bare, span),
            ExprKind::String(text) => self.literal(text, false, span),
            ExprKind::Code(text) => self.literal(text, true, span),
            ExprKind::Strings(texts) => self.adjacent_strings(texts, span),
            ExprKind::Int(value) => self.int(value, span),
            ExprKind::Unset => self.unset_at(span),
            ExprKind::Binary(digits) => {
                let bits = self.arena.alloc_slice_fill_iter(
                    digits.bytes().rev().map(|digit| self.bit(digit == b'1')),
                );
                self.bits(bits, span)
            }
            ExprKind::Bits(parts) => self.bits_literal(parts, span),
            ExprKind::List(items, element) => self.list_literal(items, element, expected, span),
            ExprKind::Dag(entries) => self.dag_literal(entries, span),
            ExprKind::Instance(reference) => self.class_instance(reference, span),
            ExprKind::Operation(operator, ty, operands) => {
                self.operation(operator, ty, operands, expected, span)
            }
            ExprKind::Field(record, name) => self.field_access(record, name, bare, span),
            ExprKind::Paste(left, right) => self.paste(left, right, expected, bare, span),
            ExprKind::BitSlice(value, pieces) => self.bit_slice(value, pieces, bare, span),
            ExprKind::Index(list, index) => self.index(list, index, bare, span),
            ExprKind::ListSlice(list, pieces) => self.list_slice(list, pieces, bare, span),
        }
    }

    fn literal(&mut self, text: &Text<'a>, is_code: bool, span: Span) -> Term<'a> {
        self.string(text.text, is_code, Some(text.origin), span)
    }

    fn adjacent_strings(&mut self, texts: &[(&Text<'a>, Span)], span: Span) -> Term<'a> {
        let parts: Vec<_> =
            texts.iter().map(|&(text, span)| self.literal(text, false, span)).collect();
        self.chain(&parts, span)
    }

    fn bits_literal(&mut self, parts: &[Expr<'_, 'a>], span: Span) -> Term<'a> {
        let mut bits = Vec::new();
        for part in parts {
            let value = self.value(part, None);
            if let TypeKind::Bits(width) = value.ty.kind {
                bits.extend((0..width).rev().map(|index| self.bit_of(value, index)));
            } else {
                let bit = self.cast(value, self.types.bit);
                bits.push(bit.unwrap_or_else(|| self.mismatch(part.span, value, "a bit")));
            }
            if bits.len() > limits::BITS {
                break;
            }
        }
        if bits.iter().any(|bit| bit.is_poisoned()) {
            return self.constants.poison;
        }
        bits.reverse();
        self.bits(self.arena.alloc_slice_copy(&bits), span)
    }

    /// Reports that `value`, written at `span`, is not what is `wanted` there.
    #[cold]
    pub(super) fn mismatch(&mut self, span: Span, value: Term<'a>, wanted: &str) -> Term<'a> {
        match value.kind {
            Kind::Poison => value,
            Kind::Unset => self.error(span, format!("expected {wanted}, found `?`")),
            _ => self.error(
                span,
                format!("expected {wanted}, but {} has type `{}`", shown(value), value.ty),
            ),
        }
    }

    fn list_literal(
        &mut self,
        exprs: &[Expr<'_, 'a>],
        written: Option<&TypeExpr<'_, 'a>>,
        expected: Option<Type<'a>>,
        span: Span,
    ) -> Term<'a> {
        let written = written.map(|ty| self.named_type(ty));
        let wanted = match (written, expected) {
            (Some(element), _) => Some(element),
            (_, Some(ty)) if matches!(ty.kind, TypeKind::Any) => Some(ty),
            (_, Some(ty)) => ty.element(),
            _ => None,
        };
        let items = self.arena.alloc_slice_fill_copy(exprs.len(), self.constants.poison);
        let mut shared = self.types.any;
        let mut index = 0;
        while index < exprs.len() {
            let (item, item_span) = (self.value(exprs[index], wanted), exprs[index].span);
            let fits = match wanted {
                Some(wanted) if item.ty.converts_to(wanted) => true,
                // What is expected may be only another operand's type, which this item can widen.
                Some(wanted) => written.is_none() && self.types.common(wanted, item.ty).is_some(),
                None => true,
            };
            items[index] = match self.types.common(shared, item.ty) {
                Some(common) if fits => {
                    shared = common;
                    item
                }
                _ => self.mismatch(
                    item_span,
                    item,
                    &format!("an item of type `{}`", wanted.unwrap_or(shared)),
                ),
            };
            index += 1;
        }
        let element = match (written, shared.kind, wanted) {
            (Some(element), ..) | (None, TypeKind::Any, Some(element)) => element,
            (None, TypeKind::Any, None) if !items.iter().any(|item| item.is_poisoned()) => {
                return match expected {
                    Some(ty) => {
                        self.error(span, format!("expected a value of type `{ty}`, found a list"))
                    }
                    None => self.reject(
                        Diagnostic::error(span, "the type of this list is not known")
                            .with_help("write it after the list, as in `[]<int>`"),
                    ),
                };
            }
            _ => shared,
        };
        match element.kind {
            TypeKind::Any => self.constants.poison,
            _ => self.list(items, self.types.list(element), span),
        }
    }

    fn dag_literal(&mut self, entries: &[DagEntry<'_, 'a>], span: Span) -> Term<'a> {
        let values = self.arena.alloc_slice_fill_copy(entries.len(), self.constants.unset);
        let names = self.arena.alloc_slice_copy(values);
        let mut index = 0;
        while index < entries.len() {
            values[index] = self.value(entries[index].value, None);
            if let Some(name) = entries[index].name {
                names[index] = self.string(name.symbol.text, false, None, name.span);
            }
            index += 1;
        }
        self.dag(values, names, span)
    }

    fn class_instance(&mut self, reference: &Reference<'_, 'a>, span: Span) -> Term<'a> {
        let Some((class, arguments)) = self.class_use(reference) else {
            return self.constants.poison;
        };
        self.publish_if_open(class);
        if class.body.get().is_broken {
            self.constants.poison
        } else {
            self.instance(class, arguments, span)
        }
    }

    fn field_access(
        &mut self,
        record: Expr<'_, 'a>,
        name: Name<'a>,
        bare: Bare,
        span: Span,
    ) -> Term<'a> {
        let value = self.expr(record, None, bare);
        let declaration = match (value.kind, value.ty.kind) {
            (Kind::Def(def), _) => def.field(name.symbol).map(|field| field.get().declaration),
            (_, TypeKind::Record(classes)) => classes.iter().find_map(|class| {
                self.publish_if_open(class);
                Some(class.body.get().field(name.symbol)?.declaration)
            }),
            _ => return self.mismatch(record.span, value, "a record before `.`"),
        };
        match declaration {
            Some(declaration) if matches!(declaration.ty.kind, TypeKind::Any) => {
                self.constants.poison
            }
            Some(declaration) => {
                self.field_of(value, name.symbol, declaration.ty, span, self.site())
            }
            None => self.unknown_field(value, name),
        }
    }

    #[cold]
    fn unknown_field(&mut self, record: Term<'a>, name: Name<'a>) -> Term<'a> {
        let (owner, fields): (_, Vec<_>) = match (record.kind, record.ty.kind) {
            (Kind::Def(def), _) => {
                (shown(record), def.fields.iter().map(|field| field.get()).collect())
            }
            (_, TypeKind::Record(classes))
                if classes.iter().all(|class| !class.body.get().is_broken) =>
            {
                (
                    format!("a record of type `{}`", record.ty),
                    classes.iter().flat_map(|class| class.body.get().fields).copied().collect(),
                )
            }
            _ => return self.constants.poison,
        };
        let error =
            Diagnostic::error(name.span, format!("{owner} has no field `{}`", name.symbol.text));
        self.reject(error.with_suggestion(
            name.symbol.text,
            fields.iter().map(|field| field.declaration.name.text),
        ))
    }

    fn paste(
        &mut self,
        left: Expr<'_, 'a>,
        right: Option<Expr<'_, 'a>>,
        expected: Option<Type<'a>>,
        bare: Bare,
        span: Span,
    ) -> Term<'a> {
        let first = self.expr(left, expected, bare);
        if let TypeKind::List(_) = first.ty.kind {
            let Some(right) = right else { return first };
            let second = self.value(right, expected.or(Some(first.ty)));
            if second.is_unset() || self.types.common(first.ty, second.ty).is_none() {
                return self.mismatch(right.span, second, &format!("a `{}` after `#`", first.ty));
            }
            return self.operate_here(Operator::ListConcat, first.ty, &[first, second], span);
        }
        if let Kind::Poison = first.kind {
            // Whether the right side is a value or bare text is not known.
            return first;
        }
        let mut parts = Vec::with_capacity(8);
        parts.push(self.pasted_text(first, left.span));
        let mut rest = right;
        while let Some(&ExprData { kind: ExprKind::Paste(part, following), .. }) = rest {
            let value = self.expr(part, None, Bare::Text);
            parts.push(self.pasted_text(value, part.span));
            rest = following;
        }
        parts.push(match rest {
            Some(last) => {
                let value = self.expr(last, None, Bare::Text);
                self.pasted_text(value, last.span)
            }
            None => self.string("", false, None, span),
        });
        self.chain(&parts, span)
    }

    fn pasted_text(&mut self, value: Term<'a>, span: Span) -> Term<'a> {
        match value.ty.kind {
            TypeKind::String => value,
            TypeKind::Any | TypeKind::List(_) | TypeKind::Dag => {
                self.mismatch(span, value, "a string, number or record to paste")
            }
            _ => self.operate_here(Operator::Cast, self.types.string, &[value], span),
        }
    }
}
