//! Runs sequences, and keeps track of what each handle stands for.

use std::collections::{HashMap, HashSet};

use opsmith::analysis::SymbolTables;
use opsmith::{Diagnostic, Ir, Location, NativeTrait, Op, PassContext, Value, Walk};

use super::{
    FailurePropagationMode, NamedSequenceOp, TransformHandleTypeInterface, TransformOpInterface,
    YieldOp,
};
use crate::common::checks::error_at;

/// How many sequences may be running at once. Each takes stack.
const MAX_INCLUDE_DEPTH: usize = 200;

/// Why a transform op failed.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The payload is still valid, so a sequence under `failures(suppress)` goes on.
    Silenceable(Diagnostic),
    /// The script ends.
    Definite(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Definite(error)
    }
}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        let (Failure::Silenceable(error) | Failure::Definite(error)) = failure;
        error
    }
}

/// The payload ops of each result of a transform op.
pub type Outcome = Result<Vec<Vec<Op>>, Failure>;

/// What made a handle invalid. Its ops may be gone, so only locations are kept.
#[derive(Clone, Copy)]
struct Consumed {
    by: Location,
    operand: usize,
    /// The consumed payload op, and the one in it that the handle stood for.
    payload: Option<(Location, Location)>,
}

/// One run of a script.
pub struct Interpreter<'a, 'p> {
    pass: &'a mut PassContext<'p>,
    root: Op,
    /// The handles of the running sequences. None runs twice at once, so each has one meaning.
    handles: HashMap<Value, Result<Vec<Op>, Consumed>>,
    /// The payload of each operand that the running op consumes.
    taken: HashMap<Value, Vec<Op>>,
    running: Vec<NamedSequenceOp>,
    tables: SymbolTables,
}

impl<'a, 'p> Interpreter<'a, 'p> {
    /// Runs `entry`, whose one argument stands for `root`.
    ///
    /// # Errors
    ///
    /// If an op fails, and that is not suppressed.
    pub fn run(
        ir: &mut Ir,
        pass: &'a mut PassContext<'p>,
        entry: NamedSequenceOp,
        root: Op,
    ) -> opsmith::Result<()> {
        let count = entry.function_type(ir).inputs(ir).len();
        if count != 1 {
            let message = match count.checked_sub(1) {
                Some(extra) => format!(
                    "operation expects {extra} extra value bindings, but 0 were provided to the interpreter"
                ),
                None => "expects an argument for the payload root".to_owned(),
            };
            return Err(error_at(ir, entry, message));
        }
        let (handles, taken, tables) = (HashMap::new(), HashMap::new(), SymbolTables::new());
        let mut interpreter = Self { pass, root, handles, taken, running: Vec::new(), tables };
        let mode = FailurePropagationMode::Propagate;
        interpreter.run_sequence(ir, *entry, entry, vec![vec![root]], mode)?;
        Ok(())
    }

    /// The op that the script was started on.
    pub fn root(&self) -> Op {
        self.root
    }

