//! Rewrite patterns.

use std::rc::Rc;

use super::{AttrConstraint, Constraint, Header, Op, Place, Property, Text, TypeConstraint};

/// A `Pattern` record.
pub struct Pattern {
    /// The record.
    pub header: Header,
    /// Whether the `def` has no name.
    pub is_anonymous: bool,
    /// What messages at run time call it: its name, or else its file and line.
    pub label: String,
    pub(crate) source: Node,
    pub(crate) results: Vec<Node>,
    pub(crate) constraints: Vec<Node>,
    pub(crate) supplemental: Vec<Node>,
    pub(crate) added_benefit: i32,
}

/// A dag, or an argument of one that is no dag.
pub(crate) struct Node {
    pub head: Head,
    /// What a message calls the head.
    pub description: String,
    /// The head, or the name if that stands alone.
    pub place: Place,
    /// The `$name`, without its `$`.
    pub name: Option<Text>,
    pub is_dag: bool,
    pub args: Vec<Node>,
}

/// The operator of a dag, or the value of an argument.
pub(crate) enum Head {
    /// `?`, or nothing before a name.
    Unset,
    Op(Rc<Op>),
    Native(NativeCall),
    Either,
    Variadic,
    ReplaceWithValue,
    ReturnType,
    Location,
    Type(Rc<TypeConstraint>),
    Attr {
        constraint: Rc<AttrConstraint>,
        /// For a `ConstantAttr`, the kind of attribute and its C++ value.
        constant: Option<(Rc<AttrConstraint>, Text)>,
    },
    Property {
        property: Rc<Property>,
        /// For a `ConstantProp`, its C++ value.
        constant: Option<Text>,
    },
    /// A `PropConstraint` that is no property.
    PropertyCheck(Rc<Constraint>),
    /// A case of an enum.
    Case {
        value: i64,
        width: u32,
    },
    /// Any other constraint.
    Constraint(Rc<Constraint>),
    String(String),
    Other,
}

/// A `NativeCodeCall`.
pub(crate) struct NativeCall {
    /// The record's name, unless it is anonymous.
    pub record: Option<String>,
    pub text: Text,
    pub returns: usize,
}
