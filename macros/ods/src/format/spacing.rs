//! Where MLIR's printers put spaces.
//!
//! The choice depends only on the element before in the format's text, whether or not that element
//! is printed, so it is made once.

use opsmith_schema::format::Literal;

/// What the last element means for the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    /// After an opening bracket or explicit whitespace, a literal gets no space.
    glued: bool,
    after_punctuation: bool,
}

impl Spacing {
    pub(super) fn literal(&mut self, text: &str) -> Literal {
        let closes = matches!(text, ">" | ")" | "}" | "]" | ",");
        let opens = matches!(text, "<" | "(" | "{" | "[");
        let is_word = text.starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
        let spaced = !self.glued && !closes && (self.after_punctuation || !opens);
        *self = Self { glued: opens, after_punctuation: !is_word };
        Literal { text: text.to_owned(), spaced }
    }

    /// Whether a space goes before a variable or a directive.
    pub(super) fn value(&mut self) -> bool {
        let spaced = !(self.glued && self.after_punctuation);
        *self = Self::default();
        spaced
    }

    /// The literal ``` `` ```.
    pub(super) fn no_space(&mut self) {
        *self = Self { glued: true, after_punctuation: true };
    }

    /// Explicit whitespace that stands for the space before a literal.
    pub(super) fn glue(&mut self) {
        self.glued = true;
    }

    /// Text that is not punctuation, and that brings its own space.
    pub(super) fn word(&mut self) {
        self.after_punctuation = false;
    }
}
