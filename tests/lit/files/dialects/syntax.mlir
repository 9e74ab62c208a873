// Each op, in its custom form and through its generic form.
// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | opsmith-opt --split-input-file --allow-unregistered-dialect | FileCheck %s

func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.subi %a, %b overflow<nuw> : i32
  %2 = arith.muli %a, %b overflow<none> : i32
  %3 = arith.shli %a, %b : i32
  %4 = arith.divsi %a, %b exact : i32
  %5 = arith.divui %a, %b : i32
  %6 = arith.shrsi %a, %b : i32
  %7 = arith.shrui %a, %b exact : i32
  %8 = arith.ceildivsi %a, %b : i32
  %9 = arith.ceildivui %a, %b : i32
  return
}
// CHECK: func.func @f(%arg0: i32, %arg1: i32) {
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 overflow<nsw, nuw> : i32
// CHECK-NEXT: %1 = arith.subi %arg0, %arg1 overflow<nuw> : i32
// CHECK-NEXT: %2 = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT: %3 = arith.shli %arg0, %arg1 : i32
// CHECK-NEXT: %4 = arith.divsi %arg0, %arg1 exact : i32
// CHECK-NEXT: %5 = arith.divui %arg0, %arg1 : i32
// CHECK-NEXT: %6 = arith.shrsi %arg0, %arg1 : i32
// CHECK-NEXT: %7 = arith.shrui %arg0, %arg1 exact : i32
// CHECK-NEXT: %8 = arith.ceildivsi %arg0, %arg1 : i32
// CHECK-NEXT: %9 = arith.ceildivui %arg0, %arg1 : i32
// CHECK-NEXT: return

// -----

func.func @f(%a: vector<2xindex>) {
  %0 = arith.floordivsi %a, %a : vector<2xindex>
  %1 = arith.remsi %a, %a : vector<2xindex>
  %2 = arith.remui %a, %a : vector<2xindex>
  %3 = arith.andi %a, %a : vector<2xindex>
  %4 = arith.ori %a, %a : vector<2xindex>
  %5 = arith.xori %a, %a : vector<2xindex>
  %6 = arith.maxsi %a, %a : vector<2xindex>
  %7 = arith.maxui %a, %a : vector<2xindex>
  %8 = arith.minsi %a, %a : vector<2xindex>
  %9 = arith.minui %a, %a : vector<2xindex>
  return
}
// CHECK: func.func @f(%arg0: vector<2xindex>) {
// CHECK-NEXT: %0 = arith.floordivsi %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %1 = arith.remsi %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %2 = arith.remui %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %3 = arith.andi %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %4 = arith.ori %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %5 = arith.xori %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %6 = arith.maxsi %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %7 = arith.maxui %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %8 = arith.minsi %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: %9 = arith.minui %arg0, %arg0 : vector<2xindex>
// CHECK-NEXT: return

// -----

func.func @f(%a: f32) {
  %0 = arith.addf %a, %a fastmath<fast> : f32
  %1 = arith.subf %a, %a fastmath<nnan,ninf> : f32
  %2 = arith.mulf %a, %a {demo.note} : f32
  %3 = arith.divf %a, %a : f32
  %4 = arith.remf %a, %a : f32
  %5 = arith.maximumf %a, %a : f32
  %6 = arith.minimumf %a, %a : f32
  %7 = arith.maxnumf %a, %a : f32
  %8 = arith.minnumf %a, %a : f32
  %n = arith.negf %a fastmath<nsz> : f32
  return
}
// CHECK: func.func @f(%arg0: f32) {
// CHECK-NEXT: %0 = arith.addf %arg0, %arg0 fastmath<fast> : f32
// CHECK-NEXT: %1 = arith.subf %arg0, %arg0 fastmath<nnan,ninf> : f32
// CHECK-NEXT: %2 = arith.mulf %arg0, %arg0 {demo.note} : f32
// CHECK-NEXT: %3 = arith.divf %arg0, %arg0 : f32
// CHECK-NEXT: %4 = arith.remf %arg0, %arg0 : f32
// CHECK-NEXT: %5 = arith.maximumf %arg0, %arg0 : f32
// CHECK-NEXT: %6 = arith.minimumf %arg0, %arg0 : f32
// CHECK-NEXT: %7 = arith.maxnumf %arg0, %arg0 : f32
// CHECK-NEXT: %8 = arith.minnumf %arg0, %arg0 : f32
// CHECK-NEXT: %9 = arith.negf %arg0 fastmath<nsz> : f32
// CHECK-NEXT: return

