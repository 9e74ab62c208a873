//! The `<...>` of the generic form.

use super::op::KnownOp;
use crate::attributes::{Attribute, DenseI32ArrayAttr, DictionaryAttr, NamedAttribute};
use crate::context::Context;
use crate::diagnostic::Result;
use crate::ir::List;
use crate::predicate::meets;
use crate::text::{NamedAttributes, Parser, TokenKind};

/// The slots to set, or why the op cannot have them. MLIR says that after the rest of the op.
pub(super) type Properties = Result<List<(usize, Option<Attribute>)>, String>;

pub(super) fn read_properties(parser: &mut Parser<'_>, known: KnownOp<'_>) -> Result<Properties> {
    let (ctx, mut entries) = (parser.context(), NamedAttributes::new());
    parser.bump();
    // A dictionary is interned only if the op keeps it whole.
    let whole = if known.info.is_registered() && parser.at(TokenKind::LBrace) {
        parser.parse_attr_dict(&mut entries).map(|()| None)?
    } else {
        Some(parser.parse_attribute()?)
    };
    parser.expect(TokenKind::Greater, "expected '>' to close properties")?;

    let resolve = |entries: &[_]| entries.iter().map(|&entry| resolve(ctx, known, entry)).collect();
    let properties: Properties = match whole.map(|whole| whole.cast::<DictionaryAttr>(ctx)) {
        _ if !known.info.is_registered() => Ok(List::from_slice(&[(0, whole)])),
        _ if known.info.slot_count() == 0 => {
            Err("this operation does not support properties".into())
        }
        None => resolve(&entries),
        Some(Some(dictionary)) => resolve(dictionary.entries(ctx)),
        Some(None) => Err("expected DictionaryAttr to set properties".into()),
    };
    Ok(properties.map_err(|reason| {
        let whole = whole.unwrap_or_else(|| DictionaryAttr::new(ctx, &entries).into());
        format!("invalid properties {} for op {}: {reason}", whole.display(ctx), known.info.name())
    }))
}

/// MLIR ignores an entry that names no property, which would lose it without a word.
fn resolve(
    ctx: &Context,
    known: KnownOp<'_>,
    entry @ NamedAttribute { name, value }: NamedAttribute,
) -> Result<(usize, Option<Attribute>), String> {
    let name = || name.as_str(ctx);
    let slot = slot_for(ctx, known, entry).ok_or_else(|| format!("unknown key `{}`", name()))?;
    if let Some(&(_, groups)) = known.spelling.segments.iter().find(|sizes| sizes.0 == slot) {
        let sizes = value.cast::<DenseI32ArrayAttr>(ctx);
        let found = sizes.ok_or("expected DenseI32ArrayAttr for key `value`")?.values(ctx).len();
        if found != groups {
            return Err(format!("size mismatch in attribute conversion: {found} vs {groups}"));
        }
    }
    // A test that cannot be run is left to the verifier.
    if let Some((part, desc)) = known.info.part().zip(known.info.desc())
        && let Some(class) = desc.slots[slot].class
        && meets(ctx, part, class, value.into()) == Ok(false)
    {
        let (name, value) = (name(), value.display(ctx));
        return Err(format!("Invalid attribute `{name}` in property conversion: {value}"));
    }
    let held = match (known.spelling.slots[slot].unset, value) {
        (Some(Attribute::FALSE), Attribute::FALSE) => None,
        (Some(Attribute::FALSE), Attribute::TRUE) => Some(Attribute::UNIT),
        _ => Some(value),
    };
    Ok((slot, held))
}

/// The slot that an attribute belongs in. Segment sizes are also known by their older names.
#[inline]
pub(super) fn slot_for(
    ctx: &Context,
    known: KnownOp<'_>,
    attribute: NamedAttribute,
) -> Option<usize> {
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
