//! Runs the verifiers of the core interfaces that an op lists.

use super::{
    BranchOpInterface, CastOpInterface, FunctionOpInterface, InferTypeOpInterface, Interface,
    LoopLikeOpInterface, RegionBranchOpInterface, RegionKindInterface, SymbolOpInterface,
    SymbolUserOpInterface,
};
use crate::registry::OpInfo;
use crate::{Ir, List, Op, OpCast, Result};

type Check = fn(&Ir, Op) -> Result<()>;

macro_rules! check {
    ($interface:ident) => {
        check!($interface, $interface::check)
    };
    ($interface:ident, $check:expr) => {
        ($interface::NAME, |ir, op| run::<$interface>(ir, op, $check))
    };
}

const BEFORE_REGIONS: &[(&str, Check)] = &[
    check!(SymbolOpInterface),
    check!(FunctionOpInterface),
    check!(BranchOpInterface),
    check!(CastOpInterface),
    // These are asked by others, which must not go ahead without them.
    check!(SymbolUserOpInterface, |_, _| Ok(())),
    check!(RegionKindInterface, |_, _| Ok(())),
];

const AFTER_REGIONS: &[(&str, Check)] =
    &[check!(LoopLikeOpInterface), check!(RegionBranchOpInterface), check!(InferTypeOpInterface)];

fn run<I: Interface + OpCast>(ir: &Ir, op: Op, check: fn(I, &Ir) -> Result<()>) -> Result<()> {
    op.cast::<I>(ir).map_or_else(|| unimplemented::<I>(ir, op), |op| check(op, ir))
}

/// The verdict on an op that lists an interface whose methods were not supplied.
pub(super) fn unimplemented<I: Interface>(ir: &Ir, op: Op) -> Result<()> {
    if op.info(ir).part().is_some_and(|part| part.hooks_are_optional(ir)) {
        return Ok(());
    }
    Err(op.error(ir, format_args!("cannot be verified without its hook for '{}'", I::NAME)))
}

/// The checks that one op name needs.
pub(crate) struct Checks {
    before_regions: List<Check>,
    after_regions: List<Check>,
}

impl Checks {
    pub fn of(info: &OpInfo) -> Self {
        // Result types that the description fixes are checked with its other constraints.
        let described = info.desc().is_some_and(|desc| desc.inferred_results.is_some());
        let listed = info.desc().into_iter().flat_map(|desc| &desc.interfaces);
        let needed = Vec::from_iter(
            listed.filter(|&name| !(described && name == InferTypeOpInterface::NAME)),
        );
        // As in MLIR, they run in the order that the op lists them.
        let select = |all: &[(&str, Check)]| {
            needed
                .iter()
                .filter_map(|name| Some(all.iter().find(|row| row.0 == *name)?.1))
                .collect()
        };
        Self { before_regions: select(BEFORE_REGIONS), after_regions: select(AFTER_REGIONS) }
    }

    #[inline]
    pub fn before_regions(&self, ir: &Ir, op: Op) -> Result<()> {
        self.before_regions.iter().try_for_each(|check| check(ir, op))
    }

    #[inline]
    pub fn after_regions(&self, ir: &Ir, op: Op) -> Result<()> {
        self.after_regions.iter().try_for_each(|check| check(ir, op))
    }
}
