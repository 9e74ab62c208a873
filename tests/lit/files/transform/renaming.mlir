// RUN: opsmith-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/library --transform-interpreter | FileCheck %s

// A private function gives up its name to a sequence of the library, and its calls follow it.
// CHECK: func.func private @greet_0()
// CHECK-NEXT: call @greet_0()
// CHECK: transform.named_sequence @greet(
module attributes {transform.with_named_sequence} {
  func.func private @greet() {
    call @greet() : () -> ()
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}
