//! The pass that applies the patterns of `--load`.

use opsmith::rewrite::DeclaredPatterns;
use opsmith::{Ir, Op, Pass, PassContext, Patterns, Result};

opsmith::td! {
    include "mlir/Pass/PassBase.td"
    def ApplyLoadedPatterns : Pass<"apply-loaded-patterns"> {
        let summary = "Apply the patterns of the --load files until nothing changes";
    }
}

/// The patterns of each file, which the context carries to the pass.
#[derive(Clone, Default)]
pub(crate) struct LoadedPatterns(pub Vec<DeclaredPatterns>);

impl Pass for ApplyLoadedPatterns {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        let files = ir.registry().extensions().get().map_or(&[][..], |LoadedPatterns(it)| it);
        let mut patterns = Patterns::new();
        for file in files {
            patterns.append(if ir.allows_missing_hooks() {
                file.patterns()
            } else {
                file.strict_patterns("pass --hooks=optional to skip such patterns")
            });
        }
        if !patterns.apply_greedily(ir, op)? {
            cx.preserve_all();
        }
        Ok(())
    }
}
