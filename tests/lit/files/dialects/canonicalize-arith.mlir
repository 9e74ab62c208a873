// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @undefined_stays(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %cst = arith.constant 1.000000e+10 : f32
// CHECK-NEXT: %0 = arith.divui %c2_i8, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: %2 = arith.remsi %c2_i8, %c0_i8 : i8
// CHECK-NEXT: %3 = arith.shli %c2_i8, %c8_i8 : i8
// CHECK-NEXT: %4 = arith.addi %c-128_i8, %c-1_i8 overflow<nsw> : i8
// CHECK-NEXT: %5 = arith.shrui %c-1_i8, %c2_i8 exact : i8
// CHECK-NEXT: %6 = arith.divui %c-1_i8, %c2_i8 exact : i8
// CHECK-NEXT: %7 = arith.fptosi %cst : f32 to i8
// CHECK-NEXT: %8 = arith.trunci %c-128_i8 overflow<nuw> : i8 to i4
// CHECK-NEXT: return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i8, i8, i8, i8, i8, i8, i8, i8, i4
func.func @undefined_stays() -> (i8, i8, i8, i8, i8, i8, i8, i8, i4) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %eight = arith.constant 8 : i8
  %ones = arith.constant -1 : i8
  %min = arith.constant -128 : i8
  %big = arith.constant 1.0e10 : f32
  %0 = arith.divui %two, %zero : i8
  %1 = arith.divsi %min, %ones : i8
  %2 = arith.remsi %two, %zero : i8
  %3 = arith.shli %two, %eight : i8
  %4 = arith.addi %min, %ones overflow<nsw> : i8
  %5 = arith.shrui %ones, %two exact : i8
  %6 = arith.divui %ones, %two exact : i8
  %7 = arith.fptosi %big : f32 to i8
  %8 = arith.trunci %min overflow<nuw> : i8 to i4
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i8, i8, i8, i8, i8, i8, i8, i8, i4
}

// CHECK-LABEL: @wide_and_narrow(
// CHECK-NEXT: %c340282366920938463500268095579187314689_i130 = arith.constant 340282366920938463500268095579187314689 : i130
// CHECK-NEXT: %cst = arith.constant 9.994500e-03 : f16
// CHECK-NEXT: %cst_0 = arith.constant 0x7F : f8E4M3FN
// CHECK-NEXT: %cst_1 = arith.constant 0x403F8000000000000000 : f80
// CHECK-NEXT: return %c340282366920938463500268095579187314689_i130, %cst, %cst_0, %cst_1 : i130, f16, f8E4M3FN, f80
func.func @wide_and_narrow() -> (i130, f16, f8E4M3FN, f80) {
  %a = arith.constant 18446744073709551617 : i130
  %h = arith.constant 0.1 : f16
  %e = arith.constant 448.0 : f8E4M3FN
  %0 = arith.muli %a, %a : i130
  %1 = arith.mulf %h, %h : f16
  %2 = arith.addf %e, %e : f8E4M3FN
  %3 = arith.uitofp %a : i130 to f80
  return %0, %1, %2, %3 : i130, f16, f8E4M3FN, f80
}

