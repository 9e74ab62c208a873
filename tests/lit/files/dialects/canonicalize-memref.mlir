// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @sizes(
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %alloc = memref.alloc(%arg0) : memref<4x?xf32>
// CHECK-NEXT: %0 = memref.load %alloc[%c0, %c0] : memref<4x?xf32>
// CHECK-NEXT: return %c4, %arg0, %0 : index, index, f32
func.func @sizes(%n: index) -> (index, index, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4, %n) : memref<?x?xf32>
  %0 = memref.dim %m, %c0 : memref<?x?xf32>
  %1 = memref.dim %m, %c1 : memref<?x?xf32>
  %2 = memref.load %m[%c0, %c0] : memref<?x?xf32>
  return %0, %1, %2 : index, index, f32
}

// CHECK-LABEL: @no_effect(
// CHECK-NEXT: return
func.func @no_effect(%x: f32, %m: memref<f32>, %e: memref<0xf32>, %f: memref<?xf32>) {
  %0 = memref.alloc() : memref<f32>
  memref.store %x, %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  memref.copy %m, %m : memref<f32> to memref<f32>
  memref.copy %e, %f : memref<0xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: @casts_that_disagree(
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: %cast_0 = memref.cast %cast : memref<?xf32> to memref<8xf32>
// CHECK-NEXT: %dim = memref.dim %arg0, %c9 : memref<4xf32>
// CHECK-NEXT: return %cast_0, %dim : memref<8xf32>, index
func.func @casts_that_disagree(%m: memref<4xf32>) -> (memref<8xf32>, index) {
  %c9 = arith.constant 9 : index
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<8xf32>
  %2 = memref.dim %0, %c9 : memref<?xf32>
  return %1, %2 : memref<8xf32>, index
}
