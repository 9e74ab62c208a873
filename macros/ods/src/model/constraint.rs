//! Predicates, and the constraints made of them.

use std::rc::Rc;

use super::{Def, Enum, Interface, Place, Text};

/// A `Pred` record.
pub struct Pred {
    /// The record. `place.key()` serves to cache by.
    pub place: Place,
    /// What it says.
    pub kind: PredKind,
}

/// The forms of a predicate.
pub enum PredKind {
    /// `CPred`: a C++ expression.
    Cpp(Text),
    /// `RustPred`: the path of a Rust function.
    Rust(Text),
    /// All hold. True when empty.
    And(Vec<Rc<Pred>>),
    /// One holds. False when empty.
    Or(Vec<Rc<Pred>>),
    /// `Neg`.
    Not(Rc<Pred>),
    /// `SubstLeaves`: `pattern` becomes `replacement` in every expression below.
    Subst {
        /// The text to replace.
        pattern: String,
        /// What replaces it.
        replacement: String,
        /// The predicate to change.
        child: Rc<Pred>,
    },
    /// `Concat`: the child's expression between two pieces of C++.
    Concat {
        /// The text before.
        prefix: String,
        /// The predicate between.
        child: Rc<Pred>,
        /// The text after.
        suffix: String,
    },
}

/// What all constraints have. A region's or a successor's has no more.
#[derive(Clone)]
pub struct Constraint {
    /// The record's name, unless it is anonymous.
    pub record: Option<String>,
    /// The record. `place.key()` serves to cache by.
    pub place: Place,
    /// The wording that errors use: the `summary` field, or else the record's name.
    pub summary: String,
    /// `None` where it is unset, which accepts everything.
    pub predicate: Option<Rc<Pred>>,
}

/// A constraint on a type.
pub struct TypeConstraint {
    /// The predicate and the summary. That of a `Variadic` starts with "variadic of".
    pub base: Constraint,
    /// The C++ class of the types that it accepts: `::mlir::Type` unless it is narrower.
    pub cpp_type: String,
    /// The expression that builds the only type that it accepts, seen through `Variadic` and
    /// `Optional`.
    pub builder_call: Option<Text>,
    /// What a `Variadic` or an `Optional` wraps.
    pub element: Option<Rc<TypeConstraint>>,
    /// The `TypeDef`, if the constraint (or what it wraps) is one.
    pub def: Option<Rc<Def>>,
    /// The `TypeInterface`, if the constraint (or what it wraps) is one.
    pub interface: Option<Rc<Interface>>,
}

/// A constraint on an attribute: an `Attr` record.
pub struct AttrConstraint {
    /// The predicate and the summary.
    pub base: Constraint,
    /// The C++ class of the attribute: `::mlir::Attribute` unless it is narrower.
    pub storage_type: String,
    /// The C++ type that an accessor returns, with `std::optional` if it is an `OptionalAttr`.
    pub return_type: String,
    /// The expression from the attribute, `$_self`, to the returned value.
    pub convert_from_storage: String,
    /// The expression that builds the attribute from a value, `$0`.
    pub const_builder_call: Option<Text>,
    /// The value, as C++, of an absent attribute. `UnitAttr` has `false`.
    pub default_value: Option<Text>,
    /// The type of the value, which a custom form leaves out if it is buildable.
    pub value_type: Option<Rc<TypeConstraint>>,
    /// Whether it may be absent. A `DefaultValuedAttr` is not optional: it is filled in.
    pub is_optional: bool,
    /// What an `OptionalAttr`, a `DefaultValuedAttr` or a `ConfinedAttr` wraps.
    pub base_attr: Option<Rc<AttrConstraint>>,
    /// The constraint on the elements of a `TypedArrayAttrBase`, seen through wrappers.
    pub element: Option<Rc<AttrConstraint>>,
    /// The `AttrDef`, seen through wrappers.
    pub def: Option<Rc<Def>>,
    /// The enum, seen through wrappers. With `def` it is an `EnumAttr`; without, an integer.
    pub enum_info: Option<Rc<Enum>>,
    /// The `AttrInterface`, seen through wrappers.
    pub interface: Option<Rc<Interface>>,
    /// Whether it is `SymbolNameAttr`, seen through wrappers.
    pub is_symbol_name: bool,
    /// Whether it is a `TypeAttrBase`, seen through wrappers.
    pub is_type_attr: bool,
}

impl AttrConstraint {
    /// The constraint inside all wrappers.
    pub fn innermost(&self) -> &Self {
        self.base_attr.as_ref().map_or(self, |base| base.innermost())
    }

    /// Whether it is a unit attribute, whose presence is its value.
    pub fn is_unit(&self) -> bool {
        self.storage_type.rsplit("::").next() == Some("UnitAttr")
    }

    /// Whether the attribute may be left out of a builder call or of the text.
    pub fn may_be_omitted(&self) -> bool {
        self.is_optional || self.default_value.is_some()
    }
}

/// A `Property` record. The IR holds its value in its attribute form.
#[derive(Clone)]
pub struct Property {
    /// The predicate, whose `$_self` is the value itself, and the summary.
    pub base: Constraint,
    /// What it holds.
    pub kind: PropertyKind,
    /// The C++ type that stores it.
    pub storage_type: String,
    /// The value, as C++, when none is given.
    pub default_value: Option<Text>,
    /// Whether the parser can tell that it is absent, so that it can start an optional group.
    pub has_optional_parser: bool,
    /// Whether its parser or printer is C++ from outside the base library.
    pub has_custom_syntax: bool,
}

/// What a property holds, which fixes its attribute form and its syntax.
#[derive(Clone)]
pub enum PropertyKind {
    /// `UnitProp`: a unit attribute, or absent.
    Unit,
    /// `BoolProp`.
    Bool,
    /// `IntProp`: a signless integer attribute of this width.
    Int {
        /// The width in bits.
        width: u32,
        /// Whether the C++ type is signed.
        signed: bool,
    },
    /// `StringProp`.
    String,
    /// `EnumProp` and its kin.
    Enum {
        /// The enum.
        info: Rc<Enum>,
        /// With `NamedEnumProp`, the syntax is `mnemonic<case>`.
        mnemonic: Option<String>,
        /// An attribute that is accepted beside the integer.
        attr_form: Option<Rc<AttrConstraint>>,
        /// Whether `attr_form` is also what gets stored and printed.
        stored_as_attr: bool,
    },
    /// `ArrayProp`: an array attribute. `IntArrayProp`: a dense array.
    Array {
        /// The elements.
        element: Rc<Property>,
        /// Whether it is an `IntArrayProp`.
        dense: bool,
    },
    /// `OptionalProp`: an array attribute of no or one element.
    Optional {
        /// The value, when present.
        element: Rc<Property>,
        /// Whether a present value is written bare, not as `some<...>`.
        delegates_parsing: bool,
    },
    /// A C++ type of the dialect's own. Any attribute stands for it.
    Opaque,
}
