// RUN: not opsmith-opt %s --allow-unregistered-dialect 2>&1 | FileCheck %s

// CHECK: inlinable function call in a function with a DISubprogram location must have a debug location
#subprogram = #llvm.di_subprogram<name = "f">
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#subprogram>["f"])
