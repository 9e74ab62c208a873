//! The `complex` dialect.

use opsmith::attributes::{ApFloat, ArrayAttr, FloatAttr, IntegerAttr};
use opsmith::interfaces::OpAsmOpInterfaceMethods;
use opsmith::text::{Parser, Printer, TokenKind};
use opsmith::types::{ComplexType, FloatKind};
use opsmith::{
    AttrSyntax, Attribute, Builder, Context, Fold, Folded, Ir, MaterializeConstant, Result, Type,
    Value, Verify, VerifyParameters,
};
use opsmith_dialects::arith::ArithDialect;

// Neither file includes the other.
opsmith::td! {
    #![include = [env!("MLIR_INCLUDE")]]
    #![modules = { arith = opsmith_dialects::arith }]
    #![hooks = optional]
    include "mlir/Dialect/Complex/IR/ComplexOps.td"
    include "mlir/Dialect/Complex/IR/ComplexAttributes.td"
}

impl NumberAttr {
    fn part_type(self, ctx: &Context) -> Option<Type> {
        Some(self.r#type(ctx).cast::<ComplexType>(ctx)?.element_type(ctx))
    }
}

impl VerifyParameters for NumberAttr {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        match self.part_type(ctx) {
            None => Err("complex attribute must be a complex type.".into()),
            Some(part) if part.is_float() => Ok(()),
            Some(_) => Err("element type of the complex attribute must be float like type.".into()),
        }
    }
}

impl AttrSyntax for NumberAttr {
    fn parse(parser: &mut Parser<'_>, _: Option<Type>) -> Result<Self> {
        parser.punct(TokenKind::Less)?;
        parser.punct(TokenKind::Colon)?;
        let (at, part) = (parser.offset(), parser.parse_type()?);
        let kind = part.float_kind().ok_or_else(|| parser.error_at(at, "expected a float type"))?;
        let number = |parser: &mut Parser<'_>| {
            parser.parse_float(FloatKind::F64).map(|number| number.convert(kind).0.to_f64())
        };
        let real = number(parser)?;
        parser.punct(TokenKind::Comma)?;
        let imag = number(parser)?;
        parser.punct(TokenKind::Greater)?;
        let ctx = parser.context();
        Ok(Self::new(ctx, real, imag, ComplexType::new(ctx, part)))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        let part = self.part_type(ctx).expect("the type is verified");
        let kind = part.float_kind().expect("the type is verified");
        printer.str("<:");
        printer.print_type(part);
        printer.str(" ");
        printer.print_float(ApFloat::from_f64(kind, self.real(ctx)));
        printer.str(", ");
        printer.print_float(ApFloat::from_f64(kind, self.imag(ctx)));
        printer.str(">");
    }
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.operand(ir).ty(ir), self.result(ir).ty(ir));
        let width = |ty: Type| match ty.cast::<ComplexType>(ir) {
            Some(complex) => Some(2 * complex.element_type(ir).bit_width()?),
            None => ty.bit_width().filter(|_| ty.is_int_or_float()),
        };
        let fault = match (width(from), width(to)) {
            _ if from == to => return Ok(()),
            (None, _) => "operand must be int/float/complex",
            (_, None) => "result must be int/float/complex",
            _ if from.is::<ComplexType>(ir) == to.is::<ComplexType>(ir) => {
                "requires that either input or output has a complex type"
            }
            (from, to) if from != to => "casting bitwidths do not match",
            _ => return Ok(()),
        };
        Err(self.error(ir, fault))
    }
}

/// Checks that `parts` are those of a number of type `ty`.
fn check_parts(ctx: &Context, parts: ArrayAttr, ty: ComplexType) -> Result<(), String> {
    let [real, imag] = parts.elements(ctx) else {
        return Err(
            "requires 'value' to be a complex constant, represented as array of two values".into(),
        );
    };
    let number_type = |part: &Attribute| {
        part.ty(ctx).filter(|_| part.is::<FloatAttr>(ctx) || part.is::<IntegerAttr>(ctx))
    };
    let (Some(real), Some(imag)) = (number_type(real), number_type(imag)) else {
        return Err("requires attribute's elements to be float or integer attributes".into());
    };
    let wanted = ty.element_type(ctx);
    if [real, imag] == [wanted; 2] {
        return Ok(());
    }
    let [real, imag, wanted] = [real, imag, wanted].map(|ty| ty.display(ctx));
    Err(format!(
        "requires attribute's element types ('{real}', '{imag}') to match the element type of \
         the op's return type ('{wanted}')"
    ))
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        check_parts(ir, self.value(ir), self.complex_type(ir)).map_err(|why| self.error(ir, why))
    }
}

impl OpAsmOpInterfaceMethods for ConstantOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(self.complex(ir), "cst");
    }
}

impl Fold for ConstantOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl Fold for ReOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        match operands[0].and_then(|constant| constant.cast::<ArrayAttr>(ir)) {
            Some(parts) => Some(parts.elements(ir)[0].into()),
            None => Some(self.complex(ir).defined_by::<CreateOp>(ir)?.real(ir).into()),
        }
    }
}

impl MaterializeConstant for ComplexDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let Some(ty) = ty.cast::<ComplexType>(b) else {
            return ArithDialect::materialize_constant(b, value, ty);
        };
        let parts = value.cast(b).filter(|&parts| check_parts(b, parts, ty).is_ok())?;
        Some(ConstantOp::build(b, *ty, parts).complex(b))
    }
}
