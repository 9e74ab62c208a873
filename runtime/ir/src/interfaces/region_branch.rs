//! Ops that pass control and values into, between and out of their regions.

use std::ops::Range;

use super::Declared;
use crate::generated::interface;
use crate::{Ir, List, Op, Region, Result, Type, Value};

/// Where control comes from or goes to, within one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegionPoint {
    /// Outside its regions: before the op, or after it.
    Parent,
    /// One of its regions.
    Region(Region),
}

/// One way that control can take, with the values that it carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionEdge {
    /// The op itself, or the terminator that leaves one of its regions.
    pub source: Op,
    /// The positions of the carried values among the operands of `source`.
    pub operands: Range<usize>,
    /// Where control goes.
    pub target: RegionPoint,
    /// The arguments or results that receive the values.
    pub inputs: List<Value>,
}

interface! {
    /// An op that can say in what order its regions run.
    pub struct RegionBranchOpInterface(Op) for Op = "mlir::RegionBranchOpInterface";

    /// The methods of [`RegionBranchOpInterface`].
    pub trait RegionBranchOpInterfaceMethods {
        /// Where control may go from `point`.
        fn successor_points(self, ir: &Ir, point: RegionPoint) -> List<RegionPoint>;
        /// The values that receive what is passed to `target`. By default they are all the
        /// region's arguments, or all the op's results.
        fn successor_inputs(self, ir: &Ir, target: RegionPoint) -> List<Value> {
            match target {
                RegionPoint::Parent => self.results(ir),
                RegionPoint::Region(region) => region.arguments(ir),
            }
        };
        /// The positions of the operands that it passes when `target` comes first.
        fn entry_operands(self, ir: &Ir, target: RegionPoint) -> Range<usize> { 0..0 };
        /// Whether a value of type `from` may be passed to an input of type `to`.
        fn are_types_compatible(self, ir: &Ir, from: Type, to: Type) -> bool { from == to };
    }
}

interface! {
    /// A terminator that leaves its region and passes values on. `ReturnLike` meets it.
    pub struct RegionBranchTerminatorOpInterface(Op) for Op = "mlir::RegionBranchTerminatorOpInterface";

    /// The methods of [`RegionBranchTerminatorOpInterface`].
    pub trait RegionBranchTerminatorOpInterfaceMethods {
        /// The positions of the operands that it passes to `target`. By default, all.
        fn passed_operands(self, ir: &Ir, target: RegionPoint) -> Range<usize> {
            0..self.num_operands(ir)
        };
    }
}

impl RegionBranchTerminatorOpInterfaceMethods for Declared {}

impl RegionBranchOpInterface {
    /// Every way that control can take. A terminator that is no
    /// [`RegionBranchTerminatorOpInterface`] has none.
    pub fn edges(self, ir: &Ir) -> Vec<RegionEdge> {
        let mut edges = Vec::new();
        let mut add = |source: Op, operands: Range<usize>, target: RegionPoint| {
            edges.push(RegionEdge {
                source,
                operands,
                target,
                inputs: self.successor_inputs(ir, target),
            });
        };
        for target in self.successor_points(ir, RegionPoint::Parent) {
            add(*self, self.entry_operands(ir, target), target);
        }
        for region in self.regions(ir) {
            let last_ops = region.iter_blocks(ir).filter_map(|block| block.last_op(ir));
            for exit in last_ops.filter_map(|op| op.cast::<RegionBranchTerminatorOpInterface>(ir)) {
                for target in self.successor_points(ir, RegionPoint::Region(region)) {
                    add(*exit, exit.passed_operands(ir, target), target);
                }
            }
        }
        edges
    }

    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        for RegionEdge { source, operands, target, inputs } in self.edges(ir) {
            let fail = |fault: String| {
                let from = if source == *self {
                    "parent".to_owned()
                } else {
                    format!("Operation {}", source.info(ir).name())
                };
                let to = match target {
                    RegionPoint::Parent => "parent".to_owned(),
                    RegionPoint::Region(region) => format!("Region #{}", region.position(ir)),
                };
                let error =
                    self.error(ir, format!("along control flow edge from {from} to {to}: {fault}"));
                Err(error.with_note(ir, source.location(ir), "region branch point"))
            };
            if operands.len() != inputs.len() {
                return fail(format!(
                    "region branch point has {} operands, but region successor needs {} inputs",
                    operands.len(),
                    inputs.len()
                ));
            }
            for (at, (operand, input)) in operands.zip(inputs).enumerate() {
                let (from, to) = (source.operand(ir, operand).ty(ir), input.ty(ir));
                if !self.are_types_compatible(ir, from, to) {
                    return fail(format!(
                        "successor operand type #{at} '{}' should match successor input type #{at} '{}'",
                        from.display(ir),
                        to.display(ir)
                    ));
                }
            }
        }
        Ok(())
    }
}
