//! Passes, pipelines and slices.

use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::passes::{CSE, Canonicalizer, SymbolDCE};
use opsmith::{Ir, Op, PassManager, Result, Value};
use opsmith_dialects::func::FuncOp;

mod declared {
    use opsmith::{Ir, Pass, PassContext, Result};
    use opsmith_dialects::func;

    opsmith::include_td!("defs/passes.td");

    impl Pass for DropCalls {
        fn run(&self, function: func::FuncOp, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
            for call in function.walker().collect::<func::CallOp>(ir) {
                if self.callees.iter().any(|name| name == call.callee(ir)) {
                    call.try_erase(ir)?;
                    self.dropped.add(1);
                }
            }
            Ok(())
        }
    }

    fn main() -> std::process::ExitCode {
        opsmith_opt::bundled("my-opt").pass::<DropCalls>().main()
    }
}

fn pipeline(mut ir: Ir, module: Op) -> Result<()> {
    let mut manager = PassManager::new();          // or PassManager::parse(&registry, text)?
    manager.nest::<FuncOp>().add(Canonicalizer::default()).add(CSE);
    manager.add(SymbolDCE::default());
    manager.run(&mut ir, module)?;                 // run_with collects warnings and dumps
    Ok(())
}

fn slice(ir: &Ir, pointer: Value) {
    let mut origins = Vec::new();
    walk_slice([pointer], |value| match control_flow_predecessors(ir, value) {
        Some(sources) => SliceStep::Advance(sources),
        None => { origins.push(value); SliceStep::Skip }      // or SliceStep::Interrupt
    });
}
