//! Invalid ops are refused as MLIR refuses them.

use std::process::Output;

use opsmith::attributes::{DenseI32ArrayAttr, DenseI64ArrayAttr, IntegerAttr};
use opsmith::text::PrintOptions;
use opsmith::{Attribute, Block, InsertPoint, Ir, Location, Op, Type};
use opsmith_test_support::{Llvm, llvm};

use crate::{MARKER, assert_none, context, lit_file, ours, printed, theirs};

/// The first error in each piece.
fn errors(pieces: &[String], output: &Output) -> Vec<Option<String>> {
    let mut line = 1;
    let starts = Vec::from_iter(pieces.iter().map(|piece| {
        let next = line + piece.lines().count() + 1;
        std::mem::replace(&mut line, next)
    }));
    let mut errors = vec![None; pieces.len()];
    for text in String::from_utf8_lossy(&output.stderr).lines() {
        let Some((place, message)) = text.split_once(": error: ") else { continue };
        let line = place.split("<stdin>:").nth(1).and_then(|rest| rest.split([':', ' ']).next());
        let line: usize = line.and_then(|line| line.parse().ok()).expect(text);
        let piece = starts.partition_point(|&start| start <= line + 1) - 1;
        errors[piece].get_or_insert_with(|| message.to_owned());
    }
    errors
}

/// MLIR's verdict on each piece. It has none where it crashes.
fn reference(llvm: &Llvm, pieces: &[String]) -> Vec<Option<Option<String>>> {
    let mut command = llvm.tool("mlir-opt");
    command
        .args(crate::COMMON)
        .args(["--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"])
        .env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let output = opsmith_test_support::run(&mut command, pieces.join(MARKER));
    match (output.status.code(), pieces.len()) {
        (Some(_), _) => errors(pieces, &output).into_iter().map(Some).collect(),
        (None, 1) => vec![None],
        (None, count) => {
            pieces.chunks(count.div_ceil(4)).flat_map(|part| reference(llvm, part)).collect()
        }
    }
}

fn assert_same_verdicts(llvm: &Llvm, pieces: &[String]) {
    let output = ours(&[], &pieces.join(MARKER));
    assert_eq!(
        output.status.code(),
        Some(1),
        "{}",
        String::from_utf8_lossy(&output.stderr).lines().rev().take(5).collect::<String>()
    );
    let (mut faults, mut refused, mut reworded) = (Vec::new(), 0, 0);
    for ((piece, found), wanted) in
        pieces.iter().zip(errors(pieces, &output)).zip(reference(llvm, pieces))
    {
        match (found, wanted) {
            (Some(found), Some(Some(wanted))) => {
                refused += 1;
                // MLIR finds an attribute of a wrong class as it parses, and we as we verify.
                if found != wanted && !wanted.starts_with("invalid properties") {
                    reworded += 1;
                    eprintln!("ours: {found}\nMLIR: {wanted}");
                }
            }
            (None, Some(None)) | (_, None) => {}
            (found, Some(wanted)) => {
                faults.push(format!("ours: {found:?}\nMLIR: {wanted:?}\n{piece}"))
            }
        }
    }
    eprintln!("{} pieces, {refused} refused, {reworded} of those in other words", pieces.len());
    assert_none(&faults, pieces.len());
    assert!(refused > pieces.len() / 3 && reworded * 20 <= refused);
}

#[test]
fn mlir_gives_the_errors_that_the_quick_tests_expect() {
    let Some(llvm) = llvm() else { return };
    printed(theirs(llvm, &["--verify-diagnostics"], &lit_file("invalid.mlir")));
}

const TYPES: [&str; 20] = [
    "i1",
    "i32",
    "i64",
    "si32",
    "index",
    "f16",
    "bf16",
    "f32",
    "vector<2xi1>",
    "vector<2xi32>",
    "vector<[2]xi64>",
    "vector<2xf32>",
    "tensor<2xi32>",
    "tensor<?xi64>",
    "tensor<*xi64>",
    "tensor<*xf32>",
    "tensor<2xindex>",
    "memref<2xi32>",
    "memref<2xindex>",
    "memref<?xf32>",
];

const MEMREFS: [&str; 12] = [
    "memref<4xf32>",
    "memref<8xf32>",
    "memref<?xf32>",
    "memref<*xf32>",
    "memref<4xi32>",
    "memref<4xf32, 1>",
    "memref<1x4xf32>",
    "memref<1x4xf32, strided<[9, 1]>>",
    "memref<?x4xf32, strided<[?, 1], offset: ?>>",
    "memref<4xf32, strided<[2]>>",
    "memref<4xf32, strided<[1], offset: 3>>",
    "memref<4xf32, affine_map<(i) -> (i mod 2)>>",
];

#[test]
fn each_op_takes_the_types_that_it_takes_in_mlir() {
    let Some(llvm) = llvm() else { return };
    let mut pieces = Vec::new();
    let mut add = |name: &str, operands: &[&str], results: &[&str], properties: &str| {
        let names = Vec::from_iter((0..operands.len()).map(|at| format!("%a{at}")));
        let arguments =
            Vec::from_iter(names.iter().zip(operands).map(|(name, ty)| format!("{name}: {ty}")));
        pieces.push(format!(
            "func.func @f({}) {{\n\"{name}\"({}) {properties} : ({}) -> ({})\nreturn\n}}\n",
            arguments.join(", "),
            names.join(", "),
            operands.join(", "),
            results.join(", ")
        ));
    };
    for (a, b) in TYPES.into_iter().flat_map(|a| TYPES.map(|b| (a, b))) {
        for cast in
            ["extsi", "trunci", "extf", "truncf", "sitofp", "fptoui", "index_cast", "bitcast"]
        {
            add(&format!("arith.{cast}"), &[a], &[b], "");
        }
        add("arith.addi", &[a, a], &[b], "");
        add("arith.mulf", &[a, b], &[a], "");
        add("arith.cmpi", &[a, a], &[b], "<{predicate = 2}>");
        add("arith.select", &[a, b, b], &[b], "");
        add("arith.addui_extended", &[a, a], &[a, b], "");
        add("arith.scaling_extf", &[a, b], &[b], "");
    }
    for (a, b) in MEMREFS.into_iter().flat_map(|a| MEMREFS.map(|b| (a, b))) {
        add("memref.cast", &[a], &[b], "");
        add("memref.copy", &[a, b], &[], "");
    }
    assert_same_verdicts(llvm, &pieces);
}

