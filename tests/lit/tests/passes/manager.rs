use std::sync::atomic::{AtomicUsize, Ordering};

use opsmith::pass::{Analysis, Dump, Message, PassRegistry};
use opsmith::passes::{CSE, SymbolDCE};
use opsmith::{Diagnostic, Ir, Op, Pass, PassContext, PassManager, Result};
use opsmith_dialects::func::FuncOp;

use crate::parse;

opsmith::td! {
    include "mlir/Pass/PassBase.td"
    def Look : Pass<"look", "FuncOp"> {
        let options = [Option<"keep", "keep", "std::string", "", "">, ListOption<"type", "type", "std::string", "">];
    }
    def Complain : Pass<"complain">;
}

static COMPUTED: AtomicUsize = AtomicUsize::new(0);

struct Size;

impl Analysis for Size {
    fn compute(_: &Ir, _: Op) -> Self {
        COMPUTED.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

impl Pass for Look {
    fn run(&self, _: FuncOp, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        cx.analysis::<Size>(ir);
        cx.analysis::<Size>(ir);
        match &*self.keep {
            "all" => cx.preserve_all(),
            "size" => cx.preserve::<Size>(),
            _ => cx.preserve::<opsmith::analysis::Dominance>(),
        }
        Ok(())
    }
}

impl Pass for Complain {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext) -> Result<()> {
        cx.emit(Diagnostic::warning(ir, op.location(ir), "doubt"));
        cx.emit(op.error(ir, "first"));
        cx.emit(op.error(ir, "second"));
        Ok(())
    }
}

fn registry() -> PassRegistry {
    PassRegistry::new().register::<Look>().register::<Complain>().clone()
}

#[test]
fn an_analysis_lasts_while_it_is_preserved() {
    let (mut ir, module) = parse("func.func private @f()");
    for (keep, computed) in [("all", 1), ("size", 1), ("other", 3)] {
        let mut manager = PassManager::new();
        let look = Look { keep: keep.into(), ..Look::default() };
        manager.add(look.clone()).add(look.clone()).add(look);
        manager.run(&mut ir, module).unwrap();
        assert_eq!(COMPUTED.swap(0, Ordering::Relaxed), computed, "{keep}");
    }
}

#[test]
fn an_emitted_error_ends_the_pipeline() {
    let (mut ir, module) = parse("func.func private @f()");
    let (mut manager, mut messages) = (PassManager::new(), Vec::new());
    manager.add(Complain).add(SymbolDCE::default());
    let error = manager.run_with(&mut ir, module, |message| messages.push(message)).unwrap_err();
    let errors = Vec::from_iter(error.iter().map(Diagnostic::message));
    assert_eq!(errors, ["'builtin.module' op first", "'builtin.module' op second"]);
    assert!(matches!(&messages[..], [Message::Diagnostic(it)] if it.message() == "doubt"));
    assert_eq!(crate::names(&ir, module), "func.func");
}

#[test]
fn a_pipeline_reads_back_from_its_text() {
    let awkward = ["", "a b", "{x}", "it's", "\"", "é,(", "a=b"].map(String::from);
    for keep in awkward.clone() {
        let mut manager = PassManager::new();
        manager.nest::<FuncOp>().add(CSE).add(Look { keep, r#type: awkward.to_vec() });
        manager.add_named("canonicalize", "region-simplify=disabled").unwrap();
        let text = manager.to_string();
        assert!(text.starts_with("any(func.func(cse,look{keep="), "{text}");
        assert_eq!(PassManager::parse(&registry(), &text).unwrap().to_string(), text);
    }
}

#[test]
fn damaged_pipelines_are_read_or_refused() {
    let text = "builtin.module( func.func(cse, look{keep='a b' type={é,\"y\"}}),\nany(canonicalize{top-down}))";
    let (mut random, registry, mut refused) = (fastrand::Rng::with_seed(1), registry(), 0);
    for _ in 0..3000 {
        let mut chars = Vec::from_iter(text.chars());
        for _ in 0..random.usize(1..4) {
            let (a, b) = (random.usize(..chars.len()), random.usize(..chars.len()));
            if random.bool() { chars[a] = chars[b] } else { _ = chars.remove(a) }
        }
        if let Err(error) = PassManager::parse(&registry, &String::from_iter(chars)) {
            assert!(error.to_string().ends_with('^'));
            refused += 1;
        }
    }
    assert!((1000..3000).contains(&refused), "{refused}");
    let error = PassManager::parse(&registry, &"any(".repeat(100_000)).unwrap_err();
    assert_eq!(error.message(), "pipelines nest more than 32 deep");
}

#[test]
fn threads_change_neither_the_ir_nor_the_messages() {
    let text =
        "builtin.module(func.func(hoist-pure-ops,canonicalize),cse,loop-invariant-code-motion)";
    let mut manager = PassManager::parse(&registry(), text).unwrap();
    manager.print_after = Dump::Passes(vec!["canonicalize".into()]);
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let ((mut ir, module), mut messages) =
                (parse(&opsmith_dialects_tests::module(0..4)), Vec::new());
            manager.run_with(&mut ir, module, |message| messages.push(message)).unwrap();
            (module.display(&ir).to_string(), messages)
        })
    };
    let alone = run(1);
    assert_eq!(alone.1.len(), 11);
    assert!(run(2) == alone && run(7) == alone);
}

#[test]
fn the_first_call_that_lost_its_callee_is_found_in_a_large_module() {
    let caller =
        |at| format!("func.func @f{at}() {{ call @g{}() : () -> ()\nreturn }}\n", at / 300);
    let callees = "func.func private @g0()\nfunc.func private @g1()\nfunc.func private @g2()\n";
    let (mut ir, module) = crate::parse(&(String::from_iter((0..900).map(caller)) + callees));
    let functions = module.walker().collect::<opsmith_dialects::func::FuncOp>(&ir);
    functions[901..].iter().for_each(|callee| callee.erase(&mut ir));
    let error = module.verify(&ir).unwrap_err();
    assert_eq!(error.position().map(|at| at.line), Some(601), "{error}");
}

opsmith::td! {
    include "mlir/Pass/PassBase.td"
    def EraseCallee : Pass<"erase-callee", "ModuleOp">;
}

impl Pass for EraseCallee {
    fn run(
        &self,
        module: opsmith::builtin::ModuleOp,
        ir: &mut Ir,
        cx: &mut PassContext,
    ) -> Result<()> {
        cx.print("ran ");
        let functions = module.walker().collect::<FuncOp>(ir);
        functions.into_iter().skip(1).for_each(|callee| callee.erase(ir));
        Ok(())
    }
}

#[test]
fn uses_of_symbols_are_verified_once_the_siblings_are_done() {
    let inner =
        "module { func.func @f() { call @g() : () -> ()\nreturn }\nfunc.func private @g() }";
    for (siblings, runs) in [(1, 1), (2, 4)] {
        let (mut ir, module) = parse(&format!("module {{ {} }}", inner.repeat(siblings)));
        let mut manager = PassManager::new();
        manager.nest::<opsmith::builtin::ModuleOp>().add(EraseCallee).add(EraseCallee);
        let mut messages = 0;
        let error = manager.run_with(&mut ir, module, |_| messages += 1).unwrap_err();
        assert!(error.message().contains("does not reference a valid function"), "{error}");
        assert_eq!((error.iter().count(), messages), (siblings, runs));
    }
}
