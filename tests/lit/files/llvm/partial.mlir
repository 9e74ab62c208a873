// What a partial dialect lacks is unregistered.
// RUN: opsmith-opt %s --allow-unregistered-dialect --inline | FileCheck %s
// RUN: not opsmith-opt %s 2>&1 | FileCheck %s --check-prefix=STRICT

// STRICT: error: {{.*}}unregistered

// CHECK-LABEL: llvm.func @float
// CHECK-NEXT: "llvm.fadd"(%arg0, %arg0) <{fastmathFlags = #llvm.fastmath<fast>}> : (f32, f32) -> f32
// CHECK-NEXT: llvm.br ^bb1 {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
llvm.func @float(%x: f32) {
  %0 = "llvm.fadd"(%x, %x) <{fastmathFlags = #llvm.fastmath<fast>}> : (f32, f32) -> f32
  llvm.br ^next {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^next:
  llvm.return
}

// CHECK-LABEL: llvm.func @caller
// CHECK-NEXT: "rocdl.barrier"() {a = #rocdl.target<chip = "gfx90a">, b = !gpu.async.token, c = !transform.any_param}
// CHECK-NEXT: llvm.call @float
llvm.func @caller(%x: f32) {
  "rocdl.barrier"() {a = #rocdl.target<chip = "gfx90a">, b = !gpu.async.token, c = !transform.any_param} : () -> ()
  llvm.call @float(%x) : (f32) -> ()
  llvm.return
}

// An unregistered op can be a symbol.
// CHECK: llvm.func @shared() comdat(@groups::@group)
"llvm.comdat"() <{sym_name = "groups"}> ({
  "llvm.comdat_selector"() <{comdat = 0 : i64, sym_name = "group"}> : () -> ()
}) : () -> ()
llvm.func @shared() comdat(@groups::@group)
