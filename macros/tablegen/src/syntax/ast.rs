//! The syntax tree. It lives in the arena, and knows nothing of what names mean.

use super::token::Text;
use crate::Span;
use crate::data::operator::Operator;
use crate::data::symbol::Symbol;

#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub symbol: Symbol<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum TypeExpr<'a> {
    Bit,
    Bits(i64, Span),
    Int,
    String,
    Dag,
    List(&'a TypeExpr<'a>),
    Named(Name<'a>),
}

pub(crate) type Expr<'a> = &'a ExprData<'a>;

pub(crate) struct ExprData<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'a> {
    Unset,
    Int(i64),
    /// The digits of `0b..`.
    Binary(&'a str),
    String(&'a Text<'a>),
    /// Strings written side by side.
    Strings(&'a [&'a Text<'a>]),
    Code(&'a Text<'a>),
    Name(Symbol<'a>),
    Bits(&'a [Expr<'a>]),
    List(&'a [Expr<'a>], Option<&'a TypeExpr<'a>>),
    /// The operator, then the arguments.
    Dag(&'a [DagEntry<'a>]),
    Instance(&'a Reference<'a>),
    /// The operands of `!cond` alternate between conditions and values.
    Operation(Operator, Option<&'a TypeExpr<'a>>, &'a [Expr<'a>]),
    BitSlice(Expr<'a>, &'a [Piece<'a>]),
    /// `list[index]`, where the index may yet turn out to be a list.
    Index(Expr<'a>, Expr<'a>),
    ListSlice(Expr<'a>, &'a [Piece<'a>]),
    Field(Expr<'a>, Name<'a>),
    /// A trailing `#` has no right side.
    Paste(Expr<'a>, Option<Expr<'a>>),
}

#[derive(Clone, Copy)]
pub(crate) struct DagEntry<'a> {
    pub value: Expr<'a>,
    pub name: Option<Name<'a>>,
}

/// `first` or `first...last`.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub first: Expr<'a>,
    pub last: Option<Expr<'a>>,
}

/// A class or multiclass, with its template arguments.
#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub name: Name<'a>,
    pub arguments: &'a [ArgumentExpr<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct ArgumentExpr<'a> {
    pub name: Option<Name<'a>>,
    pub value: Expr<'a>,
}

/// `type name = value`: a field or a template argument.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub ty: TypeExpr<'a>,
    pub name: Name<'a>,
    pub value: Option<Expr<'a>>,
}

/// `name{bits} = value` in a `let`.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub name: Name<'a>,
    pub bits: &'a [Piece<'a>],
    pub value: Expr<'a>,
}

/// An `assert`, or with no condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct CheckExpr<'a> {
    pub keyword: Span,
    pub condition: Option<Expr<'a>>,
    pub message: Expr<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Field {
        declared: Declared<'a>,
        may_stay_open: bool,
    },
    Let(Assignment<'a>),
    Defvar(Name<'a>, Expr<'a>),
    Check(CheckExpr<'a>),
    /// Text with a syntax error.
    Broken,
}

/// The superclasses and body of a class or `def`.
#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    pub parents: &'a [Reference<'a>],
    pub items: &'a [Item<'a>],
}

/// What a `foreach` goes through.
#[derive(Clone, Copy)]
pub(crate) enum Sequence<'a> {
    /// A list, or one number.
    Value(Expr<'a>),
    Ranges(&'a [Piece<'a>]),
}

pub(crate) type Block<'a> = &'a [Statement<'a>];

#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub keyword: Span,
    /// All of its text.
    pub extent: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum StatementKind<'a> {
    Class {
        name: Name<'a>,
        parameters: &'a [Declared<'a>],
        body: Body<'a>,
    },
    Def {
        name: Option<Expr<'a>>,
        body: Body<'a>,
    },
    Multiclass {
        name: Name<'a>,
        parameters: &'a [Declared<'a>],
        parents: &'a [Reference<'a>],
        block: Block<'a>,
    },
    Defm {
        name: Option<Expr<'a>>,
        parents: &'a [Reference<'a>],
    },
    Defset {
        ty: TypeExpr<'a>,
        name: Name<'a>,
        block: Block<'a>,
    },
    Deftype(Name<'a>, TypeExpr<'a>),
    Defvar(Name<'a>, Expr<'a>),
    Foreach {
        variable: Name<'a>,
        sequence: Sequence<'a>,
        block: Block<'a>,
    },
    If {
        condition: Expr<'a>,
        then: Block<'a>,
        otherwise: Block<'a>,
    },
    Let {
        assignments: &'a [Assignment<'a>],
        block: Block<'a>,
    },
    Check(CheckExpr<'a>),
    /// Text in error, which may have defined names that start with `prefix`.
    Broken {
        prefix: &'a str,
    },
}
