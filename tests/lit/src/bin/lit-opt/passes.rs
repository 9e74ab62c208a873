//! Passes that show what the manager and the analyses do.

use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::builtin::ModuleOp;
use opsmith::interfaces::FunctionOpInterface;
use opsmith::pass::PassRegistry;
use opsmith::{Definition, Diagnostic, Ir, Op, Pass, PassContext, Result};
use opsmith_dialects::func;

opsmith::include_td!("src/bin/lit-opt/passes.td");
opsmith::unregistered_op!(Sink = "test.sink");

pub fn register(passes: &mut PassRegistry) {
    passes.register::<TestOptions>().register::<TestGreet>().register::<TestRename>();
    passes.register::<TestBreak>().register::<TestRun>().register::<TestOrigins>();
}

fn name(ir: &Ir, op: Op) -> &str {
    op.symbol_name(ir).map_or("", |name| name.as_str(ir))
}

impl Pass for TestOptions {
    fn run(&self, _: ModuleOp, _: &mut Ir, cx: &mut PassContext) -> Result<()> {
        cx.print(format_args!("{self:?}\n"));
        Ok(())
    }
}

impl Pass for TestGreet {
    fn run(&self, function: func::FuncOp, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        self.greeted.add(1);
        let greeting = format!("hello {}", name(ir, *function));
        cx.emit(Diagnostic::remark(ir, function.location(ir), greeting));
        function.attr(ir, "test.fail").map_or(Ok(()), |_| Err(function.error(ir, "is unwelcome")))
    }
}

impl Pass for TestRename {
    fn run(&self, function: FunctionOpInterface, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
        let renamed = format!("{}_new", name(ir, function.into()));
        function.set_symbol_name(ir, renamed.as_str());
        Ok(())
    }
}

impl Pass for TestBreak {
    fn run(&self, function: Op, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
        if let Some(last) = function.region(ir, 0).iter_ops(ir).last() {
            last.erase(ir);
        }
        Ok(())
    }
}

impl Pass for TestRun {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        let mut manager = cx.pass_manager();
        manager.add_text(&self.pipeline).map_err(|error| op.error(ir, error.message()))?;
        cx.run_pipeline(&manager, ir, op)
    }
}

impl Pass for TestOrigins {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        op.walk(ir, |sink: Sink| {
            let mut origins = Vec::new();
            let outcome = walk_slice(sink.operands(ir), |value| {
                if let Some(sources) = control_flow_predecessors(ir, value) {
                    return SliceStep::Advance(sources);
                }
                origins.push(match value.definition(ir) {
                    Definition::Argument(_, position) => format!("argument {position}"),
                    Definition::Result(op, _) if op.info(ir).name() == "test.stop" => {
                        return SliceStep::Interrupt;
                    }
                    Definition::Result(op, _) => op.info(ir).name().to_owned(),
                });
                SliceStep::Skip
            });
            origins.sort();
            let text =
                if outcome.was_interrupted() { "stopped".into() } else { origins.join(", ") };
            cx.emit(Diagnostic::remark(ir, sink.location(ir), format!("<{text}>")));
        });
        cx.preserve_all();
        Ok(())
    }
}
