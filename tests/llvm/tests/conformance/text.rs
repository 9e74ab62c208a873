//! What is read, refused and printed.

use opsmith::{Context, OpName};
use opsmith_test_support::{files_below, llvm, run, shared};

use crate::{GENERIC, MARKER, accepted, agreed, lit_file, lit_path, outputs};

const DIALECTS: [&str; 4] = ["gpu", "llvm", "rocdl", "transform"];

fn context() -> Context {
    let ctx = Context::new();
    opsmith_dialects::register_all(&ctx);
    ctx
}

#[test]
fn the_corpus_prints_as_in_mlir_or_at_least_round_trips() {
    let (Some(llvm), Some(shared)) = (llvm(), shared()) else { return };
    let files = files_below(&shared.join("corpus/ir"), "mlir");
    let mut texts =
        Vec::from_iter(files.iter().map(|it| std::fs::read_to_string(it).unwrap() + "\n"));
    texts.retain(|text| DIALECTS.iter().any(|dialect| text.contains(&format!("{dialect}."))));
    let generic = outputs(llvm.tool("mlir-opt"), &[GENERIC], &texts.join(MARKER));

    // Ours reads MLIR's generic form, and gives back something that means the same to MLIR.
    let reprinted = outputs(crate::opsmith_opt(), &[], &generic.join(MARKER));
    assert_eq!(outputs(llvm.tool("mlir-opt"), &[GENERIC], &reprinted.join(MARKER)), generic);

    let ctx = &context();
    let is_bundled = |generic: &str| {
        let mut names = generic.lines().filter_map(|it| it.split_once("\"(")?.0.rsplit('"').next());
        names.all(|name| {
            name.starts_with("test.") || OpName::new(ctx, name).info(ctx).is_registered()
        })
    };
    let chosen = texts.iter().zip(&generic).filter(|(_, generic)| is_bundled(generic));
    let chosen = Vec::from_iter(chosen.map(|(text, _)| text.as_str()));
    eprintln!(
        "{} files name these dialects, and {} use only bundled ops",
        texts.len(),
        chosen.len()
    );
    assert!(chosen.len() >= 10);
    for flags in [&[][..], &[GENERIC]] {
        accepted(llvm, flags, &chosen.join(MARKER));
    }
}

#[test]
fn each_op_prints_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let input = lit_file("llvm/syntax.mlir");
    accepted(llvm, &[], &input);
    accepted(llvm, &["--mlir-print-debuginfo"], &input);
    let generic = accepted(llvm, &[GENERIC], &input).join(MARKER);
    accepted(llvm, &[], &generic);
    for info in context().registry().ops().filter(|info| DIALECTS.contains(&info.dialect_name())) {
        assert!(generic.contains(&format!("\"{}\"(", info.name())), "{}", info.name());
    }
}

#[test]
fn ops_fold_as_in_mlir() {
    let Some(llvm) = llvm() else { return };
    accepted(llvm, &["--canonicalize"], &lit_file("llvm/folds.mlir"));
}

