//! The runtime's views of MLIR's builtin classes.

use opsmith_ods::model::DefKind;

use crate::types::{ATTRIBUTE, TYPE};

const TYPES: &[&str] = &[
    "BaseMemRefType",
    "ComplexType",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerType",
    "MemRefType",
    "NoneType",
    "OpaqueType",
    "RankedTensorType",
    "ShapedType",
    "TensorType",
    "TupleType",
    "UnrankedMemRefType",
    "UnrankedTensorType",
    "VectorType",
];

const ATTRIBUTES: &[&str] = &[
    "AffineMap",
    "ArrayAttr",
    "BoolAttr",
    "CallSiteLoc",
    "DenseArrayAttr",
    "DenseBoolArrayAttr",
    "DenseElementsAttr",
    "DenseF32ArrayAttr",
    "DenseF64ArrayAttr",
    "DenseFPElementsAttr",
    "DenseI16ArrayAttr",
    "DenseI32ArrayAttr",
    "DenseI64ArrayAttr",
    "DenseI8ArrayAttr",
    "DenseIntElementsAttr",
    "DenseIntOrFPElementsAttr",
    "DenseResourceElementsAttr",
    "DenseStringElementsAttr",
    "DictionaryAttr",
    "DistinctAttr",
    "ElementsAttr",
    "FileLineColLoc",
    "FlatSymbolRefAttr",
    "FloatAttr",
    "FusedLoc",
    "IntegerAttr",
    "IntegerSet",
    "Location",
    "NameLoc",
    "OpaqueAttr",
    "SparseElementsAttr",
    "StridedLayoutAttr",
    "StringAttr",
    "SymbolRefAttr",
    "TypeAttr",
    "TypedAttr",
    "UnitAttr",
];

/// The handle that any type or attribute has.
pub fn any(kind: DefKind) -> &'static str {
    match kind {
        DefKind::Type => TYPE,
        DefKind::Attr => ATTRIBUTE,
    }
}

/// The view of the class with this name in `mlir`.
pub fn view(class: &str, kind: DefKind) -> Option<String> {
    let class = match (class, kind) {
        ("Type", DefKind::Type) | ("Attribute", DefKind::Attr) => {
            return Some(any(kind).to_owned());
        }
        ("AffineMapAttr", _) => "AffineMap",
        ("IntegerSetAttr", _) => "IntegerSet",
        ("LocationAttr", _) => "Location",
        _ if is_float_format(class) => "FloatType",
        _ => class,
    };
    let (module, views) = match kind {
        DefKind::Type => ("types", TYPES),
        DefKind::Attr => ("attributes", ATTRIBUTES),
    };
    views.contains(&class).then(|| format!("::opsmith::{module}::{class}"))
}

fn is_float_format(class: &str) -> bool {
    let format = class.strip_prefix("Float").or_else(|| class.strip_prefix("BFloat"));
    format.is_some_and(|format| {
        format.ends_with("Type")
            && (format.starts_with(|c: char| c.is_ascii_digit()) || format == "TF32Type")
    })
}

/// The constant of `Type` that a `builderCall` gives, for the commonest.
pub fn type_constant(call: &str) -> Option<&'static str> {
    Some(match call.strip_prefix("$_builder.")? {
        "getIntegerType(1)" => "I1",
        "getIntegerType(8)" => "I8",
        "getIntegerType(16)" => "I16",
        "getIntegerType(32)" => "I32",
        "getIntegerType(64)" => "I64",
        "getIndexType()" => "INDEX",
        "getF32Type()" => "F32",
        "getF64Type()" => "F64",
        _ => return None,
    })
}
