//! Which formats are refused.

use opsmith::Context;
use opsmith_ods::{Options, Root};
use opsmith_test_support::{llvm, run, shared};
use rayon::prelude::*;

use crate::assert_none;
use crate::cases::{self, Verdict};

#[test]
fn mlir_tblgen_gives_the_recorded_verdicts() {
    let Some(llvm) = llvm() else { return };
    let differs = |(verdict, definition): &(Verdict, String)| {
        let action =
            if definition.contains("TypeDef") { "--gen-typedef-defs" } else { "--gen-op-defs" };
        let mut command = llvm.tool("mlir-tblgen");
        command.arg(action).arg("-I").arg(&llvm.include_dir).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        let output = run(&mut command, format!("{}{definition}", cases::HEADER));
        output.status.success() == (*verdict == Verdict::Rejected)
    };
    assert_none(
        &cases::all().into_par_iter().filter(differs).map(|case| case.1).collect::<Vec<_>>(),
    );
}

#[test]
fn shared_cases() {
    let Some(shared) = shared() else { return };
    let load =
        |name| opsmith_ods::load(Root::File(shared.join("cases").join(name)), &Options::default());
    let refused = load("dict-then-region.td");
    assert!(refused.has_errors() && refused.render().contains("attr-dict-with-keyword"));

    let ctx = Context::new();
    ctx.register_def(load("same-leading-literal.td").dialects.remove(0).desc.into());
    let ir = &mut opsmith::Ir::new(&ctx);
    let module = opsmith::text::parse(ir, "yard.mow now, laps 2").unwrap();
    assert!(module.display(ir).to_string().contains("  yard.mow now, laps 2\n"));
}
