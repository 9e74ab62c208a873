//! The format of a type or an attribute.

use super::{Directive, Field, Literal, Part, Requirement};
use crate::HookId;

described! {
    /// The declarative syntax of a type or attribute.
    #[derive(Default)]
    pub struct DefFormat {
        /// What follows the mnemonic.
        pub elements: Vec<DefElement>,
        /// The hooks without which the text cannot be taken apart.
        pub hooks: Vec<HookId>,
        /// What the parameters must meet for the text to read back as the same value.
        pub requirements: Vec<Requirement>,
    }

    /// A piece of the syntax of a type or attribute.
    pub enum DefElement {
        /// A keyword or punctuation.
        Literal(Literal),
        /// A space, which the parser ignores.
        Space,
        /// A line break, which the parser ignores.
        Newline,
        /// A parameter. An optional one is not printed when it has its default.
        Field(Field),
        /// A `custom` directive.
        Custom(Directive),
        /// Parameters with commas between them.
        Members {
            /// The parameters. An optional one is left out when it has its default.
            members: Vec<Member>,
            /// Whether they are `name = value` pairs, which the parser takes in any order.
            named: bool,
            /// Whether a space is printed before them.
            spaced: bool,
        },
        /// An optional group.
        Optional(Box<DefGroup>),
    }

    /// A parameter in a `params` or `struct` directive.
    pub struct Member {
        /// The index of the parameter.
        pub index: u32,
        /// A [`DefElement::Field`] or a [`DefElement::Custom`].
        pub value: DefElement,
    }

    /// Elements of a type or attribute that are present or absent together.
    pub struct DefGroup {
        /// The printer takes `then` if any of these parameters differs from its default.
        pub anchors: Vec<Part>,
        /// Whether the anchors stand in `otherwise`, and so select that.
        pub inverted: bool,
        /// The parser takes `then` if its first elements are there. This many are looked at.
        pub lookahead: u32,
        /// The first branch.
        pub then: Vec<DefElement>,
        /// The else branch.
        pub otherwise: Vec<DefElement>,
    }
}
