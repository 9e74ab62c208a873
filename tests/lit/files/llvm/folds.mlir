// RUN: opsmith-opt %s --canonicalize | FileCheck %s

llvm.func @use(...)

// CHECK-LABEL: llvm.func @folds
// CHECK-DAG: %[[BITS:.*]] = llvm.mlir.constant(11 : i32)
// CHECK-DAG: %[[TRUE:.*]] = llvm.mlir.constant(true)
// CHECK: %[[FIELD:.*]] = llvm.getelementptr %arg0[3]
// CHECK: llvm.load volatile
// CHECK-NEXT: llvm.call @use(%[[BITS]], %[[TRUE]], %arg0, %[[FIELD]], %arg0)
llvm.func @folds(%p: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %eight = llvm.shl %one, %three : i32
  %bits = llvm.or %eight, %three : i32
  %true = llvm.icmp "eq" %p, %p : !llvm.ptr
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %field = llvm.getelementptr %p[%three] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %far = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %near = llvm.addrspacecast %far : !llvm.ptr<1> to !llvm.ptr
  %dead = llvm.load %p : !llvm.ptr -> i8
  %kept = llvm.load volatile %p : !llvm.ptr -> i8
  llvm.call @use(%bits, %true, %same, %field, %near) vararg(!llvm.func<void (...)>) : (i32, i1, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
