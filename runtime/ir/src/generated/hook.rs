//! The form in which the registry holds hand-written code.

use crate::predicate::Datum;
use crate::registry::Extensions;
use crate::{Attribute, Builder, Context, Folded, Ir, NamedAttribute, Op, Result, Type, Value};

/// A hook with its owner's type erased, as the registry holds it.
#[derive(Clone, Copy)]
pub enum Hook {
    /// `Verify`, `VerifyRegions`, or the verifier of a dialect's own trait or interface.
    Verify(fn(Op, &Ir) -> Result<()>),
    /// `VerifyParameters` of a type.
    VerifyType(fn(Type, &Context) -> Result<(), String>),
    /// `VerifyParameters` of an attribute.
    VerifyAttr(fn(Attribute, &Context) -> Result<(), String>),
    /// `VerifyOpAttribute`.
    VerifyOpAttribute(fn(&Ir, Op, NamedAttribute) -> Result<()>),
    /// `VerifyRegionArgumentAttribute` or `VerifyRegionResultAttribute`.
    VerifyRegionAttribute(fn(&Ir, Op, usize, usize, NamedAttribute) -> Result<()>),
    /// `Fold`.
    Fold(fn(Op, &mut Ir, &[Option<Attribute>]) -> Option<Folded>),
    /// `Canonicalize`.
    Canonicalize(fn(Op, &mut Builder<'_>) -> bool),
    /// `MaterializeConstant`.
    MaterializeConstant(fn(&mut Builder<'_>, Attribute, Type) -> Option<Value>),
    /// The custom form of an op, written by hand.
    OpSyntax {
        /// Reads what follows the op's name.
        parse: fn(&mut crate::text::OpParser<'_>, &mut crate::OpState) -> Result<()>,
        /// Writes what follows the op's name.
        print: fn(Op, &mut crate::text::OpPrinter<'_>),
    },
    /// The text after the mnemonic of a type, written by hand.
    TypeSyntax {
        /// Reads it.
        parse: fn(&mut crate::text::Parser<'_>) -> Result<Type>,
        /// Writes it.
        print: fn(Type, &mut crate::text::Printer<'_>),
    },
    /// The text after the mnemonic of an attribute, written by hand.
    AttrSyntax {
        /// Reads it, given the attribute's own type if the text has one.
        parse: fn(&mut crate::text::Parser<'_>, Option<Type>) -> Result<Attribute>,
        /// Writes it.
        print: fn(Attribute, &mut crate::text::Printer<'_>),
    },
    /// A function that a predicate calls, or that stands for one.
    Function(crate::predicate::FunctionHook),
    /// A `NativeCodeCall` that may change the IR. It gives `None` for arguments of a wrong kind.
    Rewrite(fn(&mut Builder<'_>, &[Datum]) -> Option<Datum>),
    /// A `custom` directive.
    Directive(crate::text::format::DirectiveHook),
    /// Adds an interface's methods to a definition.
    Interface(fn(&Extensions)),
    /// The body of a [`Pass`](crate::Pass).
    Pass(crate::pass::PassEntry),
}
