//! Ties a mistake to the user's own text.
//!
//! A place often lies in a record that the user never wrote out: one of the base library, or an
//! anonymous one that several definitions share. The caret then goes to where the definition that
//! was being checked uses that record.

use opsmith_tablegen::{Diagnostic, Note, Record, Sources, Span, Value, ValueKind};
use rustc_hash::FxHashSet;

use crate::model::{Part, Place};
use crate::read::{Reader, label};
use crate::{Mistake, words};

/// How far below a definition a use is sought.
const MAX_DEPTH: usize = 64;

pub(crate) fn diagnose(reader: &Reader<'_>, mistake: &Mistake) -> Diagnostic {
    let owner = reader.record(mistake.owner.unwrap_or(mistake.place.key()));
    let found = locate(reader, mistake.place, owner);
    let new = if mistake.is_warning { Diagnostic::warning } else { Diagnostic::error };
    let mut diagnostic = new(found.span, &mistake.message);
    if !mistake.help.is_empty() {
        diagnostic = diagnostic.with_help(mistake.help.join("\nhelp: "));
    }
    for (place, label) in &mistake.related {
        let record = reader.record(place.key());
        let is_own = record.is_anonymous() || !reader.sources.is_user_text(record.span());
        let span = locate(reader, *place, if is_own { owner } else { record }).span;
        if span != found.span {
            diagnostic = diagnostic.with_note(span, label);
        }
    }
    diagnostic.with_notes(found.chain)
}

struct Found {
    span: Span,
    /// The way from there to the owner.
    chain: Vec<Note>,
}

fn locate<'a>(reader: &Reader<'a>, place: Place, owner: Record<'a>) -> Found {
    let sources = &*reader.sources;
    let record = reader.record(place.key());
    let exact = exact_span(sources, record, place);
    let mut uses = if record == owner { Vec::new() } else { path_to(owner, record) };
    uses.retain(|&span| sources.is_user_text(span));

    let is_whole_record = place.field.is_empty() && place.part == Part::Whole;
    let is_exact_own = sources.is_user_text(exact);
    let is_named_by_user = sources.is_user_text(record.span()) && !record.is_anonymous();
    let span = match uses.last() {
        Some(&used) if is_whole_record => used,
        Some(_) if is_exact_own && !record.is_anonymous() => exact,
        Some(_) if is_named_by_user => record.span(),
        Some(_) if uses.iter().any(|used| used.contains(exact)) => exact,
        Some(&used) => {
            let word = word_at(record, place).and_then(|word| find_word(sources, used, word));
            word.unwrap_or(if is_exact_own { exact } else { used })
        }
        None if is_exact_own => exact,
        None if is_named_by_user => record.span(),
        None => owner.span(),
    };

    let outermost = uses.first().copied().filter(|used| !used.contains(span));
    let mut chain = Vec::new();
    if let Some(used) = outermost {
        if !record.is_anonymous() {
            chain.extend(record.chain(span));
        }
        chain.push(Note { span: used, message: format!("used here by {}", label(owner)) });
    }
    chain.extend(owner.chain(outermost.unwrap_or(span)));
    chain.retain(|note| sources.is_user_text(note.span));
    Found { span, chain }
}

/// Where the place was written, wherever that is.
fn exact_span(sources: &Sources, record: Record<'_>, place: Place) -> Span {
    let field = match place.part {
        Part::Written(span) => return span,
        Part::Field(index) => record.fields().nth(index as usize),
        _ => record.field(place.field),
    };
    let Some(field) = field else { return record.span() };
    let value = field.value();
    let arg = |index: u32| value.as_dag()?.args().nth(index as usize);
    let item = |index: u32| match value.as_list() {
        Some(list) => list.get(index as usize),
        None => arg(index).map(|arg| arg.value),
    };
    let part = match place.part {
        Part::Bytes(start, end) => Some(value.text_origin().span_of(start as usize..end as usize)),
        Part::Item(index) => item(index).map(Value::span),
        Part::ItemName(index) => arg(index).map(|arg| arg.name_span),
        Part::Operator => value.as_dag().map(|dag| dag.operator().value.span()),
        Part::Whole | Part::Written(_) => None,
        Part::Field(_) => Some(field.span()),
    };
    let beside = match place.part {
        Part::ItemName(index) => item(index).map(Value::span),
        Part::Item(index) => arg(index).map(|arg| arg.name_span),
        _ => None,
    };
    let spans = [part, beside, Some(value.span()), Some(field.span())].into_iter().flatten();
    spans.into_iter().find(|&span| sources.is_user_text(span)).unwrap_or(field.span())
}

/// The characters at the place, if it is a string or a part of one.
fn word_at(record: Record<'_>, place: Place) -> Option<&str> {
    let value = record.get(place.field)?;
    match place.part {
        Part::Whole => value.as_str(),
        Part::Bytes(start, end) => value.as_str()?.get(start as usize..end as usize),
        Part::Item(index) => value.as_list()?.get(index as usize)?.as_str(),
        _ => None,
    }
}

/// Where `word` stands inside `span`. A predicate's `$name` is often given without its `$`.
fn find_word(sources: &Sources, span: Span, word: &str) -> Option<Span> {
    let text = sources.text(span);
    let range = words::find(text, word).or_else(|| words::find(text, word.trim_start_matches('$')));
    range.map(|range| span.part(range))
}

/// The spans of the references that lead from `owner` to `target`, outermost first. The search is
/// by breadth, so it finds the most direct use.
fn path_to<'a>(owner: Record<'a>, target: Record<'a>) -> Vec<Span> {
    let mut seen = FxHashSet::from_iter([owner.name()]);
    let mut level = vec![(owner, Vec::new())];
    for _ in 0..MAX_DEPTH {
        let mut next = Vec::new();
        for (record, path) in level {
            let mut values: Vec<_> = record.fields().map(|field| field.value()).collect();
            values.reverse();
            while let Some(value) = values.pop() {
                match value.kind() {
                    ValueKind::List(list) => values.extend(list.iter().rev()),
                    ValueKind::Dag(dag) => {
                        values.extend(dag.args().rev().chain([dag.operator()]).map(|arg| arg.value))
                    }
                    ValueKind::Record(found) if seen.insert(found.name()) => {
                        let path = [&path[..], &[value.span()]].concat();
                        if found == target {
                            return path;
                        }
                        next.push((found, path));
                    }
                    _ => {}
                }
            }
        }
        level = next;
    }
    Vec::new()
}
