//! The pass that applies the patterns of `--load`.

use std::sync::{Arc, OnceLock};

use opsmith::rewrite::DeclaredPatterns;
use opsmith::{Ir, Op, Pass, PassContext, Patterns, Result};

opsmith::td! {
    include "mlir/Pass/PassBase.td"
    def ApplyLoadedPatterns : Pass<"apply-loaded-patterns"> {
        let summary = "Apply the patterns of the --load files until nothing changes";
    }
}

/// The patterns of each file, which the context carries to the pass.
#[derive(Clone)]
pub(crate) struct LoadedPatterns(pub Vec<DeclaredPatterns>);

impl Pass for ApplyLoadedPatterns {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let files = ir.registry().extensions().get().map_or(&[][..], |LoadedPatterns(it)| it);
        let (mut patterns, first_fault) = (Patterns::new(), Arc::new(OnceLock::new()));
        for file in files {
            let first_fault = first_fault.clone();
            patterns.append(file.patterns_reporting(move |fault| _ = first_fault.set(fault)));
        }
        if !patterns.apply_greedily(ir, op)? {
            cx.preserve_all();
        }
        match first_fault.get() {
            Some(fault) if !ir.allows_missing_hooks() => Err(fault.clone().map_message(|text| {
                format!("{text}; pass --hooks=optional to skip such patterns")
            })),
            _ => Ok(()),
        }
    }
}
