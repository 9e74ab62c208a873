//! The format of an op.

use super::{Class, Directive, Field, Groups, Literal, Part, Requirement, Values};
use crate::HookId;
use crate::expr::Expr;

described! {
    /// The declarative syntax of an op.
    #[derive(Default)]
    pub struct OpFormat {
        /// What follows the op's name.
        pub elements: Vec<OpElement>,
        /// Where each operand group's types come from.
        pub operand_types: Vec<TypeSource>,
        /// Where each result group's types come from.
        pub result_types: Vec<TypeSource>,
        /// Whether the operands are one list, by the `operands` directive.
        pub lumps_operands: bool,
        /// Whether the types of the operands are one list.
        pub lumps_operand_types: bool,
        /// Whether the types of the results are one list.
        pub lumps_result_types: bool,
        /// Whether the result types come from `inferReturnTypes` instead.
        pub infers_results: bool,
        /// The slots that the elements show or imply, which the dictionaries leave out.
        pub shown_slots: Vec<u32>,
        /// The slots that are written in the stripped form of a definition, with its C++ class.
        pub stripped_slots: Vec<(u32, String)>,
        /// Whether the other slots go in a `prop-dict` rather than the `attr-dict`.
        pub has_prop_dict: bool,
        /// The hooks without which the op has no custom form.
        pub hooks: Vec<HookId>,
        /// What an op must meet for its custom form to read back as the same op.
        pub requirements: Vec<Requirement>,
    }

    /// A piece of an op's syntax.
    pub enum OpElement {
        /// A keyword or punctuation.
        Literal(Literal),
        /// A space, which the parser ignores.
        Space,
        /// A line break, which the parser ignores.
        Newline,
        /// An attribute or property.
        Field(Field),
        /// A unit attribute or property that is set by reaching this place, and has no text.
        Flag(u32),
        /// Operands.
        Operands {
            /// Which.
            groups: Groups,
            /// Whether a space is printed first.
            spaced: bool,
        },
        /// The types of operands or results.
        Types {
            /// Whose types.
            of: Values,
            /// The class of a single type.
            class: Class,
            /// Whether a space is printed first.
            spaced: bool,
        },
        /// `(inputs) -> results`.
        FunctionalType {
            /// Whose types stand before the arrow.
            inputs: Values,
            /// Whose types stand after it.
            results: Values,
            /// Whether a space is printed first.
            spaced: bool,
        },
        /// Regions.
        Regions {
            /// Which.
            groups: Groups,
            /// Whether a space is printed first.
            spaced: bool,
        },
        /// Successors.
        Successors {
            /// Which.
            groups: Groups,
            /// Whether a space is printed first.
            spaced: bool,
        },
        /// The remaining attributes.
        AttrDict {
            /// Whether `attributes` precedes them.
            keyword: bool,
        },
        /// The remaining slots, as `<{...}>`.
        PropDict,
        /// A `custom` directive.
        Custom(Directive),
        /// An optional group.
        Optional(Box<OpGroup>),
        /// An `oilist`: groups in any order, each at most once. None has an else branch.
        Clauses(Vec<OpGroup>),
    }

    /// Elements that are present or absent together.
    pub struct OpGroup {
        /// The printer takes `then` if any of these is present and differs from its default.
        pub anchors: Vec<Part>,
        /// Whether the anchors stand in `otherwise`, and so select that.
        pub inverted: bool,
        /// The parser takes `then` if its first elements are there. This many are looked at.
        pub lookahead: u32,
        /// The first branch.
        pub then: Vec<OpElement>,
        /// The else branch.
        pub otherwise: Vec<OpElement>,
    }

    /// Where the parser gets the types of a group.
    pub enum TypeSource {
        /// From the text.
        Written,
        /// The constraint allows only this type.
        Built(Expr),
        /// From a single operand or result whose type is written by itself. Its index counts the
        /// operand groups and then the result groups.
        Same(u32),
        /// From any other part.
        Derived {
            /// A [`Part::Types`] of one written group, or a [`Part::Field`] with a typed attribute.
            from: Part,
            /// Turns that part's types into this group's.
            transform: Option<Expr>,
        },
    }
}
