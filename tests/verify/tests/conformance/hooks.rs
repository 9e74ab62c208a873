//! How much of MLIR's C++ is left to hooks.

use std::collections::BTreeSet;

use opsmith::schema::HookKind;

use crate::{Library, upstream};

fn uses(library: &Library, kind: HookKind) -> BTreeSet<(&str, &str)> {
    let hooks = library.parts.iter().flat_map(|(desc, uses)| {
        uses.iter().map(|(owner, hook)| (&**owner, &desc.hooks[*hook as usize]))
    });
    hooks
        .filter(|(_, hook)| hook.kind == kind)
        .map(|(owner, hook)| (owner, &*hook.detail))
        .collect()
}

#[test]
fn every_expression_is_translated() {
    let Some(upstream) = upstream() else { return };
    for library in &upstream.libraries {
        assert_eq!(library.parts.iter().map(|(desc, _)| desc.ops.len()).sum::<usize>(), 2633);
        assert_eq!(uses(library, HookKind::Predicate), BTreeSet::new(), "{} library", library.name);
    }
}

/// A function is a dialect's own if no header of MLIR's core or of LLVM's containers declares it.
#[test]
fn function_hooks_are_for_the_dialects_own_functions() {
    let Some(upstream) = upstream() else { return };
    let headers = ["mlir/IR", "mlir/Interfaces", "mlir/Support", "llvm/ADT"].map(|folder| {
        opsmith_test_support::files_below(&upstream.llvm.include_dir.join(folder), "h")
    });
    let core: String =
        headers.iter().flatten().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    for library in &upstream.libraries {
        let functions: BTreeSet<_> =
            uses(library, HookKind::Function).into_iter().map(|(_, detail)| detail).collect();
        assert!(functions.contains("getI1SameShape"));
        for detail in functions {
            // The class of `isa<a::B>` or of `B::method`, or else the function.
            let path = detail.trim_start_matches("isa<").split(['(', '>', ' ']).next().unwrap();
            let name = path.split("::").find(|part| {
                part.ends_with("Type") || part.ends_with("Attr") || part.ends_with("Op")
            });
            let name = name.unwrap_or_else(|| path.rsplit("::").next().unwrap());
            let is_core =
                core.contains(&format!(" {name}(")) || core.contains(&format!("class {name} "));
            assert!(!is_core, "`{detail}` is MLIR's own, under {} library", library.name);
        }
    }
}
