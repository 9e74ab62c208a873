// RUN: opsmith-opt %s --canonicalize | FileCheck %s
// RUN: opsmith-opt %s -p 'builtin.module(func.func(canonicalize{top-down=false test-convergence}))' | FileCheck %s
// RUN: opsmith-opt %s --canonicalize=region-simplify=disabled | FileCheck %s --check-prefix=BLOCKS

// CHECK-LABEL: @f
// CHECK-NEXT: return %arg0
// CHECK-NEXT: }
// BLOCKS: return %arg0
// BLOCKS-NEXT: ^bb1:
func.func @f(%a: i32) -> i32 {
  %dead = arith.muli %a, %a : i32
  return %a : i32
^unreachable:
  return %a : i32
}
