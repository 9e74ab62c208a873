//! The static types of C++ expressions.

use std::fmt;
use std::rc::Rc;

use opsmith_schema::expr::{Expr, Sort, StandIn};

use super::vocabulary::{self, BuiltinClass};
use crate::model::{Def, DefKind, Enum, Interface, InterfaceKind, OpName};

/// An expression with its type.
#[derive(Clone)]
pub(super) struct Typed {
    pub expr: Expr,
    pub ty: Ty,
}

impl Ty {
    pub const INT: Self = Self::Int { width: 64, signed: true };

    pub fn of(self, expr: Expr) -> Typed {
        Typed { expr, ty: self }
    }

    /// The class of the vocabulary with this name.
    pub fn class(name: &str) -> Self {
        vocabulary::class(name).map_or(Self::Any, Self::Builtin)
    }

    pub fn list(item: Self) -> Self {
        Self::List(Rc::new(item))
    }

    /// The kind of handle that it is, if it is one.
    pub fn family(&self) -> Option<Family> {
        Some(match self {
            Self::Builtin(class) => class.family,
            Self::Def(def) if def.kind == DefKind::Type => Family::Type,
            Self::Def(_) | Self::EnumAttr(_) => Family::Attribute,
            Self::Interface(interface) => match interface.kind {
                InterfaceKind::Type => Family::Type,
                InterfaceKind::Attr => Family::Attribute,
                InterfaceKind::Op => Family::Operation,
                InterfaceKind::Dialect => return None,
            },
            Self::Op(_) | Self::ThisOp => Family::Operation,
            Self::Undeclared(_, family) => *family,
            _ => return None,
        })
    }

    pub fn is(&self, family: Family) -> bool {
        self.family() == Some(family)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Bool | Self::Int { .. } | Self::Float)
    }

    /// Whether it is `{}`, which converts to the empty value of any type.
    pub fn is_empty_braces(&self) -> bool {
        matches!(self, Self::List(item) if matches!(**item, Self::Null))
    }

    /// How hand-written code sees a value of it.
    pub fn sort(&self) -> Sort {
        match (self, self.family()) {
            (Self::Bool, _) => Sort::Bool,
            (Self::Int { .. }, _) => Sort::Int,
            (Self::Float, _) => Sort::Float,
            (Self::String, _) | (_, Some(Family::Name)) => Sort::String,
            (Self::List(item), _) => Sort::List(Box::new(item.sort())),
            (Self::Optional(item), _) => Sort::Optional(Box::new(item.sort())),
            (_, Some(Family::Type)) => Sort::Type,
            (_, Some(Family::Attribute | Family::ApInt | Family::AffineMap)) => Sort::Attribute,
            (_, Some(Family::Value)) => Sort::Value,
            (_, Some(Family::Operation)) => Sort::Op,
            (_, Some(Family::Region)) => Sort::Region,
            (_, Some(Family::Block)) => Sort::Block,
            _ => Sort::Any,
        }
    }
}

/// The type of an expression.
#[derive(Clone)]
pub(super) enum Ty {
    Bool,
    /// An integer or an enum.
    Int {
        width: u32,
        signed: bool,
    },
    Float,
    String,
    /// `nullptr` or `std::nullopt`.
    Null,
    List(Rc<Ty>),
    Optional(Rc<Ty>),
    Builtin(&'static BuiltinClass),
    Def(Rc<Def>),
    /// The class of the integer attributes that hold a case of an enum.
    EnumAttr(Rc<Enum>),
    Interface(Rc<Interface>),
    Op(Rc<OpName>),
    /// The op whose definition holds the expression.
    ThisOp,
    /// What its `getProperties()` gives.
    Properties,
    /// A class that only the dialect's C++ declares, by its qualified name.
    Undeclared(Rc<str>, Family),
    /// The result of a function of the dialect's own, whose use has yet to tell its type.
    Pending(Rc<PendingCall>),
    /// Known only at run time.
    Any,
}

/// Classes convert to each other only within a family.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Type,
    Attribute,
    Value,
    Operation,
    Region,
    Block,
    /// Held as an integer attribute.
    ApInt,
    /// Held as an affine map attribute.
    AffineMap,
    /// A dialect or an op's name, held as a string.
    Name,
    /// The context, a builder or a location, none of which needs passing.
    Ambient,
}

impl Family {
    /// The class that all of the family derive from.
    pub fn root(self) -> &'static str {
        match self {
            Self::Type => "Type",
            Self::Attribute => "Attribute",
            Self::Value => "Value",
            Self::Operation => "Operation",
            Self::Region => "Region",
            Self::Block => "Block",
            Self::ApInt => "APInt",
            Self::AffineMap => "AffineMap",
            Self::Name => "OperationName",
            Self::Ambient => "MLIRContext",
        }
    }
}

/// A call of hand-written code. A chain such as `f(x).g()` is one call.
#[derive(Clone)]
pub(super) struct PendingCall {
    /// As `--list-hooks` shows it.
    pub detail: String,
    /// What the Rust function's name is made from.
    pub name: String,
    pub args: Vec<Typed>,
    pub stand_in: Option<StandIn>,
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int { .. } => f.write_str("int"),
            Self::Float => f.write_str("double"),
            Self::String => f.write_str("StringRef"),
            Self::Null => f.write_str("nullptr"),
            Self::List(item) => write!(f, "ArrayRef<{item}>"),
            Self::Optional(item) => write!(f, "optional<{item}>"),
            Self::Builtin(class) => f.write_str(class.name),
            Self::Def(def) => f.write_str(&def.class_name),
            Self::EnumAttr(info) => write!(f, "{}Attr", info.class_name),
            Self::Interface(interface) => f.write_str(&interface.class_name),
            Self::Op(op) => f.write_str(&op.class_name),
            Self::ThisOp => f.write_str("Operation"),
            Self::Properties => f.write_str("Properties"),
            Self::Undeclared(name, _) => f.write_str(name.rsplit("::").next().unwrap_or(name)),
            Self::Pending(_) | Self::Any => f.write_str("auto"),
        }
    }
}
