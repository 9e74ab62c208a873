//! Compiled predicates and value expressions.
//!
//! The compiler has checked their types, so a value carries none beyond its [`Sort`]. Most of the
//! C++ vocabulary is defined in terms of the few [`Function`]s here.

use crate::{Codec, HookId, NativeTrait, OpRef};

/// Names the variable of an [`Expr::Let`] or an [`Expr::Each`]. The nearest binding counts.
pub type LocalId = u32;

described! {
    /// An expression over types, attributes and ops.
    pub enum Expr {
        /// No type, attribute or value. It counts as false.
        Null,
        /// A truth value.
        Bool(bool),
        /// An integer or a case of an enum.
        Int(i128),
        /// The bits of a `double`.
        Float(u64),
        /// A string.
        String(String),
        /// A list.
        List(Vec<Expr>),
        /// `$_self`.
        Subject,
        /// `$0`, `$1` and so on.
        Argument(u32),
        /// A variable.
        Local(LocalId),
        /// `$_op`.
        Op,
        /// A declared group of the op: its one item or null, or a list if it is variadic.
        Group {
            /// What the group holds.
            part: Part,
            /// Its index among those groups.
            index: u32,
        },
        /// The types of a group of operands or results. Those of operands are known before the op
        /// exists.
        GroupType {
            /// What the group holds.
            part: Part,
            /// Its index among those groups.
            index: u32,
        },
        /// The attribute in a slot of the op, or null.
        Slot(u32),
        /// Negation.
        Not(Box<Expr>),
        /// Whether all hold.
        All(Vec<Expr>),
        /// Whether one holds.
        Any(Vec<Expr>),
        /// A choice.
        If {
            /// What decides.
            condition: Box<Expr>,
            /// The value if it holds.
            then: Box<Expr>,
            /// The value if not.
            otherwise: Box<Expr>,
        },
        /// Binds a variable.
        Let {
            /// The variable.
            local: LocalId,
            /// Its value.
            value: Box<Expr>,
            /// Its scope.
            body: Box<Expr>,
        },
        /// Binds a variable to each item of a list in turn.
        Each {
            /// What becomes of the results.
            gather: Gather,
            /// The variable.
            local: LocalId,
            /// The items.
            list: Box<Expr>,
            /// The result for an item.
            body: Box<Expr>,
        },
        /// Arithmetic or a comparison.
        Binary {
            /// The operator.
            operator: Operator,
            /// Its left side.
            lhs: Box<Expr>,
            /// Its right side.
            rhs: Box<Expr>,
        },
        /// Whether a value belongs to a class. Null belongs to none.
        Isa {
            /// The class.
            class: Class,
            /// The value.
            value: Box<Expr>,
        },
        /// The attribute that holds a parameter of a type or attribute, or null.
        Param {
            /// The definition.
            def: DefRef,
            /// The index of the parameter.
            index: u32,
            /// The instance.
            value: Box<Expr>,
        },
        /// An instance of a `TypeDef` or an `AttrDef`.
        Make {
            /// The definition.
            def: DefRef,
            /// For each parameter, the attribute that holds it, or null.
            params: Vec<Expr>,
        },
        /// A query or a constructor.
        Call {
            /// The function.
            function: Function,
            /// Its arguments.
            args: Vec<Expr>,
        },
        /// A call of hand-written code.
        Hook {
            /// The function.
            hook: HookId,
            /// Its arguments.
            args: Vec<Expr>,
        },
    }

    /// What a group of an op holds.
    #[derive(Copy)]
    pub enum Part {
        /// Operands.
        Operand,
        /// Results.
        Result,
        /// Regions.
        Region,
        /// Successors.
        Successor,
    }

    /// What [`Expr::Each`] gives.
    #[derive(Copy)]
    pub enum Gather {
        /// Whether the body holds for every item.
        All,
        /// Whether it holds for one.
        Any,
        /// The list of its values.
        Map,
        /// The items for which it holds.
        Filter,
    }

    /// A binary operator. Equality takes any two values of one sort, the others take numbers.
    #[derive(Copy)]
    #[expect(missing_docs, reason = "they are C++'s")]
    pub enum Operator {
        Equal,
        Less,
        LessOrEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        BitAnd,
        BitOr,
        BitXor,
        ShiftLeft,
        ShiftRight,
    }

    /// Names a `TypeDef` or an `AttrDef`, perhaps of another dialect.
    pub struct DefRef {
        /// The dialect's name.
        pub dialect: String,
        /// The definition's [`class`](crate::DefDesc::class).
        pub class: String,
    }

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

    /// A query or a constructor that the runtime implements.
    #[derive(Copy)]
    pub enum Function {
        /// The length of a list, a string, an array or a dictionary.
        Size,
        /// `(list, index)`.
        At,
        /// `(list, start, end)`, of a string too.
        Slice,
        /// Two lists or two strings, joined.
        Join,
        /// `(start, end)`: the integers between.
        Sequence,
        /// `(count, item)`.
        Repeat,
        /// `(list, item)`, or whether a string holds another.
        Contains,
        /// Whether a list of numbers never falls.
        IsSorted,
        /// Whether two neighbours in a list are equal.
        HasEqualNeighbours,
        /// The sum of a list.
        Sum,
        /// The product of a list.
        Product,

        /// The type of a value or of a typed attribute.
        TypeOf,
        /// A value that is equal for two types or attributes of one class.
        ClassOf,
        /// The name of the dialect of a type, an attribute or an op.
        DialectName,
        /// The element type of a shaped or complex type, or of a dense array.
        ElementType,
        /// The element type of a shaped type, or else the type itself.
        ElementTypeOrSelf,
        /// The bits in an integer or float type.
        Width,
        /// Of an integer type: 0 if signless, 1 if signed, 2 if unsigned.
        Signedness,
        /// The keyword of a float type: `bf16`.
        FloatName,
        /// Whether a shaped type has a rank.
        HasRank,
        /// The dimensions of a ranked type, with `i64::MIN` for a dynamic one.
        Shape,
        /// The number of those dimensions.
        Rank,
        /// The number of elements in a static shape.
        NumElements,
        /// Whether each dimension of a vector is scalable.
        ScalableDims,
        /// The encoding of a ranked tensor, or null.
        Encoding,
        /// The memory space of a memref, or null.
        MemorySpace,
        /// The layout of a memref.
        Layout,
        /// The strides of a memref, or null if it has none.
        Strides,
        /// The types in a tuple.
        TupleTypes,
        /// The types in a tuple, with nested tuples opened.
        FlattenedTypes,
        /// The inputs of a function or graph type.
        Inputs,
        /// The results of a function or graph type.
        Outputs,
        /// The dialect that an opaque type or attribute names.
        OpaqueDialect,
        /// The text of an opaque type or attribute.
        OpaqueData,
        /// `(shaped type, shape or null, element type)`.
        CloneWith,
        /// The type that two types broadcast to, or null.
        Broadcast,
        /// Whether two types could have the same shape.
        CompatibleShapes,

        /// `(width, signedness)`.
        IntegerType,
        /// `index`.
        IndexType,
        /// `none`.
        NoneType,
        /// `(keyword)`.
        FloatType,
        /// `(element type)`.
        ComplexType,
        /// `(types)`.
        TupleType,
        /// `(inputs, results)`.
        FunctionType,
        /// `(shape, element type, scalable dimensions or an empty list)`.
        VectorType,
        /// `(shape, element type, encoding or null)`.
        RankedTensorType,
        /// `(element type)`.
        UnrankedTensorType,
        /// `(shape, element type, layout or null, memory space or null)`.
        MemRefType,
        /// `(dialect, text)`.
        OpaqueType,

        /// The bits of an integer attribute, read as signed. Saturates past 128 bits.
        SignedValue,
        /// The bits of an integer attribute, read as unsigned. Saturates past 127 bits.
        UnsignedValue,
        /// The number of set bits in an integer attribute.
        CountOnes,
        /// The value of a float attribute, rounded to a `double`.
        FloatValue,
        /// The value of a string attribute.
        StringValue,
        /// The value of a type attribute.
        TypeValue,
        /// The elements of an array, a dense array or a dense elements attribute, as attributes.
        Elements,
        /// The one value of a dense elements attribute whose elements are all equal, or null.
        SplatValue,
        /// `(dictionary or op, name)`: the attribute, or null.
        Lookup,
        /// The names in a symbol reference as string attributes, the root first.
        SymbolPath,
        /// The number of dimensions of an affine map.
        MapDims,
        /// The number of symbols of an affine map.
        MapSymbols,
        /// For each result of an affine map, the dimension that it is, or -1.
        MapResults,

        /// `unit`.
        UnitAttr,
        /// `(type, value)`.
        IntegerAttr,
        /// `(type, value)`.
        FloatAttr,
        /// `(string)`.
        StringAttr,
        /// `(type)`.
        TypeAttr,
        /// `(attributes)`.
        ArrayAttr,
        /// `(names, attributes)`.
        DictionaryAttr,
        /// `(name)`.
        SymbolRefAttr,
        /// `(element type, numbers)`.
        DenseArrayAttr,
        /// `(shaped type, numbers or attributes)`. One value fills the shape.
        DenseElementsAttr,
        /// `(dimensions, the dimension that each result is)`.
        AffineMapAttr,
        /// The unknown location.
        UnknownLoc,

        /// The operands of an op.
        Operands,
        /// The results of an op.
        Results,
        /// The regions of an op.
        Regions,
        /// The successors of an op.
        Successors,
        /// The blocks of a region.
        Blocks,
        /// The arguments of a block.
        Arguments,
        /// The ops of a block.
        Ops,
        /// The op around an op, a block or a region, or null.
        ParentOp,
        /// The block of an op or a value, or null.
        ParentBlock,
        /// The full name of an op.
        OpName,
        /// The op that gives a value, or null.
        DefiningOp,
        /// The op of each use of a value.
        Users,
        /// `(value, limit)`: the number of its uses, counted no further than the limit.
        CountUses,
    }

    /// The kind of a value that passes to or from hand-written code.
    pub enum Sort {
        /// `bool`.
        Bool,
        /// `i64`: any integer, or a case of an enum.
        Int,
        /// `f64`.
        Float,
        /// `String`.
        String,
        /// `Type`.
        Type,
        /// `Attribute`.
        Attribute,
        /// `Value`.
        Value,
        /// `Op`.
        Op,
        /// `Region`.
        Region,
        /// `Block`.
        Block,
        /// `Vec<T>`.
        List(Box<Sort>),
        /// `Option<T>`.
        Optional(Box<Sort>),
        /// `Datum`, where the expression does not tell more.
        Any,
    }

    /// The Rust function behind a hook of kind `Function` or `Predicate`.
    pub struct Signature {
        /// A snake-case name that is unique among the dialect's functions. It may be a keyword.
        pub name: String,
        /// For a `RustPred`, the function itself, which needs no trait.
        pub rust_path: Option<String>,
        /// What it takes after the context, or after the IR if [`Signature::needs_ir`].
        pub params: Vec<Sort>,
        /// What it returns.
        pub result: Sort,
        /// What answers in its place if it is not supplied.
        pub stand_in: Option<StandIn>,
    }

    /// What a function of a class means if that class, which the file does not declare, turns out
    /// to be a registered `TypeDef` or `AttrDef`.
    pub enum StandIn {
        /// The accessor with this name, such as `getWidth`.
        Accessor(String),
        /// `get` of this class.
        Constructor(String),
    }
}

