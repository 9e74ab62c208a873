// RUN: opsmith-opt %s --load %S/matching.td -I %S --apply-loaded-patterns | FileCheck %s

// CHECK-LABEL: @nested(
// CHECK: return %arg0
func.func @nested(%x: i32) -> i32 {
  %0 = "t.neg"(%x) : (i32) -> i32
  %1 = "t.neg"(%0) : (i32) -> i32
  return %1 : i32
}

// CHECK-LABEL: @repeated(
// CHECK-NEXT: "t.number"() <{value = 0 : i32}>
// CHECK-NEXT: "t.sub"(%arg0, %arg1)
func.func @repeated(%x: i32, %y: i32) -> (i32, i32) {
  %0 = "t.sub"(%x, %x) : (i32, i32) -> i32
  %1 = "t.sub"(%x, %y) : (i32, i32) -> i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @types(
// CHECK-NEXT: "t.b"(%arg0) : (f32) -> i16
// CHECK-NEXT: "t.a"(%arg1)
func.func @types(%x: f32, %y: f64) {
  %0 = "t.a"(%x) : (f32) -> i16
  %1 = "t.a"(%y) : (f64) -> i16
  return
}

// CHECK-LABEL: @attributes(
// CHECK-NEXT: "t.scale"(%arg0) <{factor = 99 : i32}>
// CHECK-NEXT: "t.d"(%arg0)
// CHECK-NEXT: return %arg0
func.func @attributes(%x: i32) -> i32 {
  %0 = "t.scale"(%x) <{factor = 1 : i32}> : (i32) -> i32
  %1 = "t.scale"(%x) <{factor = 99 : i32}> : (i32) -> i32
  %2 = "t.scale"(%x) <{factor = 100 : i32}> : (i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: @either(
// CHECK-COUNT-2: "t.sub"(%arg0, %arg1)
// CHECK-NEXT: "t.add"(%arg0, %arg1)
func.func @either(%x: i32, %y: i32) {
  %n = "t.neg"(%y) : (i32) -> i32
  %0 = "t.add"(%x, %n) : (i32, i32) -> i32
  %1 = "t.add"(%n, %x) : (i32, i32) -> i32
  %2 = "t.add"(%x, %y) : (i32, i32) -> i32
  return
}

// CHECK-LABEL: @either_decided_later(
// CHECK: "t.add"(%arg1, %arg1)
// CHECK-NEXT: "t.add"(%arg0, %arg0)
func.func @either_decided_later(%x: i32, %y: i32) {
  %m = "t.mul"(%x, %y) : (i32, i32) -> i32
  %0 = "t.sub"(%m, %x) : (i32, i32) -> i32
  %1 = "t.sub"(%m, %y) : (i32, i32) -> i32
  return
}

// CHECK-LABEL: @variadic(
// CHECK: "t.mul"(%arg0, %arg1)
// CHECK-COUNT-2: "t.pack"
func.func @variadic(%x: i32, %y: i32) {
  %n = "t.neg"(%y) : (i32) -> i32
  %0 = "t.pack"(%x, %n) : (i32, i32) -> i32
  %1 = "t.pack"(%n, %x) : (i32, i32) -> i32
  %2 = "t.pack"(%x, %n, %x) : (i32, i32, i32) -> i32
  return
}

// CHECK-LABEL: @constants(
// CHECK: "t.scale"(%arg0) <{factor = 7 : i32}>
// CHECK-NEXT: "t.mul"
func.func @constants(%x: i32) {
  %narrow = arith.constant 7 : i32
  %wide = arith.constant 7 : i64
  %0 = "t.mul"(%x, %narrow) : (i32, i32) -> i32
  %1 = "t.mul"(%x, %wide) : (i32, i64) -> i32
  return
}

// CHECK-LABEL: @defaults(
// CHECK-NEXT: "t.number"() <{value = 4 : i32}>
// CHECK-NEXT: "t.pad"
func.func @defaults() -> i32 {
  %0 = "t.pad"() : () -> i32
  %1 = "t.pad"() <{fill = "x"}> : () -> i32
  return %0 : i32
}

// CHECK-LABEL: @enums_and_properties(
// CHECK-NEXT: "t.walk"() <{pace = 1 : i32}>
// CHECK-NEXT: "t.paint"() <{tone = #t<tone cold>}>
// CHECK-NEXT: "t.count"() <{limit = 5 : i64}>
// CHECK-NEXT: "t.count"() <{limit = 4 : i64}>
func.func @enums_and_properties() {
  %0 = "t.walk"() <{pace = 0 : i32}> : () -> i32
  %1 = "t.paint"() <{tone = #t<tone warm>}> : () -> i32
  %2 = "t.count"() <{limit = 3 : i64}> : () -> i32
  %3 = "t.count"() <{limit = 4 : i64}> : () -> i32
  return
}

// CHECK-LABEL: @extra_constraints(
// CHECK-NEXT: "t.c"(%arg0) : (i32) -> i64
// CHECK-NEXT: "t.a"(%arg0) : (i32) -> i32
// CHECK-NEXT: "t.b"(%arg0) : (i32) -> i64
// CHECK-COUNT-2: "t.split"
// CHECK-NEXT: return %arg0
func.func @extra_constraints(%x: i32) -> (i32, i64) {
  %0 = "t.c"(%x) : (i32) -> i32
  %1 = "t.c"(%x) : (i32) -> i64
  %2:2 = "t.split"(%x) : (i32) -> (i32, i64)
  %3:2 = "t.split"(%x) : (i32) -> (i32, i64)
  %4:2 = "t.split"(%x) : (i32) -> (i64, i64)
  return %0, %3#1 : i32, i64
}

// CHECK-LABEL: @benefits(
// CHECK-NEXT: "t.b"(%arg0)
// CHECK-NEXT: "t.b"(%arg0)
// CHECK-NEXT: %[[B:.*]] = "t.b"(%arg1)
// CHECK-NEXT: "t.a"(%[[B]])
func.func @benefits(%x: i1, %y: i8) {
  %0 = "t.b"(%x) : (i1) -> i1
  %1 = "t.d"(%0) : (i1) -> i1
  %2 = "t.b"(%y) : (i8) -> i8
  %3 = "t.d"(%2) : (i8) -> i8
  return
}
