// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @constant_conditions(
// CHECK-NEXT: return %arg0 : i8
func.func @constant_conditions(%x: i8) -> i8 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^yes, ^no
^yes:
  cf.br ^end(%x : i8)
^no:
  "demo.effect"() : () -> ()
  cf.br ^no
^end(%r: i8):
  return %r : i8
}

// CHECK-LABEL: @one_destination(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @one_destination(%c: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %c, ^relay, ^end(%y : i8)
^relay:
  cf.br ^end(%x : i8)
^end(%r: i8):
  return %r : i8
}

// CHECK-LABEL: @known_condition(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "demo.effect"(%true) : (i1) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "demo.effect"() : () -> ()
// CHECK-NEXT: return
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "demo.effect"(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^no
^no:
  "demo.effect"() : () -> ()
  return
^end:
  return
}

// CHECK-LABEL: @dead_end(
// CHECK-NEXT: return
func.func @dead_end(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: @jumps_in_a_circle(
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: }
func.func @jumps_in_a_circle(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: @unreachable_cycle(
// CHECK-NEXT: return
func.func @unreachable_cycle() {
  return
^never:
  %one = arith.constant 1 : i8
  %a = arith.addi %b, %one : i8
  %b = arith.addi %a, %one : i8
  "demo.effect"(%a) : (i8) -> ()
  cf.br ^never
}

// CHECK-LABEL: @dead_argument(
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return
func.func @dead_argument(%c: i1, %x: i8) {
  cf.br ^loop(%x : i8)
^loop(%a: i8):
  %b = arith.addi %a, %a : i8
  cf.cond_br %c, ^loop(%b : i8), ^end
^end:
  return
}

// CHECK-LABEL: @switches(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 1: ^bb1
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "demo.effect"() : () -> ()
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return
func.func @switches(%x: i8) {
  cf.switch %x : i8, [default: ^other, 1: ^one, 2: ^other]
^one:
  "demo.effect"() : () -> ()
  cf.switch %x : i8, [default: ^bad, 1: ^end]
^other:
  cf.switch %x : i8, [default: ^end, 1: ^bad]
^bad:
  "demo.effect"(%x) : (i8) -> ()
  return
^end:
  return
}

// CHECK-LABEL: @known_callee(
// CHECK-NEXT: call @known_callee() : () -> ()
// CHECK-NEXT: return
func.func @known_callee() {
  %f = constant @known_callee : () -> ()
  call_indirect %f() : () -> ()
  return
}
