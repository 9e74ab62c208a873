//! Reads each file once, however often it is included.

use std::ffi::OsString;

use memchr::memchr;
use rustc_hash::FxHashMap;

use crate::loader::with_slashes;
use crate::{Arena, Diagnostic, Loader, SourceFile, Sources, Span};

/// The text of a file that has been read.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Whether it may have a U+FFFD, which stands for bytes that were not UTF-8.
    pub may_be_damaged: bool,
}

impl File<'_> {
    pub const EMPTY: Self = File { text: "", span: Span::NONE, may_be_damaged: false };
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The name in an `include`, and the folder of the file that it stands in.
    Include(&'a str, Option<OsString>),
    /// An embedded file and one in the working directory can have the same path.
    Path { path: OsString, is_embedded: bool },
}

pub(crate) struct Files<'a, 'p> {
    arena: &'a Arena,
    sources: &'p mut Sources,
    loader: &'p dyn Loader,
    known: FxHashMap<Key<'a>, File<'a>>,
}

impl<'a, 'p> Files<'a, 'p> {
    pub fn new(arena: &'a Arena, sources: &'p mut Sources, loader: &'p dyn Loader) -> Self {
        Files { arena, sources, loader, known: FxHashMap::default() }
    }

    /// Gives `None` if the sources have no room for it.
    pub(super) fn add(&mut self, file: SourceFile, included_at: Span) -> Option<File<'a>> {
        let key = Key::Path { path: file.path.clone().into(), is_embedded: file.embedded };
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let (file, span) = self.sources.add(file, included_at)?;
        let text = self.arena.keep(file).text.as_str();
        let may_be_damaged = memchr("\u{fffd}".as_bytes()[0], text.as_bytes()).is_some();
        let file = File { text, span, may_be_damaged };
        self.known.insert(key, file);
        Some(file)
    }

    /// Adds the file that `include "name"` means at `span`.
    pub(super) fn find(
        &mut self,
        name: &'a str,
        span: Span,
    ) -> Result<Option<File<'a>>, Diagnostic> {
        let includer = self.sources.file(span);
        let key = Key::Include(name, includer.and_then(SourceFile::folder).map(OsString::from));
        if let Some(&known) = self.known.get(&key) {
            return Ok(Some(known));
        }
        let path = with_slashes(name);
        match self.loader.load(&path, includer) {
            Ok(Some(file)) => {
                Ok(self.add(file, span).inspect(|&file| _ = self.known.insert(key, file)))
            }
            Ok(None) => {
                let alternatives = self.loader.alternatives(&path, includer);
                Err(Diagnostic::error(span, format!("could not find include file `{name}`"))
                    .with_suggestion(name, alternatives.iter().map(String::as_str)))
            }
            Err(error) => Err(Diagnostic::error(
                span,
                format!("could not read include file `{name}`: {error}"),
            )),
        }
    }
}