    /// The pass that runs the script, which can print, report and run other passes.
    pub fn pass(&mut self) -> &mut PassContext<'p> {
        self.pass
    }

    /// The ops that an operand of the running op stands for.
    pub fn payload(&self, handle: Value) -> &[Op] {
        let held = self.handles.get(&handle).and_then(|held| held.as_ref().ok());
        held.or_else(|| self.taken.get(&handle)).map_or(&[], Vec::as_slice)
    }

    /// Checks that changing `target` cannot change a sequence that is running.
    ///
    /// # Errors
    ///
    /// At `op`, if it could.
    pub fn check_apart_from_script(&self, ir: &Ir, op: Op, target: Op) -> opsmith::Result<()> {
        if self.running.iter().any(|it| target.contains(ir, **it) || it.contains(ir, target)) {
            let message = "cannot apply transform to itself (or one of its ancestors)";
            return Err(error_at(ir, op, message).with_note(
                ir,
                target.location(ir),
                "target payload op",
            ));
        }
        Ok(())
    }

    pub(super) fn tables(&mut self) -> &mut SymbolTables {
        &mut self.tables
    }

    /// Runs `sequence` for `caller`.
    pub(super) fn run_sequence(
        &mut self,
        ir: &mut Ir,
        caller: Op,
        sequence: NamedSequenceOp,
        arguments: Vec<Vec<Op>>,
        mode: FailurePropagationMode,
    ) -> Outcome {
        let Some(block) = sequence.body(ir).entry(ir) else {
            return Err(error_at(ir, caller, "unresolved external named sequence").into());
        };
        if self.running.contains(&sequence) {
            return Err(error_at(ir, caller, "recursion not allowed in named sequences").into());
        }
        if self.running.len() == MAX_INCLUDE_DEPTH {
            let message = format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep");
            return Err(error_at(ir, caller, message).into());
        }
        let (parameters, ops) = (block.arguments(ir), block.ops(ir));
        self.bind(ir, &parameters, arguments)?;
        self.running.push(sequence);
        let outcome = self.run_ops(ir, &ops, mode);
        self.running.pop();
        for handle in ops.iter().flat_map(|op| op.results(ir)).chain(parameters) {
            self.handles.remove(&handle);
        }
        outcome
    }

    fn run_ops(&mut self, ir: &mut Ir, ops: &[Op], mode: FailurePropagationMode) -> Outcome {
        for &op in ops {
            op.iter_operands(ir).try_for_each(|handle| self.check_valid(ir, op, handle))?;
            if op.is::<YieldOp>(ir) {
                return Ok(op.iter_operands(ir).map(|it| self.payload(it).to_vec()).collect());
            }
            let results = match self.apply(ir, op) {
                Err(Failure::Silenceable(_)) if mode == FailurePropagationMode::Suppress => {
                    vec![Vec::new(); op.num_results(ir)]
                }
                outcome => outcome?,
            };
            if results.len() != op.num_results(ir) {
                return Err(op.error(ir, "did not give one list of ops for each result").into());
            }
            self.bind(ir, &op.results(ir), results)?;
            self.forget_spent_handles(ir, op);
        }
        Ok(Vec::new())
    }

    /// Drops the handles of `op` that no later op uses, since each consumer searches all others.
    fn forget_spent_handles(&mut self, ir: &Ir, op: Op) {
        let is_later = |user: Op| user.block(ir) != op.block(ir) || op.is_before(ir, user);
        for handle in op.iter_operands(ir).chain(op.iter_results(ir)) {
            if !handle.iter_uses(ir).any(|used| is_later(used.user)) {
                self.handles.remove(&handle);
            }
        }
    }

    fn apply(&mut self, ir: &mut Ir, op: Op) -> Outcome {
        let Some(transform) = op.cast::<TransformOpInterface>(ir) else {
            return Err(op.error(ir, "is not a transform op that the interpreter can run").into());
        };
        self.taken.clear();
        for operand in 0..op.num_operands(ir) {
            if transform.consumes(ir, operand, &mut self.tables) {
                self.consume(ir, op, operand)?;
            }
        }
        let may_change_scripts =
            self.taken.values().flatten().any(|&op| may_hold_sequences(ir, op));
        let outcome = transform.apply(ir, self);
        if may_change_scripts {
            self.tables = SymbolTables::new();
        }
        outcome
    }

    fn bind(&mut self, ir: &Ir, handles: &[Value], payloads: Vec<Vec<Op>>) -> opsmith::Result<()> {
        for (&handle, payload) in handles.iter().zip(payloads) {
            let at_handle = |message: String| Diagnostic::error(ir, handle.location(ir), message);
            let Some(ty) = handle.ty(ir).cast::<TransformHandleTypeInterface>(ir) else {
                let ty = handle.ty(ir).display(ir);
                return Err(at_handle(format!("'{ty}' is not the type of a handle to ops")));
            };
            for op in &payload {
                ty.check_payload(ir, op.name(ir)).map_err(|message| {
                    at_handle(message).with_note(ir, op.location(ir), "payload operation")
                })?;
            }
            self.handles.insert(handle, Ok(payload));
        }
        Ok(())
    }

    /// Makes an operand invalid, with every handle to its ops or to what is inside them.
    fn consume(&mut self, ir: &Ir, op: Op, operand: usize) -> opsmith::Result<()> {
        let (handle, by) = (op.operand(ir, operand), op.location(ir));
        self.check_valid(ir, op, handle)?;
        // The other operands are read after they are made invalid.
        for other in op.iter_operands(ir) {
            self.taken.insert(other, self.payload(other).to_vec());
        }
        let mut consumed = HashSet::new();
        if let Some(twice) = self.payload(handle).iter().find(|&&op| !consumed.insert(op)) {
            let error = error_at(
                ir,
                op,
                format!(
                    "a handle passed as operand #{operand} and consumed by this operation points to a payload entity more than once"
                ),
            );
            return Err(error.with_note(ir, twice.location(ir), "repeated target op"));
        }
        for (&other, state) in &mut self.handles {
            let Ok(payload) = state else { continue };
            let payload = payload.iter().find_map(|&inner| {
                let mut outwards = std::iter::once(inner).chain(inner.ancestors(ir));
                let outer = outwards.find(|op| consumed.contains(op))?;
                Some((outer.location(ir), inner.location(ir)))
            });
            if payload.is_some() || other == handle {
                *state = Err(Consumed { by, operand, payload });
            }
        }
        Ok(())
    }

    fn check_valid(&self, ir: &Ir, op: Op, handle: Value) -> opsmith::Result<()> {
        let Some(&Err(Consumed { by, operand, payload })) = self.handles.get(&handle) else {
            return Ok(());
        };
        let consumer =
            format!("invalidated by this transform op that consumes its operand #{operand}");
        let Some((outer, inner)) = payload else {
            let message = "op uses a handle associated with empty payload and invalidated by a previously executed transform op";
            return Err(error_at(ir, op, message).with_note(ir, by, consumer));
        };
        let message = "op uses a handle invalidated by a previously executed transform op";
        let consumer = consumer
            + " and invalidates all handles to payload IR entities associated with this operand and entities nested in them";
        Err(error_at(ir, op, message)
            .with_note(ir, handle.location(ir), "handle to invalidated ops")
            .with_note(ir, by, consumer)
            .with_note(ir, outer, "ancestor payload op")
            .with_note(ir, inner, "nested payload op"))
    }
}

/// Whether `op` is or holds a sequence, or a symbol table that could be given one.
fn may_hold_sequences(ir: &Ir, op: Op) -> bool {
    let walk = op.walk(ir, |inner: Op| {
        let is_found =
            inner.is::<NamedSequenceOp>(ir) || inner.has_trait(ir, NativeTrait::SymbolTable);
        if is_found { Walk::Interrupt } else { Walk::Advance }
    });
    walk.was_interrupted()
}
