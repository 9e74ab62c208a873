//! The options of a pass, from text and to text.

use super::definition::AnyPass;

/// The value of an option.
pub trait OptionValue {
    /// Takes the value from its text, and tells whether that is one.
    fn set(&mut self, text: &str) -> bool;

    /// The text that [`Self::set`] reads.
    fn show(&self) -> String;

    /// The values that it takes, for help and errors: `bool`, or `fast|slow`.
    fn expected(&self) -> String;
}

impl OptionValue for bool {
    fn set(&mut self, text: &str) -> bool {
        *self = matches!(text, "" | "1" | "true" | "True" | "TRUE");
        *self || matches!(text, "0" | "false" | "False" | "FALSE")
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn expected(&self) -> String {
        "bool".to_owned()
    }
}

impl OptionValue for String {
    fn set(&mut self, text: &str) -> bool {
        text.clone_into(self);
        true
    }

    fn show(&self) -> String {
        if !self.contains(|c: char| c.is_whitespace() || "{}(),'\"".contains(c)) {
            return self.clone();
        }
        match ['"', '\''].into_iter().find(|&quote| !self.contains(quote)) {
            Some(quote) => format!("{quote}{self}{quote}"),
            None => format!("{{{self}}}"),
        }
    }

    fn expected(&self) -> String {
        "string".to_owned()
    }
}

/// As in LLVM's tools, `0x`, `0b`, `0o` and `0` start another base.
fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let bases = [("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2), ("0o", 8), ("0", 8)];
    let based = bases.iter().find_map(|&(prefix, base)| Some((digits.strip_prefix(prefix)?, base)));
    let (digits, base) = based.filter(|_| digits != "0").unwrap_or((digits, 10));
    Some(sign * i128::from(u64::from_str_radix(digits, base).ok()?))
}

macro_rules! numbers {
    ($($ty:ty),+ => $parse:expr) => {$(
        impl OptionValue for $ty {
            fn set(&mut self, text: &str) -> bool {
                let parse: fn(&str) -> Option<$ty> = $parse;
                parse(text).map(|value| *self = value).is_some()
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn expected(&self) -> String {
                stringify!($ty).to_owned()
            }
        }
    )+};
}

numbers!(i8, i16, i32, i64, u8, u16, u32, u64, usize => |text| integer(text)?.try_into().ok());
numbers!(f32, f64 => |text| text.parse().ok());

/// Each mention of a list option adds to it.
impl<T: OptionValue + Default> OptionValue for Vec<T> {
    fn set(&mut self, text: &str) -> bool {
        let Some(items) = split(text, |c| c == ',') else { return false };
        text.is_empty()
            || items.into_iter().all(|item| self.push_mut(T::default()).set(unquote(item.trim())))
    }

    fn show(&self) -> String {
        if self.is_empty() {
            return String::new();
        }
        let item = |item: &T| Some(item.show()).filter(|it| !it.is_empty()).unwrap_or("''".into());
        format!("{{{}}}", self.iter().map(item).collect::<Vec<_>>().join(","))
    }

    fn expected(&self) -> String {
        format!("{},...", T::default().expected())
    }
}

/// The length of the quoted or bracketed group that `text` starts with, or else of its first
/// character. `None` if the group is not closed.
pub(super) fn group_len(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '{' | '(' | '[') => depth += 1,
            (None, '}' | ')' | ']') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        if depth == 0 && quote.is_none() {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// The parts between the separators that are outside all groups.
fn split(text: &str, is_separator: fn(char) -> bool) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        let next = at + group_len(&text[at..])?;
        if text[at..].starts_with(is_separator) {
            parts.push(&text[start..at]);
            start = next;
        }
        at = next;
    }
    parts.push(&text[start..]);
    Some(parts)
}

/// `text` without the quotes or braces around all of it.
fn unquote(text: &str) -> &str {
    let is_wrapped = text.starts_with(['{', '"', '\'']) && group_len(text) == Some(text.len());
    if is_wrapped { &text[1..text.len() - 1] } else { text }
}

/// Sets the options that `text` names. An error comes with the part of `text` that it is about.
pub(super) fn set_all<'t>(pass: &mut dyn AnyPass, text: &'t str) -> Result<(), (&'t str, String)> {
    let (info, mut values) = (pass.info(), pass.option_values());
    let settings = split(unquote(text.trim()), char::is_whitespace)
        .ok_or_else(|| (text, "a quote or a bracket is not closed".to_owned()))?;
    for setting in settings.into_iter().filter(|setting| !setting.is_empty()) {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let Some(index) = info.options.iter().position(|option| option.name == name) else {
            let known: Vec<_> = info.options.iter().map(|option| option.name).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err((setting, format!("no such option {name}: '{}' has {known}", info.name)));
        };
        if !values[index].set(unquote(value)) {
            let expected = values[index].expected();
            let message = format!("invalid value '{value}' for option {name}: expected {expected}");
            return Err((setting, message));
        }
    }
    Ok(())
}

/// The text that [`set_all`] reads.
pub(super) fn show_all(pass: &mut dyn AnyPass) -> String {
    let settings = pass.info().options.iter().zip(pass.option_values());
    let settings = settings.map(|(option, value)| format!("{}={}", option.name, value.show()));
    settings.collect::<Vec<_>>().join(" ")
}
