//! Custom forms that are written by hand.

use crate::generated::{GeneratedDef, GeneratedOp, Supply, kinds};
use crate::text::{OpParser, OpPrinter, Parser, Printer};
use crate::{Attribute, Hook, OpState, Result, Type};

/// The hook of an op's `hasCustomAssemblyFormat`.
pub trait OpSyntax: Copy {
    /// Reads what follows the op's name into `state`, which has the name and the location.
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()>;

    /// Writes what follows the op's name, with the space before it. The op is valid.
    fn print(self, printer: &mut OpPrinter<'_>);
}

/// The hook of a type's `hasCustomAssemblyFormat`.
pub trait TypeSyntax: Copy {
    /// Reads what follows the mnemonic.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Writes what follows the mnemonic.
    fn print(self, printer: &mut Printer<'_>);
}

/// The hook of an attribute's `hasCustomAssemblyFormat`.
pub trait AttrSyntax: Copy {
    /// Reads what follows the mnemonic. `ty` is the attribute's type, where the text gives one.
    fn parse(parser: &mut Parser<'_>, ty: Option<Type>) -> Result<Self>;

    /// Writes what follows the mnemonic.
    fn print(self, printer: &mut Printer<'_>);
}

impl<T: OpSyntax + GeneratedOp> Supply<T> for kinds::OpSyntax {
    const HOOK: Hook =
        Hook::OpSyntax { parse: T::parse, print: |op, printer| T::wrap(op).print(printer) };
}

impl<T: TypeSyntax + GeneratedDef<Target = Type>> Supply<T> for kinds::TypeSyntax {
    const HOOK: Hook = Hook::TypeSyntax {
        parse: |parser| T::parse(parser).map(|ty| *ty),
        print: |ty, printer| T::wrap(ty).print(printer),
    };
}

impl<T: AttrSyntax + GeneratedDef<Target = Attribute>> Supply<T> for kinds::AttrSyntax {
    const HOOK: Hook = Hook::AttrSyntax {
        parse: |parser, ty| T::parse(parser, ty).map(|attr| *attr),
        print: |attr, printer| T::wrap(attr).print(printer),
    };
}
