//! How an attribute, a property, a parameter or a type is written.

use crate::expr::Expr;
use crate::{ConstraintId, EnumId};

described! {
    /// An op's attribute or property, or a parameter of a type or attribute.
    pub struct Field {
        /// The index of the slot or parameter.
        pub index: u32,
        /// How its value is written.
        pub syntax: Syntax,
        /// Whether the parser accepts its absence.
        pub presence: Presence,
        /// Whether a space is printed before it.
        pub spaced: bool,
    }

    /// Whether a field must be in the text.
    #[derive(Copy)]
    pub enum Presence {
        /// It must.
        Required,
        /// It is absent only where the next token clearly cannot start it.
        Likely,
        /// It is present only where the next token clearly starts it.
        Optional,
    }

    /// How a value that is held as an attribute is written.
    pub enum Syntax {
        /// As an attribute.
        Attribute {
            /// What kind it must be.
            class: Class,
            /// Its type, where the definition fixes it and the text leaves it out.
            value_type: Option<Expr>,
            /// How the parser knows that an optional one is there.
            start: Start,
        },
        /// As a type.
        Type(Class),
        /// A string, as `@name`.
        SymbolName,
        /// A quoted string.
        String,
        /// `true` or `false`.
        Bool,
        /// `unit` or `unit_absent`.
        Unit,
        /// A number without a type.
        Integer {
            /// The width in bits.
            width: u32,
            /// Whether it may be negative.
            signed: bool,
        },
        /// A `double`.
        Float,
        /// An affine map without `affine_map<>`.
        AffineMap,
        /// An integer set without `affine_set<>`.
        IntegerSet,
        /// A case or flag set.
        Enum {
            /// The enum.
            id: EnumId,
            /// When it is quoted.
            quoting: Quoting,
        },
        /// Values with commas between them.
        List(Box<Syntax>),
        /// The same in square brackets.
        Array {
            /// How each is written.
            element: Box<Syntax>,
            /// Whether they are held as a dense array.
            dense: bool,
        },
        /// `none`, or a value. It is held as an array of at most one.
        Maybe {
            /// How the value is written.
            element: Box<Syntax>,
            /// Whether it stands in `some<>`.
            wrapped: bool,
        },
        /// The first parameter of an attribute of this definition, which has no other.
        Wrapped {
            /// The definition's C++ class.
            class: String,
            /// How the parameter is written.
            element: Box<Syntax>,
        },
        /// `name<value>`.
        Named {
            /// The keyword.
            name: String,
            /// How the value is written.
            element: Box<Syntax>,
        },
    }

    /// The tokens that the full form of an attribute may start with.
    #[derive(Copy)]
    pub enum Start {
        /// Those of any attribute.
        Any,
        /// Those of any but a dictionary.
        NotBrace,
        /// A string.
        String,
        /// `[`.
        Array,
        /// `@name`.
        Symbol,
    }

    /// Which values of an enum are printed in quotes. Text that is no keyword always is.
    #[derive(Copy)]
    pub enum Quoting {
        /// No others, and flags stand one by one between separators.
        EachFlag,
        /// No others, so several flags make one string.
        Whole,
        /// Also every flag set but that of a single bit.
        AllButSingleFlags,
    }

    /// The kind of a type or attribute in a format.
    #[derive(Default)]
    pub struct Class {
        /// What the parser accepts, where that is not everything.
        pub test: Option<ConstraintId>,
        /// The short form that it is written in, if any.
        pub stripped: Option<Stripped>,
    }

    /// A form without the dialect and the mnemonic. The parser accepts the full form too.
    pub enum Stripped {
        /// What follows the mnemonic of the definition with this C++ class, if one is registered
        /// and has a syntax.
        Def(String),
        /// `[1, 2]`, for a dense array of integers of this width.
        Integers(u32),
        /// `[1.0, 2.0]`, for a dense array of floats of this width.
        Floats(u32),
    }
}
