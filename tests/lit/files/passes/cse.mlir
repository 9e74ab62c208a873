// RUN: opsmith-opt %s --cse | FileCheck %s
// RUN: opsmith-opt %s --pass-pipeline='builtin.module(func.func(cse))' | opsmith-opt | FileCheck %s

// CHECK-LABEL: @commutative(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: %[[LEFT:.*]] = arith.subi
// CHECK-NEXT: %[[RIGHT:.*]] = arith.subi
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[LEFT]], %[[RIGHT]]
func.func @commutative(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @loads(
// CHECK-NEXT: %[[FIRST:.*]] = memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: %[[LAST:.*]] = memref.load
// CHECK-NEXT: return %[[FIRST]], %[[FIRST]], %[[LAST]]
func.func @loads(%m: memref<i32>, %v: i32) -> (i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  %1 = memref.load %m[] : memref<i32>
  memref.store %v, %m[] : memref<i32>
  %2 = memref.load %m[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @siblings_do_not_dominate(
// CHECK-COUNT-2: arith.muli
func.func @siblings_do_not_dominate(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %a, %a : i32
  return %1 : i32
}
