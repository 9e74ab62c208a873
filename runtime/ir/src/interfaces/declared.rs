//! Core interfaces that a description alone can meet, as for a dialect loaded at run time.

use std::ops::Deref;

use opsmith_schema::OpDesc;

use super::*;
use crate::registry::{Extensions, OpInfo};
use crate::{Context, Ir, Op, Value};

/// Any op, seen through its description.
#[derive(Clone, Copy)]
pub(crate) struct Declared(Op);

/// An interface's name, and what adds it.
type Row = (&'static str, fn(&Extensions));

const fn row<I: Implements<Declared>>() -> Row {
    (I::NAME, I::install)
}

const ROWS: &[Row] = &[
    row::<SelectLikeOpInterface>(),
    row::<MemoryEffectOpInterface>(),
    row::<ConditionallySpeculatable>(),
    row::<RegionBranchTerminatorOpInterface>(),
    row::<RegionKindInterface>(),
    row::<SymbolOpInterface>(),
    row::<CallOpInterface>(),
    row::<CallableOpInterface>(),
    row::<FunctionOpInterface>(),
    row::<LoopLikeOpInterface>(),
];

/// Gives a new op the interfaces that it lists and that its description meets. An implementation
/// that it already has is kept.
pub(crate) fn install_declared(info: &OpInfo) {
    for (name, install) in ROWS {
        if info.declares_interface(name) && info.desc().is_some_and(|desc| desc.meets(name)) {
            install(info.extensions());
        }
    }
    // Several results go by their declared names, unless the op names them itself.
    let has_several = info.desc().is_some_and(|desc| desc.results.len() > 1);
    if has_several && !info.declares_interface(OpAsmOpInterface::NAME) {
        row::<OpAsmOpInterface>().1(info.extensions());
    }
}

impl Declared {
    /// The description, which such an op always has.
    pub(crate) fn desc(self, ir: &Ir) -> &OpDesc {
        self.info(ir).desc().expect("the op is registered")
    }

    /// The single operand that is known to have one of these names.
    pub(crate) fn named_operand(self, ir: &Ir, names: &[&str]) -> Value {
        let group = self.desc(ir).operand_named(names).expect("it was found before");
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
