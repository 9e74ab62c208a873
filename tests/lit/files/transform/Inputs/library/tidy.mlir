module attributes {transform.with_named_sequence} {
  transform.named_sequence @greet(!transform.any_op {transform.readonly})
  transform.named_sequence @tidy(%root: !transform.any_op {transform.consumed}) {
    %0 = transform.apply_registered_pass "canonicalize" to %root : (!transform.any_op) -> !transform.any_op
    transform.include @greet failures(propagate) (%0) : (!transform.any_op) -> ()
    transform.yield
  }
}
