//! Reports the text that could be read in two ways.
//!
//! A verifier may rule out the values that would be misread. The format then stands, and what holds
//! such a value all the same is printed in the generic form.

use std::ops::Range;

use opsmith_schema::format::{Part, Requirement};

use super::Session;
use super::lookahead::Decision;
use super::syntax::Group;

/// One part of a format would take the text of a later one.
pub(super) struct Ambiguity {
    taker: Option<Part>,
    /// `None` for text that shows no part.
    taken: Option<Part>,
    is_list: bool,
    /// What a value must meet to be read back.
    requirement: Requirement,
}

impl Ambiguity {
    /// Where all of `absent` are, the first of them takes the text of `next`.
    pub fn of_absence(absent: Vec<Part>, next: Vec<Part>, next_is_optional: bool) -> Self {
        let (taker, taken) = (absent.first().copied(), next.first().copied());
        let parts = if next_is_optional { next } else { Vec::new() };
        let requirement = Requirement { parts, anchors: absent, present: true };
        Self { taker, taken, is_list: false, requirement }
    }

    /// `list` goes on after a comma, and so takes the text of `next`.
    pub fn of_list(list: Part, next: Vec<Part>) -> Self {
        let taken = next.first().copied();
        let requirement = Requirement { parts: vec![list], anchors: next, present: false };
        Self { taker: Some(list), taken, is_list: true, requirement }
    }
}

/// Tells where a part is bound, and what a message calls it.
pub(super) type Locate<'l> = &'l dyn Fn(Part) -> Option<(Range<usize>, String)>;

impl Session<'_> {
    /// Notes what `decision` could not tell from `group`, which has `anchors`. `later` has those of
    /// the groups that it passed.
    pub(super) fn note_twins(
        &mut self,
        group: &Group,
        anchors: &[Part],
        decision: &Decision,
        later: &[Vec<Part>],
    ) {
        if decision.hides_else {
            let message = "both branches start the same way, so the second would never be read";
            self.error(&group.otherwise[0].span, message);
        }
        for &twin in &decision.twins {
            let absent = [anchors, &later[..twin].concat()].concat();
            self.ambiguities.push(Ambiguity::of_absence(absent, later[twin].clone(), true));
        }
        if decision.hides_fixed_text {
            let absent = [anchors, &later.concat()].concat();
            self.ambiguities.push(Ambiguity::of_absence(absent, Vec::new(), false));
        }
    }

    pub(super) fn settle_ambiguities(&mut self, has_verifier: impl Fn() -> bool, locate: Locate) {
        // Another mistake may be the cause.
        let (has_failed, mut reported) = (self.failed, Vec::new());
        for Ambiguity { taker, taken, is_list, requirement } in
            std::mem::take(&mut self.ambiguities)
        {
            self.requirements.push(requirement);
            let Some((at_taker, name)) = taker.and_then(locate) else { continue };
            if has_failed || has_verifier() || reported.contains(&taker) {
                continue;
            }
            reported.push(taker);
            // The format serves until somebody adds an attribute.
            let is_warning = taken == Some(Part::AttrDict);
            let taken = taken.and_then(locate);
            let other = taken.as_ref().map_or("the text after it", |(_, name)| name);
            let (message, help) = if is_list {
                (
                    format!("{other} would be read as one more item of {name}"),
                    "put the list in brackets, or a keyword after its comma",
                )
            } else {
                (
                    format!("where {name} is absent, {other} would be read in its place"),
                    "start one of them with a keyword of its own",
                )
            };
            let mut mistake = self.mistake(&at_taker, message).help(help);
            if let Some((at_taken, _)) = taken {
                mistake = mistake.related(self.text.at(at_taken), "this starts the same way");
            }
            if is_warning {
                self.tables.report(mistake.help("or use `attr-dict-with-keyword`").warning());
            } else {
                self.report(mistake.help("or rule that case out in a verifier"));
            }
        }
    }
}
