//! Ops that repeat their regions.

use super::Declared;
use crate::generated::interface;
use crate::{Ir, List, Op, Region, Result, Value};

interface! {
    /// An op that repeats its regions, and may carry values from turn to turn. An op that lists it
    /// and overrides nothing meets it.
    pub struct LoopLikeOpInterface(Op) for Op = "mlir::LoopLikeOpInterface";

    /// The methods of [`LoopLikeOpInterface`].
    pub trait LoopLikeOpInterfaceMethods {
        /// The regions that repeat. By default, all.
        fn loop_regions(self, ir: &Ir) -> List<Region> { self.regions(ir) };
        /// The counters.
        fn induction_vars(self, ir: &Ir) -> List<Value> { List::new() };
        /// The carried values as they enter the loop.
        fn inits(self, ir: &Ir) -> List<Value> { List::new() };
        /// The carried values as a turn begins.
        fn region_iter_args(self, ir: &Ir) -> List<Value> { List::new() };
        /// The carried values as a turn ends, if one terminator has them.
        fn yielded_values(self, ir: &Ir) -> Option<List<Value>> { None };
        /// The carried values as they leave the loop, if they are its results.
        fn loop_results(self, ir: &Ir) -> Option<List<Value>> { None };
    }
}

impl LoopLikeOpInterfaceMethods for Declared {}

impl LoopLikeOpInterface {
    /// Whether `value` comes from outside the loop.
    pub fn is_defined_outside_of_loop(self, ir: &Ir, value: Value) -> bool {
        let holder = value.block(ir).and_then(|block| block.parent(ir));
        !holder.is_some_and(|holder| self.contains(ir, holder))
    }

    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        let (inits, arguments) = (self.inits(ir), self.region_iter_args(ir));
        let (yielded, results) = (self.yielded_values(ir), self.loop_results(ir));
        // As in MLIR, a terminator with no operands is left to the other checks.
        let yielded = yielded.filter(|values| !values.is_empty());
        let counts = [
            ("inits and region iter_args", Some(&inits), Some(&arguments)),
            ("region iter_args and yielded values", Some(&arguments), yielded.as_ref()),
            ("loop results and region iter_args", results.as_ref(), Some(&arguments)),
        ];
        for (what, a, b) in counts {
            if let Some((a, b)) = a.zip(b).filter(|(a, b)| a.len() != b.len()) {
                return Err(self
                    .error(ir, format!("different number of {what}: {} != {}", a.len(), b.len())));
            }
        }
        let same = |at: usize, (a_name, a): (&str, Value), (b_name, b): (&str, Value)| {
            let (a, b) = (a.ty(ir), b.ty(ir));
            if a == b {
                return Ok(());
            }
            let (a, b) = (a.display(ir), b.display(ir));
            let message = format!(
                "{at}-th {a_name} and {at}-th {b_name} have different type: '{a}' != '{b}'"
            );
            Err(self.error(ir, message))
        };
        for (at, &argument) in arguments.iter().enumerate() {
            same(at, ("init", inits[at]), ("region iter_arg", argument))?;
            if let Some(yielded) = &yielded {
                same(at, ("region iter_arg", argument), ("yielded value", yielded[at]))?;
            }
        }
        for (at, (&result, &argument)) in results.iter().flatten().zip(&arguments).enumerate() {
            same(at, ("region iter_arg", argument), ("loop result", result))?;
        }
        Ok(())
    }
}
