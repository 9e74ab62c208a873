//! Regions, blocks, their arguments, and successors.

use opsmith_schema::NativeTrait;

use super::super::scoped::ScopedTable;
use super::super::spelling::Spelling;

use super::operand::UnresolvedOperand;
use super::{Located, OpParser};
use crate::attributes::Location;
use crate::diagnostic::Result;
use crate::ir::{Block, Ir, List, OpState, Region, Value};
use crate::registry::OpName;
use crate::text::{Delimiter, NamedAttributes, TokenKind, TrailingLocation};
use crate::types::Type;

/// The most regions that text may nest inside each other.
pub const MAX_REGION_DEPTH: usize = 4096;

/// An argument of a region's first block, which an op's custom form declares ahead of the region.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Its name. Arguments without one are declared again by the region itself.
    pub name: Option<UnresolvedOperand>,
    /// Its type. Where the text gives none, this is `none` until the hook sets it.
    pub ty: Type,
    /// Its attributes, which the hook has to store.
    pub attributes: NamedAttributes,
    /// Its location, if the text gives one.
    pub location: Option<TrailingLocation>,
}

#[derive(Default)]
pub(super) struct BlockNames<'a> {
    table: ScopedTable<NamedBlock<'a>>,
    /// Where those of the current region start.
    floor: usize,
}

pub(super) struct NamedBlock<'a> {
    name: &'a [u8],
    /// It joins its region when it is defined.
    pub block: Block,
    first_mention: usize,
}

impl<'a> BlockNames<'a> {
    pub fn is_empty(&self) -> bool {
        self.table.len() == 0
    }

    pub fn undefined(&self, ir: &Ir, floor: usize) -> impl Iterator<Item = &NamedBlock<'a>> {
        self.table.above(floor).filter(|named| named.block.region(ir).is_none())
    }
}

impl<'a> OpParser<'a> {
    /// Reads `^name`.
    pub fn parse_successor(&mut self) -> Result<Block> {
        let token = self.expect(TokenKind::CaretIdent, "expected block name")?;
        let (name, names) = (self.text(token), &mut self.blocks);
        let key = names.table.key(name);
        if let Some(named) = names.table.find(key, names.floor, |named| named.name == name) {
            return Ok(named.block);
        }
        let block = Block::new(self.ir);
        names.table.push(key, NamedBlock { name, block, first_mention: token.start });
        Ok(block)
    }

    /// Reads a successor if one is next.
    pub fn parse_optional_successor(&mut self) -> Result<Option<Block>> {
        self.at(TokenKind::CaretIdent).then(|| self.parse_successor()).transpose()
    }

    /// Reads `^name` or `^name(%a, %b : i32, i32)`.
    pub fn parse_successor_and_operands(&mut self) -> Result<(Block, List<Value>)> {
        let (block, mut values) = (self.parse_successor()?, List::new());
        if self.eat(TokenKind::LParen) {
            let operands = self.parse_operand_list()?;
            for (index, operand) in operands.into_iter().enumerate() {
                self.punct(if index == 0 { TokenKind::Colon } else { TokenKind::Comma })?;
                let ty = self.parse_type()?;
                values.push(self.resolve_operand(operand, ty)?);
            }
            self.punct(TokenKind::RParen)?;
        }
        Ok((block, values))
    }

    /// Reads `%name`, and its location if one follows. The hook sets its type.
    pub fn parse_argument(&mut self) -> Result<Argument> {
        let name = Some(self.parse_argument_name()?);
        let location = self.parse_trailing_location()?;
        Ok(Argument { name, ty: Type::NONE, attributes: NamedAttributes::new(), location })
    }

    /// Reads an argument with no type if one is next.
    pub fn parse_optional_argument(&mut self) -> Result<Option<Argument>> {
        self.at(TokenKind::PercentIdent).then(|| self.parse_argument()).transpose()
    }

    /// Reads `%name: type`, and its attributes and location if they follow.
    pub fn parse_typed_argument(&mut self) -> Result<Argument> {
        let name = self.parse_argument_name()?;
        self.expect(TokenKind::Colon, "expected ':'")?;
        self.parse_argument_from_type(Some(name))
    }

    pub(super) fn parse_argument_from_type(
        &mut self,
        name: Option<UnresolvedOperand>,
    ) -> Result<Argument> {
        let (ty, attributes) = self.parse_type_and_attributes()?;
        Ok(Argument { name, ty, attributes, location: self.parse_trailing_location()? })
    }

    pub(super) fn parse_type_and_attributes(&mut self) -> Result<(Type, NamedAttributes)> {
        let (ty, mut attributes) = (self.parse_type()?, NamedAttributes::new());
        if self.at(TokenKind::LBrace) {
            self.parse_attr_dict(&mut attributes)?;
        }
        Ok((ty, attributes))
    }

    fn parse_argument_name(&mut self) -> Result<UnresolvedOperand> {
        let name = UnresolvedOperand::read_name(self)?;
        if self.at(TokenKind::HashIdent) {
            return Err(self.fail("result number not allowed in argument list"));
        }
        Ok(name)
    }

    /// Reads `(%argument = %operand, ...)`. The hook sets the arguments' types.
    pub fn parse_assignment_list(&mut self) -> Result<(Vec<Argument>, List<UnresolvedOperand>)> {
        let (mut arguments, mut operands) = (Vec::new(), List::new());
        self.parse_list(Delimiter::Paren, "", |parser| {
            arguments.push(parser.parse_argument()?);
            parser.punct(TokenKind::Equal)?;
            operands.push(parser.parse_operand()?);
            Ok(())
        })?;
        Ok((arguments, operands))
    }

