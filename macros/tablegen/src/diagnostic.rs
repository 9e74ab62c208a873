//! Located messages, and their one renderer.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Position, Sources, Span};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but looks wrong.
    Warning,
    /// The output of a `dump` statement.
    Note,
}

/// A further remark on a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// The place it is about, or [`Span::NONE`].
    pub span: Span,
    /// The remark.
    pub message: String,
}

/// A message about a place in the sources.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, or [`Span::NONE`].
    pub span: Span,
    /// Related places and remarks, the nearest cause first.
    pub notes: Vec<Note>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Diagnostic { severity: Severity::Error, message, span, notes: Vec::new(), help: None }
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Adds a remark about `span`, which may be [`Span::NONE`].
    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push(Note { span, message: message.into() });
        self
    }

    /// Adds remarks, such as those of [`Record::chain`](crate::Record::chain).
    pub fn with_notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Says what to do about it.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean" as the help, if one of `candidates` is near `name`.
    pub fn with_suggestion<'c>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Self {
        match did_you_mean(name, candidates) {
            Some(near) => self.with_help(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    /// Whether its severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The place to show: its own span, or if that is in the embedded library, the first note's
    /// that is in the user's text.
    pub fn primary_span(&self, sources: &Sources) -> Span {
        let mut spans = std::iter::once(self.span).chain(self.notes.iter().map(|note| note.span));
        spans.find(|&span| sources.is_user_text(span)).unwrap_or(self.span)
    }

    /// The full text: `file:line:column: error: message`, then [`Diagnostic::details`].
    pub fn render(&self, sources: &Sources) -> String {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let place = prefix(sources.position(self.primary_span(sources)));
        format!("{place}{severity}: {}\n{}", self.message, self.details(sources))
    }

    /// What follows the first line: the source line with its caret, the help, the notes and the
    /// chain of includes. Each line ends in a newline.
    pub fn details(&self, sources: &Sources) -> String {
        let primary = self.primary_span(sources);
        let mut text = excerpt(sources.position(primary));
        if let Some(help) = &self.help {
            _ = writeln!(text, "help: {help}");
        }
        if primary != self.span && !self.span.is_none() {
            _ = writeln!(
                text,
                "{}note: found here, in the base library",
                prefix(sources.position(self.span))
            );
        }
        for note in &self.notes {
            let position = sources.position(note.span);
            _ = writeln!(text, "{}note: {}", prefix(position.clone()), note.message);
            if note.span != primary && sources.is_user_text(note.span) {
                text += &excerpt(position);
            }
        }
        for include in sources.include_chain(primary) {
            _ = writeln!(text, "{}note: included from here", prefix(sources.position(include)));
        }
        text
    }
}

fn prefix(position: Option<Position<'_>>) -> String {
    position.map(|position| format!("{position}: ")).unwrap_or_default()
}

/// The first line of a span, underlined.
fn excerpt(position: Option<Position<'_>>) -> String {
    /// How much of a long line, on each side, goes to the renderer, which shows less still.
    const REACH: usize = 160;
    let Some(Position { file, line, range, .. }) = position else { return String::new() };
    let earliest = file.text.floor_char_boundary(range.start.saturating_sub(REACH));
    let latest = file.text.ceil_char_boundary(range.start + REACH);
    let start = earliest + file.text[earliest..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = file.text[range.start..latest].find('\n').map_or(latest, |at| range.start + at);
    let caret = AnnotationKind::Primary.span(range.start - start..range.end.min(end) - start);
    let snippet =
        Snippet::source(&file.text[start..end]).line_start(line).fold(false).annotation(caret);
    Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]) + "\n"
}

/// The candidate nearest to `name`, if it is near enough to be a slip of the hand.
pub fn did_you_mean<'c>(
    name: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    nearest(name, &mut candidates.into_iter())
}

// Not generic, so that each caller does not have it compiled again.
fn nearest<'c>(name: &str, candidates: &mut dyn Iterator<Item = &'c str>) -> Option<&'c str> {
    /// The distance takes quadratic time, and nobody types longer names.
    const LONGEST_NAME: usize = 200;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let allowed = (name.len() / 3).clamp(1, 4);
    let lowercase = name.to_lowercase();
    let letters = letter_set(name);
    candidates
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
        .filter(|candidate| (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * allowed)
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < name.len())
        .min_by_key(|&(distance, candidate)| {
            (distance, strsim::osa_distance(name, candidate), candidate)
        })
        .map(|(_, candidate)| candidate)
}

/// The letters in `name`, whatever their case. An edit changes two at most, which rules out most
/// candidates at little cost.
fn letter_set(name: &str) -> u64 {
    name.bytes()
        .filter(u8::is_ascii)
        .fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64))
}
