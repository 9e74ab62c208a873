//! Reads ops.

mod affine;
mod attributes;
mod file;
mod function;
mod generic;
mod op;
mod operand;
mod parallel;
mod properties;
mod recent;
mod region;

use std::ops::{Deref, DerefMut};

use foldhash::HashMap;

pub(in crate::text) use attributes::add_attributes;
pub use file::{ParseOptions, parse};
pub use function::Signature;
pub use operand::UnresolvedOperand;
pub use region::{Argument, MAX_REGION_DEPTH};

use crate::attributes::Location;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::text::parse::list;
use crate::text::stack::Room;
use crate::text::{DeferredLocation, Delimiter, Parser, TokenKind, TrailingLocation};
use op::{CurrentOp, KnownOp};
use operand::ValueNames;
use region::BlockNames;

/// More than anyone reads of one kind of error.
const MOST_ERRORS: usize = 100;

/// Reads the custom form of an op: operands, successors and regions, and, through the [`Parser`]
/// that it derefs to, tokens, types and attributes.
///
/// A syntax hook gets it just after the op's name, and fills in an [`OpState`](crate::OpState).
pub struct OpParser<'a> {
    parser: Parser<'a>,
    ir: &'a mut Ir,
    /// Keyed by the op's name as it is spelled, and for a name with no dot the default dialect.
    known_ops: HashMap<(&'a [u8], Option<&'a str>), KnownOp<'a>>,
    recent: Vec<generic::RecentParts<'a>>,
    default_dialect: &'a str,
    current: CurrentOp,
    values: ValueNames<'a>,
    blocks: BlockNames<'a>,
    depth: usize,
    room: Room,
    /// Every region made, so that a failure can free those that no op adopted.
    regions: Vec<Region>,
    deferred: Vec<(Located, DeferredLocation)>,
    /// How many more blocks may be tried on several threads.
    parallel_attempts: u8,
}

/// What a location alias that is defined further down belongs to.
#[derive(Clone, Copy)]
enum Located {
    Op(Op),
    Argument(Value),
}

impl<'a> OpParser<'a> {
    fn new(parser: Parser<'a>, ir: &'a mut Ir) -> Self {
        Self {
            parser,
            values: ValueNames::new(ir),
            ir,
            known_ops: HashMap::default(),
            recent: Vec::new(),
            default_dialect: "builtin",
            current: CurrentOp::default(),
            blocks: BlockNames::default(),
            depth: 0,
            room: Room::on_callers_stack(),
            regions: Vec::new(),
            deferred: Vec::new(),
            parallel_attempts: parallel::ATTEMPTS,
        }
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// The IR that is being built, for example to add an implicit terminator.
    #[inline]
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    /// As [`Parser::parse_list`], for elements that may hold operands, successors or regions.
    #[inline]
    pub fn parse_list(
        &mut self,
        delimiter: Delimiter,
        context: &str,
        element: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        list(self, delimiter, context, element)
    }

    /// Reads items that may hold regions for as long as the next token starts one.
    #[inline]
    fn repeat_while(
        &mut self,
        is_item: impl Fn(TokenKind) -> bool + Send,
        mut item: impl FnMut(&mut Self) -> Result<()> + Send,
    ) -> Result<()> {
        while is_item(self.peek()) {
            if self.room.is_cramped() {
                return self.on_new_stack(move |parser| parser.repeat_while(is_item, item));
            }
            item(self)?;
        }
        Ok(())
    }

    #[cold]
    fn on_new_stack(&mut self, read: impl FnOnce(&mut Self) -> Result<()> + Send) -> Result<()> {
        // The new thread is not in the caller's pool, and so must not start others.
        self.parallel_attempts = 0;
        let mut outer = self.room;
        let outcome = outer.detour(|room| {
            self.room = room;
            read(self)
        });
        self.room = outer;
        outcome
    }

    /// One error for each position, in the order of the text.
    fn refuse_each(&self, mut positions: Vec<usize>, message: &str) -> Result<()> {
        positions.sort_unstable();
        positions.truncate(MOST_ERRORS);
        let errors = positions.into_iter().map(|position| self.fail_at(position, message));
        errors.reduce(Diagnostic::and).map_or(Ok(()), Err)
    }

    /// The location that the text gives, or else that of `position`.
    fn location_or(&self, given: Option<TrailingLocation>, position: usize) -> Location {
        match given {
            Some(TrailingLocation::Known(location)) => location,
            _ => self.location_at(position),
        }
    }

    #[inline]
    fn defer(&mut self, owner: Located, given: Option<TrailingLocation>) {
        if let Some(TrailingLocation::Deferred(location)) = given {
            self.deferred.push((owner, location));
        }
    }

    /// Frees what was only needed for reading, and unless `keep`, all that was read into `body`.
    fn finish(&mut self, body: Block, keep: bool) {
        let ir = &mut *self.ir;
        if keep {
            return self.values.placeholders.erase(ir);
        }
        self.regions.retain(|region| region.is_live(ir) && region.parent(ir).is_none());
        let mut blocks = vec![body, self.values.placeholders];
        blocks.extend(self.blocks.undefined(ir, 0).map(|named| named.block));
        blocks.extend(self.regions.iter().flat_map(|region| region.iter_blocks(ir)));
        ir.erase_all(&[], &blocks);
        for region in &self.regions {
            if region.is_live(ir) {
                region.erase(ir);
            }
        }
    }

    fn resolve_deferred_locations(&mut self) -> Result<()> {
        for (owner, deferred) in std::mem::take(&mut self.deferred) {
            let location = self.resolve_location(deferred)?;
            // A hook may have erased what it read.
            match owner {
                Located::Op(op) if op.is_live(self.ir) => op.set_location(self.ir, location),
                Located::Argument(value) if value.is_live(self.ir) => {
                    value.set_location(self.ir, location);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl<'a> AsMut<Parser<'a>> for OpParser<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}
