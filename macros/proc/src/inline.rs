//! The TableGen text inside a `td!`.
//!
//! Each token goes at its own line and column in the Rust file, so that a position in the text is
//! one in that file.

use std::path::PathBuf;

use opsmith_ods::Root;
use proc_macro::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

/// It stands on the first line, which the macro's own name mostly leaves free.
const PRELUDE: &str = "include \"mlir/IR/OpBase.td\" ";

pub struct Inline {
    text: String,
    line: usize,
    column: usize,
    /// The offset in the text at which each token starts.
    tokens: Vec<(usize, Span)>,
    /// Whether the next token joins the last, where their positions cannot tell.
    is_joint: bool,
}

impl Inline {
    fn new() -> Self {
        Self {
            text: PRELUDE.to_owned(),
            line: 1,
            column: PRELUDE.len() + 1,
            tokens: Vec::new(),
            is_joint: false,
        }
    }

    pub fn from_string(literal: &syn::LitStr) -> Self {
        let span = literal.span().unwrap();
        let opening = literal.token().to_string().find('"').unwrap_or(0) + 1;
        let mut inline = Self::new();
        inline.move_to(span.line(), span.column() + opening);
        inline.tokens.push((0, span));
        inline.text += &literal.value();
        inline
    }

    pub fn from_tokens(tokens: TokenStream) -> Self {
        let mut inline = Self::new();
        inline.stream(tokens);
        inline
    }

    pub fn root(&self) -> Root {
        let file = self.tokens.first().map_or_else(Span::call_site, |token| token.1).file();
        Root::Text {
            name: PathBuf::from(if file.is_empty() { "td!" } else { &file }),
            text: self.text.clone(),
        }
    }

    /// The token at this offset of the text, and whether it starts there. A `$` stands for its name.
    pub fn token_at(&self, offset: usize) -> Option<(Span, bool)> {
        let following = self.tokens.partition_point(|token| token.0 <= offset);
        let (start, span) = self.tokens[following.checked_sub(1)?];
        let name = self.tokens.get(following).filter(|_| self.text[start..].starts_with('$'));
        Some((name.map_or(span, |token| token.1), start == offset && start != 0))
    }

    fn stream(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let Some((token, following)) = rest.split_first() {
            rest = following;
            match (token, following) {
                // What Rust takes for a doc comment is a comment in TableGen.
                (TokenTree::Punct(hash), [TokenTree::Group(group), after @ ..])
                    if *hash == '#' && is_doc(group) =>
                {
                    rest = after;
                }
                (TokenTree::Group(group), _) => self.group(group),
                (TokenTree::Punct(punct), _) => {
                    self.token(&punct.to_string(), punct.span());
                    self.is_joint =
                        punct.spacing() == Spacing::Joint || "$!-".contains(punct.as_char());
                }
                _ => self.token(&token.to_string(), token.span()),
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::None => return self.stream(group.stream()),
        };
        // The source of a code block keeps what would be a comment to Rust, such as an address.
        let is_block = |text: &String| text.starts_with("[{") && text.ends_with("}]");
        if open == "["
            && let Some(text) = group.span().source_text().filter(is_block)
        {
            return self.token(&text.replace("\r\n", "\n"), group.span());
        }
        self.is_joint |= open == "{" && self.text.ends_with('[');
        self.token(open, group.span_open());
        self.stream(group.stream());
        self.is_joint |= close == "]";
        self.token(close, group.span_close());
    }

    fn token(&mut self, text: &str, span: Span) {
        let start = (span.line(), span.column());
        let last_end =
            self.tokens.last().map(|token| (token.1.end().line(), token.1.end().column()));
        // Some editors give a macro no positions, and another macro may bring tokens from anywhere.
        let is_placed = start != (span.end().line(), span.end().column());
        let is_joint = std::mem::take(&mut self.is_joint) || (is_placed && last_end == Some(start));
        if is_placed && start > (self.line, self.column) {
            self.move_to(start.0, start.1);
        } else if !is_joint {
            self.move_to(self.line, self.column + 1);
        }
        self.tokens.push((self.text.len(), span));
        self.text += text;
        match text.rsplit_once('\n') {
            Some((before, last)) => {
                self.line += before.matches('\n').count() + 1;
                self.column = last.chars().count() + 1;
            }
            None => self.column += text.chars().count(),
        }
    }

    fn move_to(&mut self, line: usize, column: usize) {
        if line > self.line {
            self.text.extend(std::iter::repeat_n('\n', line - self.line));
            (self.line, self.column) = (line, 1);
        }
        self.text.extend(std::iter::repeat_n(' ', column.saturating_sub(self.column)));
        self.column = self.column.max(column);
    }
}

fn is_doc(group: &Group) -> bool {
    let words: Vec<String> =
        group.stream().into_iter().take(2).map(|token| token.to_string()).collect();
    group.delimiter() == Delimiter::Bracket && words == ["doc", "="]
}
