//! Cuts the tokens into batches of whole statements.
//!
//! Each batch is parsed and evaluated before the next is read, so the memory of tokens and trees
//! is used again. Fresh memory is a third of the time that a small file takes.

use super::preprocess::Preprocessor;
use super::token::{Payload, Tag, Token};
use crate::Diagnostic;
use crate::data::symbol::Symbols;

/// A batch ends at the first chance after this many tokens.
const TOKENS_PER_BATCH: usize = 256;

/// Whole statements, then the keyword of the next one if there is any, then `Tag::End`.
#[derive(Default)]
pub(crate) struct Batch<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    next_keyword: Option<Token<'a>>,
}

impl<'a> Batch<'a> {
    /// How many of the last tokens are no part of its statements.
    pub(super) fn lookahead(&self) -> usize {
        1 + usize::from(self.next_keyword.is_some())
    }

    pub fn is_last(&self) -> bool {
        self.next_keyword.is_none()
    }

    /// Replaces the tokens by those that follow.
    pub fn refill<'p>(
        &mut self,
        source: &mut Preprocessor<'a, 'p>,
        symbols: &mut Symbols<'a>,
        errors: &mut Vec<Diagnostic>,
    ) where
        'a: 'p,
    {
        self.tokens.clear();
        self.tokens.extend(self.next_keyword.take());
        let (mut count, mut depth, mut follows_an_end) = (0, 0_usize, false);
        loop {
            let token = source.next(symbols);
            self.tokens.push(token);
            match token.tag {
                Tag::End => break,
                Tag::OpenBrace => depth += 1,
                Tag::CloseBrace => depth = depth.saturating_sub(1),
                Tag::Def | Tag::Class | Tag::Defm
                    if follows_an_end && depth == 0 && count >= TOKENS_PER_BATCH =>
                {
                    self.next_keyword = Some(token);
                    self.tokens.push(Token {
                        tag: Tag::End,
                        span: token.span,
                        payload: Payload::None,
                    });
                    break;
                }
                _ => {}
            }
            follows_an_end = matches!(token.tag, Tag::Semicolon | Tag::CloseBrace);
            count += 1;
        }
        errors.append(&mut source.errors);
    }
}
