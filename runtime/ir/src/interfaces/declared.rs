//! Core interfaces that a description alone can meet, as for a dialect loaded at run time.

use std::ops::Deref;

use opsmith_schema::NativeTrait;

use super::*;
use crate::registry::{Extensions, OpInfo};
use crate::{Context, Ir, Op, Value};

/// Any op, seen through its description.
#[derive(Clone, Copy)]
pub(crate) struct Declared(Op);

/// An interface's name, whether a description is enough to meet it, and what then adds it.
type Row = (&'static str, fn(&OpInfo) -> bool, fn(&Extensions));

const fn row<I: Implements<Declared>>(is_met: fn(&OpInfo) -> bool) -> Row {
    (I::NAME, is_met, I::install)
}

const ROWS: &[Row] = &[
    row::<SelectLikeOpInterface>(select_like::is_declared),
    row::<MemoryEffectOpInterface>(effects::effects_are_declared),
    row::<ConditionallySpeculatable>(effects::speculatability_is_declared),
    row::<RegionBranchTerminatorOpInterface>(|info| info.has_trait(NativeTrait::ReturnLike)),
    row::<RegionKindInterface>(|info| info.has_trait(NativeTrait::HasOnlyGraphRegion)),
    row::<SymbolOpInterface>(|_| true),
    row::<CallOpInterface>(call::call_is_declared),
    row::<CallableOpInterface>(call::callable_is_declared),
    row::<FunctionOpInterface>(function::is_declared),
    row::<LoopLikeOpInterface>(loops::is_declared),
];

/// Gives a new op the interfaces that it lists and that its description meets. An implementation
/// that it already has is kept.
pub(crate) fn install_declared(info: &OpInfo) {
    for (name, is_met, install) in ROWS {
        if info.declares_interface(name) && is_met(info) {
            install(info.extensions());
        }
    }
}

impl Declared {
    /// Whether the op's C++ replaces the default of one of these methods.
    pub(crate) fn overrides(info: &OpInfo, methods: &[&str]) -> bool {
        let mut overridden = info.desc().into_iter().flat_map(|desc| &desc.interfaces); // PENDING
        overridden.any(|method| methods.contains(&&**method))
    }

    /// The index of the operand group that has one of these names.
    pub(crate) fn operand_group(info: &OpInfo, names: &[&str]) -> Option<usize> {
        info.desc()?.operands.iter().position(|group| names.contains(&&*group.name))
    }

    /// The single operand that is known to have one of these names.
    pub(crate) fn named_operand(self, ir: &Ir, names: &[&str]) -> Value {
        let group = Self::operand_group(self.info(ir), names).expect("it was found before");
        crate::generated::operand(self.0, ir, group)
    }
}

impl Deref for Declared {
    type Target = Op;

    fn deref(&self) -> &Op {
        &self.0
    }
}

impl Implementer<Op> for Declared {
    fn recover(_: &Context, op: Op) -> Self {
        Self(op)
    }
}