/// Zigzag, so that small negative numbers stay short.
impl Codec for i128 {
    fn write(&self, out: &mut Vec<u8>) {
        let bits = ((self << 1) ^ (self >> 127)) as u128;
        (bits as u64, (bits >> 64) as u64).write(out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let (low, high) = <(u64, u64)>::read(input)?;
        let bits = u128::from(high) << 64 | u128::from(low);
        Some((bits >> 1) as Self ^ -((bits & 1) as Self))
    }
}

impl Expr {
    /// Calls `visit` on each direct part.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match self {
            Self::List(items)
            | Self::All(items)
            | Self::Any(items)
            | Self::Make { params: items, .. }
            | Self::Call { args: items, .. }
            | Self::Hook { args: items, .. } => items.iter().for_each(visit),
            Self::Not(value) | Self::Isa { value, .. } | Self::Param { value, .. } => visit(value),
            Self::Let { value: first, body: second, .. }
            | Self::Each { list: first, body: second, .. }
            | Self::Binary { lhs: first, rhs: second, .. } => {
                visit(first);
                visit(second);
            }
            Self::If { condition, then, otherwise } => {
                visit(condition);
                visit(then);
                visit(otherwise);
            }
            _ => {}
        }
    }

    /// Calls `visit` on it and on all its parts, however deep.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// Whether it or one of its parts, however deep, passes `test`.
    pub fn contains(&self, mut test: impl FnMut(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.walk(&mut |part| is_found = is_found || test(part));
        is_found
    }

    /// The hooks that it may call, each once.
    pub fn hooks(&self) -> Vec<HookId> {
        let mut hooks = Vec::new();
        self.walk(&mut |expr| {
            if let Self::Hook { hook, .. } | Self::Isa { class: Class::Undeclared { hook, .. }, .. } =
                expr
                && !hooks.contains(hook)
            {
                hooks.push(*hook);
            }
        });
        hooks
    }
}

