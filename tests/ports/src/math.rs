//! The `math` dialect.

use opsmith::attributes::FloatAttr;
use opsmith::types::{ShapedType, VectorType};
use opsmith::{Attribute, Builder, Context, Fold, Folded, Ir, MaterializeConstant, Type, Value};
use opsmith_dialects::arith::ArithDialect;

opsmith::include_td!(
    "mlir/Dialect/Math/IR/MathOps.td",
    include = [env!("MLIR_INCLUDE")],
    modules = { arith = opsmith_dialects::arith },
    hooks = optional,
);

impl GetI1SameShapeFunction for MathDialect {
    fn get_i1_same_shape(ctx: &Context, ty: Type) -> Option<Type> {
        let shaped = ty.cast::<ShapedType>(ctx);
        Some(shaped.map_or(Type::I1, |shaped| shaped.with_element_type(ctx, Type::I1).into()))
    }
}

impl VectorUnrollOpInterfaceMethods for SincosOp {
    fn shape_for_unroll(self, ir: &Ir) -> Option<Vec<i64>> {
        Some(self.operand(ir).ty(ir).cast::<VectorType>(ir)?.shape(ir).to_vec())
    }
}

impl Fold for AbsFOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        let value = operands[0]?.cast::<FloatAttr>(ir)?.value(ir);
        Some(FloatAttr::from_ap_float(ir, value.abs()).into())
    }
}

impl MaterializeConstant for MathDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        ArithDialect::materialize_constant(b, value, ty)
    }
}
