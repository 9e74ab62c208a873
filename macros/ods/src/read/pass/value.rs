//! The C++ type and default of an option.

use crate::model::{Enum, OptionCase, OptionValue};
use crate::read::fields::Fields;
use crate::{Mistake, cpp};

const TYPES: [&str; 9] =
    ["bool", "int", "unsigned", "int64_t", "uint64_t", "size_t", "float", "double", "std::string"];

/// `declared` is the enum that the type names, if the file defines one.
pub(super) fn read(
    option: Fields<'_>,
    declared: Option<&Enum>,
) -> Result<OptionValue, Box<Mistake>> {
    let ty = cpp::bare(option.str("type"));
    let ty = ty.strip_prefix("enum ").unwrap_or(ty);
    let default = without_comments(option.str("defaultValue"));
    let default = Some(default.trim()).filter(|default| !matches!(*default, "" | "{}"));
    let mut cases = cases(option.str("additionalOptFlags")).ok_or_else(|| {
        Mistake::new(option.place.field("additionalOptFlags"), "cannot read a case of this option")
            .help(r#"write each as `clEnumValN(Type::Case, "spelling", "description")`"#)
    })?;
    let is_repeat = |(index, case): &(usize, &OptionCase)| {
        cases[..*index].iter().any(|it| it.spelling == case.spelling)
    };
    if let Some((_, case)) = cases.iter().enumerate().find(is_repeat) {
        let message = format!("this option has two cases written `{}`", case.spelling);
        return Err(Mistake::new(option.place.field("additionalOptFlags"), message).into());
    }
    let (value, example) = match (cpp::unqualified(ty), cpp::integer(ty)) {
        (class, _) if !cases.is_empty() => {
            // The default may be a case of the enum that the option does not list.
            let symbol = default.map_or("", cpp::unqualified);
            let unlisted =
                declared.and_then(|info| info.cases.iter().find(|it| it.symbol == symbol));
            if let Some(case) = unlisted.filter(|_| cases.iter().all(|it| it.symbol != symbol)) {
                let (symbol, spelling) = (case.symbol.clone(), case.spelling.clone());
                cases.push(OptionCase { symbol, spelling, description: String::new() });
            }
            let symbols: Vec<_> = cases.iter().map(|case| &*case.symbol).collect();
            let example = format!("one of `{}`", symbols.join("`, `"));
            let named = |it| symbols.iter().position(|&symbol| symbol == cpp::unqualified(it));
            let default = default.map_or(Some(0), named);
            let class_name = class.to_owned();
            (default.map(|default| OptionValue::Choice { class_name, cases, default }), example)
        }
        (_, Some((bits, is_signed))) => {
            let (min, max) = range(bits, is_signed);
            let default = default.map_or(Some(0), integer).and_then(|value| match value {
                // C++ wraps `-1` to the largest value.
                -1 if !is_signed => Some(max),
                _ => (min..=max).contains(&value).then_some(value),
            });
            let value = default.map(|default| OptionValue::Integer { bits, is_signed, default });
            (value, format!("a number from {min} to {max}"))
        }
        ("bool", _) => {
            let value = match default {
                Some("true" | "1") => Some(true),
                Some("false" | "0") | None => Some(false),
                Some(_) => None,
            };
            (value.map(OptionValue::Bool), "`true` or `false`".to_owned())
        }
        (class @ ("float" | "double"), _) => {
            let (bits, max) = if class == "float" { (32, f32::MAX.into()) } else { (64, f64::MAX) };
            let parse = |text: &str| text.trim_end_matches(['f', 'F']).parse().ok();
            let value = default.map_or(Some(0.0_f64), parse).filter(|value| value.abs() <= max);
            (value.map(|value| OptionValue::Float(bits, value)), "a finite number".to_owned())
        }
        // A pipeline is held as its text.
        ("string" | "StringRef" | "OpPassManager", _) => {
            let whole = |text| strings(text).filter(|(_, rest)| rest.is_empty()).map(|it| it.0);
            let value = default.map_or(Some(String::new()), whole).map(OptionValue::String);
            (value, r#"the text in quotes of its own, as in `"\"text\""`"#.to_owned())
        }
        _ => {
            let message = format!("an option cannot have the type `{ty}`");
            let help = format!(
                "use `{}`, or list an enum's cases with `clEnumValN` in the last argument",
                TYPES.join("`, `")
            );
            let mistake = Mistake::new(option.place.field("type"), message);
            return Err(mistake.suggest(ty, TYPES).or_help(help).into());
        }
    };
    value.ok_or_else(|| {
        let message = format!("`{}` is not a value of `{ty}`", default.unwrap_or_default());
        let mistake = Mistake::new(option.place.field("defaultValue"), message);
        mistake.help(format!("write {example}")).into()
    })
}

fn without_comments(text: &str) -> &str {
    let after = text.strip_prefix("/*").and_then(|comment| comment.split_once("*/"));
    after.map_or(text, |(_, rest)| rest)
}

fn range(bits: u32, is_signed: bool) -> (i128, i128) {
    if is_signed { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) }
}

/// A literal, a limit of a type, or a product of those.
fn integer(text: &str) -> Option<i128> {
    text.split('*').try_fold(1_i128, |product, factor| product.checked_mul(literal(factor.trim())?))
}

fn literal(text: &str) -> Option<i128> {
    let limits = |ty: &str| cpp::integer(ty).map(|(bits, is_signed)| range(bits, is_signed));
    if let Some(("numeric_limits", types)) = cpp::template(text) {
        let (min, max) = limits(types.first()?)?;
        return [("::min()", min), ("::max()", max)]
            .into_iter()
            .find_map(|(call, limit)| text.ends_with(call).then_some(limit));
    }
    if let Some(name) = text.strip_suffix("_MAX") {
        let ty = if name == "UINT" { "unsigned".to_owned() } else { name.to_lowercase() };
        return Some(limits(&ty).or(limits(&format!("{ty}_t")))?.1);
    }
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let digits = digits.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    let (digits, base) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
        [b'0', ..] => (&*digits, 8),
        _ => (&*digits, 10),
    };
    Some(sign * i128::from(u64::from_str_radix(digits, base).ok()?))
}

/// The value of the string literals that `text` starts with, and what follows them.
fn strings(text: &str) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), text.trim_start().strip_prefix('"')?.chars());
    loop {
        match chars.next()? {
            '"' => match chars.as_str().trim_start() {
                rest if rest.starts_with('"') => chars = rest[1..].chars(),
                rest => return Some((value, rest)),
            },
            '\\' => value.push(match chars.next()? {
                'n' => '\n',
                't' => '\t',
                same @ ('\\' | '"' | '\'') => same,
                _ => return None,
            }),
            other => value.push(other),
        }
    }
}

/// Each `clEnumValN(symbol, "spelling", "description")`.
fn cases(flags: &str) -> Option<Vec<OptionCase>> {
    let case = |text: &str| {
        let (symbol, rest) = text.trim_start().strip_prefix('(')?.split_once(',')?;
        let (spelling, rest) = strings(rest)?;
        let description = rest.strip_prefix(',').and_then(strings).unwrap_or_default().0;
        Some(OptionCase {
            symbol: cpp::unqualified(symbol.trim()).to_owned(),
            spelling,
            description,
        })
    };
    flags.split("clEnumValN").skip(1).map(case).collect()
}
