//! The POSIX extended regular expressions of `!match` and `!instances`.

use regex_lite::{Regex, RegexBuilder};

use crate::data::term::Term;
use crate::eval::Evaluator;
use crate::eval::report::shown;

impl<'a> Evaluator<'a> {
    /// Gives what `apply` makes of the regular expression in the string `pattern`.
    pub(super) fn with_pattern(
        &mut self,
        pattern: Term<'a>,
        apply: impl FnOnce(&mut Self, &Regex) -> Term<'a>,
    ) -> Option<Term<'a>> {
        /// Compiling is far more work than most steps.
        const STEPS_PER_BYTE: u64 = 8;
        let text = pattern.text()?;
        let compiled = match self.last_pattern.take() {
            Some((last, regex)) if last == text => Ok(regex),
            _ => {
                self.steps += STEPS_PER_BYTE * text.len() as u64;
                RegexBuilder::new(&translate(text)).dot_matches_new_line(true).build()
            }
        };
        match compiled {
            Ok(regex) => {
                let result = apply(self, &regex);
                self.last_pattern = Some((text, regex));
                Some(result)
            }
            Err(error) => self.fail(
                pattern.span,
                format!("{} is not a regular expression: {error}", shown(pattern)),
            ),
        }
    }
}

/// Rewrites a POSIX expression in the syntax of `regex_lite`. In POSIX an escaped letter is that
/// letter, a `{` before no digit is itself, and nothing is an escape within brackets.
fn translate(posix: &str) -> String {
    let mut output = String::new();
    let mut rest = posix;
    while let Some(character) = take(&mut rest) {
        match character {
            // A back-reference is kept as it is, to be refused.
            '\\' if rest.starts_with(|next| matches!(next, '1'..='9')) || rest.is_empty() => {
                output.push('\\')
            }
            '\\' => push_literal(&mut output, take(&mut rest).unwrap_or('\\')),
            '[' if let Some(tail) = rest.strip_prefix("[:<:]]") => {
                (output, rest) = (output + r"\b{start}", tail)
            }
            '[' if let Some(tail) = rest.strip_prefix("[:>:]]") => {
                (output, rest) = (output + r"\b{end}", tail)
            }
            '[' => translate_brackets(&mut rest, &mut output),
            '{' if !rest.starts_with(|next: char| next.is_ascii_digit()) => {
                push_literal(&mut output, '{')
            }
            _ => output.push(character),
        }
    }
    output
}

fn translate_brackets(rest: &mut &str, output: &mut String) {
    output.push('[');
    if let Some(tail) = rest.strip_prefix('^') {
        output.push('^');
        *rest = tail;
    }
    let start = output.len();
    while let Some(character) = take(rest) {
        let is_first = output.len() == start;
        match (character, rest.strip_prefix(':').and_then(|tail| tail.split_once(":]"))) {
            (']', _) if !is_first => return output.push(']'),
            ('[', Some((class, tail))) => {
                output.extend(["[:", class, ":]"]);
                *rest = tail;
            }
            // `[.x.]` and `[=x=]` are `x`. A longer name is left with its `[`, to be refused.
            ('[', _) => match rest.as_bytes() {
                [b'.', single, b'.', b']', ..] | [b'=', single, b'=', b']', ..] => {
                    push_literal(output, char::from(*single));
                    *rest = &rest[4..];
                }
                [b'.' | b'=', ..] => output.push('['),
                _ => push_literal(output, '['),
            },
            ('-', _) if !is_first && !rest.starts_with(']') => output.push('-'),
            _ => push_literal(output, character),
        }
    }
}

fn take(rest: &mut &str) -> Option<char> {
    let character = rest.chars().next()?;
    *rest = &rest[character.len_utf8()..];
    Some(character)
}

fn push_literal(output: &mut String, character: char) {
    *output += &regex_lite::escape(character.encode_utf8(&mut [0; 4]));
}