// -----

func.func @f(%a: i32, %x: f32, %c: i1, %v: vector<2xi1>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.mulsi_extended %a, %a : i32
  %2:2 = arith.mului_extended %a, %a : i32
  %3 = arith.cmpi uge, %a, %a : i32
  %4 = arith.cmpf true, %x, %x fastmath<nnan> : f32
  %5 = arith.select %c, %a, %a {demo.note} : i32
  %6 = arith.select %v, %v, %v : vector<2xi1>, vector<2xi1>
  %7 = arith.select %c, %v, %v : vector<2xi1>
  return
}
// CHECK: func.func @f(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: vector<2xi1>) {
// CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
// CHECK-NEXT: %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
// CHECK-NEXT: %0 = arith.cmpi uge, %arg0, %arg0 : i32
// CHECK-NEXT: %1 = arith.cmpf true, %arg1, %arg1 fastmath<nnan> : f32
// CHECK-NEXT: %2 = arith.select %arg2, %arg0, %arg0 {demo.note} : i32
// CHECK-NEXT: %3 = arith.select %arg3, %arg3, %arg3 : vector<2xi1>, vector<2xi1>
// CHECK-NEXT: %4 = arith.select %arg2, %arg3, %arg3 : vector<2xi1>
// CHECK-NEXT: return

// -----

func.func @f(%a: i32, %x: f32, %s: f8E8M0FNU) {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %a : i32 to i64
  %2 = arith.trunci %a overflow<nsw> : i32 to i8
  %3 = arith.extf %x fastmath<contract> : f32 to f64
  %4 = arith.truncf %x toward_zero fastmath<none> : f32 to f16
  %5 = arith.sitofp %a : i32 to f32
  %6 = arith.uitofp %a : i32 to f32
  %7 = arith.fptosi %x : f32 to i32
  %8 = arith.fptoui %x : f32 to i32
  %9 = arith.index_cast %a : i32 to index
  %10 = arith.index_castui %a : i32 to index
  %11 = arith.bitcast %a : i32 to f32
  %12 = arith.scaling_extf %x, %s : f32, f8E8M0FNU to f64
  %13 = arith.scaling_truncf %x, %s upward : f32, f8E8M0FNU to f4E2M1FN
  return
}
// CHECK: func.func @f(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU) {
// CHECK-NEXT: %0 = arith.extsi %arg0 : i32 to i64
// CHECK-NEXT: %1 = arith.extui %arg0 : i32 to i64
// CHECK-NEXT: %2 = arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK-NEXT: %3 = arith.extf %arg1 fastmath<contract> : f32 to f64
// CHECK-NEXT: %4 = arith.truncf %arg1 toward_zero fastmath<none> : f32 to f16
// CHECK-NEXT: %5 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %6 = arith.uitofp %arg0 : i32 to f32
// CHECK-NEXT: %7 = arith.fptosi %arg1 : f32 to i32
// CHECK-NEXT: %8 = arith.fptoui %arg1 : f32 to i32
// CHECK-NEXT: %9 = arith.index_cast %arg0 : i32 to index
// CHECK-NEXT: %10 = arith.index_castui %arg0 : i32 to index
// CHECK-NEXT: %11 = arith.bitcast %arg0 : i32 to f32
// CHECK-NEXT: %12 = arith.scaling_extf %arg1, %arg2 : f32, f8E8M0FNU to f64
// CHECK-NEXT: %13 = arith.scaling_truncf %arg1, %arg2 upward : f32, f8E8M0FNU to f4E2M1FN
// CHECK-NEXT: return

