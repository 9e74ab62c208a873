//! The classes of MLIR's core.

use std::sync::LazyLock;

use opsmith_schema::expr::Builtin as B;
use rustc_hash::FxHashMap;

use crate::predicate::ty::Family::{self, AffineMap, Ambient, ApInt, Attribute, Name, Type, Value};
use Test::{Always, Defined, Float, Interface, Primitive};

/// A class of MLIR's core.
pub(in crate::predicate) struct BuiltinClass {
    pub name: &'static str,
    pub family: Family,
    /// The class whose methods it also has, other than the root of its family.
    pub base: &'static str,
    pub test: Test,
}

/// What `isa` of a class means.
pub(in crate::predicate) enum Test {
    Always,
    Primitive(B),
    /// The float type with this keyword.
    Float(&'static str),
    Interface,
    /// An expression of `$_self`.
    Defined(&'static str),
}

pub(in crate::predicate) fn class(name: &str) -> Option<&'static BuiltinClass> {
    static INDEX: LazyLock<FxHashMap<&str, &BuiltinClass>> =
        LazyLock::new(|| CLASSES.iter().map(|class| (class.name, class)).collect());
    INDEX.get(name).copied()
}

pub(crate) fn class_names() -> impl Iterator<Item = &'static str> {
    CLASSES.iter().map(|class| class.name)
}

const fn c(name: &'static str, family: Family, base: &'static str, test: Test) -> BuiltinClass {
    BuiltinClass { name, family, base, test }
}

