//! Interfaces of ops, types, attributes and dialects.

use std::rc::Rc;

use super::{Header, Place, Text, Trait};

/// What implements an interface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum InterfaceKind {
    /// An `OpInterface`.
    Op,
    /// A `TypeInterface`.
    Type,
    /// An `AttrInterface`.
    Attr,
    /// A `DialectInterface`.
    Dialect,
}

/// An `Interface` record. `DeclareOpInterfaceMethods<X>` and its kin are read as uses of `X`.
pub struct Interface {
    /// The record and its documentation.
    pub header: Header,
    /// What implements it.
    pub kind: InterfaceKind,
    /// The C++ class, unqualified: `SelectLikeOpInterface`.
    pub class_name: String,
    /// `::mlir`, or empty.
    pub cpp_namespace: String,
    /// The class in full, without a leading `::`. It identifies the interface at run time.
    pub name: String,
    /// Whether it stands in the base library, ours or MLIR's.
    pub is_core: bool,
    /// The name by which its file is included, or the path of the root file.
    pub file: String,
    /// The dialect whose namespace holds it, if one does.
    pub dialect: Option<String>,
    /// Its own methods, without those of its bases.
    pub methods: Vec<Method>,
    /// Its direct bases.
    pub bases: Vec<Rc<Interface>>,
    /// The C++ that verifies an op that implements it.
    pub verify: Option<Text>,
    /// Whether `verify` runs after the op's regions are verified.
    pub verify_with_regions: bool,
    /// The traits that an op must list before it.
    pub dependent_traits: Vec<Rc<Trait>>,
    /// `extraClassDeclaration` and `extraSharedClassDeclaration`, which are C++.
    pub extra_declaration: String,
}

/// A method of an interface.
pub struct Method {
    /// Its name as written: `getTrueValue`.
    pub name: String,
    /// The method's record.
    pub place: Place,
    /// Markdown as written, or empty.
    pub description: String,
    /// A C++ or a Rust type.
    pub return_type: Text,
    /// Its arguments.
    pub arguments: Vec<MethodArgument>,
    /// Whether it needs no instance.
    pub is_static: bool,
    /// The body that serves every implementer.
    pub body: Option<Text>,
    /// The body that serves an implementer with none of its own.
    pub default_body: Option<Text>,
    /// Whether its types are Rust's: a `RustMethod` or a `StaticRustMethod`.
    pub is_rust: bool,
    /// The Rust statements that serve an implementer with no body of its own.
    pub rust_default: Option<Text>,
}

/// An argument of a method.
pub struct MethodArgument {
    /// Its name, without `$`, or empty.
    pub name: String,
    /// A C++ or a Rust type.
    pub ty: Text,
}
