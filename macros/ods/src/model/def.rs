//! `TypeDef` and `AttrDef`.

use std::rc::Rc;

use super::{AttrConstraint, Dialect, Enum, Header, Place, Text, Trait, TypeConstraint};

/// Whether a [`Def`] is a type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum DefKind {
    /// A `TypeDef`.
    Type,
    /// An `AttrDef`.
    Attr,
}

/// A `TypeDef` or an `AttrDef`.
pub struct Def {
    /// The record and its documentation.
    pub header: Header,
    /// Type or attribute.
    pub kind: DefKind,
    /// The dialect that it belongs to.
    pub dialect: Rc<Dialect>,
    /// Its full name, `toy.pair`: `typeName` or `attrName`, or else made of the class name.
    pub name: String,
    /// The keyword after the dialect's name in the text. Without one it has no declared syntax.
    pub mnemonic: Option<Text>,
    /// The C++ class, unqualified: `PairType`.
    pub class_name: String,
    /// The C++ class in full: `::toy::PairType`.
    pub cpp_type: String,
    /// The C++ class that it derives from.
    pub cpp_base_class: String,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// Its C++ builders.
    pub builders: Vec<Builder>,
    /// `skipDefaultBuilders`.
    pub skips_default_builders: bool,
    /// Its traits and interfaces, flattened, without repeats.
    pub traits: Vec<Rc<Trait>>,
    /// The declarative syntax.
    pub assembly_format: Option<Text>,
    /// `hasCustomAssemblyFormat`.
    pub has_custom_assembly_format: bool,
    /// `genVerifyDecl`.
    pub has_verifier: bool,
    /// `genMnemonicAlias`.
    pub has_mnemonic_alias: bool,
    /// The enum, if it is an `EnumAttr`.
    pub enum_info: Option<Rc<Enum>>,
    /// `extraClassDeclaration`, which is C++.
    pub extra_declaration: String,
}

/// A parameter of a type or an attribute.
pub struct Parameter {
    /// Its name, without `$`.
    pub name: String,
    /// The `$name`.
    pub place: Place,
    /// One line, or empty.
    pub summary: String,
    /// The C++ type. [`Model::resolve`](super::Model::resolve) tells what a class name means.
    pub cpp_type: String,
    /// The C++ type that stores it.
    pub cpp_storage_type: String,
    /// The value, as C++, when none is given. `OptionalParameter` has `T()`.
    pub default_value: Option<Text>,
    /// The C++ that parses it, unless it is the base library's.
    pub parser: Option<Text>,
    /// The C++ that prints it, unless it is the base library's.
    pub printer: Option<Text>,
    /// Whether it is an `AttributeSelfTypeParameter`, written after a trailing colon.
    pub is_self_type: bool,
    /// Whether it is an `EnumParameter`.
    pub is_enum_parameter: bool,
    /// The namespace in which `cpp_type` is to be read.
    pub cpp_namespace: String,
    /// The constraint, if the parameter is given as a type constraint.
    pub type_constraint: Option<Rc<TypeConstraint>>,
    /// The constraint, if the parameter is given as an attribute constraint.
    pub attr_constraint: Option<Rc<AttrConstraint>>,
    /// The enum, if `cpp_type` names one, or an optional one, or a list of them.
    pub enum_info: Option<Rc<Enum>>,
}

/// A C++ builder of an op, a type or an attribute.
pub struct Builder {
    /// The builder's record.
    pub place: Place,
    /// Its parameters.
    pub parameters: Vec<BuilderParameter>,
    /// Its C++ statements, unless they are written elsewhere.
    pub body: Option<Text>,
    /// Whether it takes no context, finding one in its parameters.
    pub infers_context: bool,
}

/// A parameter of a [`Builder`].
pub struct BuilderParameter {
    /// Its name, without `$`, or empty.
    pub name: String,
    /// Its C++ type.
    pub cpp_type: String,
    /// Its default, as C++.
    pub default_value: Option<Text>,
}

impl Parameter {
    /// Whether it may be left out.
    pub fn is_optional(&self) -> bool {
        self.default_value.is_some()
    }
}
