// RUN: opsmith-opt %s --load %S/building.td -I %S --apply-loaded-patterns | FileCheck %s
// RUN: opsmith-opt %s --load %S/ops.td --load %S/building.td -I %S --apply-loaded-patterns --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC

// CHECK-LABEL: @inferred(
// CHECK-NEXT: %[[NEG:.*]] = "t.neg"(%arg1) : (f32) -> f32
// CHECK-NEXT: "t.add"(%arg0, %[[NEG]]) : (i32, f32) -> i8
func.func @inferred(%x: i32, %y: f32) {
  %0 = "t.sub"(%x, %y) : (i32, f32) -> i8
  return
}

// CHECK-LABEL: @auxiliary(
// CHECK-NEXT: %[[NEG:.*]] = "t.neg"(%arg0)
// CHECK-NEXT: "t.log"(%[[NEG]])
// CHECK-NEXT: %[[MUL:.*]] = "t.mul"(%[[NEG]], %[[NEG]])
// CHECK-NEXT: return %[[MUL]]
func.func @auxiliary(%x: i32) -> i32 {
  %0 = "t.a"(%x) : (i32) -> i32
  "t.drop"(%0) : (i32) -> ()
  return %0 : i32
}

// CHECK-LABEL: @several_results(
// CHECK-NEXT: %low, %high = "t.halve"(%arg0) : (i32) -> (i32, i1)
// CHECK-NEXT: return %high, %low
func.func @several_results(%x: i32) -> (i1, i32) {
  %0:2 = "t.split"(%x) : (i32) -> (i1, i32)
  return %0#0, %0#1 : i1, i32
}

// CHECK-LABEL: @computed(
// CHECK-NEXT: "t.d"(%arg0) : (i32) -> tuple<i32, i32>
// CHECK-NEXT: "t.d"({{.*}}) : (tuple<i32, i32>) -> i8
// CHECK: "t.scale"(%arg0) <{factor = -6 : i32}>
// LOC: <{factor = -6 : i32}> {{.*}} loc(fused["outer", "inner"])
func.func @computed(%x: i32) {
  %0 = "t.b"(%x) : (i32) -> i8
  %1 = "t.scale"(%x) <{factor = 2 : i32}> : (i32) -> i32 loc("inner")
  %2 = "t.scale"(%1) <{factor = -3 : i32}> : (i32) -> i32 loc("outer")
  return
}

// CHECK-LABEL: @groups(
// CHECK-NEXT: "t.groups"(%arg0, %arg1, %arg0) <{operandSegmentSizes = array<i32: 3, 0>}>
// CHECK-NEXT: "t.groups"(%arg0, %arg0, %arg0) <{operandSegmentSizes = array<i32: 2, 1>}>
// CHECK-NEXT: "t.spread"(%arg0) :
// CHECK-NEXT: return %arg1
func.func @groups(%x: i32, %y: i32) -> i32 {
  %0 = "t.pack"(%x, %y, %x) : (i32, i32, i32) -> i32
  %1 = "t.c"(%x) : (i32) -> i32
  %2:2 = "t.spread"(%x, %y) : (i32, i32) -> (i32, i32)
  %3:2 = "t.spread"(%x) : (i32) -> (i32, i32)
  return %2#1 : i32
}

// CHECK-LABEL: @arithmetic(
// CHECK-NEXT: %[[SUM:.*]] = "t.number"() <{value = -2147483648 : i32}>
// CHECK-NEXT: %[[LOG:.*]] = "t.number"() <{value = 5 : i32}>
// CHECK-NEXT: return %[[SUM]], %[[LOG]]
func.func @arithmetic() -> (i32, i32) {
  %most = "t.number"() <{value = 2147483647 : i32}> : () -> i32
  %one = "t.number"() <{value = 1 : i32}> : () -> i32
  %0 = "t.mul"(%most, %one) : (i32, i32) -> i32
  %1 = "t.pad"() <{width = 63 : i32}> : () -> i32
  return %0, %1 : i32, i32
}

// LOC-LABEL: @locations(
// LOC-NEXT: "t.number"{{.*}} loc("nine")
// LOC-NEXT: "t.d"{{.*}} -> i8 loc(fused<"why">["here"])
// LOC-NEXT: "t.d"{{.*}} loc("here")
func.func @locations() {
  %0 = "t.walk"() <{pace = 0 : i32}> : () -> i8 loc("here")
  return
}
