//! The text of the types that hold other types, which drop their `!llvm.` there.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use opsmith::attributes::StringAttr;
use opsmith::text::{Delimiter, Parser, Printer, TokenKind};
use opsmith::types::DialectType;
use opsmith::{Context, Result, Type, TypeSyntax};

use super::{
    LLVMArrayType, LLVMFunctionType, LLVMPPCFP128Type, LLVMPointerType, LLVMStructType,
    LLVMTargetExtType,
};

fn parse_inner(parser: &mut Parser<'_>) -> Result<Type> {
    if parser.has_type() {
        return parser.parse_type();
    }
    let (position, word) = (parser.offset(), parser.parse_keyword()?);
    match parser.context().registry().type_def(&format!("llvm.{word}")) {
        Some(def) => parser.parse_stripped_type_of(def),
        None => Err(parser.error_at(position, format!("unknown LLVM type: {word}"))),
    }
}

fn print_inner(printer: &mut Printer<'_>, ty: Type) {
    let ctx = printer.context();
    let def = ty.cast::<DialectType>(ctx).map(|ty| ctx.registry().def(ty.def(ctx)));
    // MLIR counts this one among the floats, which it writes in full.
    let def = def.filter(|_| !ty.is::<LLVMPPCFP128Type>(ctx));
    let Some((def, word)) = def.and_then(|def| Some((def, def.name().strip_prefix("llvm.")?)))
    else {
        return printer.print_type(ty);
    };
    printer.str(word);
    let is_plain_pointer =
        ty.cast::<LLVMPointerType>(ctx).is_some_and(|pointer| pointer.address_space(ctx) == 0);
    if !def.desc().params.is_empty() && !is_plain_pointer {
        printer.print_stripped_type(ty);
    }
}

/// As in MLIR, a negative number stands for the unsigned one with the same bits.
fn parse_unsigned<Signed: TryFrom<i128>, Unsigned: TryFrom<i128>>(
    parser: &mut Parser<'_>,
    cast: fn(Signed) -> Unsigned,
) -> Result<Unsigned> {
    if parser.at(TokenKind::Minus) {
        parser.parse_integer().map(cast)
    } else {
        parser.parse_integer()
    }
}

/// Reads the closing `>`, and locates the fault of a type that started at `position`.
fn finish<T>(
    parser: &mut Parser<'_>,
    position: usize,
    made: Result<T, impl std::fmt::Display>,
) -> Result<T> {
    parser.punct(TokenKind::Greater)?;
    made.map_err(|error| parser.error_at(position, error))
}

impl TypeSyntax for LLVMArrayType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let position = parser.offset();
        parser.punct(TokenKind::Less)?;
        let length = parse_unsigned(parser, i64::cast_unsigned)?;
        parser.expect_keyword("x")?;
        let element = parse_inner(parser)?;
        finish(parser, position, Self::try_new(parser.context(), element, length))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.byte(b'<');
        printer.int(self.num_elements(ctx));
        printer.str(" x ");
        print_inner(printer, self.element_type(ctx));
        printer.byte(b'>');
    }
}

impl TypeSyntax for LLVMFunctionType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let position = parser.offset();
        parser.punct(TokenKind::Less)?;
        let (result, mut inputs, mut is_variadic) = (parse_inner(parser)?, Vec::new(), false);
        parser.parse_list(Delimiter::Paren, "", |parser| {
            if is_variadic {
                return Err(parser.error("expected ')' after '...'"));
            }
            is_variadic = parser.eat(TokenKind::Ellipsis);
            if !is_variadic {
                inputs.push(parse_inner(parser)?);
            }
            Ok(())
        })?;
        finish(parser, position, Self::try_new(parser.context(), result, &inputs, is_variadic))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.byte(b'<');
        print_inner(printer, self.return_type(ctx));
        printer.str(" (");
        let inputs = self.iter_inputs(ctx).map(Some);
        let ellipsis = self.var_arg(ctx).then_some(None);
        printer.print_separated(inputs.chain(ellipsis), |printer, input| match input {
            Some(ty) => print_inner(printer, ty),
            None => printer.str("..."),
        });
        printer.str(")>");
    }
}

/// The first struct that was read under each name, in one context.
#[derive(Default)]
struct NamedStructs(Mutex<HashMap<StringAttr, LLVMStructType>>);

impl LLVMStructType {
    /// Checks that no other struct was read under its name.
    fn claim_name(self, ctx: &Context) -> Result<Self, String> {
        let Some(name) = self.name(ctx) else { return Ok(self) };
        let known = &ctx.registry().extensions().get_or_init(NamedStructs::default).0;
        let first =
            *known.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert(self);
        match (first == self, self.opaque(ctx)) {
            (true, _) => Ok(self),
            (false, true) => Err("redeclaring defined struct as opaque".to_owned()),
            (false, false) => Err("identified type already used with a different body".to_owned()),
        }
    }
}

impl TypeSyntax for LLVMStructType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (ctx, position) = (parser.context(), parser.offset());
        parser.punct(TokenKind::Less)?;
        let name = parser.parse_optional_string().map(|name| StringAttr::new(ctx, &*name));
        if name.is_some() {
            if parser.at(TokenKind::Greater) {
                return Err(parser.error("struct without a body only allowed in a recursive struct, and those are not supported"));
            }
            parser.punct(TokenKind::Comma)?;
        }
        let is_opaque = parser.eat_keyword("opaque");
        let is_packed = !is_opaque && parser.eat_keyword("packed");
        let mut body = Vec::new();
        if !is_opaque {
            parser.parse_list(Delimiter::Paren, "", |parser| {
                parse_inner(parser).map(|ty| body.push(ty))
            })?;
        }
        let made = Self::try_new(ctx, name, &body, is_packed, is_opaque);
        let made = made.map_err(|error| error.to_string()).and_then(|ty| ty.claim_name(ctx));
        finish(parser, position, made)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.byte(b'<');
        if let Some(name) = self.name(ctx) {
            printer.print_string(name.bytes(ctx));
            printer.str(", ");
        }
        if self.opaque(ctx) {
            return printer.str("opaque>");
        }
        printer.str(if self.packed(ctx) { "packed (" } else { "(" });
        printer.print_separated(self.iter_body(ctx), print_inner);
        printer.str(")>");
    }
}

impl TypeSyntax for LLVMTargetExtType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let position = parser.offset();
        parser.punct(TokenKind::Less)?;
        let Ok(name) = String::from_utf8(parser.parse_string()?.into_owned()) else {
            return Err(parser.error_at(position, "expected the name to be UTF-8"));
        };
        let (mut types, mut numbers) = (Vec::new(), Vec::new());
        while parser.eat(TokenKind::Comma) {
            if numbers.is_empty() && !matches!(parser.peek(), TokenKind::Integer | TokenKind::Minus)
            {
                types.push(parse_inner(parser)?);
            } else {
                numbers.push(parse_unsigned(parser, i32::cast_unsigned)?);
            }
        }
        finish(parser, position, Self::try_new(parser.context(), &name, &types, &numbers))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.byte(b'<');
        printer.print_string(self.ext_type_name(ctx));
        for ty in self.type_params(ctx) {
            printer.str(", ");
            printer.print_type(ty);
        }
        for number in self.int_params(ctx) {
            printer.str(", ");
            printer.int(number);
        }
        printer.byte(b'>');
    }
}
