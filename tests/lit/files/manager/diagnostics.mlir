// RUN: opsmith-opt %s --test-greet --verify-diagnostics | FileCheck %s --check-prefix=SILENT --allow-empty
// SILENT-NOT: func

// A failure does not cut the siblings short, so threads change nothing.
// RUN: not opsmith-opt %s --test-greet --mlir-print-ir-after-all 2>&1 > %t
// RUN: not opsmith-opt %s --test-greet --mlir-print-ir-after-all --mlir-disable-threading 2>&1 | diff %t -
// RUN: FileCheck %s < %t
// CHECK: remark: hello a
// CHECK: IR Dump After TestGreet Failed (test-greet)
// CHECK: remark: hello b
// CHECK: IR Dump After TestGreet (test-greet)
// CHECK: remark: hello c
// CHECK: diagnostics.mlir:{{[0-9]+}}:1: error: 'func.func' op is unwelcome
// CHECK-NEXT: @a
// CHECK: error:
// CHECK-NEXT: @c

// expected-remark @below {{hello a}}
// expected-error @below {{is unwelcome}}
func.func private @a() attributes {test.fail}
// expected-remark @below {{hello b}}
func.func private @b()
// expected-remark @below {{hello c}}
// expected-error @below {{is unwelcome}}
func.func private @c() attributes {test.fail}
