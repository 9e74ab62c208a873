//! What ops do to memory, and whether they may run where they otherwise would not.

use opsmith_schema::{EffectKind, EffectTarget, NativeTrait};

use super::Declared;
use crate::attributes::SymbolRefAttr;
use crate::generated::interface;
use crate::{Ir, List, Op, Value, Walk};

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The memory that it does it to.
    pub memory: Memory,
}

/// The memory that an effect concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Any.
    Unknown,
    /// That which a value refers to.
    Value(Value),
    /// That of a symbol.
    Symbol(SymbolRefAttr),
}

/// Whether an op may run where it otherwise would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speculatability {
    /// No: it may trap, or never end.
    NotSpeculatable,
    /// Yes.
    Speculatable,
    /// Yes, if all the ops inside it may.
    RecursivelySpeculatable,
}

interface! {
    /// An op that states its effects on memory. The effects in its definition meet it.
    pub struct MemoryEffectOpInterface(Op) for Op = "mlir::MemoryEffectOpInterface";

    /// The methods of [`MemoryEffectOpInterface`].
    pub trait MemoryEffectOpInterfaceMethods {
        /// Its own effects, without those of the ops inside it.
        fn effects(self, ir: &Ir) -> List<Effect>;
    }
}

interface! {
    /// An op that says whether it may be speculated. `Pure` and `AlwaysSpeculatable` meet it.
    pub struct ConditionallySpeculatable(Op) for Op = "mlir::ConditionallySpeculatable";

    /// The methods of [`ConditionallySpeculatable`].
    pub trait ConditionallySpeculatableMethods {
        /// The answer for this op, given its operands and attributes.
        fn speculatability(self, ir: &Ir) -> Speculatability;
    }
}

impl MemoryEffectOpInterfaceMethods for Declared {
    fn effects(self, ir: &Ir) -> List<Effect> {
        let mut effects = List::new();
        for declared in self.desc(ir).effects.iter().flatten() {
            let on = |memory: Memory| Effect { kind: declared.kind, memory };
            let values = match declared.target {
                EffectTarget::Operand(group) => self.operand_group(ir, group as usize),
                EffectTarget::Result(group) => self.result_group(ir, group as usize),
                EffectTarget::Symbol(slot) => {
                    let symbol = self.slot(ir, slot as usize);
                    let memory =
                        symbol.map(|attr| attr.cast(ir).map_or(Memory::Unknown, Memory::Symbol));
                    effects.extend(memory.map(on));
                    continue;
                }
                EffectTarget::Unknown => {
                    effects.push(on(Memory::Unknown));
                    continue;
                }
            };
            effects.extend(values.into_iter().map(Memory::Value).map(on));
        }
        effects
    }
}

impl ConditionallySpeculatableMethods for Declared {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        if self.has_trait(ir, NativeTrait::RecursivelySpeculatable) {
            Speculatability::RecursivelySpeculatable
        } else {
            Speculatability::Speculatable
        }
    }
}

impl Op {
    /// Whether `accept` holds for each effect of it and of the ops inside it that count. False if
    /// any of them does not state its effects.
    #[track_caller]
    pub fn all_effects(self, ir: &Ir, mut accept: impl FnMut(Op, Effect) -> bool) -> bool {
        let outcome = self.walk(ir, |op: Op| op.judge_effects(ir, |effect| accept(op, effect)));
        !outcome.was_interrupted()
    }

    /// Whether it is known to have no effect on memory, counting the ops inside it.
    #[track_caller]
    pub fn is_memory_effect_free(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether it is known to be safe to run where it otherwise would not.
    #[track_caller]
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        !self.walk(ir, |op: Op| op.judge_speculation(ir)).was_interrupted()
    }

    /// Whether it has no effect on memory and may be speculated.
    #[track_caller]
    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_speculatable(ir) && self.is_memory_effect_free(ir)
    }

    /// Whether erasing it changes nothing: it is unused, is no terminator or symbol, and at most
    /// reads memory or works on memory that it allocates itself.
    #[track_caller]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        !self.is_used(ir) && self.is_dead_if_unused(ir)
    }

    /// Whether it would be [trivially dead](Self::is_trivially_dead) if it had no uses.
    #[track_caller]
    pub fn is_dead_if_unused(self, ir: &Ir) -> bool {
        !self.is_kept_unused(ir) && !self.walk(ir, |op: Op| op.judge_erasure(ir)).was_interrupted()
    }

    /// Whether it has a purpose besides its results and effects.
    pub(crate) fn is_kept_unused(self, ir: &Ir) -> bool {
        self.info(ir).might_have_trait(NativeTrait::Terminator)
            || self.is::<super::SymbolOpInterface>(ir)
    }
}

/// The steps of those walks. Each interrupts if the op itself fails the test, and advances if the
/// ops inside it must pass too.
impl Op {
    pub(crate) fn judge_effects(self, ir: &Ir, accept: impl FnMut(Effect) -> bool) -> Walk {
        let recursive = self.has_trait(ir, NativeTrait::RecursiveMemoryEffects);
        let accepted = match self.cast::<MemoryEffectOpInterface>(ir) {
            Some(stated) => stated.effects(ir).into_iter().all(accept),
            None => recursive,
        };
        match (accepted, recursive) {
            (false, _) => Walk::Interrupt,
            (true, true) => Walk::Advance,
            (true, false) => Walk::Skip,
        }
    }

    pub(crate) fn judge_speculation(self, ir: &Ir) -> Walk {
        match self.cast::<ConditionallySpeculatable>(ir).map(|op| op.speculatability(ir)) {
            Some(Speculatability::Speculatable) => Walk::Skip,
            Some(Speculatability::RecursivelySpeculatable) => Walk::Advance,
            Some(Speculatability::NotSpeculatable) | None => Walk::Interrupt,
        }
    }

    pub(crate) fn judge_erasure(self, ir: &Ir) -> Walk {
        let allocates = |value: Value| {
            let own = Effect { kind: EffectKind::Allocate, memory: Memory::Value(value) };
            let stated = self.cast::<MemoryEffectOpInterface>(ir);
            value.defining_op(ir) == Some(self)
                && stated.is_some_and(|op| op.effects(ir).contains(&own))
        };
        self.judge_effects(ir, |effect| {
            effect.kind == EffectKind::Read
                || matches!(effect.memory, Memory::Value(value) if allocates(value))
        })
    }
}
