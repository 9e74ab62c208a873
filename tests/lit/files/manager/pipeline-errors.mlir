// RUN: not opsmith-opt %s -p cse 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: error: expected pass pipeline to be wrapped with the anchor operation type

// RUN: not opsmith-opt %s -p 'builtin.module(cse,sce)' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: 'sce' does not refer to a registered pass
// UNKNOWN-NEXT: builtin.module(cse,sce)
// UNKNOWN-NEXT: ^

// RUN: not opsmith-opt %s -p 'builtin.module(cse' 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: error: expected ',' or ')'

// RUN: not opsmith-opt %s -p 'builtin.module(cse{)' 2>&1 | FileCheck %s --check-prefix=BRACE
// BRACE: error: missing closing '}'

// RUN: not opsmith-opt %s -p 'builtin.module(test-greet)' 2>&1 | FileCheck %s --check-prefix=NEST
// NEST: error: 'test-greet' runs on 'func.func', not on 'builtin.module': did you intend to nest it

// RUN: not opsmith-opt %s -p 'builtin.module(test-rename)' 2>&1 | FileCheck %s --check-prefix=INTERFACE
// INTERFACE: error: 'builtin.module' op is not an op that 'test-rename' can run on

// RUN: not opsmith-opt %s -p 'func.func(cse)' 2>&1 | FileCheck %s --check-prefix=ROOT
// ROOT: error: can't run 'func.func' pass manager on 'builtin.module' op

// RUN: not opsmith-opt %s -p 'builtin.module(func.func(func.return(cse)))' 2>&1 | FileCheck %s --check-prefix=ISOLATED
// ISOLATED: error: 'func.return' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'

// RUN: not opsmith-opt %s -p 'builtin.module(func.func(symbol-dce))' 2>&1 | FileCheck %s --check-prefix=TABLE
// TABLE: error: 'func.func' op {{.*}} does not define a symbol table

// RUN: not opsmith-opt %s -p 'builtin.module()' --cse 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: error: '-pass-pipeline' option can't be used with individual pass options

// RUN: not opsmith-opt %s --test-run 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: error: 'builtin.module' op has passes that run passes more than 32 deep

func.func @f() {
  return
}
