// An op may use its own result in a graph region and in unreachable code.
// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --inline=default-pipeline= --allow-unregistered-dialect | FileCheck %s --check-prefix=INLINE

// CHECK: scf.if
// CHECK: scf.execute_region
// CHECK: scf.for
// CHECK: scf.while
// CHECK: scf.parallel
%true = arith.constant true
%false = arith.constant false
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%if = scf.if %true -> i8 { scf.yield %if : i8 } else { scf.yield %if : i8 }
%first = scf.execute_region -> i8 { scf.yield %second : i8 }
%second = scf.execute_region -> i8 { scf.yield %first : i8 }
%for = scf.for %i = %c0 to %c0 step %c1 iter_args(%x = %for) -> i8 { scf.yield %x : i8 }
%while = scf.while (%x = %while) : (i8) -> i8 { scf.condition(%false) %x : i8 } do {
^bb0(%y: i8):
  scf.yield %y : i8
}
%sum = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%if) -> i8 {
  scf.reduce(%if : i8) {
  ^bb0(%x: i8, %y: i8):
    scf.reduce.return %sum : i8
  }
}
"demo.use"(%if, %first, %for, %while, %sum) : (i8, i8, i8, i8, i8) -> ()

func.func private @same(%x: i8) -> i8 {
  return %x : i8
}

// INLINE-LABEL: @unreachable(
// INLINE: call @same(
// INLINE-NEXT: return
func.func @unreachable(%x: i8) -> i8 {
  return %x : i8
^never:
  %0 = call @same(%1) : (i8) -> i8
  %1 = call @same(%0) : (i8) -> i8
  return %1 : i8
}