// -----

func.func @f() {
  %0 = arith.constant true
  %1 = arith.constant -3 : index
  %2 = arith.constant 255 : i8
  %3 = arith.constant {demo.note} 1.5 : f32
  %4 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %5 = arith.constant dense<1> : vector<[2]xi32>
  %6 = arith.constant 18446744073709551616 : i128
  %7 = ub.poison : i32
  %8 = ub.poison <#ub.poison> : vector<2xf32>
  ub.unreachable
}
// CHECK: func.func @f() {
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c-3 = arith.constant -3 : index
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %cst = arith.constant {demo.note} 1.500000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: %cst_1 = arith.constant dense<1> : vector<[2]xi32>
// CHECK-NEXT: %c18446744073709551616_i128 = arith.constant 18446744073709551616 : i128
// CHECK-NEXT: %0 = ub.poison : i32
// CHECK-NEXT: %1 = ub.poison : vector<2xf32>
// CHECK-NEXT: ub.unreachable

// -----

func.func private @g(i32 {demo.in}) -> (f32 {demo.out}) attributes {no_inline}
func.func @f(%a: i32) -> f32 {
  %0 = call @g(%a) {no_inline} : (i32) -> f32
  %1 = constant @g : (i32) -> f32
  %2 = call_indirect %1(%a) : (i32) -> f32
  return %2 : f32
}
// CHECK: func.func private @g(i32 {demo.in}) -> (f32 {demo.out}) attributes {no_inline}
// CHECK-NEXT: func.func @f(%arg0: i32) -> f32 {
// CHECK-NEXT: %0 = call @g(%arg0) {no_inline} : (i32) -> f32
// CHECK-NEXT: %f = constant @g : (i32) -> f32
// CHECK-NEXT: %1 = call_indirect %f(%arg0) : (i32) -> f32
// CHECK-NEXT: return %1 : f32

// -----

func.func @f(%c: i1, %a: i32) {
  cf.assert %c, "holds"
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two
^one(%x: i32):
  cf.switch %x : i32, [default: ^two, 1: ^one(%a : i32), -2: ^three]
^two:
  cf.switch %a : i32, [default: ^one(%a : i32)] {demo.note}
^three:
  cf.br ^one(%a : i32)
}
// CHECK: func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT: cf.assert %arg0, "holds"
// CHECK-NEXT: cf.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i32), ^bb2
// CHECK-NEXT: ^bb1(%0: i32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
// CHECK-NEXT: cf.switch %0 : i32, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 1: ^bb1(%arg1 : i32),
// CHECK-NEXT: 4294967294: ^bb3
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2:  // 2 preds: ^bb0, ^bb1
// CHECK-NEXT: cf.switch %arg1 : i32, [
// CHECK-NEXT: default: ^bb1(%arg1 : i32)] {demo.note}
// CHECK-NEXT: ^bb3:  // pred: ^bb1
// CHECK-NEXT: cf.br ^bb1(%arg1 : i32)

// -----

func.func @f(%c: i1, %a: i32) {
  scf.if %c {
    "demo.effect"() : () -> ()
  } {demo.note}
  %0 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %a : i32
  }
  return
}
// CHECK: func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: "demo.effect"() : () -> ()
// CHECK-NEXT: } {demo.note}
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return

// -----

func.func @f(%n: index, %a: i32) {
  scf.for unsigned %i = %a to %a step %a : i32 {
  } {demo.note}
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    scf.yield %x : i32
  }
  return
}
// CHECK: func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT: scf.for unsigned %arg2 = %arg1 to %arg1 step %arg1  : i32 {
// CHECK-NEXT: } {demo.note}
// CHECK-NEXT: %0 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
// CHECK-NEXT: scf.yield %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return

