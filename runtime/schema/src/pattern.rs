//! Rewrite patterns, as straight-line programs over numbered registers.

use crate::expr::Expr;
use crate::{DialectDesc, HookId};

/// Holds one thing that a pattern has matched or made, or a list of them. An expression reads it
/// as [`Expr::Argument`]. Register 0 has the op that the pattern is tried on.
pub type Register = u32;

described! {
    /// The patterns of one `.td` file.
    pub struct PatternSetDesc {
        /// The patterns, in the order of definition.
        pub patterns: Vec<PatternDesc>,
        /// The hooks and enums that their expressions use. It has no name and defines nothing.
        pub shared: DialectDesc,
    }

    /// A `Pattern` record.
    pub struct PatternDesc {
        /// The record's name, or else its file and line.
        pub name: String,
        /// Patterns with a higher one are tried first.
        pub benefit: i32,
        /// The op that it replaces.
        pub root: MatchedOp,
        /// How many registers it uses.
        pub registers: u32,
        /// The steps that decide whether it applies. They change nothing.
        pub matching: Vec<Step>,
        /// The steps that make the replacement.
        pub building: Vec<Step>,
        /// The values that replace the root's results.
        pub replacements: Vec<Register>,
    }

    /// An op that a pattern looks for. It matches only where it is registered with as many groups.
    pub struct MatchedOp {
        /// The full name.
        pub name: String,
        /// The number of operand groups.
        pub operands: u32,
        /// The number of result groups.
        pub results: u32,
    }

    /// One step of a pattern. If it fails, the pattern does not apply.
    pub enum Step {
        /// Takes a group of operands.
        Operands(Group),
        /// Takes a group of results.
        Results(Group),
        /// Takes an inherent attribute, or its default, or null.
        Attribute {
            /// The op.
            op: Register,
            /// The attribute's name.
            name: String,
            /// Where it goes.
            to: Register,
        },
        /// Takes the op that defines a value.
        Definer {
            /// The value.
            value: Register,
            /// What it must be, if not any op.
            op: Option<MatchedOp>,
            /// Where it goes.
            to: Register,
        },
        /// Takes the constant that a value is.
        Constant {
            /// The value.
            value: Register,
            /// Where it goes.
            to: Register,
        },
        /// Spreads a list over as many registers as it must have items.
        Members {
            /// The list.
            list: Register,
            /// Where its items go.
            to: Vec<Register>,
        },
        /// Tries the remaining steps with two registers as they are, and then exchanged.
        Either {
            /// One of them.
            first: Register,
            /// The other.
            second: Register,
        },
        /// Requires that a condition holds.
        Check(Expr),
        /// Evaluates an expression.
        Compute {
            /// The expression.
            value: Expr,
            /// Where its value goes.
            to: Register,
        },
        /// Calls a hook that may change the IR.
        Call {
            /// The hook.
            hook: HookId,
            /// Its arguments.
            args: Vec<Expr>,
            /// The location of the ops that it makes.
            location: NewLocation,
            /// Where its value goes.
            to: Register,
        },
        /// Makes an op.
        Create(NewOp),
    }

    /// A declared group of an op's operands or results.
    pub struct Group {
        /// The op.
        pub op: Register,
        /// The group's index.
        pub index: u32,
        /// Whether it is taken as a list. Otherwise it is its one value, or null.
        pub is_list: bool,
        /// Where it goes.
        pub to: Register,
    }

    /// An op that a pattern makes.
    pub struct NewOp {
        /// The full name.
        pub name: String,
        /// For each operand group, its values.
        pub operands: Vec<Register>,
        /// Its inherent attributes, by name. One that is null is left out.
        pub attributes: Vec<(String, Register)>,
        /// The result types, or values that have them. `None` if they are inferred.
        pub types: Option<Vec<Register>>,
        /// The number of its regions, which are left empty.
        pub regions: u32,
        /// Its location.
        pub location: NewLocation,
        /// Where it goes.
        pub to: Register,
    }

    /// The location of a new op.
    pub struct NewLocation {
        /// The ops and values whose locations are fused.
        pub parts: Vec<Register>,
        /// The metadata of the fused location or, without parts, the name of a named one.
        pub name: Option<String>,
    }
}
