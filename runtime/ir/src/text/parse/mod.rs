//! Reads types, attributes, locations, aliases and resources.

mod affine;
mod alias;
mod array;
mod attribute;
mod dialect;
mod elements;
mod error;
mod lines;
mod location;
mod nesting;
mod number;
mod repeats;
mod resource;
mod tokens;
mod ty;

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;

pub use attribute::NamedAttributes;
pub use location::{DeferredLocation, TrailingLocation};
pub use nesting::MAX_VALUE_NESTING;
pub use resource::{ExternalResource, ExternalValue};
pub use tokens::Delimiter;
pub(super) use tokens::list;

use super::lexer::{Token, TokenKind, lex};
use crate::attributes::{Attribute, DistinctAttr, FileId, Resource};
use crate::context::{Context, Identifier};
use crate::diagnostic::Result;
use crate::registry::DefId;
use crate::types::Type;

/// Reads MLIR's text, token by token or value by value. Positions are byte offsets.
///
/// It holds the aliases, distinct attributes and resources that the text has named so far.
pub struct Parser<'a> {
    ctx: &'a Context,
    source: &'a [u8],
    file: FileId,
    token: Token,
    previous_end: usize,
    lines: lines::Lines,
    nesting: u32,
    stack: nesting::Stack,
    /// What is left of [`Self::expansion_limit`] for values that take more room than their text.
    allowance: usize,
    /// The op whose custom form is being read. [`Self::error_at`] names it.
    pub(crate) custom_op: Option<Identifier>,
    /// By name with its `#` or `!`. A type is held as an attribute.
    aliases: Arc<HashMap<&'a [u8], Attribute>>,
    /// What the registry has said so far, which saves taking its lock.
    defs: HashMap<dialect::DefName<'a>, Option<DefId>>,
    recent_types: repeats::RecentTypes<'a>,
    distinct: HashMap<u64, DistinctAttr>,
    resources: HashMap<Cow<'a, [u8]>, Resource>,
    external_resources: Vec<ExternalResource>,
    is_fork: bool,
}

impl<'a> Parser<'a> {
    /// A parser at the start of `source`, past any byte order mark. Locations name `file`.
    pub fn new(ctx: &'a Context, source: &'a [u8], file: &str) -> Self {
        let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        Self {
            ctx,
            source,
            file: FileId::new(ctx, Identifier::new(ctx, file)),
            token: lex(source, 0),
            previous_end: 0,
            lines: lines::Lines::new(1, 1),
            nesting: 0,
            stack: nesting::Stack::Outside,
            allowance: Self::expansion_limit(source),
            custom_op: None,
            aliases: Arc::default(),
            defs: HashMap::new(),
            recent_types: Default::default(),
            distinct: HashMap::new(),
            resources: HashMap::new(),
            external_resources: Vec::new(),
            is_fork: false,
        }
    }

    /// Says where in its file the source starts, for one that is a piece of the file.
    #[must_use]
    pub(in crate::text) fn starting_at(mut self, line: u32, column: u32) -> Self {
        self.lines = lines::Lines::new(line, column);
        self
    }

    /// One of `ways` parsers that read parts of the same text on other threads. It fails at a
    /// distinct attribute or a resource, whose meaning depends on what came before.
    pub(crate) fn fork(&self, ways: usize) -> Self {
        Self {
            lines: self.lines.clone(),
            allowance: self.allowance / ways,
            aliases: Arc::clone(&self.aliases),
            defs: self.defs.clone(),
            recent_types: Default::default(),
            distinct: HashMap::new(),
            resources: HashMap::new(),
            external_resources: Vec::new(),
            is_fork: true,
            ..*self
        }
    }

    fn refuse_in_fork(&self) -> Result<()> {
        if self.is_fork { Err(self.fail("this must be read in order")) } else { Ok(()) }
    }

    /// The context that values are made in.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// The text that offsets count in.
    #[inline]
    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    /// The most bytes that `source` may stand for, through aliases or very wide elements.
    fn expansion_limit(source: &[u8]) -> usize {
        source.len().saturating_mul(64).saturating_add(64 << 20)
    }

    /// Accounts for `bytes` of storage, and tells whether they are within the limit.
    fn afford(&mut self, bytes: usize) -> bool {
        self.allowance.checked_sub(bytes).map(|left| self.allowance = left).is_some()
    }

    fn parse_whole<T>(mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = parse(&mut self)?;
        if self.at(TokenKind::Eof) {
            return Ok(value);
        }
        let rest = String::from_utf8_lossy(&self.source[self.offset()..]);
        Err(self.fail(format_args!("found trailing characters: '{rest}'")))
    }
}

impl<'a> AsMut<Parser<'a>> for Parser<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Type {
    /// The type that all of `text` spells.
    pub fn parse(ctx: &Context, text: &str) -> Result<Self> {
        Parser::new(ctx, text.as_bytes(), "<type>").parse_whole(Parser::parse_type)
    }
}

impl Attribute {
    /// The attribute that all of `text` spells.
    pub fn parse(ctx: &Context, text: &str) -> Result<Self> {
        Parser::new(ctx, text.as_bytes(), "<attribute>").parse_whole(Parser::parse_attribute)
    }
}
