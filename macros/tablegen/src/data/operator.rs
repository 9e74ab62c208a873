//! The bang operators.

macro_rules! operators {
    ($($variant:ident $name:literal $least:literal $most:expr,)*) => {
        /// A bang operator, or one of the three operations behind `list[..]`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Operator {
            $($variant,)*
            Element,
            Slice,
            /// `first...last`, in either direction.
            Through,
        }

        impl Operator {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn from_name(name: &str) -> Option<Operator> {
                match name {
                    $($name => Some(Operator::$variant),)*
                    "getop" => Some(Operator::GetDagOp),
                    "setop" => Some(Operator::SetDagOp),
                    _ => None,
                }
            }

            /// The name, without its `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Operator::$variant => $name,)*
                    Operator::Element | Operator::Slice | Operator::Through => "slice",
                }
            }

            /// The least and the most operands that it is written with.
            pub fn arity(self) -> (usize, usize) {
                match self {
                    $(Operator::$variant => ($least, $most),)*
                    Operator::Element | Operator::Slice | Operator::Through => (2, 2),
                }
            }
        }
    };
}

pub(crate) const MANY: usize = usize::MAX;

operators! {
    If "if" 3 3,
    Eq "eq" 2 2,
    Cast "cast" 1 1,
    Not "not" 1 1,
    Empty "empty" 1 1,
    ListConcat "listconcat" 2 MANY,
    StrConcat "strconcat" 2 MANY,
    Foreach "foreach" 3 3,
    Interleave "interleave" 2 2,
    Add "add" 2 MANY,
    And "and" 2 MANY,
    Con "con" 2 MANY,
    Cond "cond" 2 MANY,
    Dag "dag" 3 3,
    Div "div" 2 2,
    Exists "exists" 1 1,
    Filter "filter" 3 3,
    Find "find" 2 3,
    Foldl "foldl" 5 5,
    Ge "ge" 2 2,
    GetDagArg "getdagarg" 2 2,
    GetDagName "getdagname" 2 2,
    GetDagOp "getdagop" 1 1,
    GetDagOpName "getdagopname" 1 1,
    Gt "gt" 2 2,
    Head "head" 1 1,
    Initialized "initialized" 1 1,
    Instances "instances" 0 1,
    IsA "isa" 1 1,
    Le "le" 2 2,
    ListFlatten "listflatten" 1 1,
    ListRemove "listremove" 2 2,
    ListSplat "listsplat" 2 2,
    LogTwo "logtwo" 1 1,
    Lt "lt" 2 2,
    Match "match" 2 2,
    Mul "mul" 2 MANY,
    Ne "ne" 2 2,
    Or "or" 2 MANY,
    Range "range" 1 3,
    Repr "repr" 1 1,
    SetDagArg "setdagarg" 3 3,
    SetDagName "setdagname" 3 3,
    SetDagOp "setdagop" 2 2,
    SetDagOpName "setdagopname" 2 2,
    Shl "shl" 2 2,
    Size "size" 1 1,
    Sra "sra" 2 2,
    Srl "srl" 2 2,
    Sub "sub" 2 2,
    Subst "subst" 3 3,
    Substr "substr" 2 3,
    Tail "tail" 1 1,
    ToLower "tolower" 1 1,
    ToUpper "toupper" 1 1,
    Xor "xor" 2 MANY,
}

impl Operator {
    /// Whether it is written with a type in angle brackets. `!getdagop` may have one.
    pub fn needs_type(self) -> bool {
        use Operator::{Cast, Exists, GetDagArg, Instances, IsA};
        matches!(self, Cast | Exists | GetDagArg | Instances | IsA)
    }
}
