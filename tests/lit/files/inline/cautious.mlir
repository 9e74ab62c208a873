// Calls that mlir-opt inlines, where that could change what the program does or needs a data layout.
// RUN: opsmith-opt %s --inline | FileCheck %s

llvm.func @sink(!llvm.ptr)
llvm.func weak @replaceable() {
  llvm.return
}
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = i64}) {
  llvm.return
}
llvm.func @forwards(%p: !llvm.ptr) {
  llvm.call musttail @sink(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @ends_in_call(%p: !llvm.ptr) {
  llvm.call tail @sink(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: llvm.func @caller
// CHECK-NEXT: llvm.call @replaceable
// CHECK-NEXT: llvm.call @by_value
// CHECK-NEXT: llvm.call @forwards
// CHECK-NEXT: llvm.call @sink
llvm.func @caller(%p: !llvm.ptr) {
  llvm.call @replaceable() : () -> ()
  llvm.call @by_value(%p) : (!llvm.ptr) -> ()
  llvm.call @forwards(%p) : (!llvm.ptr) -> ()
  llvm.call @ends_in_call(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// A call may reach what a `noalias` argument points to, once that was stored or passed on.
llvm.func @escapes(%stored: !llvm.ptr {llvm.noalias}, %passed: !llvm.ptr {llvm.noalias}, %cell: !llvm.ptr) {
  llvm.call @sink(%cell) : (!llvm.ptr) -> ()
  llvm.store %stored, %cell : !llvm.ptr, !llvm.ptr
  llvm.call @sink(%cell) : (!llvm.ptr) -> ()
  llvm.call @sink(%passed) : (!llvm.ptr) -> ()
  llvm.call @sink(%cell) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: llvm.func @after_escapes
// CHECK-NEXT: scope.decl #[[STORED:.*]]
// CHECK-NEXT: scope.decl #[[PASSED:.*]]
// CHECK-NEXT: llvm.call @sink(%arg2) {noalias_scopes = [#[[STORED]], #[[PASSED]]]}
// CHECK-NEXT: llvm.store
// CHECK-NEXT: llvm.call @sink(%arg2) {noalias_scopes = [#[[PASSED]]]}
// CHECK-NEXT: llvm.call @sink(%arg1) :
// CHECK-NEXT: llvm.call @sink(%arg2) :
llvm.func @after_escapes(%a: !llvm.ptr, %b: !llvm.ptr, %cell: !llvm.ptr) {
  llvm.call @escapes(%a, %b, %cell) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
