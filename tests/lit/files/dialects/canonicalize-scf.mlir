// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @results_of_if(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %1 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: "demo.effect"(%true) : (i1) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1, %0, %1 : i8, i1, i8
func.func @results_of_if(%c: i1, %x: i8, %y: i8) -> (i8, i1, i8) {
  %true = arith.constant true
  %false = arith.constant false
  %r:4 = scf.if %c -> (i8, i1, i8, i8) {
    "demo.effect"(%c) : (i1) -> ()
    scf.yield %x, %false, %x, %y : i8, i1, i8, i8
  } else {
    scf.yield %x, %true, %y, %x : i8, i1, i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i1, i8
}

// CHECK-LABEL: @neighbours_join(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: %0 = "demo.value"() : () -> i8
// CHECK-NEXT: } else {
// CHECK-NEXT: "demo.effect"(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @neighbours_join(%c: i1, %x: i8) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i8 {
    %v = "demo.value"() : () -> i8
    scf.yield %v : i8
  } else {
    scf.yield %x : i8
  }
  scf.if %not {
    "demo.effect"(%r) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @nested_conditions_join(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %false : i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: "demo.effect"() : () -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nested_conditions_join(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "demo.effect"() : () -> ()
    } else {
    }
  }
  return
}

// CHECK-LABEL: @few_turns(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : index
// CHECK-NEXT: return %arg0, %0 : index, index
func.func @few_turns(%x: index, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = scf.for %i = %n to %n step %c1 iter_args(%a = %x) -> index {
    scf.yield %i : index
  }
  %one = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> index {
    %b = arith.muli %a, %a : index
    scf.yield %b : index
  }
  return %none, %one : index, index
}

// CHECK-LABEL: @unsigned_bounds(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: scf.for unsigned %arg0 = %c1_i8 to %c-2_i8 step %c1_i8  : i8 {
// CHECK-NEXT: "demo.effect"(%arg0) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @unsigned_bounds() {
  %low = arith.constant 1 : i8
  %high = arith.constant -2 : i8
  scf.for %i = %low to %high step %low : i8 {
    "demo.effect"() : () -> ()
  }
  scf.for unsigned %i = %low to %high step %low : i8 {
    "demo.effect"(%i) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @carried_values(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %arg0) -> (index) {
// CHECK-NEXT: %1 = arith.addi %arg3, %arg0 : index
// CHECK-NEXT: scf.yield %1 : index
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %0, %0 : index, index, index
func.func @carried_values(%x: index, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x, %c = %x, %d = %x) -> (index, index, index, index) {
    %sum = arith.addi %b, %a : index
    scf.yield %a, %sum, %sum, %i : index, index, index, index
  }
  return %r#0, %r#1, %r#2 : index, index, index
}

// CHECK-LABEL: @while_values(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: %0 = "demo.value"(%arg0) : (i8) -> i1
// CHECK-NEXT: scf.condition(%0)
// CHECK-NEXT: } do {
// CHECK-NEXT: "demo.effect"(%true, %arg0) : (i1, i8) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %false : i8, i1
func.func @while_values(%x: i8) -> (i8, i1) {
  %r:3 = scf.while (%a = %x, %unused = %x) : (i8, i8) -> (i8, i1, i8) {
    %more = "demo.value"(%a) : (i8) -> i1
    scf.condition(%more) %a, %more, %a : i8, i1, i8
  } do {
^bb0(%b: i8, %true: i1, %c: i8):
    "demo.effect"(%true, %c) : (i1, i8) -> ()
    scf.yield %b, %c : i8, i8
  }
  return %r#0, %r#1 : i8, i1
}

// CHECK-LABEL: @regions_that_run_once(
// CHECK-NEXT: cf.cond_br %arg0, ^bb2(%arg1 : i8), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %0 = "demo.value"() : () -> i8
// CHECK-NEXT: cf.br ^bb2(%0 : i8)
// CHECK-NEXT: ^bb2(%1: i8):
// CHECK-NEXT: scf.execute_region no_inline {
// CHECK-NEXT: "demo.effect"() : () -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %1 : i8
func.func @regions_that_run_once(%c: i1, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.index_switch %c1 -> i8
  case 1 {
    scf.yield %x : i8
  }
  default {
    %v = "demo.value"() : () -> i8
    scf.yield %v : i8
  }
  %1 = scf.execute_region -> i8 {
    cf.cond_br %c, ^early, ^late
^early:
    scf.yield %0 : i8
^late:
    %v = "demo.value"() : () -> i8
    scf.yield %v : i8
  }
  scf.execute_region no_inline {
    "demo.effect"() : () -> ()
    scf.yield
  }
  return %1 : i8
}

// CHECK-LABEL: @parallel_loops(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.parallel (%arg1, %arg2) = (%c0, %c0) to (%arg0, %arg0) step (%c1, %c1) {
// CHECK-NEXT: "demo.effect"(%c0, %arg1, %arg2) : (index, index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.forall (%arg1) in (%arg0) {
// CHECK-NEXT: "demo.effect"(%c0, %arg1) : (index, index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : index
// CHECK-NEXT: return %0 : index
func.func @parallel_loops(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%n) step (%c1) {
      "demo.effect"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  scf.forall (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "demo.effect"(%i, %j) : (index, index) -> ()
  }
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%n) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      %product = arith.muli %a, %b : index
      scf.reduce.return %product : index
    }
  }
  return %r : index
}
