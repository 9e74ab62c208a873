//! Skips text that repeats.

use crate::diagnostic::Result;
use crate::text::Parser;

const KEPT: usize = 4;

/// The latest spellings of one part of one kind of op, each with its meaning. Most ops repeat one
/// of them, and comparing bytes is several times faster than reading them.
///
/// An alias, a distinct attribute or a resource never changes its meaning within a file.
pub(super) struct Recent<'a, T> {
    entries: Vec<(&'a [u8], T)>,
    oldest: usize,
}

impl<T> Default for Recent<'_, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), oldest: 0 }
    }
}

impl<'a, T> Recent<'a, T> {
    /// What `read` gives for the text ahead. White space must not leave that part unfinished.
    #[inline]
    pub fn read(
        &mut self,
        parser: &mut Parser<'a>,
        read: impl FnOnce(&mut Parser<'a>) -> Result<T>,
    ) -> Result<&T> {
        let (source, start) = (parser.source(), parser.offset());
        let ahead = &source[start..];
        let repeated = self.entries.iter().position(|(text, _)| {
            ahead.get(text.len()).is_some_and(u8::is_ascii_whitespace) && ahead.starts_with(text)
        });
        let index = if let Some(index) = repeated {
            parser.reset(start + self.entries[index].0.len());
            index
        } else {
            let meaning = read(parser)?;
            self.keep((&source[start..parser.previous_end()], meaning))
        };
        Ok(&self.entries[index].1)
    }

    fn keep(&mut self, entry: (&'a [u8], T)) -> usize {
        let index = self.oldest;
        self.oldest = (index + 1) % KEPT;
        match self.entries.get_mut(index) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        index
    }
}
