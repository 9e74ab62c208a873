//! What the C++ type of a parameter holds.

use opsmith_schema::ParamKind;

use crate::model::{DefKind, Entity, InterfaceKind, Model, Parameter};
use crate::{Tables, cpp};

/// Lists nested deeper than this count as an unknown type.
const MAX_NESTING: usize = 8;

/// What a parameter of a type or an attribute holds. `std::optional<T>` holds what `T` does.
pub(crate) fn param_kind(model: &Model, tables: &mut Tables, parameter: &Parameter) -> ParamKind {
    if parameter.is_self_type {
        return ParamKind::SelfType;
    }
    let kind = kind_of(model, tables, &parameter.cpp_type, &parameter.cpp_namespace, 0);
    match kind {
        ParamKind::Opaque(class) if parameter.type_constraint.is_some() => ParamKind::Type(class),
        ParamKind::Opaque(class) if parameter.attr_constraint.is_some() => {
            ParamKind::Attribute(class)
        }
        kind => kind,
    }
}

fn kind_of(
    model: &Model,
    tables: &mut Tables,
    ty: &str,
    namespace: &str,
    depth: usize,
) -> ParamKind {
    let bare = cpp::bare(ty);
    if bare.contains('<') {
        return match (cpp::optional_of(bare), cpp::element_of(bare)) {
            (Some(inner), _) if depth < MAX_NESTING => {
                kind_of(model, tables, inner, namespace, depth + 1)
            }
            (_, Some(element)) if depth < MAX_NESTING => {
                ParamKind::Array(Box::new(kind_of(model, tables, element, namespace, depth + 1)))
            }
            _ => ParamKind::Opaque(bare.to_owned()),
        };
    }
    if let Some((width, signed)) = cpp::integer(bare) {
        return ParamKind::Integer { width, signed };
    }
    let name = cpp::unqualified(bare);
    match name {
        "bool" => return ParamKind::Bool,
        "APInt" | "APSInt" => return ParamKind::Integer { width: 64, signed: true },
        "float" | "double" | "APFloat" => return ParamKind::Float,
        "StringRef" | "string" | "StringLiteral" => return ParamKind::String,
        _ => {}
    }
    match model.resolve(ty, namespace) {
        Some(Entity::Enum(info)) => ParamKind::Enum(tables.enum_id(&info)),
        Some(Entity::EnumAttr(_)) => ParamKind::Attribute("mlir::IntegerAttr".to_owned()),
        Some(Entity::Def(def)) => {
            let class = cpp::bare(&def.cpp_type).to_owned();
            match def.kind {
                DefKind::Type => ParamKind::Type(class),
                DefKind::Attr => ParamKind::Attribute(class),
            }
        }
        Some(Entity::Interface(interface)) => match interface.kind {
            InterfaceKind::Type => ParamKind::Type(interface.name.clone()),
            InterfaceKind::Attr => ParamKind::Attribute(interface.name.clone()),
            _ => ParamKind::Opaque(interface.name.clone()),
        },
        Some(Entity::Op(_)) | None => undeclared_kind(bare, namespace),
    }
}

/// The full name, without a leading `::`, of the class that is written `class` in `namespace`.
pub(crate) fn qualified_class(model: &Model, class: &str, namespace: &str) -> String {
    match model.resolve(class, namespace) {
        Some(Entity::Def(def)) => cpp::bare(&def.cpp_type).to_owned(),
        Some(Entity::Interface(interface)) => interface.name.clone(),
        _ => undeclared_class(cpp::bare(class), namespace),
    }
}

fn undeclared_class(class: &str, namespace: &str) -> String {
    if class.contains("::") {
        class.to_owned()
    } else if BUILTIN_CLASSES.split_ascii_whitespace().any(|builtin| builtin == class) {
        cpp::qualify("mlir", class)
    } else {
        cpp::qualify(namespace, class)
    }
}

/// A class that no record declares is told by the suffix that MLIR's classes all have.
fn undeclared_kind(class: &str, namespace: &str) -> ParamKind {
    let name = cpp::unqualified(class);
    let qualified = undeclared_class(class, namespace);
    let ends_with = |suffixes: &[&str]| suffixes.iter().any(|suffix| name.ends_with(suffix));
    if ends_with(&["Type", "TypeInterface"]) {
        ParamKind::Type(qualified)
    } else if ends_with(&["Attr", "AttrInterface", "Loc"])
        || matches!(name, "Attribute" | "Location" | "AffineMap" | "IntegerSet")
    {
        ParamKind::Attribute(qualified)
    } else {
        ParamKind::Opaque(qualified)
    }
}

/// The classes in `mlir` that a file can name without including their definitions.
const BUILTIN_CLASSES: &str = "
    Type IntegerType IndexType FloatType NoneType ComplexType TupleType FunctionType GraphType
    VectorType TensorType RankedTensorType UnrankedTensorType BaseMemRefType MemRefType
    UnrankedMemRefType ShapedType OpaqueType PtrLikeTypeInterface Float16Type BFloat16Type
    Float32Type Float64Type Float80Type Float128Type
    Attribute UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr ArrayAttr DictionaryAttr
    SymbolRefAttr FlatSymbolRefAttr DenseArrayAttr DenseBoolArrayAttr DenseI8ArrayAttr
    DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr DenseF32ArrayAttr DenseF64ArrayAttr
    ElementsAttr DenseElementsAttr DenseIntElementsAttr DenseFPElementsAttr
    DenseIntOrFPElementsAttr DenseStringElementsAttr DenseResourceElementsAttr SparseElementsAttr
    AffineMap AffineMapAttr IntegerSet IntegerSetAttr StridedLayoutAttr DistinctAttr OpaqueAttr
    TypedAttr MemRefLayoutAttrInterface Location LocationAttr UnknownLoc FileLineColLoc NameLoc
    CallSiteLoc FusedLoc";
