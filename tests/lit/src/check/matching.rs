//! Matches directives against the input.

use std::ops::Range;

use super::directives::{Directive, Kind};
use super::pattern::Variables;

type Result<T> = std::result::Result<T, String>;

/// `forbidden` are as a `-NOT` after each match that has a place in the order, and at the start.
pub fn check(directives: &[Directive], forbidden: &[Directive], input: &str) -> Result<()> {
    let mut matcher = Matcher { input, forbidden, variables: Variables::new(), rest: 0..0 };
    let mut ends_in_label = true;
    for section in directives.split_inclusive(|directive| directive.kind == Kind::Label) {
        let start = matcher.rest.end;
        let label = section.last().filter(|last| last.kind == Kind::Label);
        ends_in_label = label.is_some();
        let end = label.map(|label| matcher.expect(label, start..input.len())).transpose()?;
        matcher.rest = start..end.map_or(input.len(), |found| found.end);
        matcher.section(section, !ends_in_label)?;
    }
    if ends_in_label {
        matcher.forbid(&Vec::from_iter(forbidden), matcher.rest.end..input.len())?;
    }
    Ok(())
}

struct Matcher<'a> {
    input: &'a str,
    forbidden: &'a [Directive],
    variables: Variables,
    /// From the last match to the end of the next label.
    rest: Range<usize>,
}

impl Matcher<'_> {
    fn section(&mut self, directives: &[Directive], is_last: bool) -> Result<()> {
        let mut nots = Vec::from_iter(self.forbidden);
        for group in directives.chunk_by(|a, b| (a.kind, b.kind) == (Kind::Dag, Kind::Dag)) {
            let found = match group[0].kind {
                Kind::Not => {
                    nots.push(&group[0]);
                    continue;
                }
                Kind::Dag => self.in_any_order(group)?,
                _ => self.in_order(&group[0])?,
            };
            self.forbid(&std::mem::take(&mut nots), self.rest.start..found.start)?;
            nots.extend(self.forbidden.iter().filter(|_| group[0].kind != Kind::Dag));
            self.rest.start = found.end;
        }
        if is_last { self.forbid(&nots, self.rest.clone()) } else { Ok(()) }
    }

    fn in_order(&mut self, directive: &Directive) -> Result<Range<usize>> {
        let mut found = self.expect(directive, self.rest.clone())?;
        let newlines = self.input[self.rest.start..found.start].matches('\n').count();
        match (directive.kind, newlines) {
            (Kind::Plain(count), _) => {
                for _ in 1..count {
                    found.end = self.expect(directive, found.end..self.rest.end)?.end;
                }
            }
            (Kind::Next | Kind::Empty, 0 | 2..) | (Kind::Same, 1..) => {
                return Err(
                    directive.error(&format!("matches {newlines} lines after the last match"))
                );
            }
            _ => {}
        }
        Ok(found)
    }

    /// From the start of the earliest match to the end of the latest. No two overlap.
    fn in_any_order(&mut self, group: &[Directive]) -> Result<Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in group {
            let mut found = self.expect(directive, self.rest.clone())?;
            while let Some(other) =
                taken.iter().find(|it| found.start < it.end && it.start < found.end)
            {
                found = self.expect(directive, other.end..self.rest.end)?;
            }
            taken.push(found);
            taken.sort_by_key(|range| range.start);
        }
        Ok(taken[0].start..taken[taken.len() - 1].end)
    }

    fn forbid(&mut self, nots: &[&Directive], within: Range<usize>) -> Result<()> {
        for not in nots {
            if let Some(found) = self.find(not, within.clone())? {
                return Err(
                    not.error(&format!("matches line {} of the input", self.line(found.start)))
                );
            }
        }
        Ok(())
    }

    fn expect(&mut self, directive: &Directive, within: Range<usize>) -> Result<Range<usize>> {
        let start = within.start;
        self.find(directive, within)?.ok_or_else(|| {
            directive.error(&format!("no match from line {} of the input on", self.line(start)))
        })
    }

    fn find(
        &mut self,
        directive: &Directive,
        within: Range<usize>,
    ) -> Result<Option<Range<usize>>> {
        if directive.kind == Kind::Empty {
            let text = &self.input[within.clone()];
            let at = text.find("\n\n").or_else(|| text.strip_suffix('\n').map(str::len));
            return Ok(at.map(|at| within.start + at + 1).map(|at| at..at));
        }
        let found = directive.pattern.find(self.input, within, &mut self.variables);
        found.map_err(|why| directive.error(&why))
    }

    fn line(&self, offset: usize) -> usize {
        self.input[..offset].matches('\n').count() + 1
    }
}
