//! The rules on types that the definitions cannot state, and the syntax that depends on them.

use opsmith::interfaces::CastOpInterfaceMethods;
use opsmith::text::{OpParser, OpPrinter, TokenKind};
use opsmith::types::{ShapedType, TensorType, VectorType};
use opsmith::{Context, Ir, OpState, OpSyntax, Result, Type, Verify};

use super::*;

/// The type with the shape of `ty` and elements of `i1`.
pub(super) fn bool_like(ctx: &Context, ty: Type) -> Type {
    ty.cast::<ShapedType>(ctx).map_or(Type::I1, |ty| ty.with_element_type(ctx, Type::I1).into())
}

impl GetI1SameShapeFunction for ArithDialect {
    fn get_i1_same_shape(ctx: &Context, ty: Type) -> Option<Type> {
        Some(bool_like(ctx, ty))
    }
}

/// Each rule is about the element types. The definitions check their kinds and the shapes.
macro_rules! casts {
    ($($($op:ident)+: $rule:expr;)*) => {$($(
        impl CastOpInterfaceMethods for $op {
            fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                let rule: fn(Type, Type) -> bool = $rule;
                let ([from, ..], [to]) = (inputs, outputs) else { return false };
                from.is::<ShapedType>(ctx) == to.is::<ShapedType>(ctx)
                    && rule(from.element_type_or_self(ctx), to.element_type_or_self(ctx))
            }
        }
    )+)*};
}

casts! {
    ExtSIOp ExtUIOp ExtFOp ScalingExtFOp: |from, to| from.bit_width() < to.bit_width();
    TruncIOp TruncFOp ScalingTruncFOp: |from, to| from.bit_width() > to.bit_width();
    BitcastOp: |from, to| from.bit_width() == to.bit_width();
    SIToFPOp UIToFPOp: |from, to| from.is_integer() && to.is_float();
    FPToSIOp FPToUIOp: |from, to| from.is_float() && to.is_integer();
    IndexCastOp IndexCastUIOp: |from, to| from.is_index() != to.is_index();
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (condition, result) = (self.condition(ir).ty(ir), self.result(ir).ty(ir));
        if condition == Type::I1 {
            return Ok(());
        }
        let found = condition.display(ir);
        if !(result.is::<TensorType>(ir) || result.is::<VectorType>(ir)) {
            let message = format!("expected condition to be a signless i1, but got '{found}'");
            return Err(self.error(ir, message));
        }
        let wanted = bool_like(ir, result);
        if condition == wanted {
            return Ok(());
        }
        Err(self.error(ir, format!(
            "expected condition type to have the same shape as the result type, expected '{}', but got '{found}'",
            wanted.display(ir)
        )))
    }
}

impl OpSyntax for SelectOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        let position = parser.offset();
        let operands = parser.parse_operand_list()?;
        if operands.len() != 3 {
            return Err(parser.error_at(position, "expected 3 operands"));
        }
        parser.parse_optional_attr_dict(state)?;
        parser.punct(TokenKind::Colon)?;
        let (mut condition, mut result) = (Type::I1, parser.parse_type()?);
        if parser.eat(TokenKind::Comma) {
            (condition, result) = (result, parser.parse_type()?);
        }
        state.results.push(result);
        parser.resolve_operands(&operands, &[condition, result, result], position, state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.byte(b' ');
        printer.print_operands(self.iter_operands(ir));
        printer.print_attr_dict(*self, &[]);
        printer.str(" : ");
        let condition = self.condition(ir).ty(ir);
        if condition != Type::I1 {
            printer.print_type(condition);
            printer.str(", ");
        }
        printer.print_type(self.result(ir).ty(ir));
    }
}
