// RUN: opsmith-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/library --transform-interpreter | FileCheck %s
// RUN: opsmith-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/library/tidy.mlir,%S/Inputs/library/greet.mlir --transform-interpreter=entry-point=tidy | FileCheck %s --check-prefix=TIDY
// RUN: not opsmith-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/library --transform-interpreter=entry-point=absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: not opsmith-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/nowhere.mlir 2>&1 | FileCheck %s --check-prefix=UNREAD
// RUN: not opsmith-opt %s --transform-preload-library=transform-library-paths=%s --transform-interpreter 2>&1 | FileCheck %s --check-prefix=TWICE

// The library defines what the script declares, and each keeps its own private helper.
// CHECK: IR printer: helper of the library
// CHECK: IR printer: helper of the script
// CHECK: arith.constant

// An entry point in the library may change the whole payload.
// TIDY: IR printer: helper of the library
// TIDY-NOT: arith.constant

// ABSENT: could not find a nested named sequence with name: absent
// UNREAD: cannot read '{{.*}}nowhere.mlir'
// TWICE: doubly defined symbol @f
module attributes {transform.with_named_sequence} {
  func.func @f() {
    %unused = arith.constant 1 : i8
    return
  }
  transform.named_sequence @greet(!transform.any_op {transform.readonly})
  transform.named_sequence private @helper(%op: !transform.any_op {transform.readonly}) {
    transform.print %op {name = "helper of the script", skip_regions} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.include @greet failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.include @helper failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
