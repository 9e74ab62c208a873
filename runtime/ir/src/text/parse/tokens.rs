//! Reads single tokens, and lists.

use std::borrow::Cow;

use super::Parser;
use crate::context::Identifier;
use crate::diagnostic::{Diagnostic, Result};
use crate::text::lexer::{Token, TokenKind, lex, unescape};

/// The brackets around a comma-separated list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// No brackets, and at least one element.
    None,
    /// `(...)`.
    Paren,
    /// `[...]`.
    Square,
    /// `<...>`.
    LessGreater,
    /// `{...}`.
    Braces,
    /// `(...)`, or nothing at all.
    OptionalParen,
    /// `[...]`, or nothing at all.
    OptionalSquare,
    /// `<...>`, or nothing at all.
    OptionalLessGreater,
    /// `{...}`, or nothing at all.
    OptionalBraces,
}

impl Delimiter {
    #[inline]
    fn brackets(self) -> Option<(TokenKind, TokenKind)> {
        match self {
            Self::None => None,
            Self::Paren | Self::OptionalParen => Some((TokenKind::LParen, TokenKind::RParen)),
            Self::Square | Self::OptionalSquare => Some((TokenKind::LSquare, TokenKind::RSquare)),
            Self::LessGreater | Self::OptionalLessGreater => {
                Some((TokenKind::Less, TokenKind::Greater))
            }
            Self::Braces | Self::OptionalBraces => Some((TokenKind::LBrace, TokenKind::RBrace)),
        }
    }
}

/// [`Parser::parse_list`] for any parser that contains a [`Parser`].
#[inline]
pub(in crate::text) fn list<'a, P: AsMut<Parser<'a>>>(
    parser: &mut P,
    delimiter: Delimiter,
    context: &str,
    mut element: impl FnMut(&mut P) -> Result<()>,
) -> Result<()> {
    let mut more = parser.as_mut().open_list(delimiter, context)?;
    while more {
        element(parser)?;
        more = parser.as_mut().continue_list(delimiter, context)?;
    }
    Ok(())
}

impl<'a> Parser<'a> {
    /// The current token.
    #[inline]
    pub fn token(&self) -> Token {
        self.token
    }

    /// The kind of the current token.
    #[inline]
    pub fn peek(&self) -> TokenKind {
        self.token.kind
    }

    /// Whether the current token is of this kind.
    #[inline]
    pub fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Where the current token starts.
    #[inline]
    pub fn offset(&self) -> usize {
        self.token.start
    }

