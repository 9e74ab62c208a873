//! One op: the names of its results, its own name, and its location.

use smallvec::SmallVec;

use super::super::spelling::{Spelling, default_dialect};
use super::operand::UnresolvedOperand;
use super::{Located, OpParser};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, OpState};
use crate::registry::{OpInfo, OpName};
use crate::text::{TokenKind, TrailingLocation, format};

#[derive(Clone, Copy)]
pub(super) struct KnownOp<'a> {
    pub info: &'a OpInfo,
    pub spelling: &'a Spelling,
    /// Its place among the names that this parser has met.
    pub index: usize,
}

/// The op whose custom form is being read.
#[derive(Clone, Copy, Default)]
pub(super) struct CurrentOp {
    name_position: usize,
    num_results: usize,
}

/// `%name:count`.
type ResultGroups = SmallVec<[(UnresolvedOperand, usize); 2]>;

impl<'a> OpParser<'a> {
    /// Where the op's name starts.
    #[inline]
    pub fn name_position(&self) -> usize {
        self.current.name_position
    }

    /// How many results the text names before the op.
    #[inline]
    pub fn num_results(&self) -> usize {
        self.current.num_results
    }

    /// Reads an op and adds it to the end of `block`.
    pub(super) fn parse_op(&mut self, block: Block) -> Result<()> {
        let start = self.offset();
        let mut groups = ResultGroups::new();
        let num_results = self.parse_result_groups(&mut groups)?;

        let name_position = self.offset();
        let is_generic = self.at(TokenKind::String);
        let known = if is_generic { self.parse_quoted_name()? } else { self.parse_bare_name()? };
        let mut state = OpState::new(known.info.op_name(), self.location_at(name_position));
        let body = if is_generic {
            self.parse_generic_body(known, &mut state)
        } else {
            self.parse_custom_body(known, CurrentOp { name_position, num_results }, &mut state)
        };
        let given = body.and_then(|()| self.parse_trailing_location());
        let given = given.inspect_err(|_| self.regions.extend(&state.regions))?;
        if let Some(TrailingLocation::Known(location)) = given {
            state.location = location;
        }
        known.spelling.fill_defaults(&mut state);
        let op = state.create(self.ir);
        block.push(self.ir, op);
        self.defer(Located::Op(op), given);

        if num_results != 0 && num_results != state.results.len() {
            return Err(self.result_count_error(start, state.results.len(), num_results));
        }
        let mut first = 0;
        for &(name, count) in &groups {
            self.define(name, op.result(self.ir, first), count)?;
            first += count;
        }
        Ok(())
    }

    /// Reads up to the `=`, if there is one, and returns the number of results.
    #[inline]
    fn parse_result_groups(&mut self, groups: &mut ResultGroups) -> Result<usize> {
        if !self.at(TokenKind::PercentIdent) {
            return Ok(0);
        }
        let mut total = 0usize;
        loop {
            let name = self.expect(TokenKind::PercentIdent, "expected valid ssa identifier")?;
            let count = if self.eat(TokenKind::Colon) { self.parse_result_count()? } else { 1 };
            groups.push((UnresolvedOperand::new(name), count));
            total = total.saturating_add(count);
            if !self.eat(TokenKind::Comma) {
                self.expect(TokenKind::Equal, "expected '=' after SSA name")?;
                return Ok(total);
            }
        }
    }

    fn parse_result_count(&mut self) -> Result<usize> {
        if !self.at(TokenKind::Integer) {
            return Err(self.wrong_token("expected integer number of results"));
        }
        let position = self.offset();
        let count = self.parse_integer::<u64>().ok().and_then(|count| usize::try_from(count).ok());
        count.filter(|&count| count > 0).ok_or_else(|| {
            self.fail_at(position, "expected named operation to have at least 1 result")
        })
    }

    #[cold]
    fn result_count_error(&self, position: usize, defined: usize, named: usize) -> Diagnostic {
        let message = match defined {
            0 => "cannot name an operation with no results".to_owned(),
            _ => format!("operation defines {defined} results but was provided {named} to bind"),
        };
        self.fail_at(position, message)
    }

