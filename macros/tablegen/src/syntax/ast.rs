//! The syntax tree. It knows nothing of what names mean. The tree lives for `'t`, one batch of
//! statements; its names and texts live for `'a`, like the records.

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
pub(crate) enum TypeExpr<'t, 'a> {
    Bit,
    Bits(i64, Span),
    Int,
    String,
    Dag,
    List(&'t TypeExpr<'t, 'a>),
    Named(Name<'a>),
}

pub(crate) type Expr<'t, 'a> = &'t ExprData<'t, 'a>;

pub(crate) struct ExprData<'t, 'a> {
    pub kind: ExprKind<'t, 'a>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'t, 'a> {
    Unset,
    Int(i64),
    /// The digits of `0b..`.
    Binary(&'a str),
    String(&'a Text<'a>),
    /// Strings written side by side.
    Strings(&'t [(&'a Text<'a>, Span)]),
    Code(&'a Text<'a>),
    Name(Symbol<'a>),
    Bits(&'t [Expr<'t, 'a>]),
    List(&'t [Expr<'t, 'a>], Option<&'t TypeExpr<'t, 'a>>),
    /// The operator, then the arguments.
    Dag(&'t [DagEntry<'t, 'a>]),
    Instance(&'t Reference<'t, 'a>),
    /// The operands of `!cond` alternate between conditions and values.
    Operation(Operator, Option<&'t TypeExpr<'t, 'a>>, &'t [Expr<'t, 'a>]),
    BitSlice(Expr<'t, 'a>, &'t [Piece<'t, 'a>]),
    /// `list[index]`, where the index may yet turn out to be a list.
    Index(Expr<'t, 'a>, Expr<'t, 'a>),
    ListSlice(Expr<'t, 'a>, &'t [Piece<'t, 'a>]),
    Field(Expr<'t, 'a>, Name<'a>),
    /// A trailing `#` has no right side.
    Paste(Expr<'t, 'a>, Option<Expr<'t, 'a>>),
}

#[derive(Clone, Copy)]
pub(crate) struct DagEntry<'t, 'a> {
    pub value: Expr<'t, 'a>,
    pub name: Option<Name<'a>>,
}

/// `first` or `first...last`.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'t, 'a> {
    pub first: Expr<'t, 'a>,
    pub last: Option<Expr<'t, 'a>>,
}

/// A class or multiclass, with its template arguments.
#[derive(Clone, Copy)]
pub(crate) struct Reference<'t, 'a> {
    pub name: Name<'a>,
    pub arguments: &'t [ArgumentExpr<'t, 'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct ArgumentExpr<'t, 'a> {
    pub name: Option<Name<'a>>,
    pub value: Expr<'t, 'a>,
}

/// `type name = value`: a field or a template argument.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'t, 'a> {
    pub ty: TypeExpr<'t, 'a>,
    pub name: Name<'a>,
    pub value: Option<Expr<'t, 'a>>,
}

/// `name{bits} = value` in a `let`.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'t, 'a> {
    pub name: Name<'a>,
    pub bits: &'t [Piece<'t, 'a>],
    pub value: Expr<'t, 'a>,
}

/// An `assert`, or with no condition a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct CheckExpr<'t, 'a> {
    pub keyword: Span,
    pub condition: Option<Expr<'t, 'a>>,
    pub message: Expr<'t, 'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'t, 'a> {
    Field {
        declared: Declared<'t, 'a>,
        may_stay_open: bool,
    },
    Let(Assignment<'t, 'a>),
    Defvar(Name<'a>, Expr<'t, 'a>),
    Check(CheckExpr<'t, 'a>),
    /// Text with a syntax error.
    Broken,
}

/// The superclasses and body of a class or `def`.
#[derive(Clone, Copy)]
pub(crate) struct Body<'t, 'a> {
    pub parents: &'t [Reference<'t, 'a>],
    pub items: &'t [Item<'t, 'a>],
}

/// What a `foreach` goes through.
#[derive(Clone, Copy)]
pub(crate) enum Sequence<'t, 'a> {
    /// A list, or one number.
    Value(Expr<'t, 'a>),
    Ranges(&'t [Piece<'t, 'a>]),
}

pub(crate) type Block<'t, 'a> = &'t [Statement<'t, 'a>];

#[derive(Clone, Copy)]
pub(crate) struct Statement<'t, 'a> {
    pub kind: StatementKind<'t, 'a>,
    pub keyword: Span,
    /// All of its text.
    pub extent: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum StatementKind<'t, 'a> {
    Class {
        name: Name<'a>,
        parameters: &'t [Declared<'t, 'a>],
        body: Body<'t, 'a>,
    },
    Def {
        name: Option<Expr<'t, 'a>>,
        body: Body<'t, 'a>,
    },
    Multiclass {
        name: Name<'a>,
        parameters: &'t [Declared<'t, 'a>],
        parents: &'t [Reference<'t, 'a>],
        block: Block<'t, 'a>,
    },
    Defm {
        name: Option<Expr<'t, 'a>>,
        parents: &'t [Reference<'t, 'a>],
    },
    Defset {
        ty: TypeExpr<'t, 'a>,
        name: Name<'a>,
        block: Block<'t, 'a>,
    },
    Deftype(Name<'a>, TypeExpr<'t, 'a>),
    Defvar(Name<'a>, Expr<'t, 'a>),
    Foreach {
        variable: Name<'a>,
        sequence: Sequence<'t, 'a>,
        block: Block<'t, 'a>,
    },
    If {
        condition: Expr<'t, 'a>,
        then: Block<'t, 'a>,
        otherwise: Block<'t, 'a>,
    },
    Let {
        assignments: &'t [Assignment<'t, 'a>],
        block: Block<'t, 'a>,
    },
    Check(CheckExpr<'t, 'a>),
    /// Text in error, which may have defined names that start with `prefix`.
    Broken {
        prefix: &'a str,
    },
}
