// RUN: opsmith-opt %s --inline --split-input-file --allow-unregistered-dialect | FileCheck %s

// Callees go first, constants fold, and private functions without a use are erased.
// CHECK-NOT: @double
// CHECK-NOT: @unused
// CHECK-LABEL: func.func @quadruple
// CHECK-NEXT: arith.muli
// CHECK-LABEL: func.func @twelve
// CHECK-NEXT: %[[N:.*]] = arith.constant 12
// CHECK-NEXT: return %[[N]]
func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @unused() {
  return
}
func.func @quadruple(%x: i32, %y: i32) -> i32 {
  %0 = arith.muli %x, %y : i32
  %1 = call @double(%0) : (i32) -> i32
  %2 = call @double(%1) : (i32) -> i32
  return %2 : i32
}
func.func @twelve() -> i32 {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %0 = call @quadruple(%one, %three) : (i32, i32) -> i32
  return %0 : i32
}

// -----

// Several blocks need a region that can take them.
// CHECK-LABEL: func.func @blocks
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: ^bb3(%[[JOINED:.*]]: i32):
// CHECK-NEXT: scf.if
// CHECK-NEXT: func.call @store_or_load(%arg0, %arg1, %[[JOINED]])
func.func private @store_or_load(%c: i1, %m: memref<i32>, %x: i32) -> i32 {
  cf.cond_br %c, ^store, ^load
^store:
  memref.store %x, %m[] : memref<i32>
  return %x : i32
^load:
  %0 = memref.load %m[] : memref<i32>
  return %0 : i32
}
func.func @blocks(%c: i1, %m: memref<i32>, %x: i32, %d: i1) -> i32 {
  %0 = call @store_or_load(%c, %m, %x) : (i1, memref<i32>, i32) -> i32
  scf.if %d {
    %1 = func.call @store_or_load(%c, %m, %0) : (i1, memref<i32>, i32) -> i32
  }
  return %0 : i32
}

// -----

// An indirect call becomes direct once its function is known.
// CHECK-LABEL: func.func @indirect
// CHECK-NEXT: return %arg0
func.func private @identity(%x: i8) -> i8 {
  return %x : i8
}
func.func private @apply(%f: (i8) -> i8, %x: i8) -> i8 {
  %0 = call_indirect %f(%x) : (i8) -> i8
  return %0 : i8
}
func.func @indirect(%x: i8) -> i8 {
  %f = constant @identity : (i8) -> i8
  %0 = call @apply(%f, %x) : ((i8) -> i8, i8) -> i8
  return %0 : i8
}

// -----

// CHECK-LABEL: func.func @kept
// CHECK-NEXT: call @external
// CHECK-NEXT: call @marked
// CHECK-NEXT: call @empty
// CHECK-NEXT: call @unknown
// CHECK-NEXT: call @itself
// CHECK-NEXT: "demo.region"
// CHECK-NEXT: call @empty
func.func private @external()
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @empty() {
  return
}
func.func private @unknown() {
  "demo.op"() : () -> ()
  return
}
func.func private @itself() {
  call @itself() : () -> ()
  return
}
func.func @kept() {
  call @external() : () -> ()
  call @marked() : () -> ()
  call @empty() {no_inline} : () -> ()
  call @unknown() : () -> ()
  call @itself() : () -> ()
  "demo.region"() ({
    func.call @empty() : () -> ()
  }, {}) : () -> ()
  return
}
