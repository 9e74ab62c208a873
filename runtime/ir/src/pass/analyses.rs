//! Results that passes on one op share.

use std::any::{Any, TypeId};
use std::rc::Rc;

use crate::analysis::{Dominance, SymbolTable};
use crate::{Ir, Op};

/// A fact about an op that is worth keeping from one pass to the next.
pub trait Analysis: Any {
    /// Works it out for `op`.
    fn compute(ir: &Ir, op: Op) -> Self;
}

impl Analysis for Dominance {
    fn compute(_: &Ir, _: Op) -> Self {
        Self::new()
    }
}

impl Analysis for SymbolTable {
    fn compute(ir: &Ir, op: Op) -> Self {
        Self::new(ir, op)
    }
}

/// The analyses of one op.
#[derive(Default)]
pub(super) struct Analyses(Vec<Rc<dyn Any>>);

impl Analyses {
    pub fn get<A: Analysis>(&mut self, ir: &Ir, op: Op) -> Rc<A> {
        let cached = self.0.iter().find_map(|analysis| Rc::clone(analysis).downcast().ok());
        cached.unwrap_or_else(|| {
            let analysis = Rc::new(A::compute(ir, op));
            self.0.push(analysis.clone());
            analysis
        })
    }

    pub fn keep_only(&mut self, preserved: &[TypeId]) {
        self.0.retain(|analysis| preserved.contains(&(**analysis).type_id()));
    }
}
