//! The descriptions of types, attributes and enums.

use crate::expr::Expr;
use crate::format::DefFormat;
use crate::{Constraint, ConstraintId, EnumId, HookId};

described! {
    /// A `TypeDef` or an `AttrDef`.
    #[derive(Default)]
    pub struct DefDesc {
        /// The full name: `toy.struct`.
        pub name: String,
        /// The keyword that follows the dialect in text.
        pub mnemonic: Option<String>,
        /// The qualified C++ class, by which predicates name it: `mlir::toy::StructType`.
        pub class: String,
        /// The parameters.
        pub params: Vec<ParamDesc>,
        /// The qualified C++ names of its base class, its interfaces and its traits.
        pub interfaces: Vec<String>,
        /// The conditions of its predicate traits.
        pub predicates: Vec<Constraint>,
        /// Its text after the mnemonic.
        pub syntax: DefSyntax,
        /// Whether its instances are printed as aliases named after the mnemonic.
        pub mnemonic_alias: bool,
        /// The hook of `genVerifyDecl`.
        pub verifier: Option<HookId>,
    }

    /// A parameter of a type or attribute. Its value is held as an attribute.
    pub struct ParamDesc {
        /// The name in the definition.
        pub name: String,
        /// What it holds.
        pub kind: ParamKind,
        /// What it must meet.
        pub constraint: Option<ConstraintId>,
        /// Whether text may leave it out.
        pub optional: bool,
        /// The value of one that is left out.
        pub default: Option<Expr>,
    }

    /// What a parameter holds.
    pub enum ParamKind {
        /// A truth value.
        Bool,
        /// An integer of a fixed width.
        Integer {
            /// The width in bits.
            width: u32,
            /// Whether it may be negative.
            signed: bool,
        },
        /// A `float`, a `double` or an `APFloat`, held as an `f64`.
        Float,
        /// A string.
        String,
        /// A case or flag set of an enum.
        Enum(EnumId),
        /// A type of this qualified C++ class.
        Type(String),
        /// The type of the attribute itself.
        SelfType,
        /// An attribute of this qualified C++ class. `mlir::AffineMap` and `mlir::IntegerSet` are
        /// held as attributes too.
        Attribute(String),
        /// A list.
        Array(Box<ParamKind>),
        /// A C++ type that has no counterpart. Any attribute stands for it.
        Opaque(String),
    }

    /// How the text of a type or attribute is read and written.
    #[derive(Default)]
    pub enum DefSyntax {
        /// Nothing follows the mnemonic.
        #[default]
        Empty,
        /// By its `assemblyFormat`.
        Format(DefFormat),
        /// By hand.
        Hook(HookId),
    }

    /// An integer enum or a flag set.
    pub struct EnumDesc {
        /// The qualified C++ name.
        pub name: String,
        /// What an error calls it.
        pub summary: String,
        /// The width of its values in bits.
        pub width: u32,
        /// The text and value of each case.
        pub cases: Vec<(String, u64)>,
        /// Present for a flag set.
        pub flags: Option<FlagsDesc>,
    }

    /// How a flag set is written.
    pub struct FlagsDesc {
        /// What stands between two flags.
        pub separator: String,
        /// Whether a group's name replaces those of its members.
        pub prefer_groups: bool,
    }
}
