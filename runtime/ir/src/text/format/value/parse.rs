//! Reads a value.

use opsmith_schema::format::{Class, Stripped, Syntax};

use super::stripped::{dense_element, stripped_def};
use super::{at_closer, enums};
use crate::attributes::{
    ArrayAttr, Attribute, BoolAttr, DenseArrayAttr, DialectAttr, FloatAttr, IntegerAttr, StringAttr,
};
use crate::context::Identifier;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::List;
use crate::predicate::{self, Datum};
use crate::registry::DialectPart;
use crate::text::{Delimiter, Parser, TokenKind};
use crate::types::{FloatKind, IntegerType, Type};

/// The field that is being read.
#[derive(Clone, Copy)]
pub(in crate::text::format) struct Reading<'f> {
    pub part: &'f DialectPart,
    pub name: &'f str,
    /// The type of an attribute, where the text leaves it out.
    pub value_type: Option<Type>,
}

#[inline]
pub(in crate::text::format) fn parse(
    parser: &mut Parser,
    syntax: &Syntax,
    field: Reading,
) -> Result<Attribute> {
    let ctx = parser.context();
    match syntax {
        Syntax::Attribute { class, .. } => parse_attribute(parser, class, field),
        Syntax::Enum { id, quoting } => {
            let desc = &field.part.desc().enums[*id as usize];
            let value = enums::parse(parser, desc, *quoting, field.name)?;
            Ok(integer(parser, desc.width, value as i64))
        }
        Syntax::SymbolName => Ok(StringAttr::new(ctx, parser.parse_symbol_name()?).into()),
        _ => parse_other(parser, syntax, field),
    }
}

/// The syntaxes of properties and parameters.
fn parse_other(parser: &mut Parser, syntax: &Syntax, field: Reading) -> Result<Attribute> {
    let ctx = parser.context();
    Ok(match syntax {
        Syntax::Attribute { .. } | Syntax::Enum { .. } | Syntax::SymbolName => {
            parse(parser, syntax, field)?
        }
        Syntax::Type(class) => parse_type(parser, field.part, class)?.into(),
        Syntax::String => {
            StringAttr::new(ctx, Identifier::from_bytes(ctx, &parser.parse_string()?)).into()
        }
        Syntax::Bool => BoolAttr::new(parser.parse_sized_integer(1, false)? != 0).into(),
        Syntax::Unit if parser.eat_keyword("unit") => Attribute::UNIT,
        Syntax::Unit if parser.eat_keyword("unit_absent") => Attribute::FALSE,
        Syntax::Unit => return Err(parser.error("expected 'unit' or 'unit_absent'")),
        &Syntax::Integer { width, signed } => {
            let bits = parser.parse_sized_integer(width, signed)?;
            integer(parser, width, bits)
        }
        Syntax::Float => FloatAttr::from_ap_float(ctx, parser.parse_float(FloatKind::F64)?).into(),
        Syntax::AffineMap => parser.parse_affine_map()?.into(),
        Syntax::IntegerSet => parser.parse_integer_set()?.into(),
        Syntax::List(_) if at_closer(parser) => ArrayAttr::new(ctx, &[]).into(),
        Syntax::List(element) => {
            ArrayAttr::new(ctx, &parse_list(parser, Delimiter::None, element, field)?).into()
        }
        Syntax::Array { element, dense } => parse_array(parser, element, *dense, field)?,
        Syntax::Maybe { .. } if parser.eat_keyword("none") => ArrayAttr::new(ctx, &[]).into(),
        Syntax::Maybe { element, wrapped: false } => {
            ArrayAttr::new(ctx, &[parse(parser, element, field)?]).into()
        }
        Syntax::Maybe { .. } if !parser.at_keyword("some") => {
            return Err(parser.error("expected 'none' or 'some<prop>'"));
        }
        Syntax::Maybe { element, .. } => {
            ArrayAttr::new(ctx, &[parse_named(parser, "some", element, field)?]).into()
        }
        Syntax::Named { name, element } => parse_named(parser, name, element, field)?,
        Syntax::Wrapped { class, element } => {
            let def = ctx.registry().def_of_class(class);
            let def = def.ok_or_else(|| {
                parser.error(format_args!("the dialect of '{class}' is not registered"))
            })?;
            DialectAttr::new(ctx, def, &[Some(parse(parser, element, field)?)]).into()
        }
    })
}

#[inline]
fn integer(parser: &Parser, width: u32, bits: i64) -> Attribute {
    IntegerAttr::new(parser.context(), IntegerType::new(width), bits).into()
}

fn parse_named(
    parser: &mut Parser,
    name: &str,
    element: &Syntax,
    field: Reading,
) -> Result<Attribute> {
    parser.expect_keyword(name)?;
    parser.punct(TokenKind::Less)?;
    let value = parse(parser, element, field)?;
    parser.punct(TokenKind::Greater).map(|()| value)
}

