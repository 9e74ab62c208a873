//! The C++ classes that an expression can test for.

use crate::{HookId, NativeTrait, OpRef};

described! {
    /// A C++ class, as `isa` sees it.
    pub enum Class {
        /// One of the builtin dialect's.
        Builtin(Builtin),
        /// A `TypeDef` or an `AttrDef`.
        Def(DefRef),
        /// An interface, or a trait of types or attributes.
        Interface {
            /// Its qualified C++ name.
            name: String,
            /// Whether no definition lists it, so that only hand-written code can attach it.
            attached_by_hand: bool,
        },
        /// An op.
        Op(OpRef),
        /// The ops with this trait.
        OpTrait(NativeTrait),
        /// A class that no definition in the file declares.
        Undeclared {
            /// Its qualified C++ name.
            name: String,
            /// Decides what the registered definitions do not.
            hook: HookId,
        },
    }

    /// Names a `TypeDef` or an `AttrDef`, perhaps of another dialect.
    pub struct DefRef {
        /// The dialect's name.
        pub dialect: String,
        /// The definition's [`class`](crate::DefDesc::class).
        pub class: String,
    }

    /// A class of the builtin dialect, or a kind of value.
    #[derive(Copy)]
    #[expect(missing_docs, reason = "they are named as MLIR's classes")]
    pub enum Builtin {
        IntegerType,
        IndexType,
        FloatType,
        NoneType,
        ComplexType,
        TupleType,
        FunctionType,
        GraphType,
        VectorType,
        RankedTensorType,
        UnrankedTensorType,
        MemRefType,
        UnrankedMemRefType,
        ShapedType,
        OpaqueType,
        UnitAttr,
        IntegerAttr,
        FloatAttr,
        StringAttr,
        TypeAttr,
        ArrayAttr,
        DictionaryAttr,
        SymbolRefAttr,
        DenseArrayAttr,
        DenseIntOrFpElementsAttr,
        DenseStringElementsAttr,
        DenseResourceElementsAttr,
        SparseElementsAttr,
        AffineMapAttr,
        IntegerSetAttr,
        StridedLayoutAttr,
        DistinctAttr,
        OpaqueAttr,
        UnknownLoc,
        FileLineColLoc,
        NameLoc,
        CallSiteLoc,
        FusedLoc,
        LocationAttr,
        TypedAttr,
        ElementsAttr,
        BlockArgument,
    }
}

/// Whether two C++ names can mean the same, one being qualified less than the other.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    long.strip_suffix(short).is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
}
