// RUN: opsmith-opt %s --canonicalize=test-convergence | FileCheck %s
// RUN: opsmith-opt %s --canonicalize=max-iterations=1 | FileCheck %s --check-prefix=ONE
// RUN: not opsmith-opt %s --canonicalize='max-iterations=1 test-convergence' 2>&1 | FileCheck %s --check-prefix=FAIL
// RUN: not opsmith-opt %s --canonicalize=region-simplify=aggressive 2>&1 | FileCheck %s --check-prefix=MERGE

// The argument is a constant only once the dead loop is gone, which takes a sweep.
// CHECK-NOT: cf.
// CHECK: return %arg0
// ONE: arith.select
// FAIL: error: 'builtin.module' op still changes after max-iterations=1
// MERGE: invalid value 'aggressive' for option region-simplify: expected disabled|normal
func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {
  %true = arith.constant true
  cf.cond_br %true, ^end(%true : i1), ^dead
^dead:
  cf.cond_br %c, ^dead, ^end(%c : i1)
^end(%which: i1):
  %0 = arith.select %which, %a, %b : i32
  return %0 : i32
}
