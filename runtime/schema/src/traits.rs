//! The traits of an op.

use crate::HookId;
use crate::expr::Expr;

described! {
    /// A trait of an op.
    pub enum OpTrait {
        /// One of MLIR's core that takes no argument.
        Native(NativeTrait),
        /// The parent is one of these ops, by full name.
        HasParent(Vec<String>),
        /// Each region's block ends in this op, by full name.
        ImplicitTerminator(String),
        /// A condition on the whole op.
        Predicate {
            /// What an error calls it.
            summary: String,
            /// Whether it holds.
            predicate: Expr,
        },
        /// A dialect's own.
        Foreign {
            /// Its qualified C++ name.
            name: String,
            /// Its verifier.
            hook: HookId,
        },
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
