//! Integer arithmetic and comparison.

use opsmith::attributes::{ApInt, DenseElementsAttr, IntegerAttr};
use opsmith::interfaces::{ConditionallySpeculatableMethods, Speculatability};
use opsmith::text::{OpParser, OpPrinter};
use opsmith::types::VectorType;
use opsmith::{Attribute, Fold, Folded, Ir, Op, Result, Value};

use super::{
    ICmpOp, ICmpPredicate, LLVMDialect, OrOp, PredicateDirective, SDivOp, SRemOp, ShlOp, UDivOp,
    URemOp,
};
use crate::common::division;

/// The bits of `value`, given the constant that it is. That may have another width.
pub(super) fn bits(ir: &Ir, value: Value, constant: Option<Attribute>) -> Option<ApInt> {
    let (bits, width) = (constant?.cast::<IntegerAttr>(ir)?.value(ir), value.ty(ir).bit_width()?);
    Some(if width < bits.width() { bits.trunc(width) } else { bits.sext(width) })
}

macro_rules! divisions {
    ($($op:ty: $is_signed:literal),*) => {$(
        impl ConditionallySpeculatableMethods for $op {
            fn speculatability(self, ir: &Ir) -> Speculatability {
                let divisor = self.rhs(ir);
                division::speculatability(bits(ir, divisor, divisor.constant(ir)), $is_signed)
            }
        }
    )*};
}

divisions!(UDivOp: false, URemOp: false, SDivOp: true, SRemOp: true);

fn fold_bits(
    ir: &Ir,
    op: Op,
    operands: &[Option<Attribute>],
    compute: impl FnOnce(ApInt, ApInt) -> Option<ApInt>,
) -> Option<Folded> {
    let operand = |at: usize| bits(ir, op.operand(ir, at), operands[at]);
    let result = compute(operand(0)?, operand(1)?)?;
    Some(IntegerAttr::from_ap_int(ir, op.result(ir, 0).ty(ir), result).into())
}

impl Fold for ShlOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        fold_bits(ir, *self, operands, |value, count| {
            let count = u32::try_from(count.to_u64()?).ok()?;
            (count < value.width()).then(|| value.shift_left(count))
        })
    }
}

impl Fold for OrOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        fold_bits(ir, *self, operands, |a, b| Some(&a | &b))
    }
}

impl Fold for ICmpOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let outcome = match self.predicate(ir) {
            _ if self.lhs(ir) != self.rhs(ir) => return None,
            ICmpPredicate::Eq => Attribute::TRUE,
            ICmpPredicate::Ne => Attribute::FALSE,
            _ => return None,
        };
        let vector = self.res(ir).ty(ir).cast::<VectorType>(ir);
        Some(vector.map_or(outcome, |ty| DenseElementsAttr::splat(ir, ty, outcome).into()).into())
    }
}

impl PredicateDirective for LLVMDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<ICmpPredicate> {
        let (position, word) = (parser.offset(), parser.parse_string()?);
        let word = String::from_utf8_lossy(&word);
        word.parse().map_err(|_| {
            let message = format!("'{word}' is an incorrect value of the 'predicate' attribute");
            parser.error_at(position, message)
        })
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, predicate: ICmpPredicate) {
        printer.print_string(predicate.to_string());
    }
}
