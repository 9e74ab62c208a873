// A pass for functions reaches those directly inside the op that its pipeline is for.
// RUN: opsmith-opt %s --test-rename | FileCheck %s --check-prefix=OUTER
// RUN: opsmith-opt %s -p 'builtin.module(any(test-rename))' | FileCheck %s --check-prefix=OUTER
// RUN: opsmith-opt %s --test-run='pipeline=func.func(test-rename)' | FileCheck %s --check-prefix=OUTER
// OUTER: @outer_new(
// OUTER: module @part {
// OUTER-NEXT: @inner(

// RUN: opsmith-opt %s -p 'any(builtin.module(func.func(test-rename,test-rename)))' | FileCheck %s --check-prefix=INNER
// INNER: @outer(
// INNER: @inner_new_new(

func.func private @outer()
module @part {
  func.func private @inner()
}
