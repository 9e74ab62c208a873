//! Chooses, orders and writes aliases.

use std::sync::Arc;

use hashbrown::HashMap;

use super::attribute::TypeSuffix;
use super::{Aliasable, Printer};
use crate::attributes::{AttrKind, Attribute, Location};
use crate::context::{Context, Extent};
use crate::types::{Type, TypeData, TypeKind};

/// The values seen so far that have an alias or hold one that has, in the order of first sight.
#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Where the output to throw away starts.
    start: usize,
    entries: Vec<Entry<'a>>,
    indices: HashMap<Aliasable, u32>,
    /// Whether the use being surveyed could name an alias that is defined after it.
    deferrable: bool,
    /// The greatest depth among the parts seen so far of the value being surveyed.
    deepest_part: u32,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    value: Aliasable,
    /// Empty if it has no alias.
    name: &'a str,
    /// Tells apart the aliases of one name.
    number: u32,
    /// Above that of each part, so that sorting by it puts definitions before their uses.
    depth: u32,
    deferred: bool,
}

pub(super) struct Aliases<'a> {
    entries: Vec<Entry<'a>>,
    indices: HashMap<Aliasable, u32>,
    /// The entries that have a name, in the order of their definitions.
    order: Vec<u32>,
}

impl Aliasable {
    fn name(self, ctx: &Context) -> Option<&str> {
        match self {
            Self::Type(ty) => match ty.kind(ctx) {
                TypeKind::Tuple(tuple)
                    if tuple.types(ctx).len() > TypeData::LONGEST_INLINE_TUPLE =>
                {
                    Some("tuple")
                }
                TypeKind::Dialect(ty) => ty.def(ctx).alias(ctx),
                _ => None,
            },
            Self::Attribute(attr) => match attr.kind(ctx) {
                AttrKind::AffineMap(_) => Some("map"),
                AttrKind::IntegerSet(_) => Some("set"),
                AttrKind::Location(_) => Some("loc"),
                AttrKind::Distinct(attr) if attr.referenced(ctx) != Attribute::UNIT => {
                    Some("distinct")
                }
                AttrKind::Dialect(attr) => attr.def(ctx).alias(ctx),
                _ => None,
            },
        }
    }
}

impl<'a> Printer<'a> {
    /// Whether a survey could find anything, the locations of ops and arguments aside.
    pub(in crate::text) fn needs_survey(&self) -> bool {
        self.ctx.has_aliased_values()
    }

    /// Starts to collect aliases. Until [`Self::end_survey`], printing a value only notes it, and
    /// the output is thrown away. Aliases are numbered in the order in which they are seen.
    pub(in crate::text) fn begin_survey(&mut self) {
        self.survey = Some(Box::new(Survey { start: self.out.len(), ..Survey::default() }));
    }

