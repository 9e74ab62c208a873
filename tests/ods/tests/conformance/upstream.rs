//! The files that define all of MLIR's ops.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use opsmith_ods::{Compiled, Loaded, Options, Root};
use opsmith_ods_tests::check_root;
use opsmith_schema::{Codec, DialectDesc, HookKind, OpTrait};
use opsmith_test_support::{Llvm, llvm, run, shared};

use crate::in_parallel;

/// Each file's include name with its number of ops.
fn roots() -> Option<Vec<(String, usize)>> {
    let list = std::fs::read_to_string(shared()?.join("upstream-roots.txt")).unwrap();
    let roots = list.lines().map(|line| line.split_once(' ').unwrap());
    Some(roots.map(|(name, count)| (name.to_owned(), count.parse().unwrap())).collect())
}

fn include_dirs(folder: &Path, name: &str) -> Vec<PathBuf> {
    vec![folder.to_owned(), folder.join(name).parent().unwrap().to_owned()]
}

fn load(folder: &Path, name: &str) -> Loaded {
    let options = Options { include_dirs: include_dirs(folder, name), ..Options::default() };
    let loaded = check_root(Root::File(name.into()), &options);
    assert!(!loaded.has_errors(), "{name}:\n{}", loaded.render());
    loaded
}

/// MLIR's include folder without its base library.
fn without_base(llvm: &Llvm) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mlir")).unwrap();
    for name in ["llvm", "mlir/Dialect", "mlir/Transforms"] {
        std::os::unix::fs::symlink(llvm.include_dir.join(name), folder.path().join(name)).unwrap();
    }
    folder
}

/// All that a description says, but for the compiled expressions.
fn outline(dialect: &Compiled) -> Vec<String> {
    let desc = &dialect.desc;
    let summary = |id: u32| &desc.constraints[id as usize].summary;
    let mut lines = Vec::new();
    for op in &desc.ops {
        let mut say = |line: String| lines.push(format!("{}: {line}", op.name));
        for group in [&op.operands, &op.results, &op.regions, &op.successors].into_iter().flatten()
        {
            say(format!("{} {:?} {}", group.name, group.arity, summary(group.constraint)));
        }
        for slot in &op.slots {
            let presence = (slot.optional, slot.default.is_some());
            say(format!(
                "{} {} {presence:?} {}",
                slot.name,
                slot.storage,
                summary(slot.constraint)
            ));
        }
        for listed in &op.traits {
            say(match listed {
                OpTrait::Predicate { summary, .. } => summary.clone(),
                OpTrait::Foreign { name, .. } => name.clone(),
                other => format!("{other:?}"),
            });
        }
        say(format!("{:?} {:?} {:?}", op.interfaces, op.overridden_methods, op.effects));
        say(format!("{:?} {}", op.default_dialect, op.inferred_results.is_some()));
    }
    for def in desc.types.iter().chain(&desc.attrs) {
        let params = def.params.iter().map(|param| (&param.name, &param.kind, param.optional));
        lines.push(format!("{}: {:?} {:?}", def.name, def.interfaces, params.collect::<Vec<_>>()));
    }
    lines.extend(desc.enums.iter().map(|info| format!("{info:?}")));
    for (owner, hook) in &dialect.hook_uses {
        let hook = &desc.hooks[*hook as usize];
        if !matches!(hook.kind, HookKind::Function | HookKind::Predicate) {
            lines.push(format!("{owner}: {:?} {}", hook.kind, hook.detail));
        }
    }
    lines
}

#[test]
fn all_are_accepted_and_read_alike_under_both_base_libraries() {
    let (Some(llvm), Some(roots)) = (llvm(), roots()) else { return };
    let ours = without_base(llvm);
    let differences = in_parallel(&roots, |(name, count)| {
        let [theirs, ours] = [&*llvm.include_dir, ours.path()].map(|folder| {
            let loaded = load(folder, name);
            assert_eq!(loaded.op_names().len(), *count, "{name}");
            let dialect = &loaded.dialects[0];
            assert_eq!(dialect.desc.ops.len(), *count, "{name}");
            assert!(DialectDesc::decode(&dialect.desc.encode()).as_ref() == Some(&dialect.desc));
            BTreeSet::from_iter(outline(dialect))
        });
        // A file of the base library is itself written anew in ours.
        let differences =
            theirs.symmetric_difference(&ours).filter(|_| !name.starts_with("mlir/IR/"));
        differences.take(6).cloned().collect::<Vec<_>>()
    });
    assert_eq!(differences.concat(), [""; 0]);
}

/// `mlir-tblgen` adds two interfaces by itself, where it can infer types and list effects.
#[test]
fn ops_get_the_interfaces_that_mlir_tblgen_implies() {
    let (Some(llvm), Some(roots)) = (llvm(), roots()) else { return };
    let differences = in_parallel(&roots, |(name, _)| {
        let mut command = llvm.tool("mlir-tblgen");
        command.arg("-gen-op-decls").arg(llvm.include_dir.join(name));
        for folder in include_dirs(&llvm.include_dir, name) {
            command.arg("-I").arg(folder);
        }
        let header = String::from_utf8(run(&mut command, "").stdout).unwrap();
        let classes: Vec<_> =
            header.lines().filter(|line| line.contains(" : public ::mlir::Op<")).collect();
        let loaded = load(&llvm.include_dir, name);
        let mut differences = Vec::new();
        for (op, desc) in loaded.dialects[0].model.ops.iter().zip(&loaded.dialects[0].desc.ops) {
            let start = format!("class {} :", op.class_name);
            let class = classes.iter().find(|line| line.starts_with(&start)).expect(&start);
            for interface in ["mlir::InferTypeOpInterface", "mlir::MemoryEffectOpInterface"] {
                let is_ours = desc.interfaces.iter().any(|listed| listed == interface);
                if is_ours != class.contains(&format!("{interface}::Trait")) {
                    differences.push(format!("{} {interface}: {is_ours}", op.name));
                }
            }
        }
        differences
    });
    assert_eq!(differences.concat(), [""; 0]);
}
