//! A dialect and what its definitions share.

use crate::expr::{Expr, Signature};
use crate::{DefDesc, EnumDesc, OpDesc};

/// An index into [`DialectDesc::constraints`].
pub type ConstraintId = u32;
/// An index into [`DialectDesc::enums`].
pub type EnumId = u32;
/// An index into [`DialectDesc::hooks`].
pub type HookId = u32;

described! {
    /// What one `.td` file defines of a dialect. Several files may add to the same dialect.
    #[derive(Default)]
    pub struct DialectDesc {
        /// The namespace: `arith`.
        pub name: String,
        /// Whether what it does not define counts as part of an unknown dialect, not as an error.
        pub is_partial: bool,
        /// The ops.
        pub ops: Vec<OpDesc>,
        /// The `TypeDef`s.
        pub types: Vec<DefDesc>,
        /// The `AttrDef`s.
        pub attrs: Vec<DefDesc>,
        /// The `NamedAttrDef`s and `discardableAttrs`.
        pub named_attrs: Vec<NamedAttrDesc>,
        /// The enums that the definitions use.
        pub enums: Vec<EnumDesc>,
        /// The constraints that the definitions use, each once.
        pub constraints: Vec<Constraint>,
        /// The parts that are written by hand.
        pub hooks: Vec<HookDesc>,
        /// The hook of `hasOperationAttrVerify`.
        pub op_attr_verifier: Option<HookId>,
        /// The hook of `hasRegionArgAttrVerify`.
        pub region_arg_attr_verifier: Option<HookId>,
        /// The hook of `hasRegionResultAttrVerify`.
        pub region_result_attr_verifier: Option<HookId>,
        /// The hook of `hasConstantMaterializer`.
        pub constant_materializer: Option<HookId>,
        /// The hook of the dialect's own `hasCanonicalizer`.
        pub canonicalizer: Option<HookId>,
    }

    /// A condition on a type, attribute, region or successor.
    pub struct Constraint {
        /// What an error calls it.
        pub summary: String,
        /// Whether it holds.
        pub predicate: Expr,
    }

    /// An attribute that is inherent on ops that declare it, and scoped by its dialect on others.
    pub struct NamedAttrDesc {
        /// The name without the dialect.
        pub mnemonic: String,
        /// The qualified C++ class of its value.
        pub class: String,
        /// Whether it is one of `discardableAttrs`, which never stand for an inherent attribute.
        pub always_scoped: bool,
        /// What its value must meet.
        pub constraint: ConstraintId,
        /// The full names of the ops that may carry it. Empty allows all.
        pub allowed_ops: Vec<String>,
    }

    /// A part that is written by hand.
    pub struct HookDesc {
        /// The full name of the op, type or attribute that needs it first, or the dialect's.
        pub owner: String,
        /// What it does.
        pub kind: HookKind,
        /// The directive, method, function or expression.
        pub detail: String,
        /// The Rust function, for kinds `Function` and `Predicate`.
        pub signature: Option<Signature>,
    }

    /// What a hook does.
    #[derive(Copy)]
    pub enum HookKind {
        /// Checks what the definition cannot state.
        Verifier,
        /// Folds an op.
        Folder,
        /// Gives canonicalization patterns.
        Canonicalizer,
        /// Parses and prints a whole definition.
        Assembly,
        /// Parses and prints a `custom` directive.
        Directive,
        /// Implements an interface.
        Interface,
        /// A function of the dialect's own that a predicate calls.
        Function,
        /// Stands for an expression that could not be translated.
        Predicate,
    }
}
