//! What a pass is.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{OptionValue, PassContext};
use crate::{Ir, Op, OpCast, Result};

/// What a `Pass` record says. The macros implement it; do not do so by hand.
pub trait PassDef: Default + Send + Sync + 'static {
    /// The op or interface that the pass runs on, or [`Op`] for any.
    type Op: OpCast + 'static;

    /// Its names and documentation.
    const INFO: &'static PassInfo;

    /// The value of each of [`PassInfo::options`].
    fn options(&mut self) -> Vec<&mut dyn OptionValue>;

    /// The counter of each of [`PassInfo::statistics`].
    fn statistics(&self) -> Vec<&Statistic>;
}

/// The body of a pass.
pub trait Pass: PassDef {
    /// Changes what is inside `op`, and its attributes. Other threads may be running the same pass
    /// on its siblings.
    ///
    /// # Errors
    ///
    /// An error ends the pipeline.
    fn run(&self, op: Self::Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()>;
}

/// The names and documentation of a pass.
#[derive(Debug)]
pub struct PassInfo {
    /// Its name in a pipeline, and its flag: `cse`.
    pub name: &'static str,
    /// Its name in reports: `CSE`.
    pub title: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// The name of the op that it runs on, if that is one op.
    pub anchor: Option<&'static str>,
    /// Its options.
    pub options: &'static [OptionInfo],
    /// Its statistics.
    pub statistics: &'static [StatisticInfo],
}

/// An option of a pass.
#[derive(Debug)]
pub struct OptionInfo {
    /// Its name in a pipeline.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
}

/// A statistic of a pass.
#[derive(Debug)]
pub struct StatisticInfo {
    /// Its name in the report.
    pub name: &'static str,
    /// What it counts.
    pub description: &'static str,
}

/// A counter that all the threads of a pass share.
#[derive(Debug, Default)]
pub struct Statistic(AtomicU64);

impl Statistic {
    /// Counts `count` more.
    pub fn add(&self, count: usize) {
        self.0.fetch_add(count as u64, Ordering::Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for Statistic {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

/// A pass of any type.
pub(super) trait AnyPass: Send + Sync {
    fn info(&self) -> &'static PassInfo;
    fn option_values(&mut self) -> Vec<&mut dyn OptionValue>;
    fn counters(&self) -> Vec<&Statistic>;
    fn runs_on_any_op(&self) -> bool;
    fn accepts(&self, ir: &Ir, op: Op) -> bool;
    /// The pass must accept `op`.
    fn run_on(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()>;
}

impl<P: Pass> AnyPass for P {
    fn info(&self) -> &'static PassInfo {
        P::INFO
    }

    fn option_values(&mut self) -> Vec<&mut dyn OptionValue> {
        self.options()
    }

    fn counters(&self) -> Vec<&Statistic> {
        self.statistics()
    }

    fn runs_on_any_op(&self) -> bool {
        P::INFO.anchor.is_none() && std::any::TypeId::of::<P::Op>() == std::any::TypeId::of::<Op>()
    }

    fn accepts(&self, ir: &Ir, op: Op) -> bool {
        op.is::<P::Op>(ir) && P::INFO.anchor.is_none_or(|name| name == op.info(ir).name())
    }

    fn run_on(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        self.run(op.cast(ir).expect("the pass accepts the op"), ir, cx)
    }
}
