//! The `ub` dialect: poison, and code that is never reached.

use opsmith::interfaces::DialectInlinerInterfaceMethods;
use opsmith::{Attribute, Builder, MaterializeConstant, Type, Value};

opsmith::include_td!("mlir/Dialect/UB/IR/UBOps.td");

impl DialectInlinerInterfaceMethods for UBDialect {}

impl MaterializeConstant for UBDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let value: PoisonAttrInterface = value.cast(b)?;
        Some(PoisonOp::build_with(b, ty, Some(value)).result(b))
    }
}
