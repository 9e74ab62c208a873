//! Recognises, finds and counts words.

use std::ops::Range;

/// Whether the IR's text can hold `name` without quotes.
pub(crate) fn is_keyword(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte))
}

pub(crate) const KEYWORD_HELP: &str =
    "use letters, digits, `_`, `$` and `.`, and start with a letter or `_`";

/// Where `word` first stands in `text`, other than inside a longer word.
pub(crate) fn find(text: &str, word: &str) -> Option<Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut ranges = text.match_indices(word).map(|(at, _)| at..at + word.len());
    ranges.find(|range| {
        !range.is_empty()
            && !text[..range.start].ends_with(is_word)
            && !text[range.end..].starts_with(is_word)
    })
}

/// Whether two words differ at most in the order and the case of their letters.
pub(crate) fn has_same_letters(a: &str, b: &str) -> bool {
    let letters = |word: &str| {
        let mut counts = [0_usize; 256];
        for byte in word.bytes() {
            counts[usize::from(byte.to_ascii_lowercase())] += 1;
        }
        counts
    };
    a.len() == b.len() && letters(a) == letters(b)
}

/// `1 result` or `2 results`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How many letters of the longer word are left without the start and the end that both share.
pub(crate) fn differing_letters(a: &str, b: &str) -> usize {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    a.len().max(b.len()) - (start + end).min(a.len().min(b.len()))
}

/// Whether `written` is `meant` but for one letter, or for the order or the case of its letters.
pub(crate) fn is_slip(written: &str, meant: &str) -> bool {
    written != meant && (differing_letters(written, meant) == 1 || has_same_letters(written, meant))
}
