//! The names of values: their uses, definitions and forward references.

use foldhash::HashMap;

use super::super::scoped::ScopedTable;
use super::OpParser;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Definition, Ir, List, OpState, Value};
use crate::text::{Parser, Token, TokenKind};
use crate::types::Type;

/// The name of a value, such as `%x` or `%pair#1`, before its type is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnresolvedOperand {
    /// Where it starts in the text.
    pub position: usize,
    end: usize,
    /// Its place in its group of results.
    number: u32,
}

impl UnresolvedOperand {
    #[inline]
    pub(super) fn new(name: Token) -> Self {
        Self { position: name.start, end: name.end, number: 0 }
    }

    /// Reads `%name`.
    #[inline]
    pub(super) fn read_name(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::PercentIdent, "expected SSA operand").map(Self::new)
    }

    #[inline]
    pub(super) fn read(parser: &mut Parser<'_>) -> Result<Self> {
        let mut operand = Self::read_name(parser)?;
        if parser.at(TokenKind::HashIdent) {
            let digits = str::from_utf8(&parser.spelling()[1..]).ok();
            let number = digits.and_then(|digits| digits.parse().ok());
            operand.number =
                number.ok_or_else(|| parser.fail("invalid SSA value result number"))?;
            parser.bump();
        }
        Ok(operand)
    }

    /// Equal for any two uses of a value.
    #[inline]
    pub(super) fn identity(self, source: &[u8]) -> (&[u8], u32) {
        (self.text(source), self.number)
    }

    #[inline]
    fn text(self, source: &[u8]) -> &[u8] {
        &source[self.position..self.end]
    }
}

pub(super) struct ValueNames<'a> {
    /// A group's first value, under a name whose `number` is the size of the group.
    defined: ScopedTable<(UnresolvedOperand, Value)>,
    /// Definitions below this are hidden by a region with names of its own.
    floor: usize,
    /// Values that are used but not yet defined, each with its first use.
    forward: HashMap<(&'a [u8], u32), (Value, usize)>,
    /// Its arguments stand for those values.
    pub placeholders: Block,
}

impl ValueNames<'_> {
    pub fn new(ir: &mut Ir) -> Self {
        let (defined, forward) = Default::default();
        Self { defined, floor: 0, forward, placeholders: Block::new(ir) }
    }

    /// Whether no name is defined or waits to be.
    pub fn is_empty(&self) -> bool {
        self.defined.len() == 0 && self.forward.is_empty()
    }
}

impl<'a> OpParser<'a> {
    /// Reads `%name` or `%name#1`.
    #[inline]
    pub fn parse_operand(&mut self) -> Result<UnresolvedOperand> {
        UnresolvedOperand::read(self)
    }

    /// Reads an operand if one is next.
    #[inline]
    pub fn parse_optional_operand(&mut self) -> Result<Option<UnresolvedOperand>> {
        self.at(TokenKind::PercentIdent).then(|| self.parse_operand()).transpose()
    }

    /// Reads any number of operands, with commas between them and nothing around them.
    #[inline]
    pub fn parse_operand_list(&mut self) -> Result<List<UnresolvedOperand>> {
        let mut operands = List::new();
        self.parse_operands_into(&mut operands)?;
        Ok(operands)
    }

    #[inline]
    pub(super) fn parse_operands_into(
        &mut self,
        operands: &mut List<UnresolvedOperand>,
    ) -> Result<()> {
        let mut more = self.at(TokenKind::PercentIdent);
        while more {
            operands.push(self.parse_operand()?);
            more = self.eat(TokenKind::Comma);
        }
        Ok(())
    }

    /// The value that `operand` names, which must have the type `ty`. It may be defined later.
    #[inline]
    pub fn resolve_operand(&mut self, operand: UnresolvedOperand, ty: Type) -> Result<Value> {
        let (value, position) = match self.definition(operand) {
            Some(&(name, first)) if operand.number == 0 => (first, name.position),
            Some(&(name, first)) => match first.definition(self.ir) {
                Definition::Result(op, start) if operand.number < name.number => {
                    (op.result(self.ir, start + operand.number as usize), name.position)
                }
                _ => {
                    return Err(
                        self.fail_at(operand.position, "reference to invalid result number")
                    );
                }
            },
            None => self.forward_reference(operand, ty),
        };
        if value.ty(self.ir) != ty {
            return Err(self.use_type_error(operand, ty, value, position));
        }
        Ok(value)
    }

    /// Resolves each operand with its type and adds it to `state`. If their numbers differ, the
    /// error is at `position`.
    #[inline]
    pub fn resolve_operands(
        &mut self,
        operands: &[UnresolvedOperand],
        types: &[Type],
        position: usize,
        state: &mut OpState,
    ) -> Result<()> {
        if operands.len() != types.len() {
            let (operands, types) = (operands.len(), types.len());
            let counts = format_args!("got {operands} operands and {types} types");
            let message = format!("number of operands and types do not match: {counts}");
            return Err(self.error_at(position, message));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            state.operands.push(self.resolve_operand(operand, ty)?);
        }
        Ok(())
    }

