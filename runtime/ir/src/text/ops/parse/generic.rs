//! The generic form of an op.

use super::OpParser;
use super::op::KnownOp;
use super::operand::UnresolvedOperand;
use super::recent::Recent;
use crate::attributes::{Attribute, DenseI32ArrayAttr, DictionaryAttr, NamedAttribute};
use crate::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{List, OpState};
use crate::text::{Delimiter, NamedAttributes, Parser, TokenKind};
use crate::types::{FunctionType, Type};

/// The content of `<...>`. A dictionary is interned only if the op keeps it whole.
#[derive(Clone)]
enum Properties {
    Entries(NamedAttributes),
    Whole(Attribute),
}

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
        let mut properties = None;
        if self.at(TokenKind::Less) {
            let recent = &mut self.recent[known.index].properties;
            properties = Some(
                recent.read(&mut self.parser, |parser| read_properties(parser, known))?.clone(),
            );
        }
        if self.eat(TokenKind::LParen) {
            self.parse_list(Delimiter::None, "", |parser| {
                state.regions.push(parser.parse_region(&[])?);
                Ok(())
            })?;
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
        properties
            .map_or(Ok(()), |properties| set_properties(self.context(), known, properties, state))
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

fn read_properties(parser: &mut Parser<'_>, known: KnownOp<'_>) -> Result<Properties> {
    parser.bump();
    let properties = if known.info.is_registered() && parser.at(TokenKind::LBrace) {
        let mut entries = NamedAttributes::new();
        parser.parse_attr_dict(&mut entries)?;
        Properties::Entries(entries)
    } else {
        Properties::Whole(parser.parse_attribute()?)
    };
    parser.expect(TokenKind::Greater, "expected '>' to close properties")?;
    Ok(properties)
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

/// The slot that an attribute belongs in. Segment sizes are also known by their older names.
#[inline]
fn slot_for(ctx: &Context, known: KnownOp<'_>, attribute: NamedAttribute) -> Option<usize> {
    known.info.slot_named(attribute.name).or_else(|| {
        let mut slots = known.spelling.segments.iter().map(|&(slot, _)| slot);
        slots.find(|&slot| {
            matches!(
                (attribute.name.as_str(ctx), known.info.slot_names()[slot].as_str(ctx)),
                ("operand_segment_sizes", "operandSegmentSizes")
                    | ("result_segment_sizes", "resultSegmentSizes")
            )
        })
    })
}

fn set_properties(
    ctx: &Context,
    known: KnownOp<'_>,
    properties: Properties,
    state: &mut OpState,
) -> Result<()> {
    let entries = match &properties {
        Properties::Whole(whole) if !known.info.is_registered() => {
            state.set_slot(0, Some(*whole));
            return Ok(());
        }
        Properties::Whole(whole) => {
            whole.cast::<DictionaryAttr>(ctx).map(|whole| whole.entries(ctx))
        }
        Properties::Entries(entries) => Some(&entries[..]),
    };
    let outcome = match entries {
        _ if known.info.slot_count() == 0 => {
            Err("this operation does not support properties".into())
        }
        None => Err("expected DictionaryAttr to set properties".into()),
        Some(entries) => {
            entries.iter().try_for_each(|&entry| set_property(ctx, known, entry, state))
        }
    };
    outcome.map_err(|reason| {
        let whole = match properties {
            Properties::Whole(whole) => whole,
            Properties::Entries(entries) => DictionaryAttr::new(ctx, &entries).into(),
        };
        let (whole, name) = (whole.display(ctx), known.info.name());
        Diagnostic::error(
            ctx,
            state.location,
            format!("invalid properties {whole} for op {name}: {reason}"),
        )
    })
}

/// As in MLIR, an entry that names no property is ignored.
fn set_property(
    ctx: &Context,
    known: KnownOp<'_>,
    entry: NamedAttribute,
    state: &mut OpState,
) -> Result<(), String> {
    let Some(slot) = slot_for(ctx, known, entry) else { return Ok(()) };
    if let Some(&(_, groups)) = known.spelling.segments.iter().find(|sizes| sizes.0 == slot) {
        let sizes = entry.value.cast::<DenseI32ArrayAttr>(ctx);
        let found = sizes.ok_or("expected DenseI32ArrayAttr for key `value`")?.values(ctx).len();
        if found != groups {
            return Err(format!("size mismatch in attribute conversion: {found} vs {groups}"));
        }
    }
    let value = match (known.spelling.slots[slot].unset, entry.value) {
        (Some(Attribute::FALSE), Attribute::FALSE) => None,
        (Some(Attribute::FALSE), Attribute::TRUE) => Some(Attribute::UNIT),
        _ => Some(entry.value),
    };
    state.set_slot(slot, value);
    Ok(())
}