    /// Where the last token that was read ends.
    #[inline]
    pub fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// The text of the current token.
    #[inline]
    pub fn spelling(&self) -> &'a [u8] {
        self.text(self.token)
    }

    /// The text of a token.
    #[inline]
    pub fn text(&self, token: Token) -> &'a [u8] {
        &self.source[token.start..token.end]
    }

    /// The token after the current one.
    pub fn lookahead(&self) -> Token {
        lex(self.source, self.token.end)
    }

    /// Moves past the current token, and returns it. It stays at an error, and at the end.
    #[inline]
    pub fn bump(&mut self) -> Token {
        let token = self.token;
        if token.kind != TokenKind::Error {
            self.reset(token.end);
        }
        token
    }

    /// Goes on reading from `offset`, backward or forward.
    #[inline]
    pub fn reset(&mut self, offset: usize) {
        self.previous_end = offset;
        self.token = lex(self.source, offset);
    }

    /// Moves past the current token if it is of this kind, and tells whether it was.
    #[inline]
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Reads a token of this kind, or fails with `message`.
    #[inline]
    pub fn expect(&mut self, kind: TokenKind, message: &str) -> Result<Token> {
        if self.at(kind) { Ok(self.bump()) } else { Err(self.wrong_token(message)) }
    }

    /// Reads punctuation, or fails with `expected ':'` or the like.
    #[inline]
    pub fn punct(&mut self, kind: TokenKind) -> Result<()> {
        self.punct_in(kind, "")
    }

    /// As [`Self::punct`], with `context` at the end of the message.
    #[inline]
    pub(crate) fn punct_in(&mut self, kind: TokenKind, context: &str) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.missing(kind, context)) }
    }

    #[cold]
    fn missing(&self, kind: TokenKind, context: &str) -> Diagnostic {
        self.wrong_token(format_args!("expected '{}'{context}", kind.spelling().unwrap_or("...")))
    }

    /// Whether the current token is this keyword.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.at(TokenKind::BareIdent) && self.spelling() == keyword.as_bytes()
    }

    /// Moves past this keyword if it is next, and tells whether it was.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(TokenKind::BareIdent)
    }

    /// Reads this keyword.
    #[inline]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.error(format_args!("expected '{keyword}'")))
        }
    }

    /// Reads any bare identifier.
    pub fn parse_keyword(&mut self) -> Result<&'a str> {
        self.parse_optional_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads a bare identifier if one is next.
    #[inline]
    pub fn parse_optional_keyword(&mut self) -> Option<&'a str> {
        str::from_utf8(self.take(TokenKind::BareIdent)?).ok()
    }

    /// Reads a string literal, and gives the bytes that it stands for.
    pub fn parse_string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.parse_optional_string().ok_or_else(|| self.error("expected string"))
    }

    /// Reads a string literal if one is next.
    #[inline]
    pub fn parse_optional_string(&mut self) -> Option<Cow<'a, [u8]>> {
        self.take(TokenKind::String).map(unescape)
    }

    /// Reads a bare identifier or a string literal.
    pub fn parse_keyword_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.parse_optional_keyword_or_string()
            .ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Reads a bare identifier or a string literal if one is next.
    #[inline]
    pub fn parse_optional_keyword_or_string(&mut self) -> Option<Cow<'a, [u8]>> {
        self.take(TokenKind::BareIdent).map(Cow::Borrowed).or_else(|| self.parse_optional_string())
    }

    /// Reads `@name` or `@"name"`.
    pub fn parse_symbol_name(&mut self) -> Result<Identifier> {
        self.parse_optional_symbol_name()
            .ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// Reads `@name` or `@"name"` if one is next.
    pub fn parse_optional_symbol_name(&mut self) -> Option<Identifier> {
        let name = &self.take(TokenKind::AtIdent)?[1..];
        let name = if name[0] == b'"' { unescape(name) } else { name.into() };
        Some(Identifier::from_bytes(self.ctx, &name))
    }

    /// The text of the current token, if it is of this kind and so was read.
    #[inline]
    pub(super) fn take(&mut self, kind: TokenKind) -> Option<&'a [u8]> {
        let token = self.token;
        self.eat(kind).then(|| self.text(token))
    }

    /// Reads a comma-separated list, calling `element` for each element. `context`, such as
    /// `" in operand list"`, ends the message for a missing bracket.
    #[inline]
    pub fn parse_list(
        &mut self,
        delimiter: Delimiter,
        context: &str,
        element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        list(self, delimiter, context, element)
    }

    /// Tells whether an element follows.
    #[inline]
    fn open_list(&mut self, delimiter: Delimiter, context: &str) -> Result<bool> {
        use Delimiter::{Braces, LessGreater, Paren, Square};
        let Some((open, close)) = delimiter.brackets() else { return Ok(true) };
        if !self.at(open) && !matches!(delimiter, Paren | Square | LessGreater | Braces) {
            return Ok(false);
        }
        self.punct_in(open, context)?;
        Ok(!self.eat(close))
    }

    /// Tells whether another element follows.
    #[inline]
    fn continue_list(&mut self, delimiter: Delimiter, context: &str) -> Result<bool> {
        match delimiter.brackets() {
            _ if self.eat(TokenKind::Comma) => Ok(true),
            Some((_, close)) => self.punct_in(close, context).map(|()| false),
            None => Ok(false),
        }
    }

    /// Reads the rest of a list whose opening bracket was read. It may be empty.
    #[inline]
    pub(crate) fn list_until(
        &mut self,
        close: TokenKind,
        mut element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut more = !self.at(close);
        while more {
            element(self)?;
            more = self.eat(TokenKind::Comma);
        }
        if self.eat(close) { Ok(()) } else { Err(self.missing_list_end(close)) }
    }

    #[cold]
    fn missing_list_end(&self, close: TokenKind) -> Diagnostic {
        self.wrong_token(format_args!("expected ',' or '{}'", close.spelling().unwrap_or_default()))
    }
}