// -----

func.func @f(%c: i1, %a: i32) {
  %0 = scf.while (%x = %a) : (i32) -> i1 {
    scf.condition(%c) %c : i1
  } do {
^bb0(%y: i1):
    scf.yield %a : i32
  } attributes {demo.note}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}
// CHECK: func.func @f(%arg0: i1, %arg1: i32) {
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg1) : (i32) -> i1 {
// CHECK-NEXT: scf.condition(%arg0) %arg0 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i1):
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: } attributes {demo.note}
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: scf.condition(%arg0)
// CHECK-NEXT: } do {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return

// -----

func.func @f(%n: index, %a: i32) {
  %0 = scf.execute_region -> i32 no_inline {
    cf.br ^next
^next:
    scf.yield %a : i32
  }
  %1 = scf.index_switch %n -> i32
  case -2 {
    scf.yield %a : i32
  }
  default {
    scf.yield %a : i32
  }
  scf.index_switch %n {demo.note}
  case 1 {
    scf.yield
  }
  default {
  }
  return
}
// CHECK: func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT: %0 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = scf.index_switch %arg0 -> i32
// CHECK-NEXT: case -2 {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.index_switch %arg0 {demo.note}
// CHECK-NEXT: case 1 {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: }
// CHECK-NEXT: return

// -----

func.func @f(%n: index, %a: i32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%x: i32, %y: i32):
      scf.reduce.return %x : i32
    }
  }
  return
}
// CHECK: func.func @f(%arg0: index, %arg1: i32) {
// CHECK-NEXT: scf.parallel (%arg2, %arg3) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> i32 {
// CHECK-NEXT: scf.reduce(%arg1 : i32) {
// CHECK-NEXT: ^bb0(%arg3: i32, %arg4: i32):
// CHECK-NEXT: scf.reduce.return %arg3 : i32
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return

// -----

func.func @f(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i, %j) in (4, %n) {
  }
  %0 = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
    }
  } {demo.note}
  return
}
// CHECK: func.func @f(%arg0: index, %arg1: tensor<4xf32>) {
// CHECK-NEXT: scf.forall (%arg2, %arg3) in (4, %arg0) {
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.forall (%arg2) = (%arg0) to (8) step (2) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: }
// CHECK-NEXT: } {demo.note}
// CHECK-NEXT: return

// -----

func.func @f(%n: index, %x: f32) {
  %0 = memref.alloc(%n)[%n] {alignment = 16} : memref<?xf32, strided<[1], offset: ?>>
  %1 = memref.alloca() : memref<4xf32>
  %2 = memref.cast %1 : memref<4xf32> to memref<*xf32>
  %3 = memref.dim %2, %n : memref<*xf32>
  %4 = memref.load %1[%n] {nontemporal = true} : memref<4xf32>
  memref.store %x, %1[%n] {alignment = 4} : memref<4xf32>
  memref.copy %1, %2 : memref<4xf32> to memref<*xf32>
  memref.dealloc %2 : memref<*xf32>
  return
}
// CHECK: func.func @f(%arg0: index, %arg1: f32) {
// CHECK-NEXT: %alloc = memref.alloc(%arg0)[%arg0] {alignment = 16 : i64} : memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %alloca = memref.alloca() : memref<4xf32>
// CHECK-NEXT: %cast = memref.cast %alloca : memref<4xf32> to memref<*xf32>
// CHECK-NEXT: %dim = memref.dim %cast, %arg0 : memref<*xf32>
// CHECK-NEXT: %0 = memref.load %alloca[%arg0] {nontemporal = true} : memref<4xf32>
// CHECK-NEXT: memref.store %arg1, %alloca[%arg0] {alignment = 4 : i64} : memref<4xf32>
// CHECK-NEXT: memref.copy %alloca, %cast : memref<4xf32> to memref<*xf32>
// CHECK-NEXT: memref.dealloc %cast : memref<*xf32>
// CHECK-NEXT: return
