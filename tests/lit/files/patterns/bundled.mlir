// RUN: opsmith-opt %s --load %S/bundled.td --apply-loaded-patterns | FileCheck %s
// RUN: opsmith-opt %s --load %S/bundled.td --pass-pipeline='builtin.module(func.func(apply-loaded-patterns))' | FileCheck %s

// CHECK-LABEL: @both(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg0 overflow<nsw> : i32
// CHECK-NEXT: %[[MIN:.*]] = arith.minsi %[[SUM]], %arg1 : i32
// CHECK-NEXT: return %[[MIN]]
func.func @both(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  %0 = arith.muli %x, %two overflow<nsw> : i32
  %1 = arith.cmpi slt, %0, %y : i32
  %2 = arith.select %1, %0, %y : i32
  return %2 : i32
}
