//! The `custom` directives of MLIR's core.

use opsmith_schema::format::{self, DirectiveArg, Handler, Part};

use super::{DirectiveArgs, DirectiveHook};
use crate::attributes::{Attribute, DenseBoolArrayAttr, DenseI64ArrayAttr};
use crate::diagnostic::Result;
use crate::ir::{List, Op, Value};
use crate::text::{Delimiter, OpParser, OpPrinter, Parser, Printer, TokenKind, UnresolvedOperand};
use crate::types::{DYNAMIC, Type};

pub(super) const DYNAMIC_INDEX_LIST: DirectiveHook =
    DirectiveHook::Op { parse: parse_index_directive, print: print_index_directive };

pub(super) const DIMENSION_LIST: DirectiveHook =
    DirectiveHook::Def { parse: parse_dimension_directive, print: print_dimension_directive };

/// A list of constants and values, such as `[4, %n, [8]]`.
#[derive(Clone, Debug, Default)]
pub struct DynamicIndexList<V> {
    /// The values.
    pub values: List<V>,
    /// Each entry, with [`DYNAMIC`] in place of a value.
    pub integers: List<i64>,
    /// Whether each entry is in brackets of its own. Missing ones are not.
    pub scalable: List<bool>,
    /// The type after each value, where the list has them.
    pub types: List<Type>,
}

impl OpParser<'_> {
    /// Reads a list of constants and values. With `typed`, each value has a `: type`.
    pub fn parse_dynamic_index_list(
        &mut self,
        delimiter: Delimiter,
        typed: bool,
    ) -> Result<DynamicIndexList<UnresolvedOperand>> {
        let (values, integers, scalable, types) = Default::default();
        let mut read = DynamicIndexList { values, integers, scalable, types };
        self.parse_list(delimiter, " in dynamic index list", |parser| {
            let scalable = parser.eat(TokenKind::LSquare);
            read.scalable.push(scalable);
            if let Some(value) = parser.parse_optional_operand()? {
                read.values.push(value);
                read.integers.push(DYNAMIC);
                if typed {
                    parser.punct(TokenKind::Colon)?;
                    read.types.push(parser.parse_type()?);
                }
            } else {
                read.integers.push(parser.parse_integer()?);
            }
            if scalable { parser.punct(TokenKind::RSquare) } else { Ok(()) }
        })?;
        Ok(read)
    }
}

impl OpPrinter<'_> {
    /// Writes what [`OpParser::parse_dynamic_index_list`] reads.
    pub fn print_dynamic_index_list(
        &mut self,
        indexes: &DynamicIndexList<Value>,
        delimiter: Delimiter,
    ) {
        let (open, close) = match delimiter {
            Delimiter::None => ("", ""),
            Delimiter::Paren | Delimiter::OptionalParen => ("(", ")"),
            Delimiter::Square | Delimiter::OptionalSquare => ("[", "]"),
            Delimiter::LessGreater | Delimiter::OptionalLessGreater => ("<", ">"),
            Delimiter::Braces | Delimiter::OptionalBraces => ("{", "}"),
        };
        let (mut values, mut types) = (indexes.values.iter(), indexes.types.iter());
        self.str(open);
        self.print_separated(indexes.integers.iter().enumerate(), |printer, (index, &integer)| {
            let scalable = indexes.scalable.get(index) == Some(&true);
            printer.str(if scalable { "[" } else { "" });
            match if integer == DYNAMIC { values.next() } else { None } {
                Some(&value) => {
                    printer.print_operand(value);
                    if let Some(&ty) = types.next() {
                        printer.str(" : ");
                        printer.print_type(ty);
                    }
                }
                None => printer.int(integer),
            }
            printer.str(if scalable { "]" } else { "" });
        });
        self.str(close);
    }
}

/// The directive's brackets, and the positions of its scalable flags and its types if it has them.
fn index_layout(args: &DirectiveArgs) -> (Delimiter, Option<usize>, Option<usize>) {
    let delimiter = match args.handler {
        Handler::DynamicIndexList(format::Delimiter::None) => Delimiter::None,
        Handler::DynamicIndexList(format::Delimiter::Paren) => Delimiter::Paren,
        Handler::DynamicIndexList(format::Delimiter::Angle) => Delimiter::LessGreater,
        Handler::DynamicIndexList(format::Delimiter::Brace) => Delimiter::Braces,
        _ => Delimiter::Square,
    };
    let flags =
        matches!(args.declared.get(2), Some(DirectiveArg::Bound(Part::Field(_)))).then_some(2);
    let types =
        args.declared.iter().position(|arg| matches!(arg, DirectiveArg::Bound(Part::Types(_))));
    (delimiter, flags, types)
}

fn parse_index_directive(parser: &mut OpParser, args: &mut DirectiveArgs) -> Result<bool> {
    let (ctx, (delimiter, flags, types)) = (parser.context(), index_layout(args));
    let opens = |open| {
        matches!(open, TokenKind::LParen | TokenKind::LSquare | TokenKind::Less | TokenKind::LBrace)
    };
    if args.optional && delimiter != Delimiter::None && !opens(parser.peek()) {
        return Ok(false);
    }
    let read = parser.parse_dynamic_index_list(delimiter, types.is_some())?;
    args.set(0, read.values);
    args.set(1, Attribute::from(DenseI64ArrayAttr::new(ctx, &read.integers)));
    if let Some(flags) = flags {
        args.set(flags, Attribute::from(DenseBoolArrayAttr::new(ctx, &read.scalable)));
    }
    if let Some(types) = types {
        args.set(types, read.types);
    }
    Ok(true)
}

fn print_index_directive(printer: &mut OpPrinter, _: Op, args: &DirectiveArgs) {
    let (ctx, (delimiter, flags, types)) = (printer.context(), index_layout(args));
    let flags =
        flags.and_then(|at| args.get::<Option<Attribute>>(at)?.cast::<DenseBoolArrayAttr>(ctx));
    let indexes = DynamicIndexList {
        values: args.get(0),
        integers: List::from_slice(integers(printer, args, 1)),
        scalable: flags.map(|flags| List::from_slice(flags.values(ctx))).unwrap_or_default(),
        types: types.map(|at| args.get(at)).unwrap_or_default(),
    };
    printer.print_dynamic_index_list(&indexes, delimiter);
}

fn integers<'c>(printer: &Printer<'c>, args: &DirectiveArgs, index: usize) -> &'c [i64] {
    let ctx = printer.context();
    let array =
        args.get::<Option<Attribute>>(index).and_then(|array| array.cast::<DenseI64ArrayAttr>(ctx));
    array.map_or(&[], |array| array.values(ctx))
}

/// An empty list is `[]`, since it would otherwise have no text.
fn parse_dimension_directive(parser: &mut Parser, args: &mut DirectiveArgs) -> Result<bool> {
    let shape = if parser.eat(TokenKind::LSquare) {
        parser.punct(TokenKind::RSquare)?;
        Default::default()
    } else {
        let shape = parser.parse_dimension_list(true, false)?;
        if shape.is_empty() {
            let message = "Failed parsing dimension list. Did you mean an empty list? It must be denoted by \"[]\".";
            return if args.optional { Ok(false) } else { Err(parser.error(message)) };
        }
        shape
    };
    args.set(0, Attribute::from(DenseI64ArrayAttr::new(parser.context(), &shape)));
    Ok(true)
}

fn print_dimension_directive(printer: &mut Printer, args: &DirectiveArgs) {
    match integers(printer, args, 0) {
        [] => printer.str("[]"),
        shape => printer.print_dimension_list(shape),
    }
}
