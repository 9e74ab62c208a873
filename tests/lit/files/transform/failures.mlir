// RUN: opsmith-opt %s --transform-interpreter --split-input-file --verify-diagnostics

// expected-error @below {{could not find a nested named sequence with name: __transform_main}}
module {
}

// -----

// expected-note @below {{target op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @climb(%op: !transform.any_op {transform.readonly}) {
    // expected-error @below {{could not find a parent op that matches all requirements}}
    %0 = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @climb failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// expected-note @below {{ancestor payload op}}
func.func @f() {
  // expected-note @below {{nested payload op}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @below {{handle to invalidated ops}}
    %inner = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %outer = transform.get_parent_op %inner : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %new = transform.apply_registered_pass "cse" to %outer : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.print %inner : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    %new = transform.apply_registered_pass "cse" to %none : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle associated with empty payload and invalidated by a previously executed transform op}}
    transform.print %none : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{cannot apply transform to itself (or one of its ancestors)}}
    %0 = transform.apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{unknown pass or pass pipeline: polish}}
    %0 = transform.apply_registered_pass "polish" to %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{payload operation}}
module attributes {transform.with_named_sequence} {
  // expected-error @below {{incompatible payload operation name}}
  transform.named_sequence @__transform_main(%root: !transform.op<"func.func">) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @missing(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{unresolved external named sequence}}
    transform.include @missing failures(suppress) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{requires exactly one target handle}}
    %0 = transform.structured.match in %none : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  func.func @f(%c: i1) {
    // expected-error @below {{trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'}}
    // expected-note @below {{target op}}
    scf.if %c { }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %0 = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{pass pipeline failed}}
    %1 = transform.apply_registered_pass "cse" to %0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
