//! What a running pass can ask of its manager.

use std::any::TypeId;
use std::fmt::Display;
use std::rc::Rc;

use super::analyses::Analyses;
use super::run::Runner;
use super::{Analysis, PassManager};
use crate::{Diagnostic, Ir, Op, Result, Severity};

/// What a run has to say besides its result. The order does not depend on threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A warning or a remark.
    Diagnostic(Diagnostic),
    /// Text from [`PassContext::print`], for standard output.
    Output(String),
    /// The IR before or after a pass, for standard error.
    Dump(String),
}

/// One run of one pass on one op.
pub struct PassContext<'a> {
    pub(super) runner: Runner<'a>,
    pub(super) op: Op,
    pub(super) analyses: &'a mut Analyses,
    /// `None` is all.
    pub(super) preserved: Option<Vec<TypeId>>,
    pub(super) errors: Vec<Diagnostic>,
}

impl PassContext<'_> {
    /// Reports a diagnostic and goes on. After an error the pass fails, whatever it returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        if diagnostic.iter().any(|part| part.severity() == Severity::Error) {
            self.errors.push(diagnostic);
        } else {
            (self.runner.report)(Message::Diagnostic(diagnostic));
        }
    }

    /// Writes to standard output, in the order of the IR whichever thread runs first.
    pub fn print(&mut self, text: impl Display) {
        (self.runner.report)(Message::Output(text.to_string()));
    }

    /// An analysis of the pass's op, computed unless the passes since its last use preserved it.
    pub fn analysis<A: Analysis>(&mut self, ir: &Ir) -> Rc<A> {
        self.analyses.get(ir, self.op)
    }

    /// Says that `A` still holds after this pass.
    pub fn preserve<A: Analysis>(&mut self) {
        self.preserved.iter_mut().for_each(|preserved| preserved.push(TypeId::of::<A>()));
    }

    /// Says that the pass changed nothing. Every analysis is kept, and the op is not verified.
    pub fn preserve_all(&mut self) {
        self.preserved = None;
    }

    /// An empty manager that knows the same passes by name, for [`Self::run_pipeline`].
    pub fn pass_manager(&self) -> PassManager {
        PassManager::with_registry(self.runner.manager.registry())
    }

    /// Runs the passes of `manager` on the pass's op or one inside it, with the settings of the
    /// manager that runs this pass.
    ///
    /// # Errors
    ///
    /// As [`PassManager::run`], or if `op` is not isolated from above.
    pub fn run_pipeline(
        &mut self,
        manager: &PassManager,
        ir: &mut Ir,
        op: impl Into<Op>,
    ) -> Result<()> {
        let op = op.into();
        super::run::check_schedulable(ir, op)?;
        self.analyses.keep_only(&[]);
        self.runner.reborrow().run_root(manager, ir, op)
    }
}
