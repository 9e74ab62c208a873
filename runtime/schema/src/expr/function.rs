//! The operators and functions that the runtime implements.

described! {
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