    /// Reads `{...}` into a new region, for the op to adopt. Its first block gets `arguments`.
    pub fn parse_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let open = self.expect(TokenKind::LBrace, "expected '{' to begin a region")?;
        if self.depth == MAX_REGION_DEPTH {
            let message = format!("regions are nested more than {MAX_REGION_DEPTH} deep");
            return Err(self.fail_at(open.start, message));
        }
        let region = Region::new(self.ir);
        self.regions.push(region);
        if !arguments.is_empty() || !self.at(TokenKind::RBrace) {
            let floor = std::mem::replace(&mut self.blocks.floor, self.blocks.table.len());
            let custom_op = self.parser.custom_op.take();
            self.depth += 1;
            let outcome = self.in_value_scope(|parser| parser.parse_blocks(region, arguments));
            self.depth -= 1;
            self.parser.custom_op = custom_op;
            // After a failure the names stay, as they lead to the blocks that must be freed.
            outcome?;
            self.blocks.table.truncate(self.blocks.floor);
            self.blocks.floor = floor;
        }
        self.bump();
        Ok(region)
    }

    /// Reads a region if one is next.
    pub fn parse_optional_region(&mut self, arguments: &[Argument]) -> Result<Option<Region>> {
        self.at(TokenKind::LBrace).then(|| self.parse_region(arguments)).transpose()
    }

    /// Reads a region that sees none of the names around it, and so may define them again.
    pub fn parse_shadowing_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.with_values_hidden(|parser| parser.parse_region(arguments))
    }

    /// Ends the region in a new op called `terminator`, unless it already ends in a terminator. An
    /// empty region gets a block first.
    pub fn ensure_terminator(&mut self, region: Region, terminator: &str, location: Location) {
        let (ctx, ir) = (self.context(), &mut *self.ir);
        let block = region.last_block(ir).unwrap_or_else(|| region.add_block(ir, &[]));
        if !block.last_op(ir).is_some_and(|op| op.has_trait(ir, NativeTrait::Terminator)) {
            let mut state = OpState::new(OpName::new(ctx, terminator), location);
            Spelling::of(ctx, state.name.info(ctx)).fill_defaults(&mut state);
            let op = state.create(ir);
            block.push(ir, op);
        }
    }

    fn parse_blocks(&mut self, region: Region, arguments: &[Argument]) -> Result<()> {
        if self.room.is_used_up() {
            return self.on_new_stack(|parser| parser.parse_blocks(region, arguments));
        }
        let is_named = arguments.first().is_some_and(|argument| argument.name.is_some());
        let entry = if !self.at(TokenKind::CaretIdent) {
            let entry = region.add_block(self.ir, &[]);
            for argument in arguments {
                let Some(name) = argument.name else { break };
                self.refuse_name_in_use(name)?;
                self.add_argument(entry, name, argument.ty, argument.location)?;
            }
            entry
        } else if is_named {
            return Err(self.error("invalid block name in region with named arguments"));
        } else {
            self.parse_block_header(region)?
        };
        self.parse_ops_in_parallel(entry);
        self.parse_block_body(entry)?;
        if !arguments.is_empty() && entry.num_arguments(self.ir) > arguments.len() {
            return Err(self.error("entry block arguments were already defined"));
        }
        self.repeat_while(
            |next| next != TokenKind::RBrace,
            |parser| {
                let block = parser.parse_block_header(region)?;
                parser.parse_block_body(block)
            },
        )?;
        self.refuse_undefined_blocks()
    }

    fn parse_block_header(&mut self, region: Region) -> Result<Block> {
        let (name, position) = (self.spelling(), self.offset());
        let block = self.parse_successor()?;
        if block.region(self.ir).is_some() {
            return Err(
                self.fail_at(position, format!("redefinition of block '{}'", name.escape_ascii()))
            );
        }
        region.push(self.ir, block);
        if self.eat(TokenKind::LParen) && !self.eat(TokenKind::RParen) {
            self.parse_list(Delimiter::None, "", |parser| {
                let name = parser.parse_operand()?;
                parser.expect(TokenKind::Colon, "expected ':' and type for SSA operand")?;
                let (ty, location) = (parser.parse_type()?, parser.parse_trailing_location()?);
                parser.add_argument(block, name, ty, location)
            })?;
            self.expect(TokenKind::RParen, "expected ')'")?;
        }
        self.expect(TokenKind::Colon, "expected ':' after block name")?;
        Ok(block)
    }

    fn add_argument(
        &mut self,
        block: Block,
        name: UnresolvedOperand,
        ty: Type,
        given: Option<TrailingLocation>,
    ) -> Result<()> {
        let location = self.location_or(given, name.position);
        let value = block.add_argument(self.ir, ty, location);
        self.defer(Located::Argument(value), given);
        self.define(name, value, 1)
    }

    fn parse_block_body(&mut self, block: Block) -> Result<()> {
        let is_op = |next| !matches!(next, TokenKind::CaretIdent | TokenKind::RBrace);
        self.repeat_while(is_op, |parser| parser.parse_op(block))
    }

    pub(super) fn refuse_undefined_blocks(&self) -> Result<()> {
        let undefined = self.blocks.undefined(self.ir, self.blocks.floor);
        let mentions = undefined.map(|named| named.first_mention).collect();
        self.refuse_each(mentions, "reference to an undefined block")
    }
}
