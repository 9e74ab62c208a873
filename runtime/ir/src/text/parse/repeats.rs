//! Skips the text of a type that was read lately.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Parser;
use crate::diagnostic::Result;
use crate::types::Type;

const PLACES: usize = 256;
/// How far the search for a type's first `>` goes.
const LONGEST_KEY: usize = 128;
/// Below this, a text has too few types to pay for the table.
const LARGE_TEXT: usize = 1 << 12;

/// A direct-mapped table of spellings that end in `>`. What follows such a one cannot change its
/// meaning, and neither can its place in the file.
#[derive(Default)]
pub(super) struct RecentTypes<'a>(Vec<Option<(&'a [u8], Type)>>);

impl Parser<'_> {
    /// What `parse` gives for the type ahead, which starts with a name.
    pub(super) fn parse_unless_repeated(
        &mut self,
        parse: fn(&mut Self) -> Result<Type>,
    ) -> Result<Type> {
        let ahead = &self.source[self.offset()..];
        // A nested type counts toward the limit of depth.
        let is_worth_it = self.nesting == 0
            && self.source.len() >= LARGE_TEXT
            && self.source.get(self.token.end) == Some(&b'<');
        let key = || memchr::memchr(b'>', &ahead[..ahead.len().min(LONGEST_KEY)]);
        let Some(key) = is_worth_it.then(key).flatten() else { return self.nested_value(parse) };
        let (start, place) =
            (self.offset(), FxBuildHasher.hash_one(&ahead[..key]) as usize % PLACES);
        self.recent_types.0.resize(PLACES, None);
        if let Some((text, ty)) =
            self.recent_types.0[place].filter(|known| ahead.starts_with(known.0))
        {
            self.reset(start + text.len());
            return Ok(ty);
        }
        let ty = self.nested_value(parse)?;
        let text = &self.source[start..self.previous_end];
        self.recent_types.0[place] = text.ends_with(b">").then_some((text, ty));
        Ok(ty)
    }
}
