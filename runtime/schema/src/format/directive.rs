//! `custom` directives.

use super::Part;
use crate::HookId;

described! {
    /// A `custom` directive.
    pub struct Directive {
        /// What parses and prints it.
        pub handler: Handler,
        /// The arguments, in order.
        pub args: Vec<DirectiveArg>,
        /// Whether it opens an optional group, so that its parser may find nothing.
        pub optional: bool,
        /// Whether it stands for one parameter or property that has a syntax of its own. A
        /// parameter is then not printed when it has its default.
        pub implicit: bool,
        /// Whether a space is printed before it.
        pub spaced: bool,
    }

    /// What parses and prints a `custom` directive.
    #[derive(Copy)]
    pub enum Handler {
        /// A hook, whose detail is the directive's name.
        Hook(HookId),
        /// `[%a, 4, [8]]`. It takes operands and integers, then any scalable flags and types.
        DynamicIndexList(Delimiter),
        /// `4x?x8`, of a dense array.
        DimensionList,
    }

    /// A pair of brackets.
    #[derive(Copy)]
    pub enum Delimiter {
        /// No brackets.
        None,
        /// `()`.
        Paren,
        /// `[]`.
        Square,
        /// `<>`.
        Angle,
        /// `{}`.
        Brace,
    }

    /// An argument of a `custom` directive.
    pub enum DirectiveArg {
        /// A part that the directive parses.
        Bound(Part),
        /// A part that was parsed earlier.
        Ref(Part),
        /// A string, which is C++ in MLIR. The hook gets its text.
        Text(String),
    }
}
