//! Traits and effects.

use std::rc::Rc;

use super::{Interface, Place, Pred, Text};

/// A `Trait` record other than a `TraitList`.
pub struct Trait {
    /// The record's name, unless it is anonymous.
    pub record: Option<String>,
    /// The record. `place.key()` serves to cache by.
    pub place: Place,
    /// What it is.
    pub kind: TraitKind,
    /// The traits that must be listed before it.
    pub dependent_traits: Vec<Rc<Trait>>,
}

/// The kinds of trait.
pub enum TraitKind {
    /// A `NativeTrait` or a `GenInternalTrait`.
    Native(NativeTrait),
    /// A `PredTrait`.
    Pred(PredTrait),
    /// An interface that the owner implements.
    Interface(InterfaceUse),
    /// `MemoryEffects<[...]>` and its kin: an interface that the listed effects implement.
    Effects {
        /// The interface, as [`Interface::name`].
        interface: String,
        /// The effects of the op as a whole.
        effects: Vec<Effect>,
    },
}

/// A trait that C++ implements.
pub struct NativeTrait {
    /// The C++ class, unqualified and without parameters: `IsTerminator`, `HasParent`.
    pub name: String,
    /// `::mlir::OpTrait` unless the record sets another.
    pub cpp_namespace: String,
    /// The parameters of a `ParamNativeTrait`, split at top-level commas.
    pub parameters: Vec<String>,
    /// The class as written, with its parameters.
    pub text: Text,
    /// Whether the base library names the class.
    pub(crate) is_core: bool,
    /// Whether it is a `StructuralOpTrait`, which is verified before the others.
    pub is_structural: bool,
    /// The C++ that it adds to its owner's class.
    pub extra_declaration: String,
}

/// A trait that is a predicate.
pub struct PredTrait {
    /// What follows "failed to verify that".
    pub summary: String,
    /// The predicate.
    pub predicate: Rc<Pred>,
    /// What it says about types, in a form that inference can use.
    pub relation: Option<Relation>,
}

/// How the types of an op's operands, results and attributes follow from each other.
pub enum Relation {
    /// `AllTypesMatch`.
    AllTypesMatch(Vec<Text>),
    /// `TypesMatchWith`: the type of `rhs` is `transform` of the type of `lhs`, `$_self`.
    TypesMatchWith {
        /// The name of the source.
        lhs: Text,
        /// The name of the target.
        rhs: Text,
        /// A C++ expression.
        transform: Text,
    },
    /// `ShapedTypeMatchesElementCountAndTypes`.
    ElementsOfShaped {
        /// The name of the shaped value.
        shaped: Text,
        /// The name of the group with one value for each of its elements.
        elements: Text,
    },
    /// Another `AllMatchSameOperatorTrait`, such as `AllShapesMatch`, with the names that it lists.
    Other(Vec<Text>),
}

/// An interface in a list of traits.
pub struct InterfaceUse {
    /// The interface.
    pub interface: Rc<Interface>,
    /// Whether it is listed through `DeclareOpInterfaceMethods` or its kin.
    pub declares_methods: bool,
    /// The methods with a default that the owner implements itself.
    pub overridden: Vec<Text>,
}

/// A `SideEffect` record.
#[derive(Clone)]
pub struct Effect {
    /// The interface that reports it, as [`Interface::name`].
    pub interface: String,
    /// The C++ class: `::mlir::MemoryEffects::Read`.
    pub effect: String,
    /// The C++ class of the resource: `::mlir::SideEffects::DefaultResource`.
    pub resource: String,
}

impl Trait {
    /// Whether both are one record, or uses of one interface.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (TraitKind::Interface(a), TraitKind::Interface(b)) => {
                Rc::ptr_eq(&a.interface, &b.interface)
            }
            _ => self.place.record.0 == other.place.record.0,
        }
    }

    /// The native trait, if it is one.
    pub fn as_native(&self) -> Option<&NativeTrait> {
        match &self.kind {
            TraitKind::Native(native) => Some(native),
            _ => None,
        }
    }

    /// The predicate trait, if it is one.
    pub fn as_pred(&self) -> Option<&PredTrait> {
        match &self.kind {
            TraitKind::Pred(pred) => Some(pred),
            _ => None,
        }
    }

    /// The interface, if it is one.
    pub fn as_interface(&self) -> Option<&InterfaceUse> {
        match &self.kind {
            TraitKind::Interface(used) => Some(used),
            _ => None,
        }
    }
}
