// RUN: not opsmith-opt %s --test-break 2>&1 | FileCheck %s --check-prefix=BODY
// BODY: error: block with no terminator

// The functions are valid on their own, but no longer together.
// RUN: not opsmith-opt %s --test-rename 2>&1 | FileCheck %s --check-prefix=CALL
// CALL: error: 'func.call' op 'callee' does not reference a valid function

// Invalid IR is printed in the generic form.
// RUN: opsmith-opt %s --test-break --verify-each=false | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: "func.call"() <{callee = @callee}>

func.func private @callee()
func.func @caller() {
  call @callee() : () -> ()
  return
}
