// RUN: opsmith-opt %s --load %S/across.td --apply-loaded-patterns | FileCheck %s

// The file defines one dialect and only includes the other.
// CHECK: %[[NEG:.*]] = "t.neg"(%arg0)
// CHECK-NEXT: "t.sub"(%arg0, %[[NEG]])
func.func @twice(%x: i32) {
  %0 = "upper.twice"(%x) : (i32) -> i32
  return
}
