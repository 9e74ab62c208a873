//! The passes that keep a circuit a circuit.

use std::collections::HashSet;

use opsmith::{Ir, Pass, PassContext, Result, Rewriter, SideTable, Value};

use crate::rtl::{BudgetAttr, CheckTiming, Gate, ModuleOp, MuxOp, RegOp, Simplify, patterns};

/// A register that chooses between its own value and another has an enable.
fn infer_enable(reg: RegOp, rw: &mut Rewriter) -> Option<()> {
    let mux: MuxOp = reg.next(rw).defined_by(rw)?;
    if reg.enable(rw).is_some() || mux.low(rw) != reg.value(rw) {
        return None;
    }
    reg.set_enable(rw, Some(mux.select(rw)));
    reg.set_next(rw, mux.high(rw));
    Some(())
}

impl Pass for Simplify {
    fn run(&self, module: ModuleOp, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
        let mut patterns = patterns();
        patterns.add(infer_enable);
        patterns.apply_greedily(ir, module)?;
        Ok(())
    }
}

/// The gates, each after those that feed it. Only a register may close a loop.
pub fn schedule(ir: &Ir, module: ModuleOp) -> Result<Vec<Gate>> {
    let (mut order, mut done, mut entered) = (Vec::new(), HashSet::new(), HashSet::new());
    let mut stack = module.all::<Gate>(ir);
    stack.reverse();
    while let Some(&gate) = stack.last() {
        entered.insert(gate);
        let mut feeders = gate.iter_operands(ir).filter_map(|input| input.defined_by::<Gate>(ir));
        match feeders.find(|feeder| !done.contains(feeder)) {
            Some(feeder) if entered.contains(&feeder) => {
                return Err(feeder.error(ir, "is in a loop that has no register"));
            }
            Some(feeder) => stack.push(feeder),
            None => order.extend(stack.pop().filter(|&gate| done.insert(gate))),
        }
    }
    Ok(order)
}

impl Pass for CheckTiming {
    fn run(&self, module: ModuleOp, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        let budget = BudgetAttr::get(ir, module).map_or(self.budget.into(), |it| it.as_u64(ir));
        let mut arrival = SideTable::<Value, u64>::new();
        for gate in schedule(ir, module)? {
            let latest = gate.iter_operands(ir).map(|input| arrival[input]).max().unwrap_or(0);
            arrival[gate.result(ir, 0)] = latest + u64::from(gate.delay(ir));
        }
        for reg in module.all::<RegOp>(ir) {
            let setup = reg.timing(ir).map_or(0, |timing| timing.setup(ir));
            let needed = arrival[reg.next(ir)] + u64::from(setup);
            if needed > budget {
                cx.emit(reg.warning(ir, format!("needs {needed} ps of {budget}")));
            }
        }
        cx.preserve_all();
        Ok(())
    }
}
