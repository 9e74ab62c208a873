//! What the operands of each operator have to be.

use crate::data::operator::Operator;
use crate::data::types::{Type, TypeKind};

/// What an operand has to be.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Anything,
    /// Anything but `?`.
    Typed,
    Number,
    String,
    /// A string or `?`.
    Name,
    Record,
    Dag,
    List,
    /// A list or `?`.
    Arguments,
    /// A list of strings, or `?`.
    Names,
    /// A list of strings or numbers.
    Words,
    NumberOrString,
    Comparable,
    ListOrDag,
    ListOrNumber,
    Sized,
    /// A number or a list of numbers.
    Indices,
}

impl Want {
    pub fn accepts(self, ty: Type<'_>) -> bool {
        use TypeKind::{Any, Bit, Bits, Dag, Int, List, Record, String};
        match (self, ty.kind) {
            (Want::Anything, _) | (Want::Name | Want::Arguments | Want::Names, Any) => true,
            (_, Any) => false,
            (Want::Names, List(element)) => matches!(element.kind, String),
            (Want::Words, List(element)) => Want::NumberOrString.accepts(element),
            (Want::Indices, List(element)) => Want::Number.accepts(element),
            (Want::Typed, _)
            | (
                Want::Number
                | Want::NumberOrString
                | Want::Comparable
                | Want::ListOrNumber
                | Want::Indices,
                Bit | Bits(_) | Int,
            )
            | (
                Want::String | Want::Name | Want::NumberOrString | Want::Comparable | Want::Sized,
                String,
            )
            | (Want::Record | Want::Comparable, Record(_))
            | (Want::Dag | Want::ListOrDag | Want::Sized, Dag)
            | (
                Want::List | Want::Arguments | Want::ListOrDag | Want::ListOrNumber | Want::Sized,
                List(_),
            ) => true,
            _ => false,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Want::Anything | Want::Typed => "a value",
            Want::Number => "a number",
            Want::String | Want::Name => "a string",
            Want::Record => "a record",
            Want::Dag => "a dag",
            Want::List | Want::Arguments => "a list",
            Want::Names => "a list of strings",
            Want::Words => "a list of strings or numbers",
            Want::NumberOrString => "a number or a string",
            Want::Comparable => "a number, string or record",
            Want::ListOrDag => "a list or a dag",
            Want::ListOrNumber => "a list or a number",
            Want::Sized => "a list, string or dag",
            Want::Indices => "a number or a list of numbers",
        }
    }
}

/// What the operands of `operator` have to be. The last stands for any that follow.
pub(super) fn wants(operator: Operator) -> &'static [Want] {
    use Operator::*;
    match operator {
        Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo | Through => {
            &[Want::Number]
        }
        StrConcat | ToLower | ToUpper | Match | Exists | Instances => &[Want::String],
        Eq | Ne => &[Want::Comparable],
        Lt | Le | Gt | Ge => &[Want::NumberOrString],
        Size | Empty => &[Want::Sized],
        ListConcat | ListRemove | ListFlatten | Head | Tail => &[Want::List],
        ListSplat => &[Want::Typed, Want::Number],
        Interleave => &[Want::Words, Want::String],
        Substr => &[Want::String, Want::Number],
        Find => &[Want::String, Want::String, Want::Number],
        Subst => &[Want::Anything, Want::Anything, Want::Typed],
        Range => &[Want::ListOrNumber, Want::Number],
        Con | GetDagOp | GetDagOpName => &[Want::Dag],
        Dag => &[Want::Anything, Want::Arguments, Want::Names],
        GetDagArg => &[Want::Dag, Want::NumberOrString],
        GetDagName => &[Want::Dag, Want::Number],
        SetDagOp => &[Want::Dag, Want::Record],
        SetDagOpName => &[Want::Dag, Want::String],
        SetDagArg => &[Want::Dag, Want::NumberOrString, Want::Anything],
        SetDagName => &[Want::Dag, Want::NumberOrString, Want::Name],
        Cast | IsA | Initialized | Repr | If | Cond | Foreach | Filter | Foldl | Element
        | Slice => &[Want::Anything],
    }
}
