//! Compiled assembly formats.
//!
//! Names are resolved to indexes, every space is explicit, and each type that the text leaves out
//! has a stated source, so the parser and the printer decide nothing that a definition settles.

use crate::expr::Expr;
use crate::{ConstraintId, EnumId, HookId};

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

    /// Parts that the text can show only together with others, or only without them.
    pub struct Requirement {
        /// It applies if any of these is present, or if there are none.
        pub parts: Vec<Part>,
        /// The anchors of a group.
        pub anchors: Vec<Part>,
        /// Whether one of the anchors must be present, or none may be.
        pub present: bool,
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

    /// A keyword or punctuation.
    pub struct Literal {
        /// Its text.
        pub text: String,
        /// Whether a space is printed before it.
        pub spaced: bool,
    }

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

impl Requirement {
    /// Whether it holds, where `has_any` tells whether one of some parts is present.
    pub fn is_met(&self, has_any: impl Fn(&[Part]) -> bool) -> bool {
        let applies = self.parts.is_empty() || has_any(&self.parts);
        !applies || has_any(&self.anchors) == self.present
    }
}
