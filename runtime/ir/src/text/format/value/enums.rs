//! The cases of an enum, and sets of flags.

use std::borrow::Cow;

use opsmith_schema::EnumDesc;
use opsmith_schema::format::Quoting;

use crate::diagnostic::{Diagnostic, Result};
use crate::generated::enums::{parse_flags, write_flags};
use crate::text::{Parser, Printer, TokenKind};

fn cases(desc: &EnumDesc) -> impl Iterator<Item = (&str, u64)> + Clone {
    desc.cases.iter().map(|(text, value)| (&**text, *value))
}

#[inline]
fn case_named(desc: &EnumDesc, text: &[u8]) -> Option<u64> {
    cases(desc).find(|case| case.0.as_bytes() == text).map(|case| case.1)
}

pub(super) fn at_case(parser: &Parser, desc: &EnumDesc) -> bool {
    parser.at(TokenKind::BareIdent) && case_named(desc, parser.spelling()).is_some()
}

/// `name` is that of the field.
pub(super) fn parse(
    parser: &mut Parser,
    desc: &EnumDesc,
    quoting: Quoting,
    name: &str,
) -> Result<u64> {
    let separator = desc.flags.as_ref().map(|flags| flags.separator.trim());
    let mut value = 0;
    loop {
        let (start, is_string) = (parser.offset(), parser.at(TokenKind::String));
        let text = parser
            .parse_optional_keyword_or_string()
            .or_else(|| bare_case(parser, desc).map(Cow::Borrowed));
        let found = text.as_deref().and_then(|text| {
            case_named(desc, text)
                .or_else(|| parse_flags(str::from_utf8(text).ok()?, cases(desc), separator?))
        });
        value |= found.ok_or_else(|| {
            let text = text.map(|text| String::from_utf8_lossy(&text).into_owned());
            unknown_case(
                parser,
                start,
                desc,
                quoting,
                name,
                text.filter(|_| is_string || quoting != Quoting::AllButSingleFlags),
            )
        })?;
        if quoting != Quoting::EachFlag
            || separator.is_none_or(|text| parser.spelling() != text.as_bytes())
        {
            return Ok(value);
        }
        parser.bump();
    }
}

/// Reads a case that is no keyword, such as `1.0`. MLIR writes some without the quotes they need.
#[cold]
fn bare_case<'d>(parser: &mut Parser, desc: &'d EnumDesc) -> Option<&'d [u8]> {
    let rest = &parser.source()[parser.offset()..];
    let spellings = cases(desc).map(|case| case.0.as_bytes());
    let case = spellings
        .filter(|case| !case.is_empty() && rest.starts_with(case))
        .max_by_key(|case| case.len())?;
    parser.reset(parser.offset() + case.len());
    Some(case)
}

#[cold]
fn unknown_case(
    parser: &Parser,
    start: usize,
    desc: &EnumDesc,
    quoting: Quoting,
    name: &str,
    found: Option<String>,
) -> Diagnostic {
    let all = cases(desc).map(|case| case.0).collect::<Vec<_>>().join(", ");
    let message = match (quoting, found) {
        (Quoting::AllButSingleFlags, Some(text)) => {
            format!("invalid {name} attribute specification: \"{text}\"")
        }
        (Quoting::AllButSingleFlags, None) => format!(
            "expected string or keyword containing one of the following enum values for attribute '{name}' [{all}]"
        ),
        (Quoting::EachFlag, Some(_)) => format!("expected ::{} to be one of: {all}", desc.name),
        (Quoting::EachFlag, None) => "expected valid keyword or string".to_owned(),
        (Quoting::Whole, Some(text)) => {
            format!("expected one of [{all}] for {}, got: {text}", desc.summary)
        }
        (Quoting::Whole, None) => format!("expected keyword for {}", desc.summary),
    };
    parser.error_at(start, message)
}

pub(super) fn print(printer: &mut Printer, desc: &EnumDesc, quoting: Quoting, value: u64) {
    let Some(flags) = &desc.flags else {
        return match cases(desc).find(|case| case.1 == value) {
            Some((text, _)) => printer.print_keyword_or_string(text),
            None => printer.int(value),
        };
    };
    let start = printer.buffer().len();
    write_flags(printer, value, cases(desc), &flags.separator, flags.prefer_groups)
        .expect("a printer takes any text");
    let text = &printer.buffer()[start..];
    let is_keyword = |word: &[u8]| crate::text::lexer::is_bare_identifier(word.trim_ascii());
    let is_bare = match quoting {
        Quoting::EachFlag => text.split(|byte| b",|".contains(byte)).all(is_keyword),
        Quoting::Whole => is_keyword(text),
        Quoting::AllButSingleFlags => value.is_power_of_two() && is_keyword(text),
    };
    if !is_bare {
        let text = printer.buffer().split_off(start);
        printer.print_string(text);
    }
}