#[test]
fn mlir_gives_the_errors_that_the_quick_tests_expect() {
    let Some(llvm) = llvm() else { return };
    for (file, pass) in
        [("llvm/invalid.mlir", "--cse"), ("transform/failures.mlir", "--transform-interpreter")]
    {
        let mut command = llvm.tool("mlir-opt");
        command.args([
            "--split-input-file",
            "--allow-unregistered-dialect",
            "--verify-diagnostics",
        ]);
        let output = command.arg(pass).arg(lit_path(file)).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

const TYPES: [&str; 14] = [
    "i1",
    "i32",
    "si32",
    "index",
    "f32",
    "vector<2xi1>",
    "vector<[2]xi32>",
    "vector<2x2xi32>",
    "vector<2x!llvm.ptr>",
    "!llvm.ptr",
    "!llvm.void",
    "!llvm.struct<(i32)>",
    "!transform.any_op",
    "tensor<2xi32>",
];

/// Each op with properties that it needs, and its operands and results, of the types `A` and `B`.
const SHAPES: &[(&str, &str, &str, &str)] = &[
    ("llvm.add", "", "AA", "B"),
    ("llvm.udiv", "", "AB", "A"),
    ("llvm.icmp", "predicate = 2", "AA", "B"),
    ("llvm.icmp", "predicate = 10", "AA", "B"),
    ("llvm.select", "", "ABB", "B"),
    ("llvm.addrspacecast", "", "A", "B"),
    ("llvm.alloca", "elem_type = i8", "A", "B"),
    ("llvm.load", "", "A", "B"),
    ("llvm.store", "ordering = 2, alignment = 4", "AB", ""),
    (
        "llvm.getelementptr",
        "elem_type = i8, rawConstantIndices = array<i32: -2147483648>",
        "AB",
        "A",
    ),
    ("llvm.call", "op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>", "A", "B"),
    ("llvm.mlir.constant", "value = 1.0 : f32", "", "A"),
    ("llvm.mlir.constant", "value = dense<true> : vector<2xi1>", "", "A"),
    ("llvm.intr.stacksave", "", "", "A"),
    ("llvm.intr.stackrestore", "", "A", ""),
    ("llvm.intr.lifetime.start", "", "A", ""),
    ("llvm.intr.lifetime.end", "", "A", "A"),
    ("llvm.intr.experimental.noalias.scope.decl", "scope = 1", "", ""),
    ("transform.get_parent_op", "", "A", "B"),
    ("transform.get_parent_op", "nth_parent = 0", "A", "A"),
    ("transform.structured.match", "", "A", "B"),
    ("transform.apply_registered_pass", "pass_name = \"cse\"", "A", "B"),
    ("transform.print", "", "A", ""),
];

#[test]
fn each_op_takes_the_types_that_it_takes_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let others = ["sub", "mul", "sdiv", "urem", "srem", "and", "or", "xor", "shl", "lshr", "ashr"];
    let others = others.map(|name| format!("llvm.{name}"));
    let shapes = SHAPES.iter().copied().chain(others.iter().map(|name| (&**name, "", "AA", "A")));
    let mut pieces = Vec::new();
    for (name, properties, operands, results) in shapes {
        for (a, b) in TYPES.into_iter().flat_map(|a| TYPES.map(|b| (a, b))) {
            if a != b && !operands.contains('B') && !results.contains('B') {
                continue;
            }
            let list = |letters: &str, a, b| {
                Vec::from_iter(letters.chars().map(|it| if it == 'A' { a } else { b })).join(", ")
            };
            pieces.push(format!(
                "func.func @f(%a: {a}, %b: {b}) {{\n\"{name}\"({}) <{{{properties}}}> : ({}) -> ({})\nreturn\n}}\n",
                list(operands, "%a", "%b"),
                list(operands, a, b),
                list(results, a, b),
            ).replace("<{}>", ""));
        }
    }
    let outputs = agreed(llvm, &[], &pieces.join(MARKER));
    let valid = outputs.iter().filter(|output| output.contains("module")).count();
    eprintln!("{valid} of {} pieces are valid", pieces.len());
    assert!(valid > 100 && valid < pieces.len() / 2);
}

#[test]
fn data_layouts_get_the_errors_of_mlir() {
    let Some(llvm) = llvm() else { return };
    let layouts = [
        "e-m:e-p270:32:32-i8:8:16-i64:64-f80:128-n8:16:32-S128",
        "E-p:64:64:64:32-pu7(far):128:256-pe8(near):8:8-v24:32-a:0:64-A5-G1-P1-ni:7:8-Fn32-s1",
    ];
    let mut pieces = Vec::new();
    for (layout, at) in layouts.into_iter().flat_map(|it| (0..it.len()).map(move |at| (it, at))) {
        for new in ["", "0", "8", ":", "-", "x", "(", "99999999"] {
            let layout = [&layout[..at], new, &layout[at + 1..]].concat();
            pieces.push(format!("module attributes {{llvm.data_layout = \"{layout}\"}} {{}}\n"));
        }
    }
    let input = pieces.join(MARKER);
    let [ours, theirs] = [crate::opsmith_opt(), llvm.tool("mlir-opt")].map(|mut command| {
        let errors = run(command.arg("--split-input-file"), &input).stderr;
        let errors = String::from_utf8(errors).unwrap();
        Vec::from_iter(errors.lines().filter(|it| it.contains(" error: ")).map(str::to_owned))
    });
    assert!(theirs.len() > pieces.len() / 2 && theirs.len() < pieces.len());
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(
            ours.split_once(" error: ").unwrap().1,
            theirs.split_once(" error: ").unwrap().1
        );
    }
    agreed(llvm, &[], &input);
}
