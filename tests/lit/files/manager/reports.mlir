// RUN: opsmith-opt %s -p 'builtin.module(func.func(cse),symbol-dce)' --mlir-print-ir-before-all --mlir-print-ir-after-all -o %t 2>&1 \
// RUN:   | FileCheck %s
// CHECK: // -----// IR Dump Before CSE (cse) //----- //
// CHECK-NEXT: func.func private @f(
// CHECK-NEXT: arith.addi
// CHECK: // -----// IR Dump After CSE (cse) //----- //
// CHECK-NEXT: func.func private @f(
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-EMPTY:
// CHECK-NEXT: IR Dump Before CSE
// CHECK-NEXT: @g
// CHECK: IR Dump Before SymbolDCE (symbol-dce)
// CHECK-NEXT: module {
// CHECK: IR Dump After SymbolDCE (symbol-dce)
// CHECK-NEXT: module {
// CHECK-NEXT: }

// RUN: opsmith-opt %s --cse --symbol-dce --mlir-print-ir-after=cse -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not='IR Dump'
// ONE: IR Dump After CSE

// RUN: opsmith-opt %s --test-greet --symbol-dce --mlir-pass-statistics --mlir-timing -o %t 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT-LABEL: ... Pass statistics report ...
// REPORT: 'func.func' Pipeline
// REPORT-NEXT: TestGreet
// REPORT-NEXT: (S) 2 num-greeted - Functions seen
// REPORT-NEXT: SymbolDCE
// REPORT-NEXT: (S) 2 num-dce'd
// REPORT-LABEL: ... Execution time report ...
// REPORT: %) Parser
// REPORT-NEXT: %) Passes
// REPORT-NEXT: %) 'func.func' Pipeline
// REPORT-NEXT: %) TestGreet
// REPORT-NEXT: %) SymbolDCE
// REPORT-NEXT: %) Output

func.func private @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  return
}
func.func private @g()
