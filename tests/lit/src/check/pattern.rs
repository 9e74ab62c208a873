//! The text after a directive's colon.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::{Regex, escape};

pub type Variables = HashMap<String, String>;

enum Piece {
    Regex(String),
    Define(String, String),
    Use(String),
}

pub struct Pattern(Vec<Piece>);

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self(vec![Piece::Regex(escape(text))])
    }

    pub fn parse(mut text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            if let Some(rest) = text.strip_prefix("{{") {
                let regex;
                (regex, text) = rest.split_once("}}").ok_or("a `{{` is not closed")?;
                pieces.push(Piece::Regex(format!("(?:{})", from_posix(regex))));
            } else if let Some(rest) = text.strip_prefix("[[").filter(|it| !it.starts_with('[')) {
                let end = variable_end(rest).ok_or("a `[[` is not closed")?;
                pieces.push(variable(&rest[..end], &pieces)?);
                text = &rest[end + 2..];
            } else {
                pieces.push(Piece::Regex(escape(&text[..first.len_utf8()])));
                text = &text[first.len_utf8()..];
            }
        }
        Ok(Self(pieces))
    }

    pub fn has_variables(&self) -> bool {
        self.0.iter().any(|piece| !matches!(piece, Piece::Regex(_)))
    }

    /// The first match in `input[within]`, which sets the variables that the pattern defines.
    pub fn find(
        &self,
        input: &str,
        within: Range<usize>,
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>, String> {
        let mut regex = "(?m)".to_owned();
        for (index, piece) in self.0.iter().enumerate() {
            regex += &match piece {
                Piece::Regex(regex) => regex.clone(),
                Piece::Define(_, regex) => format!("(?<v{index}>{regex})"),
                Piece::Use(name) => {
                    escape(variables.get(name).ok_or(format!("{name} is undefined"))?)
                }
            };
        }
        let regex = Regex::new(&regex).map_err(|error| error.to_string())?;
        let Some(found) = regex.captures(&input[within.clone()]) else { return Ok(None) };
        for (index, piece) in self.0.iter().enumerate() {
            if let Piece::Define(name, _) = piece {
                variables.insert(name.clone(), found[&*format!("v{index}")].to_owned());
            }
        }
        Ok(found.get(0).map(|whole| within.start + whole.start()..within.start + whole.end()))
    }
}

/// Where the `]]` is that no bracket of a regex owns.
fn variable_end(text: &str) -> Option<usize> {
    let (mut depth, mut bytes) = (0_usize, text.bytes().enumerate());
    loop {
        match bytes.next()? {
            (at, b']') if depth == 0 && text[at..].starts_with("]]") => return Some(at),
            (_, b']') => depth = depth.checked_sub(1)?,
            (_, b'[') => depth += 1,
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}

fn variable(text: &str, earlier: &[Piece]) -> Result<Piece, String> {
    let (name, regex) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
    let plain = name.strip_prefix('$').unwrap_or(name);
    let is_name = plain.starts_with(|c: char| !c.is_ascii_digit())
        && plain.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let defines_it = |piece: &Piece| matches!(piece, Piece::Define(defined, _) if defined == name);
    match regex {
        _ if !is_name => Err(format!("`{name}` is not the name of a string variable")),
        Some(regex) => Ok(Piece::Define(name.to_owned(), from_posix(regex))),
        None if earlier.iter().any(defines_it) => {
            Err(format!("{name} is used where it is defined: go on with -SAME"))
        }
        None => Ok(Piece::Use(name.to_owned())),
    }
}

/// A POSIX regex in Rust's syntax. There, a backslash makes any character plain, but is itself
/// plain inside brackets, and negated brackets do not match a line's end.
fn from_posix(regex: &str) -> String {
    let (mut rust, mut chars) = (String::new(), regex.chars().peekable());
    let plain = |c: char| escape(c.encode_utf8(&mut [0; 4]));
    while let Some(c) = chars.next() {
        match c {
            '\\' => rust.extend(chars.next().map(plain)),
            '{' if chars.peek().is_none_or(|next| !next.is_ascii_digit()) => rust += r"\{",
            '[' => {
                rust += if chars.next_if_eq(&'^').is_some() { r"[^\n" } else { "[" };
                rust.extend(chars.next_if(|&c| c == ']' || c == '-').map(|c| format!(r"\{c}")));
                while let Some(c) = chars.next().filter(|&c| c != ']') {
                    match c {
                        '[' if chars.peek() == Some(&':') => {
                            let class: String = chars.by_ref().take_while(|&c| c != ']').collect();
                            rust += &format!("[{class}]");
                        }
                        '-' => rust.push(c),
                        _ => rust += &plain(c),
                    }
                }
                rust.push(']');
            }
            _ => rust.push(c),
        }
    }
    rust
}
