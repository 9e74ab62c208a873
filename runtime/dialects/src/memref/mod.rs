//! The ops of the `memref` dialect that allocate, read and write. Its others count as unregistered.

mod canonicalize;
mod verify;

use opsmith::interfaces::{
    ConditionallySpeculatableMethods, DialectInlinerInterfaceMethods, OpAsmOpInterfaceMethods,
    Speculatability,
};
use opsmith::types::MemRefType;
use opsmith::{Attribute, Builder, Ir, MaterializeConstant, Type, Value};

use crate::arith::{ArithDialect, known_int};

opsmith::include_td!("mlir/Dialect/MemRef/IR/MemRefOps.td");

impl DialectInlinerInterfaceMethods for MemRefDialect {}

macro_rules! result_names {
    ($($op:ident $name:literal,)*) => {$(
        impl OpAsmOpInterfaceMethods for $op {
            fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
                name(opsmith::Op::result(*self, ir, 0), $name);
            }
        }
    )*};
}

result_names! {
    AllocOp "alloc",
    AllocaOp "alloca",
    CastOp "cast",
    DimOp "dim",
}

impl DimOp {
    /// The type of the source and the dimension, if that is a constant within its rank.
    fn dimension(self, ir: &Ir) -> Option<(MemRefType, usize)> {
        let ty: MemRefType = self.source(ir).ty(ir).cast(ir)?;
        let index = usize::try_from(known_int(ir, self.index(ir))?.to_i64()?).ok()?;
        (index < ty.rank(ir)).then_some((ty, index))
    }
}

impl ConditionallySpeculatableMethods for DimOp {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        self.dimension(ir)
            .map_or(Speculatability::NotSpeculatable, |_| Speculatability::Speculatable)
    }
}

impl MaterializeConstant for MemRefDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        ArithDialect::materialize_constant(b, value, ty)
    }
}
