//! Compiled assembly formats.
//!
//! Names are resolved to indexes, every space is explicit, and each type that the text leaves out
//! has a stated source, so the parser and the printer decide nothing that a definition settles.

mod def;
mod directive;
mod op;
mod value;

pub use def::*;
pub use directive::*;
pub use op::*;
pub use value::*;

described! {
    /// A keyword or punctuation.
    pub struct Literal {
        /// Its text.
        pub text: String,
        /// Whether a space is printed before it.
        pub spaced: bool,
    }

    /// A part of an op, type or attribute that a format can name.
    #[derive(Copy)]
    pub enum Part {
        /// An op's slot, or a parameter.
        Field(u32),
        /// Operands.
        Operands(Groups),
        /// The types of operands or results.
        Types(Values),
        /// Regions.
        Regions(Groups),
        /// Successors.
        Successors(Groups),
        /// The remaining attributes.
        AttrDict,
        /// The remaining slots.
        PropDict,
    }

    /// Some of an op's operand, result, region or successor groups.
    #[derive(Copy)]
    pub enum Groups {
        /// The group with this index.
        One(u32),
        /// All, as one list.
        All,
    }

    /// Operands or results.
    #[derive(Copy)]
    pub enum Values {
        /// Operands.
        Operands(Groups),
        /// Results.
        Results(Groups),
    }

    /// Parts that the text can show only together with others, or only without them.
    pub struct Requirement {
        /// It applies if any of these is present, or if there are none.
        pub parts: Vec<Part>,
        /// The anchors of a group.
        pub anchors: Vec<Part>,
        /// Whether one of the anchors must be present, or none may be.
        pub present: bool,
    }
}

impl Requirement {
    /// Whether it holds, where `has_any` tells whether one of some parts is present.
    pub fn is_met(&self, has_any: impl Fn(&[Part]) -> bool) -> bool {
        let applies = self.parts.is_empty() || has_any(&self.parts);
        !applies || has_any(&self.anchors) == self.present
    }
}
