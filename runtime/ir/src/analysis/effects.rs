//! The effects of ops with regions, each worked out once.

use opsmith_schema::EffectKind;
use rustc_hash::FxHashMap;

use crate::{Ir, Op, Walk};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Erasable,
    Speculatable,
    EffectFree,
    OnlyReads,
    NeverWrites,
}

impl Question {
    #[inline]
    fn judge(self, ir: &Ir, op: Op) -> Walk {
        match self {
            Self::Erasable => op.judge_erasure(ir),
            Self::Speculatable => op.judge_speculation(ir),
            Self::EffectFree => op.judge_effects(ir, |_| false),
            Self::OnlyReads => op.judge_effects(ir, |effect| effect.kind == EffectKind::Read),
            Self::NeverWrites => op.judge_effects(ir, |effect| {
                matches!(effect.kind, EffectKind::Read | EffectKind::Allocate)
            }),
        }
    }
}

/// Answers as the methods of [`Op`] do, but asking about every op of a nest takes linear time. An
/// answer is kept even if the inside of its op changes.
#[derive(Default)]
pub(crate) struct EffectCache(FxHashMap<(Op, Question), bool>);

impl EffectCache {
    pub fn is_dead_if_unused(&mut self, ir: &Ir, op: Op) -> bool {
        !op.is_kept_unused(ir) && self.ask(ir, op, Question::Erasable)
    }

    pub fn is_pure(&mut self, ir: &Ir, op: Op) -> bool {
        self.ask(ir, op, Question::Speculatable) && self.is_memory_effect_free(ir, op)
    }

    pub fn is_memory_effect_free(&mut self, ir: &Ir, op: Op) -> bool {
        self.ask(ir, op, Question::EffectFree)
    }

    pub fn only_reads(&mut self, ir: &Ir, op: Op) -> bool {
        self.ask(ir, op, Question::OnlyReads)
    }

    /// Whether it may change or free memory that was there before.
    pub fn may_write(&mut self, ir: &Ir, op: Op) -> bool {
        !self.ask(ir, op, Question::NeverWrites)
    }

    #[inline]
    fn ask(&mut self, ir: &Ir, op: Op, question: Question) -> bool {
        if op.num_regions(ir) == 0 {
            return !question.judge(ir, op).was_interrupted();
        }
        self.ask_nest(ir, op, question)
    }

    fn ask_nest(&mut self, ir: &Ir, root: Op, question: Question) -> bool {
        let mut last = root;
        let outcome = root.walk(ir, |op: Op| {
            last = op;
            if op.num_regions(ir) == 0 {
                return question.judge(ir, op);
            }
            match self.0.get(&(op, question)) {
                Some(true) => Walk::Skip,
                Some(false) => Walk::Interrupt,
                None => {
                    let step = question.judge(ir, op);
                    self.0.insert((op, question), !step.was_interrupted());
                    step
                }
            }
        });
        // The walk took each op that it entered to pass. Those around the culprit do not.
        while outcome.was_interrupted() && last != root {
            last = last.parent(ir).expect("it is inside the root");
            self.0.insert((last, question), false);
        }
        !outcome.was_interrupted()
    }
}
