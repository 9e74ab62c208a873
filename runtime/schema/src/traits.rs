//! The traits of an op.

use crate::expr::{Expr, is_same_name};
use crate::{HookId, OpDesc};

described! {
    /// A trait of an op.
    pub enum OpTrait {
        /// One of MLIR's core that takes no argument.
        Native(NativeTrait),
        /// The parent is one of these ops.
        HasParent(Vec<OpRef>),
        /// Each region's block ends in this op.
        ImplicitTerminator(OpRef),
        /// A condition on the whole op.
        Predicate {
            /// What an error calls it.
            summary: String,
            /// Whether it holds.
            predicate: Expr,
        },
        /// A dialect's own trait, or the `verify` of its own interface.
        Foreign {
            /// Its qualified C++ name.
            name: String,
            /// Its verifier, which all ops that have it share.
            hook: HookId,
            /// Whether it is verified after the op's regions.
            with_regions: bool,
        },
    }

    /// An op that a trait names.
    pub enum OpRef {
        /// By its full name.
        Name(String),
        /// By the C++ class as written, where the `.td` file does not include the op's definition.
        Class(String),
    }

    /// A trait of MLIR's core that takes no argument. There are at most 64, so a set is one word.
    #[derive(Copy)]
    #[expect(missing_docs, reason = "each is documented with its record in the base library")]
    pub enum NativeTrait {
        AffineScope,
        AlwaysSpeculatable,
        AutomaticAllocationScope,
        Commutative,
        ConstantLike,
        DistinctObjects,
        Elementwise,
        HasOnlyGraphRegion,
        HasParallelRegion,
        Idempotent,
        Involution,
        IsolatedFromAbove,
        MemRefsNormalizable,
        NoRegionArguments,
        NoTerminator,
        RecursivelySpeculatable,
        RecursiveMemoryEffects,
        ResultsAreBoolLike,
        ResultsAreFloatLike,
        ResultsAreSignlessIntegerLike,
        ResultsBroadcastableShape,
        ReturnLike,
        SameOperandsAndResultElementType,
        SameOperandsAndResultRank,
        SameOperandsAndResultShape,
        SameOperandsAndResultType,
        SameOperandsElementType,
        SameOperandsShape,
        SameTypeOperands,
        Scalarizable,
        SingleBlock,
        SymbolTable,
        Tensorizable,
        Terminator,
        Vectorizable,
    }
}

impl OpRef {
    /// Whether it names `op`.
    pub fn matches(&self, op: &OpDesc) -> bool {
        match self {
            Self::Name(name) => *name == op.name,
            Self::Class(class) => class.len() <= op.class.len() && is_same_name(class, &op.class),
        }
    }

    /// The name or the class.
    pub fn as_str(&self) -> &str {
        let (Self::Name(text) | Self::Class(text)) = self;
        text
    }
}

impl NativeTrait {
    /// The trait of this class in `mlir::OpTrait`.
    pub fn from_class(class: &str) -> Option<Self> {
        Some(match class {
            "AffineScope" => Self::AffineScope,
            "AlwaysSpeculatableImplTrait" => Self::AlwaysSpeculatable,
            "AutomaticAllocationScope" => Self::AutomaticAllocationScope,
            "ConstantLike" => Self::ConstantLike,
            "DistinctObjectsTrait" => Self::DistinctObjects,
            "Elementwise" => Self::Elementwise,
            "HasOnlyGraphRegion" => Self::HasOnlyGraphRegion,
            "HasParallelRegion" => Self::HasParallelRegion,
            "HasRecursiveMemoryEffects" => Self::RecursiveMemoryEffects,
            "IsCommutative" => Self::Commutative,
            "IsIdempotent" => Self::Idempotent,
            "IsInvolution" => Self::Involution,
            "IsIsolatedFromAbove" => Self::IsolatedFromAbove,
            "IsTerminator" => Self::Terminator,
            "MemRefsNormalizable" => Self::MemRefsNormalizable,
            "NoRegionArguments" => Self::NoRegionArguments,
            "NoTerminator" => Self::NoTerminator,
            "RecursivelySpeculatableImplTrait" => Self::RecursivelySpeculatable,
            "ResultsAreBoolLike" => Self::ResultsAreBoolLike,
            "ResultsAreFloatLike" => Self::ResultsAreFloatLike,
            "ResultsAreSignlessIntegerLike" => Self::ResultsAreSignlessIntegerLike,
            "ResultsBroadcastableShape" => Self::ResultsBroadcastableShape,
            "ReturnLike" => Self::ReturnLike,
            "SameOperandsAndResultElementType" => Self::SameOperandsAndResultElementType,
            "SameOperandsAndResultRank" => Self::SameOperandsAndResultRank,
            "SameOperandsAndResultShape" => Self::SameOperandsAndResultShape,
            "SameOperandsAndResultType" => Self::SameOperandsAndResultType,
            "SameOperandsElementType" => Self::SameOperandsElementType,
            "SameOperandsShape" => Self::SameOperandsShape,
            "SameTypeOperands" => Self::SameTypeOperands,
            "Scalarizable" => Self::Scalarizable,
            "SingleBlock" => Self::SingleBlock,
            "SymbolTable" => Self::SymbolTable,
            "Tensorizable" => Self::Tensorizable,
            "Vectorizable" => Self::Vectorizable,
            _ => return None,
        })
    }
}
