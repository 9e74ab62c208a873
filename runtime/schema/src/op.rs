//! The description of an op.

use crate::expr::{Expr, Sort};
use crate::format::OpFormat;
use crate::{ConstraintId, HookId, OpTrait};

described! {
    /// An op.
    #[derive(Default)]
    pub struct OpDesc {
        /// The full name: `arith.addi`.
        pub name: String,
        /// The qualified C++ class, by which other dialects name it: `mlir::arith::AddIOp`.
        pub class: String,
        /// The operand groups.
        pub operands: Vec<GroupDesc>,
        /// The result groups.
        pub results: Vec<GroupDesc>,
        /// The region groups. Only the last may be variadic.
        pub regions: Vec<GroupDesc>,
        /// The successor groups. Only the last may be variadic.
        pub successors: Vec<GroupDesc>,
        /// How operands are divided among their groups.
        pub operand_sizes: GroupSizes,
        /// How results are divided among their groups.
        pub result_sizes: GroupSizes,
        /// Inherent attributes, properties and segment sizes, in the order they are stored.
        pub slots: Vec<SlotDesc>,
        /// Whether the generic form has its inherent attributes among the others, not in `<{...}>`.
        pub has_plain_attributes: bool,
        /// The traits, in the order they are verified.
        pub traits: Vec<OpTrait>,
        /// The qualified C++ names of its interfaces, inherited ones too: `mlir::CallOpInterface`.
        pub interfaces: Vec<String>,
        /// The C++ names of the interface methods whose default it replaces: `verifyBody`.
        pub overridden_methods: Vec<String>,
        /// The declared memory effects. `None` where the definition does not state them.
        pub effects: Option<Vec<EffectDesc>>,
        /// Each result's type, where the definition fixes them all.
        pub inferred_results: Option<Vec<Expr>>,
        /// How to compute each `DerivedAttr`, and what that gives.
        pub derived: Vec<(Expr, Sort)>,
        /// Its custom form.
        pub syntax: OpSyntax,
        /// The dialect whose prefix is left out inside its regions.
        pub default_dialect: Option<String>,
        /// The hook of `hasVerifier`.
        pub verifier: Option<HookId>,
        /// The hook of `hasRegionVerifier`.
        pub region_verifier: Option<HookId>,
        /// The hook of `hasFolder`.
        pub folder: Option<HookId>,
        /// The hook of `hasCanonicalizer` or `hasCanonicalizeMethod`.
        pub canonicalizer: Option<HookId>,
    }

    /// A named run of operands, results, regions or successors.
    pub struct GroupDesc {
        /// The name in the definition. May be empty.
        pub name: String,
        /// How many it holds.
        pub arity: Arity,
        /// What each must meet.
        pub constraint: ConstraintId,
    }

    /// How many items a group holds.
    #[derive(Copy)]
    pub enum Arity {
        /// Exactly one.
        Single,
        /// None or one.
        Optional,
        /// Any number.
        Variadic,
        /// Any number of lists, whose sizes are in this slot.
        VariadicOfVariadic(u32),
    }

    /// The rule that gives the sizes of groups that are not [`Arity::Single`].
    #[derive(Copy, Default)]
    pub enum GroupSizes {
        /// Those groups share what is left over equally.
        #[default]
        Equal,
        /// This slot holds the size of every group, as a dense `i32` array.
        Segments(u32),
    }

    /// An inherent attribute, or a property in its attribute form.
    pub struct SlotDesc {
        /// The name in the definition and in text.
        pub name: String,
        /// The qualified C++ class of its value: `mlir::IntegerAttr`.
        pub storage: String,
        /// The test that an attribute is of that class, where the class is known.
        pub class: Option<ConstraintId>,
        /// What its value must meet.
        pub constraint: ConstraintId,
        /// Whether it may be absent.
        pub optional: bool,
        /// Whether it is declared as a property.
        pub is_property: bool,
        /// The attribute that an absent one stands for.
        pub default: Option<Expr>,
    }

    /// An effect on memory.
    pub struct EffectDesc {
        /// What happens.
        pub kind: EffectKind,
        /// What it happens to.
        pub target: EffectTarget,
        /// The resource's name.
        pub resource: String,
    }

    /// What an op does to memory.
    #[derive(Copy)]
    pub enum EffectKind {
        /// Allocates it.
        Allocate,
        /// Frees it.
        Free,
        /// Reads it.
        Read,
        /// Writes it.
        Write,
    }

    /// The memory that an effect concerns.
    #[derive(Copy)]
    pub enum EffectTarget {
        /// Any of the resource.
        Unknown,
        /// That of this operand group.
        Operand(u32),
        /// That of this result group.
        Result(u32),
        /// That of the symbol in this slot.
        Symbol(u32),
    }

    /// How an op's custom form is read and written.
    #[derive(Default)]
    pub enum OpSyntax {
        /// It has only the generic form.
        #[default]
        Generic,
        /// By its `assemblyFormat`.
        Format(OpFormat),
        /// By hand.
        Hook(HookId),
    }
}