/// A comma before `name =` belongs to the `struct` around the list.
fn parse_list(
    parser: &mut Parser,
    delimiter: Delimiter,
    element: &Syntax,
    field: Reading,
) -> Result<List<Attribute>> {
    let mut values = List::new();
    if delimiter != Delimiter::None {
        parser.parse_list(delimiter, "", |parser| {
            parse(parser, element, field).map(|value| values.push(value))
        })?;
        return Ok(values);
    }
    loop {
        values.push(parse(parser, element, field)?);
        let end = parser.previous_end();
        if !parser.eat(TokenKind::Comma) {
            return Ok(values);
        }
        if parser.at(TokenKind::BareIdent) && parser.lookahead().kind == TokenKind::Equal {
            parser.reset(end);
            return Ok(values);
        }
    }
}

fn parse_array(
    parser: &mut Parser,
    element: &Syntax,
    dense: bool,
    field: Reading,
) -> Result<Attribute> {
    let (ctx, start) = (parser.context(), parser.offset());
    let values = parse_list(parser, Delimiter::Square, element, field)?;
    let width = match *element {
        Syntax::Integer { width, .. } if dense => width,
        Syntax::Bool if dense => 1,
        _ => return Ok(ArrayAttr::new(ctx, &values).into()),
    };
    let bits = |value: &Attribute| Some(value.cast::<IntegerAttr>(ctx)?.value(ctx));
    let bits: Vec<_> = values.iter().filter_map(bits).collect();
    let array = DenseArrayAttr::try_new(ctx, IntegerType::new(width).into(), &bits);
    array.map(Into::into).map_err(|invalid| parser.error_at(start, invalid))
}

#[inline]
fn parse_attribute(parser: &mut Parser, class: &Class, field: Reading) -> Result<Attribute> {
    let start = parser.offset();
    if let Some(def) = stripped_def(parser, class) {
        return parser.parse_stripped_attribute_of(def, field.value_type);
    }
    let attr = match &class.stripped {
        Some(dense @ (Stripped::Integers(_) | Stripped::Floats(_)))
            if !parser.at(TokenKind::HashIdent) && !parser.at_keyword("array") =>
        {
            return Ok(parser.parse_dense_array_body(dense_element(dense))?.into());
        }
        _ => parser.parse_attribute_of(field.value_type)?,
    };
    match is_of_class(parser, field.part, class, attr) {
        true => Ok(attr),
        false => Err(parser.error_at(start, "invalid kind of attribute specified")),
    }
}

#[inline]
pub(in crate::text::format) fn parse_type(
    parser: &mut Parser,
    part: &DialectPart,
    class: &Class,
) -> Result<Type> {
    let start = parser.offset();
    if let Some(def) = stripped_def(parser, class) {
        return parser.parse_stripped_type_of(def);
    }
    let ty = parser.parse_type()?;
    match is_of_class(parser, part, class, ty) {
        true => Ok(ty),
        false => Err(wrong_type(parser, start, name_of(parser, part, class), ty)),
    }
}

/// A test that cannot be run is left to the verifier.
#[inline]
fn is_of_class(
    parser: &Parser,
    part: &DialectPart,
    class: &Class,
    value: impl Into<Datum>,
) -> bool {
    class.test.is_none_or(|test| {
        predicate::meets(parser.context(), part, test, value.into()) != Ok(false)
    })
}

/// MLIR's name for a class of types. One that stands for several kinds has none.
#[cold]
fn name_of<'a>(parser: &Parser<'a>, part: &DialectPart, class: &Class) -> Option<&'a str> {
    if let Some(Stripped::Def(def)) = &class.stripped {
        let registry = parser.context().registry();
        return Some(registry.def(registry.def_of_class(def)?).name());
    }
    Some(match &*part.desc().constraints[class.test? as usize].summary {
        "ComplexType" => "builtin.complex",
        "FunctionType" => "builtin.function",
        "IndexType" => "builtin.index",
        "IntegerType" => "builtin.integer",
        "MemRefType" => "builtin.memref",
        "RankedTensorType" => "builtin.tensor",
        "TupleType" => "builtin.tuple",
        "UnrankedMemRefType" => "builtin.unranked_memref",
        "UnrankedTensorType" => "builtin.unranked_tensor",
        "VectorType" => "builtin.vector",
        _ => return None,
    })
}

#[cold]
pub(in crate::text::format) fn wrong_type(
    parser: &Parser,
    start: usize,
    wanted: Option<&str>,
    found: Type,
) -> Diagnostic {
    let found = found.display(parser.context());
    let detail = wanted.map(|wanted| format!(": expected {wanted}, but found '{found}'"));
    parser.error_at(
        start,
        format_args!("invalid kind of type specified{}", detail.unwrap_or_default()),
    )
}
