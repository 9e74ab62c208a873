//! The verifier.
//!
//! An op that is isolated from above is a scope: the first error in it ends its verification, but
//! not that of its siblings, which may run on other threads.

pub(crate) mod declared;
mod operands;
mod structure;
mod symbols;

use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op};
use declared::Subject;
use operands::OperandChecker;
use opsmith_schema::NativeTrait;
pub(crate) use symbols::verify_symbol_uses;

/// Fewer sibling scopes than this are not worth waking other threads for.
const PARALLEL_SCOPES: usize = 4;

/// How often threads may fork within each other. Each level takes stack.
const PARALLEL_DEPTH: usize = 3;

/// The checks that a caller may make at another time.
#[derive(Clone, Copy)]
pub(crate) struct Checks {
    /// Those of the isolated ops inside the root.
    pub inner_scopes: bool,
    /// Those of the ops that refer to symbols, which may read anything in the IR.
    pub symbol_uses: bool,
}

impl Op {
    /// Checks it and all that is inside it.
    ///
    /// # Errors
    ///
    /// The first of [`Self::verify_all`].
    #[track_caller]
    pub fn verify(self, ir: &Ir) -> Result<()> {
        self.verify_all(ir).into_iter().next().map_or(Ok(()), Err)
    }

    /// Checks it and all that is inside it, and returns the errors: at most one for each op that
    /// is isolated from above, in the order of the IR.
    #[track_caller]
    pub fn verify_all(self, ir: &Ir) -> Vec<Diagnostic> {
        self.data(ir);
        self.verify_only(ir, Checks { inner_scopes: true, symbol_uses: true })
    }

    pub(crate) fn verify_only(self, ir: &Ir, checks: Checks) -> Vec<Diagnostic> {
        Verifier::run(ir, self, checks, PARALLEL_DEPTH)
    }
}

/// An op whose regions are being verified.
struct Frame {
    op: Op,
    region: usize,
    block: Option<Block>,
    next: Option<Op>,
    /// The scopes directly inside it, which are verified after its other ops.
    scopes: Vec<Op>,
    scopes_started: usize,
    /// Whether one of those has an error.
    failed: bool,
}

struct Scope {
    /// The position of its op's frame.
    depth: usize,
    operands: OperandChecker,
}

struct Verifier<'a> {
    ir: &'a Ir,
    frames: Vec<Frame>,
    scopes: Vec<Scope>,
    errors: Vec<Diagnostic>,
    forks_left: usize,
    checks: Checks,
}

/// Ends the current scope. It has no diagnostic where those of inner scopes are the cause.
type Failure = Option<Diagnostic>;

impl<'a> Verifier<'a> {
    fn run(ir: &'a Ir, root: Op, checks: Checks, forks_left: usize) -> Vec<Diagnostic> {
        let (frames, scopes, errors) = Default::default();
        Self { ir, frames, scopes, errors, forks_left, checks }.finish(root)
    }

    fn finish(mut self, root: Op) -> Vec<Diagnostic> {
        let mut outcome = self.open_scope(root);
        loop {
            if let Err(failure) = outcome {
                self.abandon_scope(failure);
            }
            if self.frames.is_empty() {
                return self.errors;
            }
            outcome = self.step();
        }
    }

    fn open_scope(&mut self, op: Op) -> Result<(), Failure> {
        self.scopes
            .push(Scope { depth: self.frames.len(), operands: OperandChecker::new(self.ir, op) });
        enter(self.ir, op, Subject::of(self.ir, op))?;
        self.push_frame(op);
        Ok(())
    }

    fn abandon_scope(&mut self, failure: Failure) {
        self.errors.extend(failure);
        let scope = self.scopes.pop().expect("a failure comes from an open scope");
        self.frames.truncate(scope.depth);
        if let Some(parent) = self.frames.last_mut() {
            parent.failed = true;
        }
    }

    fn push_frame(&mut self, op: Op) {
        let (region, block, next, scopes, scopes_started, failed) = Default::default();
        self.frames.push(Frame { op, region, block, next, scopes, scopes_started, failed });
    }

