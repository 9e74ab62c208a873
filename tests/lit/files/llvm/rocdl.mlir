// RUN: opsmith-opt %s --annotate-rocdl-kernels --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: @sized() attributes {{.*}}, rocdl.flat_work_group_size = "64,64", rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 8, 4, 2>}
llvm.func @sized() attributes {gpu.kernel, gpu.known_block_size = array<i32: 8, 4, 2>} {
  llvm.return
}

// CHECK: @unsized() attributes {gpu.kernel, rocdl.kernel, rocdl.waves_per_eu = 2 : i32}
llvm.func @unsized() attributes {gpu.kernel, rocdl.waves_per_eu = 2 : i32} {
  llvm.return
}

// CHECK: @helper() attributes {gpu.known_block_size = array<i32: 8, 4, 2>}
llvm.func @helper() attributes {gpu.known_block_size = array<i32: 8, 4, 2>} {
  llvm.return
}

// -----

// CHECK: @nested() attributes {gpu.kernel, rocdl.kernel}
// CHECK: @not_lowered() attributes {gpu.kernel}
module @device {
  llvm.func @nested() attributes {gpu.kernel}
}
func.func private @not_lowered() attributes {gpu.kernel}

// -----

// expected-error @below {{has the block size [65536, 65536, 1], whose product overflows 32 bits}}
llvm.func @huge() attributes {gpu.kernel, gpu.known_block_size = array<i32: 65536, 65536, 1>}
// expected-error @below {{has the block size [-1, -1, 1], which is not positive}}
llvm.func @negative() attributes {gpu.kernel, gpu.known_block_size = array<i32: -1, -1, 1>}

// -----

// expected-error @below {{rocdl.kernel}}
func.func private @f() attributes {rocdl.kernel}

// -----

// expected-error @below {{rocdl.max_flat_work_group_size}}
llvm.func @f() attributes {rocdl.max_flat_work_group_size = "many"}
