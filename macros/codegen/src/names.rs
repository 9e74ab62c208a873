//! Turns the names of definitions into Rust's.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use opsmith_ods::model::Enum;
use proc_macro2::{Ident, Span};

/// `trueValue` and `true_value` become `true_value`.
pub fn snake(name: &str) -> String {
    let is_snake = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    usable(if is_snake { name.to_owned() } else { ascii(name).to_snake_case() })
}

/// `getTrueValue` becomes `true_value`.
pub fn method(name: &str) -> String {
    let name = snake(name);
    name.strip_prefix("get_").map_or_else(|| name.clone(), |rest| usable(rest.to_owned()))
}

/// The getter of an op's operand, result, attribute, region or successor.
pub fn element(name: &str) -> String {
    unused(snake(name), |name| matches!(name, "build" | "build_with"))
}

/// The getter of a type's or an attribute's parameter.
pub fn parameter(name: &str) -> String {
    unused(snake(name), |name| matches!(name, "new" | "try_new"))
}

/// `no_wrap` becomes the variant `NoWrap`, or the flag `NO_WRAP`.
pub fn case(info: &Enum, symbol: &str) -> String {
    match info.bits {
        Some(_) => usable(ascii(symbol).to_shouty_snake_case()),
        None => unused(usable(join_words(symbol, str::to_upper_camel_case)), |name| name == "ALL"),
    }
}

/// A class keeps its capitals, as in `AddIOp`. `load_f32` becomes `LoadF32`.
pub fn class(name: &str) -> String {
    usable(join_words(name, |word| word[..1].to_ascii_uppercase() + &word[1..]))
}

/// An underscore stays between digits, where it tells `1_23` from `12_3`.
fn join_words(name: &str, convert: fn(&str) -> String) -> String {
    let mut joined = String::with_capacity(name.len());
    for word in name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if joined.ends_with(|c: char| c.is_ascii_digit()) && word.as_bytes()[0].is_ascii_digit() {
            joined.push('_');
        }
        joined += &convert(word);
    }
    joined
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// Mends what not even a raw identifier can be.
fn usable(mut name: String) -> String {
    match name.as_str() {
        "" => name += "unnamed",
        "self" | "Self" | "crate" | "super" => name.push('_'),
        _ if name.as_bytes()[0].is_ascii_digit() => name.insert(0, '_'),
        _ => {}
    }
    name
}

/// `name`, with as many underscores after it as make it differ from those that are taken.
pub fn unused(mut name: String, is_taken: impl Fn(&str) -> bool) -> String {
    while is_taken(&name) {
        name.push('_');
    }
    name
}

/// The names of a function's parameters.
#[derive(Default)]
pub struct Locals(Vec<String>);

impl Locals {
    /// A name like `wanted` that no earlier one has.
    pub fn add(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        // Two underscores in a row are not snake case.
        for number in 2.. {
            if !self.0.contains(&name) {
                break;
            }
            name = format!("{}_{number}", wanted.trim_end_matches('_'));
        }
        self.0.push(name.clone());
        name
    }
}

/// Those of every edition, since the expansion serves any.
#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
        | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "gen"
        | "if" | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut"
        | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "true"
        | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual" | "where" | "while"
        | "yield"
    )
}

/// The identifier for a name from this module.
pub fn ident(name: &str) -> Ident {
    if is_keyword(name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// The same, as it is written in source.
pub fn escaped(name: &str) -> String {
    if is_keyword(name) { format!("r#{name}") } else { name.to_owned() }
}

/// Whether `text` is identifiers joined by `::`.
pub fn is_path(text: &str) -> bool {
    text.strip_prefix("::").unwrap_or(text).split("::").all(|segment| {
        let raw = segment.strip_prefix("r#");
        let name = raw.unwrap_or(segment);
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && (raw.is_some() || !is_keyword(name))
    })
}
