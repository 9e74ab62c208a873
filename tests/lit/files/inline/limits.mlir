// RUN: opsmith-opt %s --inline | FileCheck %s
// RUN: opsmith-opt %s --inline=max-copied-ops=2 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: opsmith-opt %s --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=PLAIN
// RUN: not opsmith-opt %s --pass-pipeline='builtin.module(func.func(inline))' 2>&1 | FileCheck %s --check-prefix=TABLE

// LIMIT: warning: left 1 calls in place
// TABLE: does not define a symbol table

func.func private @leaf(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8 loc("leaf")
  return %0 : i8
}

// The calls of a cycle stay, and the others in it are inlined.
// CHECK-LABEL: func.func private @a
// CHECK-NEXT: arith.muli
// CHECK-NEXT: call @b
// CHECK-LABEL: func.func private @b
// CHECK-NEXT: call @c
// CHECK-LABEL: func.func private @c
// CHECK-NEXT: call @a
// CHECK-LABEL: func.func @main
// CHECK-NEXT: call @a
// CHECK-NEXT: return
func.func private @a(%x: i8) {
  %0 = call @leaf(%x) : (i8) -> i8
  call @b(%0) : (i8) -> ()
  return
}
func.func private @b(%x: i8) {
  call @c(%x) : (i8) -> ()
  return
}
func.func private @c(%x: i8) {
  call @a(%x) : (i8) -> ()
  return
}

// PLAIN-LABEL: func.func @main
// PLAIN-NEXT: arith.muli {{.*}} loc(callsite("leaf" at "main"))
func.func @main(%x: i8) {
  %0 = call @leaf(%x) : (i8) -> i8 loc("main")
  call @a(%x) : (i8) -> ()
  return
}
