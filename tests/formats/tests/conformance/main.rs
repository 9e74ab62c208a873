//! Compares assembly formats with MLIR's.

#[path = "../formats/cases.rs"]
mod cases;
mod checks;
mod corpus;
mod samples;
mod synthetic;

use std::sync::{LazyLock, OnceLock};

use opsmith::schema::expr::Expr;
use opsmith::schema::format::TypeSource;
use opsmith::schema::{DefSyntax, DialectDesc, OpSyntax};
use opsmith::text::{ParseOptions, PrintOptions};
use opsmith::{Context, Ir, OpName};
use opsmith_ods::{Options, Root};
use opsmith_test_support::{Llvm, llvm, run, shared};
use rayon::prelude::*;
use regex_lite::Regex;

const MARKER: &str = "// -----\n";

/// All of MLIR's dialects, without hooks.
struct Upstream {
    llvm: &'static Llvm,
    ctx: Context,
    descs: Vec<DialectDesc>,
}

fn upstream() -> Option<&'static Upstream> {
    static UPSTREAM: OnceLock<Upstream> = OnceLock::new();
    let (llvm, shared) = (llvm()?, shared()?);
    Some(UPSTREAM.get_or_init(|| {
        let roots = std::fs::read_to_string(shared.join("upstream-roots.txt")).unwrap();
        let roots = roots
            .lines()
            .filter_map(|line| line.split(' ').next())
            .filter(|root| root.contains("/Dialect/"));
        let options = Options {
            include_dirs: vec![llvm.include_dir.clone()],
            every_dialect: true,
            ..Options::default()
        };
        let describe = |root| {
            let loaded = opsmith_ods::load(Root::File(llvm.include_dir.join(root)), &options);
            assert!(!loaded.has_errors(), "{}", loaded.render());
            loaded.dialects.into_iter().map(|compiled| compiled.desc).collect::<Vec<_>>()
        };
        let descs: Vec<_> = roots.collect::<Vec<_>>().into_par_iter().flat_map(describe).collect();
        let ctx = Context::new();
        ctx.allow_unregistered_dialects(true).allow_missing_hooks(true);
        for desc in &descs {
            ctx.register_def(desc.clone().into());
        }
        Upstream { llvm, ctx, descs }
    }))
}

impl Upstream {
    /// What `mlir-opt` makes of each piece. It is empty for one that it refuses or crashes on.
    fn theirs(&self, flags: &[&str], pieces: &[String]) -> Vec<String> {
        let mut command = self.llvm.tool("mlir-opt");
        command.args([
            "--allow-unregistered-dialect",
            "--split-input-file",
            "--mlir-disable-threading",
        ]);
        let output = run(
            command.args(flags).env("LLVM_DISABLE_SYMBOLIZATION", "1"),
            pieces.join(&format!("\n{MARKER}")),
        );
        let text = String::from_utf8_lossy(&output.stdout);
        let printed: Vec<_> = text.split(MARKER).map(|piece| piece.trim().to_owned()).collect();
        match pieces.len() {
            count if output.status.code().is_some() && printed.len() == count => printed,
            0 | 1 => vec![String::new(); pieces.len()],
            count => {
                pieces.chunks(count.div_ceil(4)).flat_map(|part| self.theirs(flags, part)).collect()
            }
        }
    }

    /// Whether the op has a format, and neither that nor a type that it builds needs a hook.
    fn needs_no_hook(&self, op: &str) -> bool {
        let desc = OpName::lookup(&self.ctx, op).and_then(|name| name.info(&self.ctx).desc());
        let Some(OpSyntax::Format(format)) = desc.map(|desc| &desc.syntax) else { return false };
        let mut needs_hook = !format.hooks.is_empty() || format.infers_results;
        for source in format.operand_types.iter().chain(&format.result_types) {
            let (TypeSource::Built(expr) | TypeSource::Derived { transform: Some(expr), .. }) =
                source
            else {
                continue;
            };
            expr.walk(&mut |step| {
                if let Expr::Make { def, params } = step {
                    let registry = self.ctx.registry();
                    let syntax = registry
                        .def_of_class(&def.class)
                        .map(|def| &registry.def(def).desc().syntax);
                    needs_hook |= match syntax {
                        Some(DefSyntax::Format(format)) => !format.hooks.is_empty(),
                        Some(_) => !params.is_empty(),
                        None => true,
                    };
                }
            });
        }
        !needs_hook
    }

    fn ours(&self, source: &str, verify: bool, options: PrintOptions) -> Result<String, String> {
        let ir = &mut Ir::new(&self.ctx);
        let parsed = ParseOptions::new().file("<stdin>").verify(verify).parse(ir, source);
        let module = parsed.map_err(|error| error.to_string())?;
        Ok(module.display_with(ir, options.assume_verified(true)).to_string().trim().to_owned())
    }
}

/// Hides the names of values and blocks, which hooks choose in MLIR.
fn without_names(text: &str) -> String {
    static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"([%^])[\w.$-]+(#\d+)?").unwrap());
    static RESULTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^ *(%(:\d+)?(, %(:\d+)?)* = )?").unwrap());
    RESULTS.replace_all(&NAME.replace_all(text, "$1"), "").into_owned()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
