//! Attributes and locations: the handles [`Attribute`] and [`Location`], and a typed view of each
//! builtin one.
//!
//! ```
//! use opsmith::Context;
//! use opsmith::attributes::{Attribute, IntegerAttr};
//! use opsmith::types::Type;
//!
//! let ctx = Context::new();
//! let attr: Attribute = IntegerAttr::new(&ctx, Type::I32, 7).into();
//! assert_eq!(attr.display(&ctx).to_string(), "7 : i32");
//! assert_eq!(attr.cast::<IntegerAttr>(&ctx).unwrap().as_i64(&ctx), 7);
//! ```

mod affine;
mod aggregate;
mod dense;
mod dense_array;
mod dialect;
mod elements;
mod handle;
mod kind;
mod layout;
mod location;
mod number;
mod primitive;
mod resource;
mod scalar;
mod storage;
mod symbol;
mod walk;

pub(crate) use affine::AffineNode;
pub use affine::{
    AffineExpr, AffineExprKind, AffineMap, AffineMapAttr, AffineOp, IntegerSet, IntegerSetAttr,
    StridedLayoutAttr,
};
pub use aggregate::{ArrayAttr, DictionaryAttr, DistinctAttr, NamedAttribute};
pub use dense::{
    DenseElementsAttr, DenseFPElementsAttr, DenseIntElementsAttr, DenseIntOrFPElementsAttr,
    DenseStringElementsAttr,
};
pub use dense_array::{
    DenseArrayAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr,
    DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
};
pub use dialect::{DialectAttr, OpaqueAttr};
pub use elements::{DenseResourceElementsAttr, ElementsAttr, SparseElementsAttr};
pub(crate) use handle::Repr;
pub use handle::{AttrCast, Attribute};
pub use kind::{AttrKind, TypedAttr};
pub(crate) use layout::ElementLayout;
pub(crate) use location::FileId;
pub use location::{CallSiteLoc, FileLineColLoc, FusedLoc, Location, LocationKind, NameLoc};
pub use number::{ApFloat, ApInt, Rounding};
pub use primitive::Primitive;
pub(crate) use resource::ResourceTable;
pub use resource::{Blob, Resource};
pub use scalar::{BoolAttr, FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
pub(crate) use storage::AttrData;
pub use symbol::{FlatSymbolRefAttr, SymbolRefAttr};