#[rustfmt::skip]
static CLASSES: &[BuiltinClass] = &[
    c("Type", Type, "", Always),
    c("IntegerType", Type, "", Primitive(B::IntegerType)),
    c("IndexType", Type, "", Primitive(B::IndexType)),
    c("NoneType", Type, "", Primitive(B::NoneType)),
    c("FloatType", Type, "", Primitive(B::FloatType)),
    c("Float4E2M1FNType", Type, "FloatType", Float("f4E2M1FN")),
    c("Float6E2M3FNType", Type, "FloatType", Float("f6E2M3FN")),
    c("Float6E3M2FNType", Type, "FloatType", Float("f6E3M2FN")),
    c("Float8E3M4Type", Type, "FloatType", Float("f8E3M4")),
    c("Float8E4M3Type", Type, "FloatType", Float("f8E4M3")),
    c("Float8E4M3FNType", Type, "FloatType", Float("f8E4M3FN")),
    c("Float8E4M3FNUZType", Type, "FloatType", Float("f8E4M3FNUZ")),
    c("Float8E4M3B11FNUZType", Type, "FloatType", Float("f8E4M3B11FNUZ")),
    c("Float8E5M2Type", Type, "FloatType", Float("f8E5M2")),
    c("Float8E5M2FNUZType", Type, "FloatType", Float("f8E5M2FNUZ")),
    c("Float8E8M0FNUType", Type, "FloatType", Float("f8E8M0FNU")),
    c("BFloat16Type", Type, "FloatType", Float("bf16")),
    c("Float16Type", Type, "FloatType", Float("f16")),
    c("FloatTF32Type", Type, "FloatType", Float("tf32")),
    c("Float32Type", Type, "FloatType", Float("f32")),
    c("Float64Type", Type, "FloatType", Float("f64")),
    c("Float80Type", Type, "FloatType", Float("f80")),
    c("Float128Type", Type, "FloatType", Float("f128")),
    c("ComplexType", Type, "", Primitive(B::ComplexType)),
    c("TupleType", Type, "", Primitive(B::TupleType)),
    c("FunctionType", Type, "", Primitive(B::FunctionType)),
    c("GraphType", Type, "FunctionType", Primitive(B::GraphType)),
    c("OpaqueType", Type, "", Primitive(B::OpaqueType)),
    c("ShapedType", Type, "", Primitive(B::ShapedType)),
    c("VectorType", Type, "ShapedType", Primitive(B::VectorType)),
    c("FixedVectorType", Type, "VectorType", Defined("isa<VectorType>($_self) && !cast<VectorType>($_self).isScalable()")),
    c("ScalableVectorType", Type, "VectorType", Defined("isa<VectorType>($_self) && cast<VectorType>($_self).isScalable()")),
    c("VectorType::Builder", Type, "VectorType", Primitive(B::VectorType)),
    c("TensorType", Type, "ShapedType", Defined("isa<RankedTensorType, UnrankedTensorType>($_self)")),
    c("RankedTensorType", Type, "TensorType", Primitive(B::RankedTensorType)),
    c("RankedTensorType::Builder", Type, "RankedTensorType", Primitive(B::RankedTensorType)),
    c("UnrankedTensorType", Type, "TensorType", Primitive(B::UnrankedTensorType)),
    c("BaseMemRefType", Type, "ShapedType", Defined("isa<MemRefType, UnrankedMemRefType>($_self)")),
    c("MemRefType", Type, "BaseMemRefType", Primitive(B::MemRefType)),
    c("UnrankedMemRefType", Type, "BaseMemRefType", Primitive(B::UnrankedMemRefType)),
    c("VectorElementTypeInterface", Type, "", Interface),
    c("MemRefElementTypeInterface", Type, "", Interface),
    c("PtrLikeTypeInterface", Type, "", Interface),

    c("Attribute", Attribute, "", Always),
    c("TypedAttr", Attribute, "", Primitive(B::TypedAttr)),
    c("UnitAttr", Attribute, "", Primitive(B::UnitAttr)),
    c("IntegerAttr", Attribute, "TypedAttr", Primitive(B::IntegerAttr)),
    c("BoolAttr", Attribute, "TypedAttr", Defined("isa<IntegerAttr>($_self) && cast<IntegerAttr>($_self).getType().isSignlessInteger(1)")),
    c("FloatAttr", Attribute, "TypedAttr", Primitive(B::FloatAttr)),
    c("StringAttr", Attribute, "TypedAttr", Primitive(B::StringAttr)),
    c("TypeAttr", Attribute, "", Primitive(B::TypeAttr)),
    c("ArrayAttr", Attribute, "", Primitive(B::ArrayAttr)),
    c("DictionaryAttr", Attribute, "", Primitive(B::DictionaryAttr)),
    c("SymbolRefAttr", Attribute, "", Primitive(B::SymbolRefAttr)),
    c("FlatSymbolRefAttr", Attribute, "SymbolRefAttr", Defined("isa<SymbolRefAttr>($_self) && cast<SymbolRefAttr>($_self).path().size() == 1")),
    c("DenseArrayAttr", Attribute, "", Primitive(B::DenseArrayAttr)),
    c("DenseBoolArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isSignlessInteger(1)")),
    c("DenseI8ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isSignlessInteger(8)")),
    c("DenseI16ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isSignlessInteger(16)")),
    c("DenseI32ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isSignlessInteger(32)")),
    c("DenseI64ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isSignlessInteger(64)")),
    c("DenseF32ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isF32()")),
    c("DenseF64ArrayAttr", Attribute, "DenseArrayAttr", Defined("isa<DenseArrayAttr>($_self) && cast<DenseArrayAttr>($_self).getElementType().isF64()")),
    c("ElementsAttr", Attribute, "TypedAttr", Primitive(B::ElementsAttr)),
    c("DenseElementsAttr", Attribute, "ElementsAttr", Defined("isa<DenseIntOrFPElementsAttr, DenseStringElementsAttr>($_self)")),
    c("DenseIntOrFPElementsAttr", Attribute, "DenseElementsAttr", Primitive(B::DenseIntOrFpElementsAttr)),
    c("DenseIntElementsAttr", Attribute, "DenseElementsAttr", Defined("isa<DenseIntOrFPElementsAttr>($_self) && cast<ElementsAttr>($_self).getElementType().isIntOrIndex()")),
    c("DenseFPElementsAttr", Attribute, "DenseElementsAttr", Defined("isa<DenseIntOrFPElementsAttr>($_self) && isa<FloatType>(cast<ElementsAttr>($_self).getElementType())")),
    c("SplatElementsAttr", Attribute, "DenseElementsAttr", Defined("isa<DenseElementsAttr>($_self) && cast<ElementsAttr>($_self).isSplat()")),
    c("DenseStringElementsAttr", Attribute, "DenseElementsAttr", Primitive(B::DenseStringElementsAttr)),
    c("DenseResourceElementsAttr", Attribute, "ElementsAttr", Primitive(B::DenseResourceElementsAttr)),
    c("SparseElementsAttr", Attribute, "ElementsAttr", Primitive(B::SparseElementsAttr)),
    c("AffineMapAttr", Attribute, "", Primitive(B::AffineMapAttr)),
    c("IntegerSetAttr", Attribute, "", Primitive(B::IntegerSetAttr)),
    c("StridedLayoutAttr", Attribute, "", Primitive(B::StridedLayoutAttr)),
    c("DistinctAttr", Attribute, "", Primitive(B::DistinctAttr)),
    c("OpaqueAttr", Attribute, "TypedAttr", Primitive(B::OpaqueAttr)),
    c("MemRefLayoutAttrInterface", Attribute, "", Interface),
    c("LocationAttr", Attribute, "", Primitive(B::LocationAttr)),
    c("UnknownLoc", Attribute, "", Primitive(B::UnknownLoc)),
    c("FileLineColLoc", Attribute, "", Primitive(B::FileLineColLoc)),
    c("FileLineColRange", Attribute, "", Primitive(B::FileLineColLoc)),
    c("NameLoc", Attribute, "", Primitive(B::NameLoc)),
    c("CallSiteLoc", Attribute, "", Primitive(B::CallSiteLoc)),
    c("FusedLoc", Attribute, "", Primitive(B::FusedLoc)),

    c("Value", Value, "", Always),
    c("BlockArgument", Value, "", Primitive(B::BlockArgument)),
    c("OpResult", Value, "", Defined("!isa<BlockArgument>($_self)")),
    c("Operation", Family::Operation, "", Always),
    c("Region", Family::Region, "", Always),
    c("Block", Family::Block, "", Always),
    c("APInt", ApInt, "", Always),
    c("AffineMap", AffineMap, "", Always),
    c("OperationName", Name, "", Always),
    c("Dialect", Name, "", Always),
    c("MLIRContext", Ambient, "", Always),
    c("Builder", Ambient, "", Always),
    c("OpBuilder", Ambient, "Builder", Always),
];
