// RUN: opsmith-opt %s --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @as_far_as_it_can
// CHECK-NEXT: arith.constant
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.subi
// CHECK-NEXT: memref.store
func.func @as_far_as_it_can(%n: index, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %two = arith.constant 2 : index
      %0 = arith.muli %n, %two : index
      %1 = arith.addi %0, %i : index
      %2 = arith.subi %1, %j : index
      memref.store %2, %m[] : memref<index>
    }
  }
  return
}

// CHECK-LABEL: @regions_and_traps
// CHECK-NEXT: scf.if
// CHECK: {invariant}
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divui
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.if
func.func @regions_and_traps(%n: index, %c: i1, %m: memref<index>) {
  scf.for %i = %n to %n step %n {
    %0 = arith.divui %n, %n : index
    %1 = memref.load %m[] : memref<index>
    %2 = scf.if %c -> index { scf.yield %i : index } else { scf.yield %n : index }
    %3 = scf.if %c -> index {
      %4 = arith.addi %n, %n : index
      scf.yield %4 : index
    } else {
      scf.yield %n : index
    } {invariant}
  }
  return
}