    /// Goes on with the innermost frame until another is opened or this one is closed.
    fn step(&mut self) -> Result<(), Failure> {
        let (ir, checks) = (self.ir, self.checks);
        let frame = self.frames.last_mut().expect("there is a frame");
        let scope = self.scopes.last_mut().expect("a frame is in a scope");
        loop {
            if let Some(block) = frame.block {
                scope.operands.enter_block(ir, block);
                while let Some(op) = frame.next {
                    frame.next = op.next(ir);
                    scope.operands.check(ir, op);
                    let subject = Subject::of(ir, op);
                    if op.num_regions(ir) == 0 {
                        enter(ir, op, subject)?;
                        leave(ir, op, subject, checks)?;
                    } else if op.has_trait(ir, NativeTrait::IsolatedFromAbove) {
                        frame.scopes.extend(checks.inner_scopes.then_some(op));
                    } else {
                        enter(ir, op, subject)?;
                        scope.operands.enter_op(ir, op);
                        self.push_frame(op);
                        return Ok(());
                    }
                }
                structure::leave_block(ir, block)?;
                frame.block = block.next(ir);
            } else if frame.region < frame.op.num_regions(ir) {
                frame.block = frame.op.region(ir, frame.region).entry(ir);
                frame.region += 1;
            } else {
                return self.finish_frame();
            }
            if let Some(block) = frame.block {
                structure::enter_block(ir, block)?;
                frame.next = block.first_op(ir);
            }
        }
    }

    fn finish_frame(&mut self) -> Result<(), Failure> {
        let (ir, checks) = (self.ir, self.checks);
        let frame = self.frames.last_mut().expect("there is a frame");
        if let Some(forks_left) = self.forks_left.checked_sub(1)
            && frame.scopes.len() >= PARALLEL_SCOPES
        {
            let scopes = std::mem::take(&mut frame.scopes);
            let before = self.errors.len();
            self.errors.append(&mut crate::parallel::flat_map_runs(&scopes, &|ops| {
                ops.iter().flat_map(|&op| Self::run(ir, op, checks, forks_left)).collect()
            }));
            frame.failed = self.errors.len() > before;
        }
        if let Some(&op) = frame.scopes.get(frame.scopes_started) {
            frame.scopes_started += 1;
            return self.open_scope(op);
        }
        if frame.failed {
            return Err(None);
        }
        let (op, subject) = (frame.op, Subject::of(ir, frame.op));
        self.frames.pop();
        let scope = self.scopes.last_mut().expect("a frame is in a scope");
        if scope.depth < self.frames.len() {
            scope.operands.leave_op(ir, op);
            return Ok(leave(ir, op, subject, checks)?);
        }
        scope.operands.isolation(ir)?;
        leave(ir, op, subject, checks)?;
        scope.operands.dominance(ir)?;
        self.scopes.pop();
        Ok(())
    }
}

/// The checks that do not rely on the op's regions being valid. `subject` is the op, if it is
/// registered.
#[inline]
fn enter(ir: &Ir, op: Op, subject: Option<Subject<'_>>) -> Result<()> {
    // MLIR checks it as a trait, so after the rest of the definition.
    structure::check_placement(ir, op)
        .or_else(|error| subject.map_or(Ok(()), Subject::check_definition).and(Err(error)))?;
    if op.has_discardable_attrs(ir) {
        declared::verify_dialect_attrs(ir, op)?;
    }
    subject.map_or(Ok(()), Subject::before_regions)?;
    structure::check_regions(ir, op)
}

/// The checks that do.
#[inline]
fn leave(ir: &Ir, op: Op, subject: Option<Subject<'_>>, checks: Checks) -> Result<()> {
    match subject {
        Some(subject) if op.has_trait(ir, NativeTrait::SymbolTable) => {
            symbols::check_table(ir, op, checks)?;
            subject.after_regions()
        }
        Some(subject) => subject.after_regions(),
        None => structure::check_unregistered(ir, op),
    }
}