// CHECK-LABEL: @elements(
// CHECK-NEXT: %cst = arith.constant dense<3.000000e+00> : tensor<1000000000000xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[1.000000e+00, -2.000000e+00]> : tensor<2xf32>
// CHECK-NEXT: %cst_1 = arith.constant dense<[1, 3]> : tensor<2xi8>
// CHECK-NEXT: %cst_2 = arith.constant dense<3> : tensor<2xi8>
// CHECK-NEXT: %cst_3 = arith.constant dense<[1, 0]> : tensor<2xi8>
// CHECK-NEXT: %cst_4 = arith.constant dense<[3, -6]> : tensor<2xi8>
// CHECK-NEXT: %0 = arith.divsi %cst_2, %cst_3 : tensor<2xi8>
// CHECK-NEXT: return %cst_4, %0, %cst_1, %cst_0, %cst : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<1000000000000xf32>
func.func @elements() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<1000000000000xf32>) {
  %dense = arith.constant dense<[1, -2]> : tensor<2xi8>
  %splat = arith.constant dense<3> : tensor<2xi8>
  %holed = arith.constant dense<[1, 0]> : tensor<2xi8>
  %huge = arith.constant dense<1.5> : tensor<1000000000000xf32>
  %test = arith.cmpi slt, %dense, %holed : tensor<2xi8>
  %0 = arith.muli %dense, %splat : tensor<2xi8>
  %1 = arith.divsi %splat, %holed : tensor<2xi8>
  %2 = arith.select %test, %splat, %dense : tensor<2xi1>, tensor<2xi8>
  %3 = arith.sitofp %dense : tensor<2xi8> to tensor<2xf32>
  %4 = arith.addf %huge, %huge : tensor<1000000000000xf32>
  return %0, %1, %2, %3, %4 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xf32>, tensor<1000000000000xf32>
}

// CHECK-LABEL: @no_constant_of_a_dynamic_shape(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: %1 = arith.cmpi eq, %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: return %0, %1 : tensor<?xi8>, tensor<?xi1>
func.func @no_constant_of_a_dynamic_shape(%x: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi1>) {
  %0 = arith.subi %x, %x : tensor<?xi8>
  %1 = arith.cmpi eq, %x, %x : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi1>
}

// CHECK-LABEL: @poison(
// CHECK-NEXT: %0 = ub.poison : i32
// CHECK-NEXT: %1 = arith.divui %arg0, %0 : i32
// CHECK-NEXT: return %0, %arg0, %1 : i32, i32, i32
func.func @poison(%x: i32, %c: i1) -> (i32, i32, i32) {
  %p = ub.poison : i32
  %0 = arith.addi %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  %2 = arith.divui %x, %p : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %c-1_i32 = arith.constant -1 : i32
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nuw> : i32
// CHECK-NEXT: %1 = arith.divsi %0, %arg1 : i32
// CHECK-NEXT: return %arg0, %arg1, %arg0, %c0_i32, %c-1_i32, %arg0, %1 : i32, i32, i32, i32, i32, i32, i32
func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %ones = arith.constant -1 : i32
  %sum = arith.addi %x, %y : i32
  %both = arith.xori %x, %y : i32
  %not = arith.xori %x, %ones : i32
  %product = arith.muli %x, %y overflow<nuw> : i32
  %0 = arith.addi %zero, %x : i32
  %1 = arith.subi %sum, %x : i32
  %2 = arith.xori %y, %both : i32
  %3 = arith.andi %not, %x : i32
  %4 = arith.maxui %x, %ones : i32
  %5 = arith.divui %product, %y : i32
  %6 = arith.divsi %product, %y : i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i32
}

