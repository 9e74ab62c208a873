//! Carries out the bodies of loops, conditionals and multiclasses.

use super::Evaluator;
use super::draft::Draft;
use super::report::shown;
use super::resolve::{Binding, Site, Substitution};
use crate::Span;
use crate::data::record::Check;
use crate::data::symbol::Symbol;
use crate::data::term::{Kind, Term};

/// A statement that has been read, and waits for the variables around it.
pub(super) enum Entry<'a> {
    Def(Draft<'a>),
    Check(Check<'a>),
    Loop { variable: Symbol<'a>, list: Term<'a>, body: Vec<Entry<'a>>, span: Span },
    If { condition: Term<'a>, then: Vec<Entry<'a>>, otherwise: Vec<Entry<'a>>, span: Span },
}

/// One pass over entries.
pub(super) struct Expansion<'a> {
    pub bindings: Vec<Binding<'a>>,
    /// Whether no variable is left outside, so that every loop and conditional must be decided.
    pub is_final: bool,
    /// The multiclass's name in the `defm` that asks for this pass.
    pub defm: Option<Span>,
    /// Where the results go. With `None`, records are completed as they come.
    pub output: Option<Vec<Entry<'a>>>,
    /// How many bodies the pass is in.
    pub nesting: u32,
}

impl<'a> Entry<'a> {
    /// Visits the records in it, at any depth.
    pub fn for_each_draft(&mut self, visit: &mut dyn FnMut(&mut Draft<'a>)) {
        match self {
            Entry::Def(draft) => visit(draft),
            Entry::Check(_) => {}
            Entry::Loop { body, .. } => {
                body.iter_mut().for_each(|entry| entry.for_each_draft(visit))
            }
            Entry::If { then, otherwise, .. } => {
                then.iter_mut().chain(otherwise).for_each(|entry| entry.for_each_draft(visit))
            }
        }
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn expand(&mut self, entries: &[Entry<'a>], pass: &mut Expansion<'a>) {
        pass.nesting += 1;
        for entry in entries {
            match entry {
                Entry::Def(draft) if self.must_stop(draft.span) => break,
                Entry::Def(draft) => self.expand_def(draft, pass),
                Entry::Check(check) => self.expand_check(*check, pass),
                Entry::Loop { variable, list, body, span } => {
                    self.expand_loop(variable, list, body, *span, pass)
                }
                Entry::If { condition, then, otherwise, span } => {
                    self.expand_if(condition, [then, otherwise], *span, pass)
                }
            }
        }
        pass.nesting -= 1;
    }

    fn expand_def(&mut self, prototype: &Draft<'a>, pass: &mut Expansion<'a>) {
        /// Copying a draft, measured against other steps.
        const STEPS_PER_DRAFT: u64 = 8;
        self.steps += STEPS_PER_DRAFT;
        let mut draft = prototype.clone();
        if let Some(defm) = pass.defm {
            draft.expansions = self.appended(draft.expansions, defm);
            if pass.nesting == 1 {
                draft.listed_expansions = self.appended(draft.listed_expansions, defm);
            }
        }
        let mark = self.mark();
        self.substitute_draft(&mut draft, &Substitution::new(&pass.bindings, Site::IN_RECORD));
        self.annotate_classes(mark, draft.parents);
        match &mut pass.output {
            Some(output) => output.push(Entry::Def(draft)),
            None => self.define(draft),
        }
    }

    fn expand_check(&mut self, mut check: Check<'a>, pass: &mut Expansion<'a>) {
        let Some(output) = &mut pass.output else {
            return self.run_check(check, &Substitution::new(&pass.bindings, Site::FINAL), None);
        };
        if self.substitute_check(&mut check, &Substitution::new(&pass.bindings, Site::OUTSIDE)) {
            output.push(Entry::Check(check));
        }
    }

    /// Resolves what controls a loop or conditional.
    fn control(&mut self, term: Term<'a>, span: Span, pass: &Expansion<'a>) -> Term<'a> {
        if self.must_stop(span) {
            return self.constants.poison;
        }
        let resolved = self.resolve(term, &Substitution::new(&pass.bindings, Site::OUTSIDE));
        // The items of a list can wait for the records that they end up in.
        if pass.is_final && !matches!(resolved.kind, Kind::List(_)) {
            self.resolve_finally(resolved)
        } else {
            resolved
        }
    }

    /// The entries of a loop or conditional that cannot be decided yet.
    fn expand_undecided(
        &mut self,
        entries: &[Entry<'a>],
        pass: &mut Expansion<'a>,
    ) -> Vec<Entry<'a>> {
        let outer = pass.output.replace(Vec::new());
        self.speculate(false, |this| this.expand(entries, pass));
        std::mem::replace(&mut pass.output, outer).unwrap_or_default()
    }

    fn expand_loop(
        &mut self,
        variable: Symbol<'a>,
        list: Term<'a>,
        body: &[Entry<'a>],
        span: Span,
        pass: &mut Expansion<'a>,
    ) {
        let list = self.control(list, span, pass);
        match list.kind {
            Kind::List(items) => {
                for item in items {
                    if self.must_stop(span) {
                        break;
                    }
                    pass.bindings.push(Binding::new(variable, item));
                    self.expand(body, pass);
                    pass.bindings.pop();
                }
            }
            _ if pass.is_final || list.is_poisoned() => self.undecidable(list, "a list", span),
            _ => {
                let body = self.expand_undecided(body, pass);
                pass.output.get_or_insert_default().push(Entry::Loop {
                    variable,
                    list,
                    body,
                    span,
                });
            }
        }
    }

    fn expand_if(
        &mut self,
        condition: Term<'a>,
        branches: [&[Entry<'a>]; 2],
        span: Span,
        pass: &mut Expansion<'a>,
    ) {
        let condition = self.control(condition, span, pass);
        match condition.number() {
            Some(value) => self.expand(branches[usize::from(value == 0)], pass),
            None if pass.is_final || condition.is_poisoned() => {
                self.undecidable(condition, "a number", span)
            }
            None => {
                let [then, otherwise] = branches.map(|branch| self.expand_undecided(branch, pass));
                pass.output.get_or_insert_default().push(Entry::If {
                    condition,
                    then,
                    otherwise,
                    span,
                });
            }
        }
    }

    #[cold]
    fn undecidable(&mut self, control: Term<'a>, wanted: &str, span: Span) {
        if control.mask != 0 && !control.is_poisoned() {
            self.explain("what decides this statement", span, control, None);
        } else if control.mask == 0 {
            self.error(
                span,
                format!("this is {}, but {wanted} has to be known here", shown(control)),
            );
        }
        self.lose("");
    }
}
