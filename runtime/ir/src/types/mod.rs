//! Types: the handle [`Type`], and a typed view of each builtin one.
//!
//! ```
//! use opsmith::Context;
//! use opsmith::types::{DYNAMIC, RankedTensorType, ShapedType, Type};
//!
//! let ctx = Context::new();
//! let ty: Type = RankedTensorType::new(&ctx, &[DYNAMIC, 4], Type::F32).into();
//! assert_eq!(ty.display(&ctx).to_string(), "tensor<?x4xf32>");
//! assert_eq!(ty.cast::<ShapedType>(&ctx).unwrap().rank(&ctx), 2);
//! ```

mod aggregate;
mod dialect;
mod float_kind;
mod handle;
mod kind;
mod memref;
mod scalar;
mod shaped;
mod storage;

pub use crate::context::InvalidValue;
pub use aggregate::{ComplexType, FunctionType, TupleType};
pub(crate) use dialect::check_namespace;
pub use dialect::{DialectType, OpaqueType};
pub use float_kind::FloatKind;
pub(crate) use float_kind::NonFinite;
pub use handle::{Signedness, Type, TypeCast};
pub use kind::TypeKind;
pub use memref::{BaseMemRefType, MemRefType, UnrankedMemRefType};
pub use scalar::{FloatType, IndexType, IntegerType, NoneType};
pub use shaped::{
    DYNAMIC, RankedTensorType, ShapedType, TensorType, UnrankedTensorType, VectorType,
};
pub(crate) use storage::{Container, Shaped, TypeData};