    /// Whether a survey is under way.
    #[inline]
    pub(in crate::text) fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }

    /// Notes a use of a type during a survey.
    #[inline]
    pub(in crate::text) fn survey_type(&mut self, ty: Type) {
        self.print_alias_of_type(ty);
    }

    /// Notes a use of an attribute during a survey.
    #[inline]
    pub(in crate::text) fn survey_attribute(&mut self, attr: Attribute) {
        self.print_alias_of_attribute(attr);
    }

    /// Notes a use of a location during a survey. The alias of one that has only `deferrable` uses
    /// is defined after the ops.
    pub(in crate::text) fn survey_location(&mut self, location: Location, deferrable: bool) {
        let Some(survey) = &mut self.survey else { return };
        survey.deferrable = deferrable;
        self.survey_attribute(*location);
        self.survey.iter_mut().for_each(|survey| survey.deferrable = false);
    }

    /// Ends the survey. From here on, what it saw prints through aliases.
    pub(in crate::text) fn end_survey(&mut self) {
        let Some(survey) = self.survey.take() else { return };
        let Survey { start, mut entries, indices, .. } = *survey;
        self.out.truncate(start);
        let mut order: Vec<u32> = (0..entries.len() as u32)
            .filter(|&index| !entries[index as usize].name.is_empty())
            .collect();
        order.sort_by_key(|&index| {
            let entry = &entries[index as usize];
            (entry.depth, matches!(entry.value, Aliasable::Attribute(_)), entry.name)
        });
        let mut counts = HashMap::<&str, u32>::new();
        for &index in &order {
            let entry = &mut entries[index as usize];
            let count = counts.entry(entry.name).or_default();
            entry.number = *count;
            *count += 1;
        }
        self.aliases = Some(Arc::new(Aliases { entries, indices, order }));
    }

    /// Writes the definitions that go before the ops, one to a line.
    pub(in crate::text) fn print_aliases(&mut self) {
        self.print_definitions(false);
    }

    /// Writes the definitions that go after the ops, one to a line.
    pub(in crate::text) fn print_deferred_aliases(&mut self) {
        self.print_definitions(true);
    }

    /// Writes the alias of `ty` if it has one, or notes `ty` during a survey. Tells whether that
    /// leaves nothing to print.
    #[inline]
    pub fn print_alias_of_type(&mut self, ty: Type) -> bool {
        self.uses_aliases()
            && self.print_alias(Aliasable::Type(ty), ty.extent(self.ctx), TypeSuffix::Always)
    }

    /// As [`Self::print_alias_of_type`], for an attribute.
    #[inline]
    pub fn print_alias_of_attribute(&mut self, attr: Attribute) -> bool {
        self.uses_aliases()
            && self.print_alias(
                Aliasable::Attribute(attr),
                attr.extent(self.ctx),
                TypeSuffix::Always,
            )
    }

    #[inline]
    pub(super) fn uses_aliases(&self) -> bool {
        self.survey.is_some() || self.aliases.is_some()
    }

    #[inline]
    pub(super) fn print_alias(
        &mut self,
        value: Aliasable,
        extent: Extent,
        suffix: TypeSuffix,
    ) -> bool {
        if !extent.aliased {
            return self.is_surveying();
        }
        if self.is_surveying() {
            self.note(value, extent, suffix);
            return true;
        }
        let entry = self
            .aliases
            .as_ref()
            .and_then(|aliases| Some(aliases.entries[*aliases.indices.get(&value)? as usize]));
        entry
            .filter(|entry| !entry.name.is_empty())
            .map(|entry| self.print_alias_name(entry))
            .is_some()
    }

    /// Finds the parts of a value by printing it, so that a dialect's syntax decides their order.
    fn note(&mut self, value: Aliasable, extent: Extent, suffix: TypeSuffix) {
        let Some(survey) = &mut self.survey else { return };
        let next = survey.entries.len();
        let index = *survey.indices.entry(value).or_insert(next as u32) as usize;
        if index == next {
            let name = value.name(self.ctx).unwrap_or_default();
            survey.entries.push(Entry {
                value,
                name,
                number: 0,
                depth: 0,
                deferred: survey.deferrable,
            });
        }
        let entry = &mut survey.entries[index];
        // A value that can no longer be deferred takes its parts with it.
        let looks_inside = index == next || entry.deferred && !survey.deferrable;
        entry.deferred &= survey.deferrable;
        let deepest_sibling = std::mem::take(&mut survey.deepest_part);
        if looks_inside && extent.depth > 1 {
            let length = self.out.len();
            self.nested(extent, |printer| printer.print_definition(value, suffix));
            self.out.truncate(length);
        }
        let Some(survey) = &mut self.survey else { return };
        let entry = &mut survey.entries[index];
        if index == next {
            entry.depth =
                survey.deepest_part + u32::from(survey.deepest_part > 0 || !entry.name.is_empty());
        }
        survey.deepest_part = deepest_sibling.max(entry.depth);
    }

    fn print_definitions(&mut self, deferred: bool) {
        let Some(aliases) = self.aliases.clone() else { return };
        let entries = aliases.order.iter().map(|&index| aliases.entries[index as usize]);
        for entry in entries.filter(|entry| entry.deferred == deferred) {
            self.print_alias_name(entry);
            self.str(" = ");
            self.print_definition(entry.value, TypeSuffix::Always);
            self.byte(b'\n');
        }
    }

    fn print_definition(&mut self, value: Aliasable, suffix: TypeSuffix) {
        match value {
            Aliasable::Type(ty) => self.spell_type(ty),
            Aliasable::Attribute(attr) => self.spell_attribute(attr, suffix),
        }
    }

    fn print_alias_name(&mut self, entry: Entry<'a>) {
        self.byte(if matches!(entry.value, Aliasable::Type(_)) { b'!' } else { b'#' });
        // A dot would make it a dialect's name, and a last digit would run into the number.
        self.out.extend(entry.name.bytes().map(|byte| if byte == b'.' { b'_' } else { byte }));
        if entry.name.ends_with(|last: char| last.is_ascii_digit()) {
            self.byte(b'_');
        }
        if entry.number > 0 {
            self.int(entry.number);
        }
    }
}