    fn know(&mut self, key: (&'a [u8], Option<&'a str>), name: OpName) -> KnownOp<'a> {
        let info = name.info(self.context());
        let known = KnownOp {
            info,
            spelling: Spelling::of(self.context(), info),
            index: self.recent.len(),
        };
        self.recent.push(Default::default());
        self.known_ops.insert(key, known);
        known
    }

    fn parse_quoted_name(&mut self) -> Result<KnownOp<'a>> {
        let key = (self.spelling(), None);
        if let Some(&known) = self.known_ops.get(&key) {
            self.bump();
            return Ok(known);
        }
        let (ctx, position) = (self.context(), self.offset());
        let text = self.parse_string()?;
        if text.is_empty() {
            return Err(self.fail_at(position, "empty operation name is invalid"));
        }
        if text.contains(&0) {
            return Err(self.fail_at(position, "null character not allowed in operation name"));
        }
        let name = OpName::new(ctx, &*text);
        let info = name.info(ctx);
        let is_known =
            info.is_registered() || info.dialect(ctx).is_some_and(|dialect| !dialect.is_partial());
        if !is_known && !ctx.allows_unregistered_dialects() {
            return Err(self.error(
                "operation being parsed with an unregistered dialect. If this is intended, please \
                 use -allow-unregistered-dialect with the MLIR tool used",
            ));
        }
        Ok(self.know(key, name))
    }

    #[inline]
    fn parse_bare_name(&mut self) -> Result<KnownOp<'a>> {
        if !self.at(TokenKind::BareIdent) {
            return Err(self.wrong_token("expected operation name in quotes"));
        }
        let (text, position) = (self.spelling(), self.offset());
        self.bump();
        let key = (text, (!text.contains(&b'.')).then_some(self.default_dialect));
        match self.known_ops.get(&key) {
            Some(&known) => Ok(known),
            None => self.look_up_bare_name(key, position),
        }
    }

    #[cold]
    fn look_up_bare_name(
        &mut self,
        key: (&'a [u8], Option<&'a str>),
        position: usize,
    ) -> Result<KnownOp<'a>> {
        let (ctx, short) = (self.context(), String::from_utf8_lossy(key.0));
        let full = key.1.map_or(short.to_string(), |dialect| format!("{dialect}.{short}"));
        if let Some(name) = OpName::lookup(ctx, key.0).or_else(|| OpName::lookup(ctx, &full)) {
            return Ok(self.know(key, name));
        }
        let dialect = full.split('.').next().unwrap_or_default();
        let tried =
            if key.1.is_some() { format!(" (tried '{full}' as well)") } else { String::new() };
        if ctx.registry().dialect(dialect).is_some() {
            return Err(self.fail_at(position, format!("custom op '{short}' is unknown{tried}")));
        }
        let mut dialects: Vec<_> =
            ctx.registry().dialects().map(|dialect| dialect.name()).collect();
        dialects.sort_unstable();
        let message = format!("Dialect `{dialect}' not found for custom op '{short}' {tried}");
        let (error, note) = (self.fail_at(position, message), dialects.join(", "));
        let location = error.location();
        Err(error.with_note(ctx, location, format!("Available dialects: {note}")))
    }

    #[inline]
    fn parse_custom_body(
        &mut self,
        known: KnownOp<'a>,
        current: CurrentOp,
        state: &mut OpState,
    ) -> Result<()> {
        let outer = (self.current, self.default_dialect);
        (self.current, self.default_dialect) = (current, default_dialect(known.info));
        let outer_name = self.parser.custom_op.replace(known.info.identifier());
        let outcome = format::parse_op(self, known.info, state);
        (self.current, self.default_dialect) = outer;
        self.parser.custom_op = outer_name;
        outcome.map_err(|error| error.or_at(self.ir, state.location))
    }
}