impl Operator {
    /// The result for two integers, with 0 and 1 for a comparison. `None` if C++ leaves it
    /// undefined.
    pub fn apply(self, lhs: i128, rhs: i128) -> Option<i128> {
        let shift = || u32::try_from(rhs).ok().filter(|&bits| bits <= 64);
        match self {
            Self::Equal => Some((lhs == rhs).into()),
            Self::Less => Some((lhs < rhs).into()),
            Self::LessOrEqual => Some((lhs <= rhs).into()),
            Self::Add => lhs.checked_add(rhs),
            Self::Subtract => lhs.checked_sub(rhs),
            Self::Multiply => lhs.checked_mul(rhs),
            Self::Divide => lhs.checked_div(rhs),
            Self::Remainder => lhs.checked_rem(rhs),
            Self::BitAnd => Some(lhs & rhs),
            Self::BitOr => Some(lhs | rhs),
            Self::BitXor => Some(lhs ^ rhs),
            Self::ShiftLeft => lhs.checked_mul(1 << shift()?),
            Self::ShiftRight => Some(lhs >> shift()?),
        }
    }

    /// Whether it gives a truth value.
    pub fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::Less | Self::LessOrEqual)
    }
}

impl Sort {
    fn is_part_of_ir(&self) -> bool {
        match self {
            Self::Value | Self::Op | Self::Region | Self::Block => true,
            Self::List(item) | Self::Optional(item) => item.is_part_of_ir(),
            _ => false,
        }
    }
}

impl Signature {
    /// Whether the function's first parameter is `&Ir`. Otherwise it is `&Context`.
    pub fn needs_ir(&self) -> bool {
        self.params.iter().any(Sort::is_part_of_ir)
    }
}

/// Whether `getter` is `get` and then `name` in camel case.
pub fn is_getter_of(getter: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    !name.is_empty()
        && getter.strip_prefix("get").is_some_and(|rest| letters(rest).eq(letters(name)))
}

/// Whether two C++ names can mean the same, one being qualified less than the other.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    long.strip_suffix(short).is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
}
