//! Faulty definitions.

use opsmith_ods::Loaded;
use opsmith_ods_tests::{AREAS, cases, check, damage};
use opsmith_test_support::{Llvm, llvm, run, shared};

use crate::in_parallel;

#[test]
fn each_case_is_refused_at_the_same_place_under_mlirs_base_library() {
    let Some(llvm) = llvm() else { return };
    let places = |loaded: &Loaded| -> Vec<_> {
        let sources = loaded.sources();
        let positions =
            loaded.diagnostics.iter().map(|it| sources.position(it.primary_span(sources)));
        positions.map(|position| position.map(|position| position.to_string())).collect()
    };
    let cases: Vec<_> = AREAS.into_iter().chain(["sound"]).flat_map(cases).collect();
    let differences = in_parallel(&cases, |(title, text)| {
        let text = text.replacen('\n', " include \"opsmith/Extensions.td\"\n", 1);
        let (ours, theirs) =
            (check(&text, &[]), check(&text, std::slice::from_ref(&llvm.include_dir)));
        let is_same = places(&ours) == places(&theirs);
        if is_same {
            String::new()
        } else {
            format!("--- {title}\n{}{}", ours.render(), theirs.render())
        }
    });
    assert!(differences.concat().is_empty(), "{}", differences.concat());
}

/// The first complaint of any of the generators that a dialect's build runs.
fn complaint(llvm: &Llvm, text: &str, generators: &[&str]) -> Option<String> {
    generators.iter().find_map(|generator| {
        let mut command = llvm.tool("mlir-tblgen");
        let output = run(
            command.args(format!("-gen-{generator}").split(' ')).arg("-I").arg(&llvm.include_dir),
            text,
        );
        // A crash says nothing of the input.
        (output.status.code() == Some(1))
            .then(|| String::from_utf8_lossy(&output.stderr).into_owned())
    })
}

/// `DAMAGE_ROUNDS=n` tries each file `n` times.
#[test]
fn a_damaged_file_that_mlir_tblgen_refuses_is_refused() {
    const OPS: &[&str] = &["op-defs"];
    const FILES: [(&str, &[&str]); 12] = [
        ("ControlFlow/IR/ControlFlowOps.td", &["op-defs", "dialect-decls"]),
        ("Func/IR/FuncOps.td", OPS),
        ("Index/IR/IndexOps.td", OPS),
        ("MLProgram/IR/MLProgramOps.td", OPS),
        ("PDL/IR/PDLOps.td", OPS),
        ("PDLInterp/IR/PDLInterpOps.td", OPS),
        ("Ptr/IR/PtrOps.td", OPS),
        ("MPI/IR/MPITypes.td", &["typedef-defs"]),
        ("NVGPU/IR/NVGPUTypes.td", &["typedef-defs"]),
        ("Ptr/IR/PtrAttrDefs.td", &["attrdef-defs -attrdefs-dialect=ptr"]),
        ("Arith/IR/ArithBase.td", &["enum-defs", "dialect-decls"]),
        ("Arith/IR/ArithOpsInterfaces.td", &["op-interface-decls"]),
    ];
    let Some(llvm) = llvm() else { return };
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    let trials: Vec<_> = (0..rounds).flat_map(|seed| FILES.map(|file| (seed, file))).collect();
    let outcomes = in_parallel(&trials, |&(seed, (name, generators))| {
        let text =
            std::fs::read_to_string(llvm.include_dir.join("mlir/Dialect").join(name)).unwrap();
        let text = damage(&text, &mut fastrand::Rng::with_seed(seed));
        let loaded = check(&text, std::slice::from_ref(&llvm.include_dir));
        if loaded.has_errors() {
            return Ok(!loaded.render().is_empty());
        }
        complaint(llvm, &text, generators)
            .map_or(Ok(false), |text| Err(format!("{name}, seed {seed}: {text}")))
    });
    let missed: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    let refused = outcomes.iter().filter(|outcome| **outcome == Ok(true)).count();
    println!("{refused} of {} refused", trials.len());
    assert!(refused > trials.len() / 4, "the damage is too mild to test anything");
}

#[test]
fn the_shared_cases_are_accepted_or_refused_as_their_readme_says() {
    let Some(folder) = shared().map(|shared| shared.join("cases")) else { return };
    let check = |name: &str| check(&std::fs::read_to_string(folder.join(name)).unwrap(), &[]);
    for name in [
        "keyword-names",
        "equal-groups",
        "segment-sizes",
        "infer-after-variadic",
        "description-doctest",
    ] {
        assert_eq!(check(&format!("{name}.td")).render(), "", "{name}");
    }
    assert!(check("dict-then-region.td").render().contains("attr-dict-with-keyword"));
    assert!(check("let-block-typo.td").render().starts_with("case.td:4:12: error"));
}
