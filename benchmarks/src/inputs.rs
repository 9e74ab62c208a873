//! IR of unusual shapes. Each function writes `size` of what it is named for.

use std::io::{Result, Write};

pub type Shape = fn(&mut dyn Write, usize) -> Result<()>;

pub fn tiny_functions(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|n| {
        writeln!(out, "func.func @f{n}(%a: i32) -> i32 {{\n  return %a : i32\n}}")
    })
}

/// Nests of 200 regions, which `mlir-opt`'s stack can take.
pub fn nested_regions(out: &mut dyn Write, size: usize) -> Result<()> {
    const DEPTH: usize = 200;
    writeln!(out, "func.func @f(%p: i1, %m: memref<i1>) {{")?;
    for _ in 0..size.div_ceil(DEPTH) {
        let open = "scf.if %p {\nmemref.store %p, %m[] : memref<i1>\n";
        write!(out, "{}{}", open.repeat(DEPTH), "}\n".repeat(DEPTH))?;
    }
    writeln!(out, "return\n}}")
}

pub fn conditionals(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @f(%p: i1, %m: memref<i1>) {{")?;
    (0..size)
        .try_for_each(|_| writeln!(out, "scf.if %p {{\nmemref.store %p, %m[] : memref<i1>\n}}"))?;
    writeln!(out, "return\n}}")
}

pub fn blocks(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @f(%p: i1, %a: i32) -> i32 {{\n  cf.br ^b0(%a : i32)")?;
    for n in 0..size {
        writeln!(out, "^b{n}(%x{n}: i32):\n  %y{n} = arith.addi %x{n}, %a : i32")?;
        writeln!(out, "  cf.cond_br %p, ^b{}(%y{n} : i32), ^b{}(%a : i32)", n + 1, n - n % 8)?;
    }
    writeln!(out, "^b{size}(%r: i32):\n  return %r : i32\n}}")
}

pub fn dense_integers(out: &mut dyn Write, size: usize) -> Result<()> {
    dense(out, size, "i32", |n| (n * 7919 % 1_000_003).to_string())
}

pub fn dense_floats(out: &mut dyn Write, size: usize) -> Result<()> {
    dense(out, size, "f32", |n| format!("{}.{}", n % 997, n * 7919 % 10_007))
}

fn dense(out: &mut dyn Write, size: usize, ty: &str, element: fn(usize) -> String) -> Result<()> {
    write!(out, "%c = arith.constant dense<[{}", element(0))?;
    (1..size).try_for_each(|n| write!(out, ", {}", element(n)))?;
    writeln!(out, "]> : tensor<{size}x{ty}>")
}

pub fn types(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|n| writeln!(out, "%v{n} = ub.poison : tensor<{n}x4xf32>"))
}

pub fn attributes(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|n| {
        writeln!(out, "%v{n} = ub.poison {{a.name = \"s{n}\", a.list = [{n}, {n}.5]}} : i32")
    })
}

pub fn locations(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|n| {
        let location = format!("callsite(\"f{n}\" at \"file{}.c\":{n}:3)", n % 100);
        writeln!(out, "%v{n} = ub.poison : i32 loc({location})")
    })
}

/// Each function calls an earlier one, and the public one reaches few of them.
pub fn symbols(out: &mut dyn Write, size: usize) -> Result<()> {
    for n in 0..size {
        writeln!(
            out,
            "func.func private @f{n}() {{\n  call @f{}() : () -> ()\n  return\n}}",
            n / 2
        )?;
    }
    writeln!(out, "func.func @main() {{\n  call @f{}() : () -> ()\n  return\n}}", size - 1)
}

/// Small private functions, each called once.
pub fn calls(out: &mut dyn Write, size: usize) -> Result<()> {
    for n in 0..size {
        writeln!(out, "func.func private @g{n}(%a: i32) -> i32 {{")?;
        writeln!(out, "  %b = arith.muli %a, %a : i32\n  return %b : i32\n}}")?;
        writeln!(out, "func.func @f{n}(%a: i32) -> i32 {{")?;
        writeln!(out, "  %b = call @g{n}(%a) : (i32) -> i32\n  return %b : i32\n}}")?;
    }
    Ok(())
}

pub fn uses(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "func.func @f(%a: i32) {{")?;
    (0..size / 2).try_for_each(|n| writeln!(out, "  %v{n} = arith.addi %a, %a : i32"))?;
    writeln!(out, "  return\n}}")
}

pub fn pieces(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|_| {
        writeln!(out, "func.func @f(%a: i32) -> i32 {{\n  %b = arith.muli %a, %a : i32")?;
        writeln!(out, "  return %b : i32\n}}\n// -----")
    })
}

pub fn kernels(out: &mut dyn Write, size: usize) -> Result<()> {
    (0..size).try_for_each(|n| {
        let marks = format!("gpu.kernel, gpu.known_block_size = array<i32: {}, 4, 2>", n % 64 + 1);
        writeln!(out, "llvm.func @k{n}() attributes {{{marks}}} {{\n  llvm.return\n}}")
    })
}

/// Functions, and a script that finds them and runs CSE on each.
pub fn scripted_functions(out: &mut dyn Write, size: usize) -> Result<()> {
    const HANDLE: &str = "!transform.any_op";
    writeln!(out, "module attributes {{transform.with_named_sequence}} {{")?;
    for n in 0..size {
        writeln!(out, "func.func @f{n}(%a: i32) -> (i32, i32) {{\n  %b = arith.muli %a, %a : i32")?;
        writeln!(out, "  %c = arith.muli %a, %a : i32\n  return %b, %c : i32, i32\n}}")?;
    }
    writeln!(out, "transform.named_sequence @__transform_main(%0: {HANDLE}) {{")?;
    for step in [
        "%1 = transform.structured.match ops{[\"arith.muli\"]} in %0",
        "%2 = transform.get_parent_op %1 {deduplicate}",
        "%3 = transform.apply_registered_pass \"cse\" to %2",
    ] {
        writeln!(out, "  {step} : ({HANDLE}) -> {HANDLE}")?;
    }
    writeln!(out, "  transform.yield\n}}\n}}")
}

/// Small `llvm.func`s with `noalias` arguments, each called once.
pub fn noalias_calls(out: &mut dyn Write, size: usize) -> Result<()> {
    const POINTER: &str = "!llvm.ptr";
    for n in 0..size {
        let own = format!("{POINTER} {{llvm.noalias}}");
        writeln!(out, "llvm.func @g{n}(%a: {own}, %b: {own}) {{")?;
        writeln!(out, "  %v = llvm.load %a : {POINTER} -> i32")?;
        writeln!(out, "  llvm.store %v, %b : i32, {POINTER}\n  llvm.return\n}}")?;
        writeln!(out, "llvm.func @f{n}(%a: {POINTER}, %b: {POINTER}) {{")?;
        writeln!(
            out,
            "  llvm.call @g{n}(%a, %b) : ({POINTER}, {POINTER}) -> ()\n  llvm.return\n}}"
        )?;
    }
    Ok(())
}
