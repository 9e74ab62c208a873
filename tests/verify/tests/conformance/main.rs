//! Compares the checks that MLIR's own dialects declare with `mlir-opt`.

mod compare;
mod damage;
mod hooks;
mod synthetic;

use std::path::Path;
use std::sync::OnceLock;

use opsmith::Context;
use opsmith::schema::{DialectDesc, HookId};
use opsmith_ods::{Options, Root};
use opsmith_test_support::{Llvm, llvm, shared};
use rayon::prelude::*;

/// The files of types that no file of ops in their dialect includes.
const TYPE_FILES: [&str; 2] =
    ["mlir/Dialect/LLVMIR/LLVMTypes.td", "mlir/Dialect/Transform/IR/TransformTypes.td"];

/// MLIR's dialects over one base library, without hooks.
struct Library {
    name: &'static str,
    ctx: Context,
    /// Each description, with the hooks that each of its definitions needs.
    parts: Vec<(DialectDesc, Vec<(String, HookId)>)>,
}

struct Upstream {
    llvm: &'static Llvm,
    libraries: [Library; 2],
}

fn upstream() -> Option<&'static Upstream> {
    static UPSTREAM: OnceLock<Upstream> = OnceLock::new();
    let (llvm, shared) = (llvm()?, shared()?);
    Some(UPSTREAM.get_or_init(|| {
        let list = std::fs::read_to_string(shared.join("upstream-roots.txt")).unwrap();
        let roots: Vec<_> =
            list.lines().map(|line| line.split_once(' ').unwrap().0).chain(TYPE_FILES).collect();
        let without_base = tempfile::tempdir().unwrap();
        std::fs::create_dir(without_base.path().join("mlir")).unwrap();
        for name in ["llvm", "mlir/Dialect", "mlir/Transforms"] {
            std::os::unix::fs::symlink(llvm.include_dir.join(name), without_base.path().join(name))
                .unwrap();
        }
        let libraries = [("MLIR's", &*llvm.include_dir), ("our", without_base.path())];
        Upstream {
            llvm,
            libraries: libraries.map(|(name, folder)| Library::load(name, folder, &roots)),
        }
    }))
}

impl Library {
    fn load(name: &'static str, folder: &Path, roots: &[&str]) -> Self {
        let describe = |root: &&str| {
            let include_dirs =
                vec![folder.to_owned(), folder.join(root).parent().unwrap().to_owned()];
            let loaded = opsmith_ods::load(
                Root::File(root.into()),
                &Options { include_dirs, ..Options::default() },
            );
            assert!(!loaded.has_errors(), "{}", loaded.render());
            loaded
                .dialects
                .into_iter()
                .map(|dialect| (dialect.desc, dialect.hook_uses))
                .collect::<Vec<_>>()
        };
        let parts: Vec<_> = roots.par_iter().flat_map(describe).collect();
        let ctx = Context::new();
        ctx.allow_unregistered_dialects(true).allow_missing_hooks(true);
        for (desc, _) in parts.iter().filter(|(desc, _)| desc.name != "builtin") {
            ctx.register_def(desc.clone().into()).dialect(&ctx).mark_partial();
        }
        Self { name, ctx, parts }
    }
}
