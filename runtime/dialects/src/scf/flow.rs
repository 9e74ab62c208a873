//! How control and values move through the regions.

use std::ops::Range;

use opsmith::interfaces::RegionPoint::{self, Parent};
use opsmith::interfaces::{
    ConditionallySpeculatableMethods, LoopLikeOpInterfaceMethods, RegionBranchOpInterfaceMethods,
    RegionBranchTerminatorOpInterfaceMethods, Speculatability,
};
use opsmith::types::DYNAMIC;
use opsmith::{Ir, List, Op, Region, Value};

use super::*;
use crate::arith::known_int;

/// For an op that runs one of its regions once. An empty region leads straight out.
fn one_of_regions(ir: &Ir, op: Op, point: RegionPoint) -> List<RegionPoint> {
    let entered =
        |region: Region| if region.is_empty(ir) { Parent } else { RegionPoint::Region(region) };
    match point {
        Parent => op.regions(ir).into_iter().map(entered).collect(),
        RegionPoint::Region(_) => List::from_slice(&[Parent]),
    }
}

macro_rules! runs_one_region {
    ($($op:ident)*) => {$(
        impl RegionBranchOpInterfaceMethods for $op {
            fn successor_points(self, ir: &Ir, point: RegionPoint) -> List<RegionPoint> {
                one_of_regions(ir, *self, point)
            }

            fn successor_inputs(self, ir: &Ir, target: RegionPoint) -> List<Value> {
                if target == Parent { self.results(ir) } else { List::new() }
            }
        }
    )*};
}

runs_one_region!(IfOp IndexSwitchOp ExecuteRegionOp);

fn again_or_out(body: Region) -> List<RegionPoint> {
    List::from_slice(&[RegionPoint::Region(body), Parent])
}

fn yielded(ir: &Ir, region: Region) -> Option<List<Value>> {
    Some(exit_of(ir, region)?.cast::<YieldOp>(ir)?.results(ir))
}

impl RegionBranchOpInterfaceMethods for ForOp {
    fn successor_points(self, ir: &Ir, _: RegionPoint) -> List<RegionPoint> {
        again_or_out(self.region(ir))
    }

    fn successor_inputs(self, ir: &Ir, target: RegionPoint) -> List<Value> {
        if target == Parent { self.results(ir) } else { self.region_iter_args(ir) }
    }

    fn entry_operands(self, ir: &Ir, _: RegionPoint) -> Range<usize> {
        self.operand_range(ir, Self::INIT_ARGS_GROUP)
    }
}

impl LoopLikeOpInterfaceMethods for ForOp {
    fn induction_vars(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir).into_iter().take(1).collect()
    }

    fn inits(self, ir: &Ir) -> List<Value> {
        self.init_args(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir).into_iter().skip(1).collect()
    }

    fn yielded_values(self, ir: &Ir) -> Option<List<Value>> {
        yielded(ir, self.region(ir))
    }

    fn loop_results(self, ir: &Ir) -> Option<List<Value>> {
        Some(self.results(ir))
    }
}

impl ConditionallySpeculatableMethods for ForOp {
    /// A longer step may wrap around the upper bound, and then the loop never ends.
    fn speculatability(self, ir: &Ir) -> Speculatability {
        match known_int(ir, self.step(ir)) {
            Some(step) if step.is_one() => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}

impl RegionBranchOpInterfaceMethods for WhileOp {
    fn successor_points(self, ir: &Ir, point: RegionPoint) -> List<RegionPoint> {
        let before = RegionPoint::Region(self.before(ir));
        if point == before {
            List::from_slice(&[Parent, RegionPoint::Region(self.after(ir))])
        } else {
            List::from_slice(&[before])
        }
    }

    fn entry_operands(self, ir: &Ir, _: RegionPoint) -> Range<usize> {
        0..self.num_operands(ir)
    }
}

impl LoopLikeOpInterfaceMethods for WhileOp {
    fn inits(self, ir: &Ir) -> List<Value> {
        self.operands(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> List<Value> {
        self.before(ir).arguments(ir)
    }

    fn yielded_values(self, ir: &Ir) -> Option<List<Value>> {
        yielded(ir, self.after(ir))
    }
}

impl RegionBranchTerminatorOpInterfaceMethods for ConditionOp {
    fn passed_operands(self, ir: &Ir, _: RegionPoint) -> Range<usize> {
        self.operand_range(ir, Self::ARGS_GROUP)
    }
}

// The turns of a parallel loop pass nothing on: its results are put together from all of them.
macro_rules! runs_in_parallel {
    ($($op:ident)*) => {$(
        impl RegionBranchOpInterfaceMethods for $op {
            fn successor_points(self, ir: &Ir, _: RegionPoint) -> List<RegionPoint> {
                again_or_out(self.region(ir))
            }

            fn successor_inputs(self, _: &Ir, _: RegionPoint) -> List<Value> {
                List::new()
            }
        }
    )*};
}

runs_in_parallel!(ParallelOp ForallOp);

impl RegionBranchTerminatorOpInterfaceMethods for ReduceOp {
    fn passed_operands(self, _: &Ir, _: RegionPoint) -> Range<usize> {
        0..0
    }
}

impl LoopLikeOpInterfaceMethods for ParallelOp {
    fn induction_vars(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir)
    }
}

impl ForallOp {
    /// The number of loops in the nest.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).len()
    }

    /// Whether each lower bound is known to be 0, and each step 1.
    pub fn counts_from_zero_by_one(self, ir: &Ir) -> bool {
        let all_are = |wanted: i64, integers: &[i64], values: List<Value>| {
            integers.iter().all(|&integer| integer == wanted || integer == DYNAMIC)
                && values.iter().all(|&value| known_i64(ir, value) == Some(wanted))
        };
        all_are(0, self.static_lower_bound(ir), self.dynamic_lower_bound(ir))
            && all_are(1, self.static_step(ir), self.dynamic_step(ir))
    }
}

impl LoopLikeOpInterfaceMethods for ForallOp {
    fn induction_vars(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir).into_iter().take(self.rank(ir)).collect()
    }

    fn inits(self, ir: &Ir) -> List<Value> {
        self.outputs(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> List<Value> {
        self.region(ir).arguments(ir).into_iter().skip(self.rank(ir)).collect()
    }

    fn loop_results(self, ir: &Ir) -> Option<List<Value>> {
        Some(self.results(ir))
    }
}
