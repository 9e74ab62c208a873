// RUN: opsmith-opt %s --transform-interpreter --split-input-file | FileCheck %s

// A sequence directly in the root wins over an earlier, nested one.
// CHECK: IR printer: outer ]]]
// CHECK: IR printer: inner ]]]
module attributes {transform.with_named_sequence} {
  module @tools attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%op: !transform.any_op {transform.readonly}) {
      transform.print %op {name = "inner", skip_regions} : !transform.any_op
      transform.yield
    }
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.print %root {name = "outer", skip_regions} : !transform.any_op
    transform.include @tools::@__transform_main failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// Without one, the first in pre-order wins, however deep it is.
// CHECK: IR printer: deep top-level ]]]
// CHECK-NOT: IR printer: shallow
module {
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op) {
      transform.print {name = "deep"}
      transform.yield
    }
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.print {name = "shallow"}
    transform.yield
  }
}

// -----

// CHECK: IR printer: found ]]]
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %arg0 {marked} : i8
// CHECK-NEXT: %2 = arith.muli %arg0, %arg0 : i8
// CHECK-NEXT: IR printer: marked ]]]
// CHECK-NEXT: %1 = arith.muli
// CHECK-NEXT: IR printer: after ]]]
// CHECK-NEXT: func.func @squares
// CHECK: return %0, %1, %0
func.func @squares(%x: i8) -> (i8, i8, i8) {
  %0 = arith.muli %x, %x : i8
  %1 = arith.muli %x, %x {marked} : i8
  %2 = arith.muli %x, %x : i8
  return %0, %1, %2 : i8, i8, i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @clean(%op: !transform.op<"func.func"> {transform.consumed}) -> !transform.any_op {
    %0 = transform.apply_registered_pass "cse" to %op : (!transform.op<"func.func">) -> !transform.any_op
    %1 = transform.apply_registered_pass "canonicalize" with options = {"max-num-rewrites" = 50, "top-down" = true, "region-simplify" = "disabled"} to %0
        : (!transform.any_op) -> !transform.any_op
    transform.yield %1 : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %products = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %products {name = "found"} : !transform.any_op
    %marked = transform.structured.match attributes {marked} filter_operand_types = [i8] in %root : (!transform.any_op) -> !transform.any_op
    transform.print %marked {name = "marked"} : !transform.any_op
    %function = transform.get_parent_op %products {deduplicate, isolated_from_above} : (!transform.any_op) -> !transform.op<"func.func">
    %cleaned = transform.include @clean failures(propagate) (%function) : (!transform.op<"func.func">) -> !transform.any_op
    transform.print %cleaned {name = "after"} : !transform.any_op
    transform.yield
  }
}

// -----

// A suppressed failure gives an empty handle, and the sequence goes on.
// CHECK: IR printer: none ]]]
// CHECK-NEXT: IR printer: allowed ]]]
// CHECK-NEXT: module
module attributes {transform.with_named_sequence} {
  transform.named_sequence @climb(%op: !transform.any_op {transform.readonly}) {
    %0 = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
    transform.print %0 {name = "none"} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @climb failures(suppress) (%root) : (!transform.any_op) -> ()
    %0 = transform.get_parent_op %root {allow_empty_results} : (!transform.any_op) -> !transform.any_op
    transform.print %0 {name = "allowed"} : !transform.any_op
    transform.yield
  }
}