    #[inline]
    fn definition(&self, name: UnresolvedOperand) -> Option<&(UnresolvedOperand, Value)> {
        let (text, names) = (name.text(self.source()), &self.values);
        names.defined.find(names.defined.key(text), names.floor, |(known, _)| {
            known.text(self.source()) == text
        })
    }

    fn forward_reference(&mut self, operand: UnresolvedOperand, ty: Type) -> (Value, usize) {
        let key = operand.identity(self.source());
        *self.values.forward.entry(key).or_insert_with(|| {
            let location = crate::attributes::Location::UNKNOWN;
            (self.values.placeholders.add_argument(self.ir, ty, location), operand.position)
        })
    }

    /// Gives a name to `first` and the results after it, `count` in all.
    #[inline]
    pub(super) fn define(
        &mut self,
        name: UnresolvedOperand,
        first: Value,
        count: usize,
    ) -> Result<()> {
        let (source, names) = (self.source(), &mut self.values);
        let text = name.text(source);
        let key = names.defined.key(text);
        if let Some(&(earlier, _)) =
            names.defined.find(key, names.floor, |(known, _)| known.text(source) == text)
        {
            let message = format!("redefinition of SSA value '{}'", text.escape_ascii());
            return Err(self.error_with_note(
                name.position,
                message,
                earlier.position,
                "previously defined here",
            ));
        }
        names.defined.push(key, (UnresolvedOperand { number: count as u32, ..name }, first));
        if names.forward.is_empty() {
            Ok(())
        } else {
            self.settle_forward_references(name, first, count)
        }
    }

    fn settle_forward_references(
        &mut self,
        name: UnresolvedOperand,
        first: Value,
        count: usize,
    ) -> Result<()> {
        let text = name.text(self.source());
        for number in 0..count {
            let Some((placeholder, used)) = self.values.forward.remove(&(text, number as u32))
            else {
                continue;
            };
            let value = match first.definition(self.ir) {
                Definition::Result(op, start) => op.result(self.ir, start + number),
                Definition::Argument(..) => first,
            };
            let (ctx, ty, used_as) = (self.context(), value.ty(self.ir), placeholder.ty(self.ir));
            if ty != used_as {
                let (text, ty, used_as) =
                    (text.escape_ascii(), ty.display(ctx), used_as.display(ctx));
                let message = format!("definition of SSA value '{text}#{number}' has type '{ty}'");
                let note = format!("previously used here with type '{used_as}'");
                return Err(self.error_with_note(name.position, message, used, &note));
            }
            placeholder.replace_all_uses_with(self.ir, value);
        }
        Ok(())
    }

    /// Refuses to name a region's argument as a value that is already defined or used.
    pub(super) fn refuse_name_in_use(&self, name: UnresolvedOperand) -> Result<()> {
        let text = name.text(self.source());
        let defined = self.definition(name).map(|(earlier, _)| earlier.position);
        match defined.or_else(|| Some(self.values.forward.get(&(text, name.number))?.1)) {
            Some(earlier) => {
                let message =
                    format!("region entry argument '{}' is already in use", text.escape_ascii());
                Err(self.error_with_note(
                    name.position,
                    message,
                    earlier,
                    "previously referenced here",
                ))
            }
            None => Ok(()),
        }
    }

    pub(super) fn refuse_undefined_values(&self) -> Result<()> {
        let uses = self.values.forward.values().map(|&(_, position)| position).collect();
        self.refuse_each(uses, "use of undeclared SSA value name")
    }

    /// Runs `read`, and then forgets the names that it defined.
    #[inline]
    pub(super) fn in_value_scope(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let len = self.values.defined.len();
        let outcome = read(self);
        self.values.defined.truncate(len);
        outcome
    }

    /// Runs `read` with none of the names so far in sight.
    pub(super) fn with_values_hidden<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let floor = std::mem::replace(&mut self.values.floor, self.values.defined.len());
        let forward = std::mem::take(&mut self.values.forward);
        let outcome = read(self).and_then(|read| self.refuse_undefined_values().map(|()| read));
        (self.values.floor, self.values.forward) = (floor, forward);
        outcome
    }

    #[cold]
    fn use_type_error(
        &self,
        operand: UnresolvedOperand,
        ty: Type,
        value: Value,
        earlier: usize,
    ) -> Diagnostic {
        let (ctx, name) = (self.context(), operand.text(self.source()).escape_ascii());
        let (wanted, found) = (ty.display(ctx), value.ty(self.ir).display(ctx));
        let message = format!(
            "use of value '{name}' expects different type than prior uses: '{wanted}' vs '{found}'"
        );
        self.error_with_note(operand.position, message, earlier, "prior use here")
    }

    #[cold]
    fn error_with_note(
        &self,
        position: usize,
        message: String,
        earlier: usize,
        note: &str,
    ) -> Diagnostic {
        let earlier = self.location_at(earlier);
        self.fail_at(position, message).with_note(self.ir, earlier, note)
    }
}
