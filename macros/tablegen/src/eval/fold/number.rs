//! Arithmetic and comparison.

use std::cmp::Ordering;

use crate::Span;
use crate::data::operator::Operator;
use crate::data::term::{Kind, Term};
use crate::eval::Evaluator;

pub(super) fn compare<'a>(operator: Operator, left: Term<'a>, right: Term<'a>) -> Option<bool> {
    let order = match (&left.kind, &right.kind) {
        (Kind::String { text: left, .. }, Kind::String { text: right, .. }) => left.cmp(right),
        // Only `!eq` and `!ne` take records.
        (Kind::Def(left), Kind::Def(right)) if std::ptr::eq(*left, *right) => Ordering::Equal,
        (Kind::Def(_), Kind::Def(_)) => Ordering::Less,
        _ => left.number()?.cmp(&right.number()?),
    };
    Some(match operator {
        Operator::Eq => order.is_eq(),
        Operator::Ne => order.is_ne(),
        Operator::Lt => order.is_lt(),
        Operator::Le => order.is_le(),
        Operator::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}

impl<'a> Evaluator<'a> {
    pub(super) fn fold_arithmetic(
        &mut self,
        operator: Operator,
        operands: &[Term<'a>],
        span: Span,
    ) -> Option<Term<'a>> {
        use Operator::*;
        let left = operands[0].number()?;
        let right = if let [_, right] = operands { right.number()? } else { 0 };
        let value = match operator {
            Not => (left == 0) as i64,
            Add => left.wrapping_add(right),
            Sub => left.wrapping_sub(right),
            Mul => left.wrapping_mul(right),
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
            Div if right == 0 => return self.fail(span, format!("division of {left} by zero")),
            Div if left == i64::MIN && right == -1 => {
                return self.fail(span, "the quotient does not fit in 64 bits");
            }
            Div => left / right,
            Shl | Sra | Srl if !(0..64).contains(&right) => {
                return self.fail(span, format!("a shift is by 0 to 63 bits, not by {right}"));
            }
            Shl => left << right,
            Sra => left >> right,
            Srl => (left.cast_unsigned() >> right).cast_signed(),
            _ if left <= 0 => {
                return self.fail(span, format!("`!logtwo` needs a positive number, not {left}"));
            }
            _ => i64::from(left.ilog2()),
        };
        Some(self.computed_int(value))
    }
}