// CHECK-LABEL: @constants_join(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %c-124_i8 = arith.constant -124 : i8
// CHECK-NEXT: %c124_i8 = arith.constant 124 : i8
// CHECK-NEXT: %c-126_i8 = arith.constant -126 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-126_i8 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %c124_i8 : i8
// CHECK-NEXT: %2 = arith.subi %c-124_i8, %arg0 : i8
// CHECK-NEXT: %3 = arith.muli %arg0, %c9_i8 : i8
// CHECK-NEXT: %4 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.subi %c0_i8, %arg1 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
func.func @constants_join(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %max = arith.constant 127 : i8
  %ones = arith.constant -1 : i8
  %plus = arith.addi %x, %three overflow<nsw, nuw> : i8
  %from = arith.subi %three, %x : i8
  %times = arith.muli %x, %three : i8
  %negated = arith.muli %y, %ones : i8
  %difference = arith.subi %x, %y : i8
  %0 = arith.addi %plus, %max overflow<nsw, nuw> : i8
  %1 = arith.subi %max, %from : i8
  %2 = arith.subi %from, %max : i8
  %3 = arith.muli %times, %three : i8
  %4 = arith.addi %negated, %x : i8
  %5 = arith.subi %difference, %x : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @signed_zeros(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT: %2 = arith.divf %arg0, %arg0 : f32
// CHECK-NEXT: return %0, %arg0, %1, %cst, %2 : f32, f32, f32, f32, f32
func.func @signed_zeros(%x: f32) -> (f32, f32, f32, f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %negated = arith.negf %x : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %x, %minus : f32
  %2 = arith.mulf %x, %plus : f32
  %3 = arith.mulf %x, %plus fastmath<nnan,nsz> : f32
  %4 = arith.divf %negated, %negated : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @casts(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %0 = arith.index_cast %arg2 : index to i32
// CHECK-NEXT: %1 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: %2 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.extsi %2 : i8 to i32
// CHECK-NEXT: %4 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: %6 = arith.sitofp %arg0 : i8 to f16
// CHECK-NEXT: %7 = arith.shrui %0, %c24_i32 : i32
// CHECK-NEXT: %8 = arith.trunci %7 : i32 to i8
// CHECK-NEXT: return %1, %3, %4, %5, %arg2, %arg3, %6, %8 : i16, i32, i1, index, index, f16, f16, i8
func.func @casts(%x: i8, %y: i8, %n: index, %h: f16) -> (i16, i32, i1, index, index, f16, f16, i8) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %short = arith.index_cast %n : index to i32
  %long = arith.index_cast %n : index to i64
  %f = arith.extf %h : f16 to f32
  %g = arith.sitofp %x : i8 to f32
  %c24 = arith.constant 24 : i32
  %top = arith.shrsi %short, %c24 : i32
  %0 = arith.trunci %a : i32 to i16
  %1 = arith.andi %a, %b : i32
  %2 = arith.cmpi eq, %a, %b : i32
  %3 = arith.index_cast %short : i32 to index
  %4 = arith.index_cast %long : i64 to index
  %5 = arith.truncf %f : f32 to f16
  %6 = arith.truncf %g : f32 to f16
  %7 = arith.trunci %top : i32 to i8
  return %0, %1, %2, %3, %4, %5, %6, %7 : i16, i32, i1, index, index, f16, f16, i8
}

// CHECK-LABEL: @comparisons_and_choices(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c1_i8 : i8
// CHECK-NEXT: %1 = arith.select %arg2, %arg1, %arg0 : i8
// CHECK-NEXT: %2 = arith.extui %arg2 : i1 to i8
// CHECK-NEXT: %3 = arith.select %arg2, %arg0, %arg1 : i8
// CHECK-NEXT: %4 = arith.cmpi ult, %arg0, %c5_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4 : i1, i8, i8, i8, i1
func.func @comparisons_and_choices(%x: i8, %y: i8, %c: i1) -> (i1, i8, i8, i8, i1) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %five = arith.constant 5.0 : f32
  %less = arith.cmpi slt, %one, %x : i8
  %not = arith.xori %c, %true : i1
  %f = arith.uitofp %x : i8 to f32
  %inner = arith.select %c, %x, %one : i8
  %0 = arith.xori %less, %true : i1
  %1 = arith.select %not, %x, %y : i8
  %2 = arith.select %c, %one, %zero : i8
  %3 = arith.select %c, %inner, %y : i8
  %4 = arith.cmpf olt, %f, %five : f32
  return %0, %1, %2, %3, %4 : i1, i8, i8, i8, i1
}

// CHECK-LABEL: @unused_halves(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %1 : i8, i8
func.func @unused_halves(%x: i8, %y: i8) -> (i8, i8) {
  %sum, %carry = arith.addui_extended %x, %y : i8, i1
  %low, %high = arith.mulsi_extended %x, %y : i8
  return %sum, %low : i8, i8
}
