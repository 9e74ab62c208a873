//! `--inline` and `--annotate-rocdl-kernels`.

use std::fmt::Write;

use fastrand::Rng;
use opsmith_test_support::{llvm, run};

use crate::{MARKER, accepted, lit_file, opsmith_opt, outputs, proposal_example};

#[test]
fn the_proposal_gives_the_same_scopes() {
    let (Some(llvm), Some(examples)) = (llvm(), proposal_example("select-like-interface.txt"))
    else {
        return;
    };
    let outputs = accepted(llvm, &["--inline"], &examples);
    assert_eq!(outputs.iter().filter(|output| output.contains("scope.decl")).count(), 2);
}

#[test]
fn the_quick_tests_give_the_same_output() {
    let Some(llvm) = llvm() else { return };
    for file in ["inline/func.mlir", "inline/llvm.mlir"] {
        accepted(llvm, &["--inline"], &lit_file(file));
    }
}

const POINTERS: &str = "!llvm.ptr, !llvm.ptr, !llvm.ptr";

/// A function that mixes its three pointers, accesses them, and may call the one before it.
fn function(random: &mut Rng, number: usize) -> String {
    let mut pointers = Vec::from_iter((0..3).map(|at| format!("%a{at}")));
    let mut text = format!("llvm.func @f{number}(");
    for pointer in &pointers {
        _ = write!(
            text,
            "{pointer}: !llvm.ptr{}, ",
            if random.bool() { " {llvm.noalias}" } else { "" }
        );
    }
    text += "%c: i1) {\n%one = llvm.mlir.constant(1 : i32) : i32\n";
    for step in 0..random.usize(3..14) {
        let [a, b] = [(); 2].map(|()| pointers[random.usize(..pointers.len())].clone());
        let new = format!("%p{step}");
        let line = match random.u8(..11) {
            0 => format!("{new} = llvm.getelementptr {a}[4] : (!llvm.ptr) -> !llvm.ptr, i8"),
            1 => format!("{new} = llvm.select %c, {a}, {b} : i1, !llvm.ptr"),
            2 => format!("{new} = llvm.load {a} : !llvm.ptr -> !llvm.ptr"),
            // MLIR never frees one of a constant size in a later block.
            3 if !text.contains("^b") && !text.contains("call @f") => {
                format!("{new} = llvm.alloca %one x i64 : (i32) -> !llvm.ptr")
            }
            4 => format!(
                "llvm.cond_br %c, ^b{step}({a} : !llvm.ptr), ^b{step}({b} : !llvm.ptr)\n^b{step}({new}: !llvm.ptr):"
            ),
            5 => format!(
                "%far{step} = llvm.addrspacecast {a} : !llvm.ptr to !llvm.ptr<3>\nllvm.store %c, %far{step} : i1, !llvm.ptr<3>"
            ),
            6 => format!("llvm.call @sink({a}, {b}) : (!llvm.ptr, !llvm.ptr) -> ()"),
            // MLIR does later blocks first, which gives the moved allocations another order.
            7 if number > 0
                && !text.split_once("call @f").is_some_and(|it| it.1.contains("^b")) =>
            {
                let callee = number - 1;
                format!("llvm.call @f{callee}({a}, {b}, %a0, %c) : ({POINTERS}, i1) -> ()")
            }
            _ => format!("llvm.store {a}, {b} : !llvm.ptr, !llvm.ptr"),
        };
        if line.contains(&new) {
            pointers.push(new);
        }
        text = text + &line + "\n";
    }
    // Every pointer is used, so that neither side erases more than the other.
    for pointer in pointers {
        _ = writeln!(text, "llvm.store %one, {pointer} : i32, !llvm.ptr");
    }
    text + "llvm.return\n}\n"
}

/// MLIR keeps a call apart even from an argument that has escaped.
fn is_call_with_fewer_scopes(ours: &str, theirs: &str) -> bool {
    let words = |line| str::split(line, [' ', ',', '[', ']', '{', '}']).filter(|it| !it.is_empty());
    ours.contains("llvm.call") && words(ours).all(|word| words(theirs).any(|it| it == word))
}

#[test]
fn random_functions_give_the_same_scopes() {
    let Some(llvm) = llvm() else { return };
    let module = |seed| {
        let random = &mut Rng::with_seed(seed);
        let functions = String::from_iter((0..3).map(|number| function(random, number)));
        format!("llvm.func @sink(!llvm.ptr, !llvm.ptr)\n{functions}")
    };
    let input = Vec::from_iter((0..150).map(module)).join(MARKER);
    for pass in ["--inline", "--inline=default-pipeline="] {
        let [outputs, wanted] =
            [opsmith_opt(), llvm.tool("mlir-opt")].map(|command| outputs(command, &[pass], &input));
        let (ours, theirs) = (outputs.concat(), wanted.concat());
        assert_eq!(ours.lines().count(), theirs.lines().count());
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            assert!(ours == theirs || is_call_with_fewer_scopes(ours, theirs), "{ours}\n{theirs}");
        }
        let scoped = outputs.iter().filter(|output| output.contains("{alias_scopes")).count();
        eprintln!("{scoped} of {} modules get scopes", outputs.len());
        assert!(scoped > 40);
    }
}

#[test]
fn an_annotated_kernel_translates() {
    let Some(llvm) = llvm() else { return };
    let input = lit_file("llvm/rocdl.mlir");
    let annotated =
        run(opsmith_opt().arg("--annotate-rocdl-kernels"), input.split(MARKER).next().unwrap());
    let output = run(llvm.tool("mlir-translate").arg("--mlir-to-llvmir"), annotated.stdout);
    let text = String::from_utf8_lossy(&output.stdout);
    for wanted in [
        "define amdgpu_kernel void @sized() #0 !reqd_work_group_size",
        "#0 = { \"amdgpu-flat-work-group-size\"=\"64,64\"",
        "!{i32 8, i32 4, i32 2}",
        "define amdgpu_kernel void @unsized()",
        "define void @helper()",
    ] {
        assert!(
            text.contains(wanted),
            "{wanted}\n{text}{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