/// A value of a type that no op expects to be given.
fn stranger(ir: &mut Ir, before: Op) -> opsmith::Value {
    let mut builder = opsmith::Builder::before(ir, before);
    let state = builder.state("demo.value").with_results([Type::F16]);
    builder.create(&state).result(ir, 0)
}

fn entries(ir: &Ir, op: Op) -> Vec<Block> {
    op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect()
}

/// Each changes the part of an op at a position, if it has one there.
const DAMAGES: &[fn(&mut Ir, Op, usize) -> Option<()>] = &[
    |ir, op, at| (at < op.num_operands(ir)).then(|| op.splice_operands(ir, at..at + 1, &[])),
    |ir, op, at| {
        let (count, value) = (op.num_operands(ir), stranger(ir, op));
        (at <= count).then(|| op.splice_operands(ir, at..count.min(at + 1), &[value]))
    },
    |ir, op, at| op.results(ir).get(at).map(|result| result.set_type(ir, Type::F16)),
    |ir, op, at| (at < op.info(ir).slot_count()).then(|| op.set_slot(ir, at, None))?.map(drop),
    |ir, op, at| {
        let wrong = Attribute::from(IntegerAttr::new(ir, Type::I64, 99));
        (at < op.info(ir).slot_count()).then(|| _ = op.set_slot(ir, at, Some(wrong)))
    },
    |ir, op, at| {
        let old = op.slots(ir).nth(at)??;
        let shorter = match old.cast::<DenseI64ArrayAttr>(ir) {
            Some(old) => Attribute::from(DenseI64ArrayAttr::new(ir, old.values(ir).get(1..)?)),
            None => {
                DenseI32ArrayAttr::new(ir, old.cast::<DenseI32ArrayAttr>(ir)?.values(ir).get(1..)?)
                    .into()
            }
        };
        op.set_slot(ir, at, Some(shorter)).map(drop)
    },
    |ir, op, at| {
        entries(ir, op)
            .get(at)
            .map(|block| _ = block.add_argument(ir, Type::INDEX, Location::UNKNOWN))
    },
    |ir, op, at| {
        let arguments =
            Vec::from_iter(entries(ir, op).iter().flat_map(|block| block.arguments(ir)));
        let (argument, value) = (*arguments.get(at)?, stranger(ir, op));
        argument.replace_all_uses_with(ir, value);
        argument.block(ir).map(|block| block.erase_arguments(ir, |_, each| each == argument))
    },
    |ir, op, at| op.regions(ir).get(at).map(|region| region.clear(ir)),
    |ir, op, at| entries(ir, op).get(at)?.last_op(ir).map(|last| last.erase(ir)),
    |ir, op, at| {
        let last = entries(ir, op).get(at)?.last_op(ir)?;
        opsmith_dialects::ub::UnreachableOp::build(&mut opsmith::Builder::before(ir, last));
        last.erase(ir);
        Some(())
    },
    |ir, op, at| {
        let outer = op.parent(ir)?.block(ir)?.last_op(ir).filter(|_| at == 0)?;
        (op.num_operands(ir) + op.num_successors(ir) == 0)
            .then(|| op.deep_clone(ir).move_to(ir, InsertPoint::Before(outer)))
    },
];

#[test]
fn damaged_ops_get_the_verdict_of_mlir() {
    let Some(llvm) = llvm() else { return };
    let (ctx, mut pieces) = (context(), Vec::new());
    for source in lit_file("syntax.mlir").split(MARKER) {
        let ir = &mut Ir::new(&ctx);
        let module = opsmith::text::parse(ir, source).unwrap();
        let count = module.walker().collect::<Op>(ir).len();
        for (index, damage) in
            (1..count).flat_map(|index| DAMAGES.iter().map(move |damage| (index, damage)))
        {
            for at in 0..5 {
                let copy = module.deep_clone(ir);
                let op = copy.walker().collect::<Op>(ir)[index];
                if damage(ir, op, at).is_some() {
                    pieces.push(format!(
                        "{}\n",
                        copy.display_with(ir, PrintOptions::new().generic(true))
                    ));
                }
            }
        }
    }
    assert_same_verdicts(llvm, &pieces);
}

#[test]
fn custom_forms_with_a_word_missing_get_the_verdict_of_mlir() {
    let Some(llvm) = llvm() else { return };
    let mut pieces = Vec::new();
    for source in lit_file("syntax.mlir").split(MARKER) {
        let lines = source.lines().filter(|line| !line.starts_with("//"));
        let source = lines.fold(String::new(), |text, line| text + line + "\n");
        let words = Vec::from_iter(source.split_inclusive([' ', '\n', '(', ')', ',']));
        for at in (0..words.len()).filter(|&at| !words[at].trim().is_empty()) {
            let gap = if words[at].ends_with('\n') { "\n" } else { " " };
            pieces.push(words[..at].concat() + gap + &words[at + 1..].concat());
        }
    }
    assert_same_verdicts(llvm, &pieces);
}
