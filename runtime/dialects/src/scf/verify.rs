//! The checks that the definitions cannot state.

use std::collections::HashSet;

use opsmith::attributes::DialectAttr;
use opsmith::interfaces::Interface;
use opsmith::types::{DYNAMIC, TensorType};
use opsmith::{Attribute, Ir, Op, OpCast, Region, Result, Type, Verify, VerifyRegions};

use super::*;
use crate::common::checks::{error_at, first_difference};

/// Returns an error on `op` unless the condition holds.
macro_rules! require {
    ($condition:expr, $op:expr, $ir:expr, $($message:tt)+) => {
        if !$condition {
            return Err($op.error($ir, format_args!($($message)+)));
        }
    };
}

fn terminator<T: OpCast>(ir: &Ir, op: Op, region: Region, message: &str) -> Result<T> {
    let exit = exit_of(ir, region);
    exit.and_then(|exit| exit.cast(ir)).ok_or_else(|| match exit {
        Some(exit) => op.error(ir, message).with_note(ir, exit.location(ir), "terminator here"),
        None => op.error(ir, message),
    })
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_whole = self.num_results(ir) == 0 || !self.else_region(ir).is_empty(ir);
        require!(is_whole, self, ir, "must have an else block if defining values");
        Ok(())
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let region = self.region(ir);
        require!(!region.is_empty(ir), self, ir, "region needs to have at least one block");
        require!(region.arguments(ir).is_empty(), self, ir, "region cannot have any arguments");
        Ok(())
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (regions, values) = (self.num_regions(ir) - 1, self.cases(ir));
        let count = values.len();
        require!(regions == count, self, ir, "has {regions} case regions but {count} case values");
        let mut seen = HashSet::new();
        for value in values {
            require!(seen.insert(value), self, ir, "has duplicate case value: {value}");
        }
        let wanted = self.result_types(ir);
        for (position, region) in self.regions(ir).into_iter().enumerate() {
            let Some(exit) = exit_of(ir, region) else { continue };
            require!(
                exit.is::<YieldOp>(ir),
                self,
                ir,
                "expected region to end with scf.yield, but got {}",
                exit.info(ir).name()
            );
            let name = || match position {
                0 => "default region".to_owned(),
                _ => format!("case region #{}", position - 1),
            };
            let given = exit.operand_types(ir);
            let (message, note) = if given.len() != wanted.len() {
                let (wanted, name, given) = (wanted.len(), name(), given.len());
                (
                    format!(
                        "expected each region to return {wanted} values, but {name} returns {given}"
                    ),
                    "see yield operation here".to_owned(),
                )
            } else if let Some(at) = first_difference(&given, &wanted) {
                let (wanted, given) = (wanted[at].display(ir), given[at].display(ir));
                (
                    format!("expected result #{at} of each region to be '{wanted}'"),
                    format!("{} returns '{given}' here", name()),
                )
            } else {
                continue;
            };
            return Err(self.error(ir, message).with_note(ir, exit.location(ir), note));
        }
        Ok(())
    }
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        require!(
            self.init_args(ir).len() == self.num_results(ir),
            self,
            ir,
            "mismatch in number of loop-carried values and defined values"
        );
        Ok(())
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let counter = self.region(ir).arguments(ir).first().map(|counter| counter.ty(ir));
        require!(
            counter == Some(self.step(ir).ty(ir)),
            self,
            ir,
            "expected induction variable to be same type as bounds and step"
        );
        Ok(())
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let message = "expects the 'before' region to terminate with 'scf.condition'";
        terminator::<ConditionOp>(ir, *self, self.before(ir), message)?;
        let message = "expects the 'after' region to terminate with 'scf.yield'";
        terminator::<YieldOp>(ir, *self, self.after(ir), message).map(drop)
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let steps = self.step(ir);
        let rank = steps.len();
        require!(
            rank > 0,
            self,
            ir,
            "needs at least one tuple element for lowerBound, upperBound and step"
        );
        let is_positive = |&step| known_i64(ir, step).is_none_or(|step| step > 0);
        require!(steps.iter().all(is_positive), self, ir, "constant step operand must be positive");
        let counters = self.region_block(ir).argument_types(ir);
        for bounds in [rank, self.lower_bound(ir).len(), self.upper_bound(ir).len()] {
            require!(
                counters.len() == bounds,
                self,
                ir,
                "expects the same number of induction variables: {} as bound and step values: {bounds}",
                counters.len()
            );
        }
        require!(
            counters.iter().all(|ty| ty.is_index()),
            self,
            ir,
            "expects arguments for the induction variable to be of index type"
        );
        let message = "expects body to terminate with 'scf.reduce'";
        let reduce: ReduceOp = terminator(ir, *self, self.region(ir), message)?;
        let results = self.result_types(ir);
        for (count, what) in
            [(reduce.num_regions(ir), "reductions"), (self.init_vals(ir).len(), "initial values")]
        {
            require!(
                results.len() == count,
                self,
                ir,
                "expects number of results: {} to be the same as number of {what}: {count}",
                results.len()
            );
        }
        for (at, (given, wanted)) in reduce.operand_types(ir).into_iter().zip(results).enumerate() {
            require!(
                given == wanted,
                reduce,
                ir,
                "expects type of {at}-th reduction operand: '{}' to be the same as the {at}-th result type: '{}'",
                given.display(ir),
                wanted.display(ir)
            );
        }
        Ok(())
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (regions, types) = (self.reductions(ir), self.operand_types(ir));
        require!(
            regions.len() == types.len(),
            self,
            ir,
            "expects number of reduction regions: {} to be the same as number of reduction operands: {}",
            regions.len(),
            types.len()
        );
        for (at, (region, ty)) in regions.into_iter().zip(types).enumerate() {
            require!(
                block_of(ir, region).argument_types(ir)[..] == [ty, ty],
                self,
                ir,
                "expected two block arguments with type '{}' in the {at}-th reduction region",
                ty.display(ir)
            );
            require!(
                exit_of(ir, region).is_some_and(|exit| exit.is::<ReduceReturnOp>(ir)),
                self,
                ir,
                "reduction bodies must be terminated with an 'scf.reduce.return' op"
            );
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        // A block without arguments is the fault of the `scf.reduce`.
        let Some(input) = self.block(ir).and_then(|block| block.iter_arguments(ir).next()) else {
            return Ok(());
        };
        let wanted = input.ty(ir);
        require!(
            self.result(ir).ty(ir) == wanted,
            self,
            ir,
            "must have type '{}' (the type of the reduction inputs)",
            wanted.display(ir)
        );
        Ok(())
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (rank, outputs, results) = (self.rank(ir), self.outputs(ir), self.num_results(ir));
        let count = outputs.len();
        require!(
            results == count,
            self,
            ir,
            "produces {results} results, but has only {count} outputs"
        );
        let arguments = self.region_block(ir).argument_types(ir);
        require!(arguments.len() == rank + count, self, ir, "region expects {rank} arguments");
        for (at, &ty) in arguments[..rank].iter().enumerate() {
            require!(ty == Type::INDEX, self, ir, "expects {at}-th block argument to be an index");
        }
        for (at, (&ty, output)) in arguments[rank..].iter().zip(outputs).enumerate() {
            require!(
                ty == output.ty(ir),
                self,
                ir,
                "type mismatch between {at}-th output and corresponding block argument"
            );
        }
        self.verify_mapping(ir)?;
        self.verify_results(ir)?;
        let lists = [
            ("lower bound", self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            ("upper bound", self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            ("step", self.static_step(ir), self.dynamic_step(ir)),
        ];
        for (name, integers, values) in lists {
            let dynamic = integers.iter().filter(|&&integer| integer == DYNAMIC).count();
            let message = if integers.len() != rank {
                format!("expected {rank} {name} values, got {}", integers.len())
            } else if values.len() != dynamic {
                format!("expected {dynamic} dynamic {name} values")
            } else {
                continue;
            };
            return Err(error_at(ir, self, message));
        }
        Ok(())
    }
}

impl ForallOp {
    fn verify_results(self, ir: &Ir) -> Result<()> {
        let (outputs, results) = (self.outputs(ir), self.result_types(ir));
        let (tensors, count) =
            (results.iter().filter(|ty| ty.is::<TensorType>(ir)).count(), outputs.len());
        require!(
            tensors == count,
            self,
            ir,
            "expected the number of tensor results ({tensors}) to be equal to the number of output tensors ({count})"
        );
        let first = self.num_operands(ir) - count;
        for (at, (output, result)) in (first..).zip(outputs.into_iter().zip(results)) {
            require!(
                output.ty(ir) == result,
                self,
                ir,
                "expected type of operand #{at} ('{}') to match type of corresponding result ('{}')",
                output.ty(ir).display(ir),
                result.display(ir)
            );
        }
        Ok(())
    }

    fn verify_mapping(self, ir: &Ir) -> Result<()> {
        let mapping = self.mapping(ir).unwrap_or_default();
        // Another dialect may have generated the interface for itself, so it goes by its name.
        let is_mask = |attr: &&Attribute| {
            attr.cast::<DialectAttr>(ir).is_some_and(|attr| {
                let listed = &ir.registry().def(attr.def(ir)).desc().interfaces;
                listed.iter().any(|name| name == DeviceMaskingAttrInterface::NAME)
            })
        };
        let masks = mapping.iter().filter(is_mask).count();
        let fits = mapping.is_empty() || mapping.len() - masks == self.rank(ir);
        require!(fits, self, ir, "mapping attribute size must match op rank");
        require!(masks <= 1, self, ir, "supports at most one device masking attribute");
        Ok(())
    }
}

impl Verify for InParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        for op in self.region(ir).iter_ops(ir) {
            let info = op.info(ir);
            require!(
                !info.is_registered()
                    || info.declares_interface("mlir::ParallelCombiningOpInterface"),
                self,
                ir,
                "expected only ParallelCombiningOpInterface ops"
            );
        }
        Ok(())
    }
}
