use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::passes::{CSE, Canonicalizer, SymbolDCE};
use opsmith::{Ir, Op, PassManager, Result, Value};
use opsmith_dialects::func::FuncOp;

fn pipeline(mut ir: Ir, module: Op) -> Result<()> {
    // sample: passes.md: PassManager::new
    Ok(())
}

fn slice(ir: &Ir, pointer: Value) {
    // sample: passes.md: walk_slice(
}
