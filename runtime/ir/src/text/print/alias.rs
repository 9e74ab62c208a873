//! Chooses, orders and writes aliases.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::attribute::TypeSuffix;
use super::{Aliasable, Printer};
use crate::attributes::{AttrKind, Attribute, Location};
use crate::context::{Context, Extent};
use crate::types::{Type, TypeData, TypeKind};

/// Collects the values that have an alias or hold one that has.
#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Where the output to throw away starts.
    start: usize,
    table: Table,
    /// The different names, of which there are few.
    names: Vec<&'a str>,
    /// Whether the use being surveyed could name an alias that is defined after it.
    deferrable: bool,
    /// The greatest depth among the parts seen so far of the value being surveyed.
    deepest_part: u32,
}

pub(super) struct Aliases {
    table: Table,
    /// Each name as it is written before a number.
    stems: Vec<Vec<u8>>,
    /// The entries that have a name, in the order of their definitions.
    order: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    value: Aliasable,
    /// The index of its alias's name, if it has an alias.
    name: Option<u16>,
    /// Tells apart the aliases of one name.
    number: u32,
    /// Above that of each part, so that sorting by it puts definitions before their uses.
    depth: u32,
    deferred: bool,
}

#[derive(Default)]
struct Table {
    /// In the order of first sight.
    entries: Vec<Entry>,
    indices: HashTable<u32>,
    hasher: RandomState,
}

impl Table {
    /// A file may have millions of locations. Neighbours get adjacent buckets, so that a pass over
    /// the ops seldom misses the cache.
    #[inline]
    fn hash(hasher: &RandomState, value: Aliasable) -> u64 {
        let (shared, own) = match value {
            Aliasable::Type(ty) => Attribute::from(ty).neighbourhood(),
            Aliasable::Attribute(attr) => attr.neighbourhood(),
        };
        // The table takes its bucket from the low bits, and its tag from the high ones.
        hasher.hash_one(shared) ^ own ^ own << 60
    }

    #[inline]
    fn find(&self, value: Aliasable) -> Option<usize> {
        let is_it = |&index: &u32| self.entries[index as usize].value == value;
        self.indices.find(Self::hash(&self.hasher, value), is_it).map(|&index| index as usize)
    }

    fn push(&mut self, entry: Entry) -> usize {
        let Self { entries, indices, hasher } = self;
        let hash = |&index: &u32| Self::hash(hasher, entries[index as usize].value);
        indices.insert_unique(Self::hash(hasher, entry.value), entries.len() as u32, hash);
        entries.push(entry);
        entries.len() - 1
    }
}

impl<'a> Survey<'a> {
    fn name_index(&mut self, name: &'a str) -> u16 {
        let index = self.names.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        index.try_into().expect("there are fewer kinds of alias")
    }
}

/// A dot would make the alias a dialect's name, and a last digit would run into the number.
fn stem(name: &str) -> Vec<u8> {
    let gap = if name.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
    (name.replace('.', "_") + gap).into()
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
        let Survey { start, mut table, names, .. } = *survey;
        self.out.truncate(start);

        let rank = |name: &str| names.iter().filter(|&&other| other < name).count();
        let ranks: Vec<_> = names.iter().map(|name| rank(name) as u16).collect();
        let place = |(entry, index): (&Entry, u32)| {
            let is_attribute = matches!(entry.value, Aliasable::Attribute(_));
            Some((entry.depth, is_attribute, ranks[usize::from(entry.name?)], index))
        };
        let mut places: Vec<_> = table.entries.iter().zip(0..).filter_map(place).collect();
        places.sort_by_key(|&(depth, is_attribute, rank, _)| (depth, is_attribute, rank));
        let mut counts = vec![0; names.len()];
        for &(_, _, rank, index) in &places {
            table.entries[index as usize].number = counts[usize::from(rank)];
            counts[usize::from(rank)] += 1;
        }
        let order = places.into_iter().map(|place| place.3).collect();
        let stems = names.into_iter().map(stem).collect();
        self.aliases = Some(Arc::new(Aliases { table, stems, order }));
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
        let Some(aliases) = &self.aliases else { return false };
        let entry = aliases.table.find(value).map(|index| &aliases.table.entries[index]);
        entry.is_some_and(|entry| aliases.write_name(entry, &mut self.out))
    }

    /// Finds the parts of a value by printing it, so that a dialect's syntax decides their order.
    fn note(&mut self, value: Aliasable, extent: Extent, suffix: TypeSuffix) {
        let Some(survey) = &mut self.survey else { return };
        let known = survey.table.find(value);
        let index = known.unwrap_or_else(|| {
            let name = value.name(self.ctx).map(|name| survey.name_index(name));
            survey.table.push(Entry {
                value,
                name,
                number: 0,
                depth: 0,
                deferred: survey.deferrable,
            })
        });
        let entry = &mut survey.table.entries[index];
        // A value that can no longer be deferred takes its parts with it.
        let looks_inside = known.is_none() || entry.deferred && !survey.deferrable;
        entry.deferred &= survey.deferrable;
        let deepest_sibling = std::mem::take(&mut survey.deepest_part);
        if looks_inside && extent.depth > 1 {
            let length = self.out.len();
            self.nested(extent, |printer| printer.print_definition(value, suffix));
            self.out.truncate(length);
        }
        let Some(survey) = &mut self.survey else { return };
        let entry = &mut survey.table.entries[index];
        if known.is_none() {
            entry.depth =
                survey.deepest_part + u32::from(survey.deepest_part > 0 || entry.name.is_some());
        }
        survey.deepest_part = deepest_sibling.max(entry.depth);
    }

    /// Writes the definitions that go before the ops or, if `deferred`, after them. `hand_on` may
    /// drain the text after each line.
    pub(in crate::text) fn print_aliases(
        &mut self,
        deferred: bool,
        mut hand_on: impl FnMut(&mut Vec<u8>),
    ) {
        let Some(aliases) = self.aliases.clone() else { return };
        let entries = aliases.order.iter().map(|&index| &aliases.table.entries[index as usize]);
        for entry in entries.filter(|entry| entry.deferred == deferred) {
            aliases.write_name(entry, &mut self.out);
            self.str(" = ");
            self.print_definition(entry.value, TypeSuffix::Always);
            self.byte(b'\n');
            hand_on(&mut self.out);
        }
    }

    fn print_definition(&mut self, value: Aliasable, suffix: TypeSuffix) {
        match value {
            Aliasable::Type(ty) => self.spell_type(ty),
            Aliasable::Attribute(attr) => self.spell_attribute(attr, suffix),
        }
    }
}

impl Aliases {
    /// Tells whether the entry has a name to write.
    #[inline]
    fn write_name(&self, entry: &Entry, out: &mut Vec<u8>) -> bool {
        let Some(name) = entry.name else { return false };
        out.push(if matches!(entry.value, Aliasable::Type(_)) { b'!' } else { b'#' });
        out.extend_from_slice(&self.stems[usize::from(name)]);
        if entry.number > 0 {
            out.extend_from_slice(itoa::Buffer::new().format(entry.number).as_bytes());
        }
        true
    }
}
