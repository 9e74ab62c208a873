//! The attributes of the `gpu` dialect.

use opsmith::attributes::DenseI32ArrayAttr;
use opsmith::builtin::ModuleOp;
use opsmith::{Attribute, Ir, NamedAttribute, Op, Result, VerifyOpAttribute};

use crate::common::checks::error_at;

opsmith::include_td!("mlir/Dialect/GPU/IR/GPUBase.td");

impl VerifyOpAttribute for GPUDialect {
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()> {
        let name = attribute.name.as_str(ir);
        let sizes = [KnownBlockSizeAttr::is, KnownGridSizeAttr::is, KnownClusterSizeAttr::is];
        if sizes.iter().any(|is| is(ir, attribute)) {
            return match attribute.value.cast::<DenseI32ArrayAttr>(ir).map(|it| it.values(ir)) {
                Some([_, _, _]) => Ok(()),
                Some(_) => Err(op.error(ir, format!("{name} must contain exactly 3 elements"))),
                None => Err(op.error(ir, format!("{name} must be a dense i32 array"))),
            };
        }
        if ContainerModuleAttr::is(ir, attribute)
            && attribute.value == Attribute::UNIT
            && !op.is::<ModuleOp>(ir)
        {
            let message = format!("expected '{name}' attribute to be attached to 'builtin.module'");
            return Err(error_at(ir, op, message));
        }
        Ok(())
    }
}
