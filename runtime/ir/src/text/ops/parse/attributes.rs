//! An op's attribute dictionary.

use super::super::spelling::Spelling;
use super::OpParser;
use crate::attributes::NamedAttribute;
use crate::context::Context;
use crate::diagnostic::Result;
use crate::ir::OpState;
use crate::text::{NamedAttributes, TokenKind};

impl OpParser<'_> {
    /// Reads `{...}` if it is next, and sets each attribute on `state`.
    #[inline]
    pub fn parse_optional_attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        if self.at(TokenKind::LBrace) {
            let mut attributes = NamedAttributes::new();
            self.parse_attr_dict(&mut attributes)?;
            add_attributes(self.context(), &attributes, state);
        }
        Ok(())
    }

    /// Reads `attributes {...}` if it is next, and sets each attribute on `state`.
    pub fn parse_optional_attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<()> {
        let attributes = self.read_attr_dict_with_keyword()?;
        add_attributes(self.context(), &attributes, state);
        Ok(())
    }

    pub(super) fn read_attr_dict_with_keyword(&mut self) -> Result<NamedAttributes> {
        let mut attributes = NamedAttributes::new();
        if self.eat_keyword("attributes") {
            self.parse_attr_dict(&mut attributes)?;
        }
        Ok(attributes)
    }
}

/// The names in `attributes` differ, so each is compared only with those that `state` had before.
pub(in crate::text) fn add_attributes(
    ctx: &Context,
    attributes: &[NamedAttribute],
    state: &mut OpState,
) {
    let (info, earlier) = (state.name.info(ctx), state.discardable.len());
    let spelling = Spelling::of(ctx, info);
    for &attribute in attributes {
        if let Some(slot) = spelling.attribute_slot(info, attribute.name) {
            state.set_slot(slot, Some(attribute.value));
        } else if let Some(known) =
            state.discardable[..earlier].iter_mut().find(|known| known.name == attribute.name)
        {
            *known = attribute;
        } else {
            state.discardable.push(attribute);
        }
    }
}
