//! Part of the `transform` dialect, and the passes that run its scripts.

mod apply;
mod interpreter;
mod library;
mod link;
mod options;
mod passes;
mod verify;

use opsmith::types::OpaqueType;
use opsmith::{Context, OpName, Type};

opsmith::include_td!("mlir/Dialect/Transform/IR/TransformOps.td");

pub use interpreter::{Failure, Interpreter, Outcome};
pub use passes::{InterpreterPass, PreloadLibraryPass, find_entry_point};

/// MLIR has more kinds of handle, which are only passed along here. A constraint of the
/// definitions calls this, from any crate.
#[doc(hidden)]
pub fn is_opaque_handle(ctx: &Context, ty: Type) -> bool {
    ty.cast::<OpaqueType>(ctx).is_some_and(|ty| ty.dialect(ctx).as_str(ctx) == "transform")
}

impl TransformHandleTypeInterfaceMethods for OperationType {
    fn check_payload(self, ctx: &Context, op: OpName) -> Result<(), String> {
        let (wanted, given) = (self.operation_name(ctx), op.as_str(ctx));
        if wanted == given {
            return Ok(());
        }
        Err(format!("incompatible payload operation name expected {wanted} vs {given} -> payload"))
    }
}
