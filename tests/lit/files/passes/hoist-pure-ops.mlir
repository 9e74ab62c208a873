// RUN: opsmith-opt %s --hoist-pure-ops --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @to_the_last_definition
// CHECK-NEXT: {second}
// CHECK-NEXT: {first}
// CHECK-NEXT: "test.x"
// CHECK-NEXT: {after_x}
// CHECK-NEXT: {chained}
// CHECK-NEXT: "test.y"
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1
// CHECK-NEXT: {after_argument}
// CHECK-NEXT: "test.z"
// CHECK-NEXT: arith.constant
// CHECK-NEXT: return
func.func @to_the_last_definition(%a: i32) {
  %x = "test.x"() : () -> i32
  "test.y"() : () -> ()
  cf.br ^next(%x : i32)
^next(%b: i32):
  "test.z"() : () -> ()
  %0 = arith.addi %a, %a {first} : i32
  %1 = arith.muli %a, %a {second} : i32
  %2 = arith.addi %x, %a {after_x} : i32
  %3 = arith.addi %x, %2 {chained} : i32
  %4 = arith.addi %b, %x {after_argument} : i32
  %5 = arith.constant 0 : i32
  return
}

// The order of the text is not that of dominance.
// CHECK-LABEL: @by_dominance
// CHECK: "test.late"
// CHECK-NEXT: arith.addi
func.func @by_dominance() {
  cf.br ^early
^use:
  %0 = arith.addi %early, %late : i32
  return
^late:
  %late = "test.late"() : () -> i32
  cf.br ^use
^early:
  %early = "test.early"() : () -> i32
  cf.br ^late
}

// CHECK-LABEL: @captures
// CHECK-NEXT: {inner}
// CHECK-NEXT: "test.x"
// CHECK-NEXT: scf.if
// CHECK-NEXT: scf.yield
// CHECK: "test.y"
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.load
func.func @captures(%c: i1, %a: i32, %m: memref<i32>) {
  %x = "test.x"() : () -> i32
  "test.y"() : () -> ()
  %0 = scf.if %c -> i32 {
    %1 = arith.addi %a, %a {inner} : i32
    scf.yield %1 : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %c {
    %1 = memref.load %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @what_may_go_wrong_stays
// CHECK-NEXT: arith.constant
// CHECK-NEXT: {safe}
// CHECK-NEXT: "test.fence"
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: arith.remui
// CHECK-NEXT: memref.load
// CHECK-NEXT: "test.unknown"
// CHECK-NEXT: scf.while
// CHECK: scf.for
// CHECK: scf.if
// CHECK-NEXT: arith.divui
func.func @what_may_go_wrong_stays(%a: i32, %c: i1, %n: index, %m: memref<i32>) {
  %three = arith.constant 3 : i32
  "test.fence"() : () -> ()
  %0 = arith.divsi %a, %a : i32
  %1 = arith.remui %a, %a : i32
  %2 = memref.load %m[] : memref<i32>
  %3 = "test.unknown"(%a) : (i32) -> i32
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  scf.for %i = %n to %n step %n {}
  scf.if %c { %4 = arith.divui %a, %a : i32 }
  %5 = arith.divsi %a, %three {safe} : i32
  return
}

// CHECK-LABEL: @unreachable
// CHECK-NEXT: return
// CHECK-NEXT: ^bb1
// CHECK-NEXT: {cycle}
// CHECK-NEXT: {stays}
// CHECK-NEXT: scf.if
// CHECK-NEXT: {stays_inside}
// CHECK-NEXT: "test.x"
// CHECK-NEXT: {rises_inside}
func.func @unreachable(%a: i32, %c: i1) {
  return
^dead:
  %0 = arith.addi %0, %1 {cycle} : i32
  %1 = arith.addi %a, %a {stays} : i32
  scf.if %c {
    %2 = arith.addi %1, %a {stays_inside} : i32
    %x = "test.x"() : () -> i32
    "test.y"() : () -> ()
    %3 = arith.addi %x, %a {rises_inside} : i32
  }
  cf.br ^dead
}

// CHECK-LABEL: @defined_by_a_terminator
// CHECK: "test.invoke"()[^bb1]
// CHECK-NEXT: ^bb1
// CHECK: arith.addi
func.func @defined_by_a_terminator(%a: i32) {
  %0 = "test.invoke"()[^next] : () -> i32
^next:
  %1 = arith.addi %0, %a : i32
  return
}

// CHECK-LABEL: @isolated
// CHECK-NEXT: module
// CHECK-NEXT: func.func @inside
// CHECK-NEXT: arith.addi
// CHECK-NEXT: "test.x"
func.func @isolated() {
  builtin.module {
    func.func @inside(%a: i32) {
      "test.x"() : () -> ()
      %0 = arith.addi %a, %a : i32
      return
    }
  }
  return
}
