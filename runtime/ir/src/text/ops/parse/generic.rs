//! The generic form of an op.

use super::OpParser;
use super::op::KnownOp;
use super::operand::UnresolvedOperand;
use super::properties::{Properties, read_properties, slot_for};
use super::recent::Recent;

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{List, OpState};
use crate::text::{Delimiter, NamedAttributes, Parser, TokenKind};
use crate::types::{FunctionType, Type};

/// What ops of one name have lately had in the generic form.
#[derive(Default)]
pub(super) struct RecentParts<'a> {
    properties: Recent<'a, Properties>,
    types: Recent<'a, (List<Type>, List<Type>)>,
}

impl<'a> OpParser<'a> {
    /// Reads what follows the name in the generic form, up to the location.
    pub(super) fn parse_generic_body(
        &mut self,
        known: KnownOp<'a>,
        state: &mut OpState,
    ) -> Result<()> {
        let mut operands = List::new();
        self.expect(TokenKind::LParen, "expected '(' to start operand list")?;
        self.parse_operands_into(&mut operands)?;
        self.expect(TokenKind::RParen, "expected ')' to end operand list")?;
        if self.at(TokenKind::LSquare) {
            self.parse_generic_successors(known, state)?;
        }
        let mut properties = Ok(List::new());
        if self.at(TokenKind::Less) {
            let recent = &mut self.recent[known.index].properties;
            properties =
                recent.read(&mut self.parser, |parser| read_properties(parser, known))?.clone();
        }
        if self.eat(TokenKind::LParen) {
            state.regions.push(self.parse_region(&[])?);
            self.repeat_while(
                |next| next == TokenKind::Comma,
                |parser| {
                    parser.bump();
                    parser.parse_region(&[]).map(|region| state.regions.push(region))
                },
            )?;
            self.expect(TokenKind::RParen, "expected ')' to end region list")?;
        }
        if self.at(TokenKind::LBrace) {
            let mut attributes = NamedAttributes::new();
            self.parse_attr_dict(&mut attributes)?;
            for attribute in attributes {
                match slot_for(self.context(), known, attribute) {
                    Some(slot) if known.spelling.slots[slot].is_attribute => {
                        state.set_slot(slot, Some(attribute.value))
                    }
                    _ => state.discardable.push(attribute),
                }
            }
        }
        self.expect(TokenKind::Colon, "expected ':' followed by operation type")?;
        self.parse_op_type(known, &operands, state)?;
        let refused = |message| Diagnostic::error(self.ir, state.location, message);
        for (slot, value) in properties.map_err(refused)? {
            state.set_slot(slot, value);
        }
        Ok(())
    }

    fn parse_generic_successors(&mut self, known: KnownOp<'a>, state: &mut OpState) -> Result<()> {
        if !known.info.might_have_trait(opsmith_schema::NativeTrait::Terminator) {
            return Err(self.error("successors in non-terminator"));
        }
        self.bump();
        if self.at(TokenKind::RSquare) {
            return Err(self.wrong_token("expected list element"));
        }
        self.parse_list(Delimiter::None, "", |parser| {
            state.successors.push(parser.parse_successor()?);
            Ok(())
        })?;
        self.expect(TokenKind::RSquare, "expected ',' or ']'").map(drop)
    }

    fn parse_op_type(
        &mut self,
        known: KnownOp<'a>,
        operands: &[UnresolvedOperand],
        state: &mut OpState,
    ) -> Result<()> {
        let position = self.offset();
        let (inputs, results) =
            self.recent[known.index].types.read(&mut self.parser, read_op_type)?;
        if inputs.len() != operands.len() {
            let (wanted, found) = (operands.len(), inputs.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("expected {wanted} operand type{plural} but had {found}");
            return Err(self.fail_at(position, message));
        }
        state.results.extend_from_slice(results);
        let inputs = List::from_slice(inputs);
        self.resolve_operands(operands, &inputs, position, state)
    }
}

/// The types of the operands, and those of the results.
fn read_op_type(parser: &mut Parser<'_>) -> Result<(List<Type>, List<Type>)> {
    let (ctx, position) = (parser.context(), parser.offset());
    // Spelled out, it need not be interned.
    if parser.at(TokenKind::LParen) {
        let (mut inputs, mut results) = (List::new(), List::new());
        parser.parse_function_type_into(&mut inputs, &mut results)?;
        return Ok((inputs, results));
    }
    let ty = parser.parse_type()?.cast::<FunctionType>(ctx);
    let ty = ty.ok_or_else(|| parser.fail_at(position, "expected function type"))?;
    Ok((ty.inputs(ctx).into(), ty.results(ctx).into()))
}
