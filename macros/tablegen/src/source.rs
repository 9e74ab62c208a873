//! Source files, and positions in them.

use std::fmt;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::string::FromUtf8Error;
use std::sync::{Arc, OnceLock};

/// A range of bytes in one of the [`Sources`]. The default, [`Span::NONE`], is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    // All files share one range of offsets, which starts at 1.
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The span of something that no text gave.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// Whether this is [`Span::NONE`].
    pub fn is_none(self) -> bool {
        self.start == 0
    }

    /// Whether `inner` lies within this span.
    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// The span of these bytes of its text.
    pub fn part(self, bytes: Range<usize>) -> Span {
        Span { start: self.start + bytes.start as u32, end: self.start + bytes.end as u32 }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: if last.end > self.end { last.end } else { self.end } }
    }
}

/// The text of one file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Where the text came from. Messages show it.
    pub path: PathBuf,
    /// The text. [`Sources`] drops a byte-order mark and turns each line end into LF.
    pub text: String,
    /// Whether it is part of the embedded library, and so neither on disk nor the user's own.
    pub embedded: bool,
}

impl SourceFile {
    /// The user's text, which messages will call `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        SourceFile { path: path.into(), text: text.into(), embedded: false }
    }

    /// The same from bytes. Those that are not UTF-8 become U+FFFD, which only a comment may hold.
    pub fn from_bytes(path: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        SourceFile::new(path, String::from_utf8(bytes).unwrap_or_else(lossy))
    }

    /// Reads a file from disk.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(SourceFile::from_bytes(path.as_ref(), std::fs::read(&path)?))
    }

    /// The folder on disk that it is in.
    pub(crate) fn folder(&self) -> Option<&Path> {
        if self.embedded { None } else { self.path.parent() }
    }
}

/// Where a span starts. Displays as `file:line:column`.
#[derive(Clone, Debug)]
pub struct Position<'s> {
    /// The file.
    pub file: &'s SourceFile,
    /// The line, from 1.
    pub line: usize,
    /// The bytes of the whole span in the file's text.
    pub range: Range<usize>,
    line_start: usize,
}

impl Position<'_> {
    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.file.text[self.line_start..self.range.start].chars().count() + 1
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.path.display(), self.line, self.column())
    }
}

#[derive(Debug)]
struct Entry {
    file: Arc<SourceFile>,
    start: u32,
    /// The `include` that first brought the file in.
    included_at: Span,
    line_starts: OnceLock<Vec<usize>>,
}

/// Every file of an evaluation.
#[derive(Debug, Default)]
pub struct Sources {
    entries: Vec<Entry>,
}

impl Sources {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. Gives it with the span of its whole text, or `None` once all text exceeds 4 GiB.
    pub(crate) fn add(
        &mut self,
        mut file: SourceFile,
        included_at: Span,
    ) -> Option<(Arc<SourceFile>, Span)> {
        if file.text.starts_with('\u{feff}') {
            file.text.remove(0);
        }
        if memchr::memchr(b'\r', file.text.as_bytes()).is_some() {
            file.text = file.text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // The gap of one gives the end of each file an offset of its own.
        let start =
            self.entries.last().map_or(1, |last| last.start as usize + last.file.text.len() + 1);
        let end = u32::try_from(start + file.text.len()).ok()?;
        let (file, start) = (Arc::new(file), start as u32);
        self.entries.push(Entry {
            file: file.clone(),
            start,
            included_at,
            line_starts: OnceLock::new(),
        });
        Some((file, Span { start, end }))
    }

    /// The files in the order they were first read, the root first.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.entries.iter().map(|entry| &*entry.file)
    }

    fn entry(&self, span: Span) -> Option<&Entry> {
        let following = self.entries.partition_point(|entry| entry.start <= span.start);
        self.entries.get(following.checked_sub(1)?)
    }

    /// The file that holds `span`.
    pub fn file(&self, span: Span) -> Option<&SourceFile> {
        self.entry(span).map(|entry| &*entry.file)
    }

    /// Whether `span` is in a file that is not part of the embedded library.
    pub fn is_user_text(&self, span: Span) -> bool {
        self.file(span).is_some_and(|file| !file.embedded)
    }

    /// The text that `span` covers.
    pub fn text(&self, span: Span) -> &str {
        self.entry(span).map_or("", |entry| &entry.file.text[entry.range(span)])
    }

    /// The file, line and column of `span`.
    pub fn position(&self, span: Span) -> Option<Position<'_>> {
        let entry = self.entry(span)?;
        let text = &entry.file.text;
        let range = entry.range(span);
        let line_starts = entry.line_starts.get_or_init(|| {
            std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = line_starts.partition_point(|&start| start <= range.start);
        Some(Position { file: &entry.file, line, range, line_start: line_starts[line - 1] })
    }

    /// The `include` directives that led to the file of `span`, innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        let parent = |span: &Span| Some(self.entry(*span)?.included_at).filter(|at| !at.is_none());
        std::iter::successors(parent(&span), parent)
    }
}

impl Entry {
    /// A construct can run on past the end of an included file; its span is cut there.
    fn range(&self, span: Span) -> Range<usize> {
        let text = &self.file.text;
        let start = text.floor_char_boundary((span.start - self.start) as usize);
        start..text.ceil_char_boundary((span.end - self.start) as usize)
    }
}
