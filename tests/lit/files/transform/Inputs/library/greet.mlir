module attributes {transform.with_named_sequence} {
  transform.named_sequence private @helper(%op: !transform.any_op {transform.readonly}) {
    transform.print %op {name = "helper of the library", skip_regions} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @greet(%op: !transform.any_op {transform.readonly}) {
    transform.include @helper failures(propagate) (%op) : (!transform.any_op) -> ()
    transform.yield
  }
}
