// RUN: opsmith-opt %s --load %S/faults.td -I %S --apply-loaded-patterns --split-input-file --verify-diagnostics
// RUN: not opsmith-opt %s --load %S/faults.td -I %S --apply-loaded-patterns --split-input-file --hooks=optional | FileCheck %s

// What a pattern built before it failed is gone.
// CHECK-LABEL: @hook(
// CHECK-NEXT: "t.a"
// CHECK-NEXT: return
func.func @hook(%x: i32) {
  // expected-error @+1 {{'t.a' op cannot be rewritten by 'Hooked': it needs the hook for 'widen($_builder, $0)'}}
  %0 = "t.a"(%x) : (i32) -> i32
  return
}

// -----

func.func @cycle(%x: i32) {
  // expected-error @+1 {{the rewrites do not converge; these keep applying: 'Back', 'There'}}
  %0 = "t.b"(%x) : (i32) -> i32
  return
}
