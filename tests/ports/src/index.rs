//! The `index` dialect.

use opsmith::attributes::{BoolAttr, IntegerAttr};
use opsmith::interfaces::{CastOpInterfaceMethods, OpAsmOpInterfaceMethods};
use opsmith::{Attribute, Builder, Context, Fold, Folded, Ir, MaterializeConstant, Type, Value};

opsmith::include_td!(
    "mlir/Dialect/Index/IR/IndexOps.td",
    include = [env!("MLIR_INCLUDE")],
    hooks = optional,
);

impl CastOpInterfaceMethods for CastSOp {
    fn are_cast_compatible(_: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        matches!((inputs, outputs), ([from], [to]) if from.is_index() != to.is_index())
    }
}

impl CastOpInterfaceMethods for CastUOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        CastSOp::are_cast_compatible(ctx, inputs, outputs)
    }
}

impl OpAsmOpInterfaceMethods for ConstantOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(ir), &format!("idx{}", self.value(ir)));
    }
}

impl OpAsmOpInterfaceMethods for BoolConstantOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(ir), &self.value(ir).to_string());
    }
}

impl Fold for ConstantOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}

impl Fold for BoolConstantOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        Some(self.value_attr(ir).into())
    }
}

impl Fold for AddOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        let known = |at: usize| Some(operands[at]?.cast::<IntegerAttr>(ir)?.as_i64(ir));
        match (known(0), known(1)?) {
            (_, 0) => Some(self.lhs(ir).into()),
            // The low bits of a sum are the same whatever the width of `index`.
            (lhs, rhs) => Some(IntegerAttr::new(ir, Type::INDEX, lhs?.wrapping_add(rhs)).into()),
        }
    }
}

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        match ty {
            Type::I1 => {
                Some(BoolConstantOp::build(b, value.cast::<BoolAttr>(b)?.value()).result(b))
            }
            Type::INDEX => {
                let value = value.cast::<IntegerAttr>(b)?.as_i64(b);
                Some(ConstantOp::build(b, value).result(b))
            }
            _ => None,
        }
    }
}
