//! What a file's ODS records say, as plain structs.
//!
//! C++ type names and expressions are kept as written, trimmed. Whatever many definitions can name
//! (a constraint, a predicate, a trait, an enum, an interface) is read once and shared by `Rc`.

mod constraint;
mod def;
mod dialect;
mod enums;
mod interface;
mod op;
mod pass;
mod pattern;
mod place;
mod traits;

use std::rc::Rc;

use crate::library::Library;

pub use constraint::{
    AttrConstraint, Constraint, Pred, PredKind, Property, PropertyKind, TypeConstraint,
};
pub use def::{Builder, BuilderParameter, Def, DefKind, Parameter};
pub use dialect::{Dialect, NamedAttr};
pub use enums::{BitEnum, Enum, EnumCase};
pub use interface::{Interface, InterfaceKind, Method, MethodArgument};
pub use op::{
    Argument, Arity, Attribute, AttributeKind, DerivedAttribute, Element, Inference, Op, OpName,
    Region, Sizing, Successor, TypeOrigin, TypeSource, Value,
};
pub use pass::{OptionCase, OptionValue, Pass, PassOption, PassStatistic, PassTarget};

pub use pattern::Pattern;
pub(crate) use pattern::{Head, NativeCall, Node};
pub(crate) use place::Part;
pub use place::{Header, Place, RecordKey, Text};
pub use traits::{Effect, InterfaceUse, NativeTrait, PredTrait, Relation, Trait, TraitKind};

/// The definitions of one dialect, with a way to look up those of the others in the file.
pub struct Model {
    /// The chosen dialect. A file of interfaces or enums alone has none.
    pub dialect: Option<Rc<Dialect>>,
    /// Its ops, in the order of definition.
    pub ops: Vec<Op>,
    /// Its `TypeDef`s.
    pub types: Vec<Rc<Def>>,
    /// Its `AttrDef`s, `EnumAttr`s among them.
    pub attrs: Vec<Rc<Def>>,
    /// Its `NamedAttrDef`s, then its `discardableAttrs`.
    pub named_attrs: Vec<NamedAttr>,
    /// The enums that it defines or uses. [`Enum::dialect`] tells those of another dialect.
    pub enums: Vec<Rc<Enum>>,
    /// The interfaces that it defines or uses, bases first. [`Interface::is_core`] tells those of
    /// the base library, and [`Interface::dialect`] those of another dialect.
    pub interfaces: Vec<Rc<Interface>>,
    /// The passes of the file. Where that gives several models, the first has them.
    pub passes: Vec<Pass>,
    /// Whether errors in the TableGen took records away. That a name is missing is no news then.
    pub is_partial: bool,
    pub(crate) library: Rc<Library>,
}

/// What a C++ class name stands for.
#[derive(Clone)]
pub enum Entity {
    /// A `TypeDef` or an `AttrDef`.
    Def(Rc<Def>),
    /// An enum.
    Enum(Rc<Enum>),
    /// The class of integer attributes that hold a case of an enum (`genSpecializedAttr`).
    EnumAttr(Rc<Enum>),
    /// An interface.
    Interface(Rc<Interface>),
    /// An op.
    Op(Rc<OpName>),
}

impl Model {
    /// Finds what the C++ name `name` means inside `namespace`, among all records of the file.
    ///
    /// `name` may be qualified in full, in part or not at all; C++'s rules apply, and then
    /// `using namespace mlir`. The record is read on first use.
    pub fn resolve(&self, name: &str, namespace: &str) -> Option<Entity> {
        self.library.read(|reader| reader.resolve(name, namespace))
    }

    /// Whether an op, a type or an attribute anywhere in the file lists `interface`.
    pub(crate) fn is_implemented(&self, interface: &Interface) -> bool {
        self.library.read(|reader| reader.is_implemented(&interface.name))
    }

    /// Whether a type or an attribute anywhere in the file derives from the C++ class `name`.
    pub(crate) fn is_base_class(&self, name: &str) -> bool {
        self.library.read(|reader| reader.is_base_class(name))
    }

    /// The unqualified C++ names of the file's types, attributes, enums and interfaces.
    pub(crate) fn class_names(&self) -> Vec<String> {
        self.library.read(|reader| reader.class_names())
    }

    /// The dialect's name, or `""` when there is none.
    pub fn dialect_name(&self) -> &str {
        self.dialect.as_ref().map_or("", |dialect| &dialect.name)
    }

    /// The dialect's C++ namespace, or `""` when there is none.
    pub fn cpp_namespace(&self) -> &str {
        self.dialect.as_ref().map_or("", |dialect| &dialect.cpp_namespace)
    }
}
