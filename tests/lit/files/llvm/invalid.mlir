// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect --verify-diagnostics

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected integer type}}
  %r = llvm.mlir.constant(1 : i64) : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected integer type}}
  %r = llvm.mlir.constant(1 : i64) : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op attribute and type have different float semantics}}
  %r = llvm.mlir.constant(1.0 : f64) : f32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected integer type of width 32}}
  %r = llvm.mlir.constant(1.0 : f32) : i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected array type of 3 i8 elements for the string constant}}
  %r = llvm.mlir.constant("abc") : !llvm.array<2 x i8>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op only supports integer, float, string or elements attributes}}
  %r = llvm.mlir.constant(unit) : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected vector or array type}}
  %r = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op type and attribute have a different number of elements: 3 vs. 2}}
  %r = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected integer element type for integer elements attribute}}
  %r = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op attribute and type have different float semantics}}
  %r = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf64>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op scalable vector type requires a splat attribute}}
  %r = llvm.mlir.constant(dense<[1,2]> : vector<2xi32>) : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected array or struct type for array attribute}}
  %r = llvm.mlir.constant([1 : i32]) : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op for array with an array attribute must have a struct element type}}
  %r = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x i32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op array attribute size does not match array type size in dimension 0: 1 vs. 2}}
  %r = llvm.mlir.constant([1 : i32]) : !llvm.array<2 x i32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op array attribute size does not match array type size in dimension 0: 1 vs. 2}}
  %r = llvm.mlir.constant([[1 : i32]]) : !llvm.array<2 x struct<(i32)>>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op nested attribute for struct element at index 0 must be a zero, or undef, or array attribute}}
  %r = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x struct<(i32)>>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op nested array attribute size for struct element at index 0 must match struct size: 2 vs. 1}}
  %r = llvm.mlir.constant([[1 : i32, 2 : i32]]) : !llvm.array<1 x struct<(i32)>>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected array attribute for struct type}}
  %r = llvm.mlir.constant(1 : i32) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected array attribute of size 2}}
  %r = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op struct element at index 0 is of wrong type}}
  %r = llvm.mlir.constant([1 : i64]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected element of array attribute to be floating point or integer}}
  %r = llvm.mlir.constant(["a"]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op expected struct element types to be floating point type or integer type}}
  %r = llvm.mlir.constant([1 : i64]) : !llvm.struct<(ptr)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op does not support target extension type.}}
  %r = llvm.mlir.constant(1 : i64) : !llvm.target<"a">
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op result #0 must be LLVM dialect-compatible type, but got 'index'}}
  %r = llvm.mlir.constant(1 : i64) : index
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.mlir.constant' op result #0 must be LLVM dialect-compatible type, but got 'f8E5M2'}}
  %r = llvm.mlir.constant(1.0 : f8E5M2) : f8E5M2
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.alloca' op this target extension type cannot be used in alloca}}
  %r = llvm.alloca %i x !llvm.target<"a"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.alloca' expected integer alignment}}
  %r = llvm.alloca %i x i32 {alignment = "a"} : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.alloca' expected trailing function type with one argument and one result}}
  %r = llvm.alloca %i x i32 : () -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op expected alignment for atomic access}}
  %r = llvm.load %p atomic monotonic : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op unsupported ordering 'release'}}
  %r = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op unsupported type 'i1' for atomic access}}
  %r = llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> i1
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op unsupported type 'f80' for atomic access}}
  %r = llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> f80
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op unsupported type 'vector<2xi32>' for atomic access}}
  %r = llvm.load %p atomic monotonic {alignment = 4} : !llvm.ptr -> vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op expected syncscope to be null for non-atomic access}}
  %r = llvm.load %p {syncscope = "a"} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op expected op to return a single LLVM pointer type}}
  %r = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.void'}}
  %r = llvm.load %p : !llvm.ptr -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.struct<"o", opaque>'}}
  %r = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.target<"a">'}}
  %r = llvm.load %p : !llvm.ptr -> !llvm.target<"a">
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.store' op unsupported ordering 'acquire'}}
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op expected index 1 indexing a struct to be constant}}
  %r = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op index 1 indexing a struct is out of bounds}}
  %r = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op type 'i32' cannot be indexed (index #1)}}
  %r = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op 'inbounds_flag' cannot be used directly.}}
  %r = llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.getelementptr' op expected as many dynamic indices as specified in 'rawConstantIndices'}}
  %r = "llvm.getelementptr"(%p, %i) <{elem_type = i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.icmp' 'foo' is an incorrect value of the 'predicate' attribute}}
  %r = llvm.icmp "foo" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op 'none' does not reference a symbol in the current scope}}
  llvm.call @none() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op operand type mismatch for operand 0: '!llvm.ptr' != 'i32'}}
  llvm.call @g(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected function call to produce a value}}
  llvm.call @g(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op result type mismatch: 'i64' != 'i32'}}
  %r = llvm.call @g(%i) : (i32) -> i64
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op calling function with void result must not produce values}}
  %r = llvm.call @f(%i, %p) : (i32, !llvm.ptr) -> i64
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected var_callee_type to be a variadic function type}}
  %r = llvm.call @g(%i) vararg(!llvm.func<i32 (i32)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected var_callee_type to have at most 1 parameters}}
  %r = llvm.call @g(%i) vararg(!llvm.func<i32 (i32, i32, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op var_callee_type parameter type mismatch: 'i64' != 'i32'}}
  %r = llvm.call @g(%i) vararg(!llvm.func<i32 (i64, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op var_callee_type return type mismatch: 'i64' != 'i32'}}
  %r = llvm.call @g(%i) vararg(!llvm.func<i64 (i32, ...)>) : (i32) -> i32
  llvm.return
}

// -----

llvm.func @v(i32, ...)
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op expected var_callee_type to return void}}
  llvm.call @v(%i) vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @v(i32, ...)
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op missing var_callee_type attribute for vararg call}}
  llvm.call @v(%i) : (i32) -> ()
  llvm.return
}

// -----

llvm.func @v(i32, ...)
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  llvm.call @v() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

func.func private @h()
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op 'h' does not reference a valid LLVM function or IFunc}}
  llvm.call @h() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op indirect call expects a pointer as callee: 'i32'}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.call' expected indirect call to have 2 trailing types}}
  llvm.call %p() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.call' expected function with 0 or 1 result}}
  %r:2 = llvm.call @g() : () -> (i32, i32)
  llvm.return
}

// -----

llvm.func @g(i32) -> i32
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{custom op 'llvm.call' expected a non-void result type}}
  %r = llvm.call @g() : () -> !llvm.void
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.call' op must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected 0 operand bundle tags, but actually got 1}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32>, op_bundle_tags = ["a"], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{operand bundle tag must be a StringAttr}}
  "llvm.call"(%p) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.return' op expected no operands}}
  llvm.return %i : i32
^b:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.switch %i : i32, ^b [ 1: ^b ] {branch_weights = array<i32: 1>}
^b:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{'llvm.switch' op expects number of case values to match number of case destinations}}
  "llvm.switch"(%i)[^b, ^b] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^b:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expects case value type to match condition value type}}
  "llvm.switch"(%i)[^b, ^b] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^b:
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{branch weights cannot all be zero}}
  llvm.switch %i : i32, ^b [ 1: ^b ] {branch_weights = array<i32: 0, 0>}
^b:
  llvm.return
}

// -----

// expected-error @below {{invalid array element type: '!llvm.void'}}
"a.b"() {a = !llvm.array<2 x void>} : () -> ()

// -----

// expected-error @below {{invalid array element type: '!llvm.token'}}
"a.b"() {a = !llvm.array<2 x token>} : () -> ()

// -----

// expected-error @below {{invalid LLVM structure element type: '!llvm.label'}}
"a.b"() {a = !llvm.struct<(label)>} : () -> ()

// -----

// expected-error @below {{struct without a body only allowed in a recursive struct}}
"a.b"() {a = !llvm.struct<"a">} : () -> ()

// -----

// expected-error @below {{only identified structs can be opaque}}
"a.b"() {a = !llvm.struct<opaque>} : () -> ()

// -----

// expected-error @below {{identified type already used with a different body}}
"a.b"() {a = !llvm.struct<"a", (i8)>, b = !llvm.struct<"a", packed (i8)>} : () -> ()

// -----

// expected-error @below {{redeclaring defined struct as opaque}}
"a.b"() {a = !llvm.struct<"a", (i8)>, b = !llvm.struct<"a", opaque>} : () -> ()

// -----

// expected-error @below {{invalid function argument type: '!llvm.void'}}
"a.b"() {a = !llvm.func<void (void)>} : () -> ()

// -----

// expected-error @below {{invalid function result type: '!llvm.label'}}
"a.b"() {a = !llvm.func<label ()>} : () -> ()

// -----

// expected-error @below {{unknown LLVM type: foo}}
"a.b"() {a = !llvm.func<void (foo)>} : () -> ()

// -----

// expected-error @below {{id of an alias scope must be a StringAttr or a DistrinctAttr}}
"a.b"() {a = #llvm.alias_scope<id = 1, domain = <id = 2>>} : () -> ()

// -----

// expected-error @below {{target features must start with '+' or '-'}}
"a.b"() {a = #llvm.target_features<["a"]>} : () -> ()

// -----

// expected-error @below {{'a.b' op expected 'llvm.data_layout' to be a string attributes}}
"a.b"() {llvm.data_layout = 1, llvm.foo, gpu.foo, rocdl.foo} : () -> ()

// -----

// expected-error @below {{'a.b' op gpu.known_block_size must be a dense i32 array}}
"a.b"() {gpu.known_block_size = 1} : () -> ()

// -----

// expected-error @below {{'a.b' op gpu.known_block_size must contain exactly 3 elements}}
"a.b"() {gpu.known_block_size = array<i32: 1>} : () -> ()

// -----

// expected-error @below {{expected 'gpu.container_module' attribute to be attached to 'builtin.module'}}
"a.b"() {gpu.container_module} : () -> ()

// -----

// expected-error @below {{'"rocdl.kernel"' attribute attached to unexpected op}}
"a.b"() {rocdl.kernel} : () -> ()

// -----

// expected-error @below {{unknown attribute: "transform.foo"}}
"a.b"() {transform.foo} : () -> ()

// -----

// expected-error @below {{"transform.with_named_sequence" attribute can only be attached to operations with symbol tables}}
"a.b"() {transform.with_named_sequence} : () -> ()

// -----

// expected-error @below {{"transform.target_tag" attribute must be a string}}
"a.b"() {transform.target_tag} : () -> ()

// -----

// expected-error @below {{"transform.readonly" must be a unit attribute}}
"a.b"() {transform.readonly = 1} : () -> ()

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected LLVM type for function arguments}}
llvm.func @a(index)

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected LLVM type for function results'index'}}
llvm.func @a() -> index

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected zero or one function result}}
llvm.func @a() -> (i32, i32)

// -----

// expected-error @below {{'llvm.func' op expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
llvm.func @a() -> (!llvm.void {llvm.noundef})

// -----

// expected-error @below {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @a()

// -----

// expected-error @below {{'llvm.func' op functions cannot have 'common' linkage}}
llvm.func common @a() {
  llvm.return
}

// -----

// expected-error @below {{no_inline and always_inline attributes are incompatible}}
llvm.func @a() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @below {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @a() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @a() -> i32 {
  // expected-error @below {{'llvm.return' op expected 1 operand}}
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @a(%a: i8) -> i32 {
  // expected-error @below {{'llvm.return' op mismatching result types}}
  llvm.return %a : i8
}

// -----

// expected-error @below {{expected comdat symbol}}
llvm.func @a() comdat(@a::@b)

// -----

// expected-error @below {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @a(i32 {llvm.noalias})

// -----

// expected-error @below {{"llvm.noalias" should be a unit attribute}}
llvm.func @a(!llvm.ptr {llvm.noalias = 1})

// -----

// expected-error @below {{"llvm.byval" should be a type attribute}}
llvm.func @a(!llvm.ptr {llvm.byval})

// -----

// expected-error @below {{"llvm.align" should be an integer attribute}}
llvm.func @a(!llvm.ptr {llvm.align})

// -----

// expected-error @below {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @a(f32 {llvm.signext})

// -----

// expected-error @below {{"llvm.elementtype" attribute attached to non-pointer LLVM type}}
llvm.func @a(f32 {llvm.elementtype = i8})

// -----

// expected-error @below {{"llvm.writeonly" attribute attached to non-pointer LLVM type}}
llvm.func @a(f32 {llvm.writeonly})

// -----

// expected-error @below {{"llvm.readonly" is not a valid result attribute}}
llvm.func @a() -> (!llvm.ptr {llvm.readonly})

// -----

// expected-error @below {{'llvm.func' op entry block argument #0 is not of LLVM type}}
"llvm.func"() <{sym_name = "a", function_type = !llvm.func<void (index)>}> ({^b(%a: index):
  llvm.return}) : () -> ()

// -----

"llvm.func"() <{sym_name = "a", function_type = !llvm.func<void (i8)>}> ({^b(%a: i8):
  // expected-error @below {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
  "llvm.call"() <{callee = @a, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  llvm.return}) : () -> ()

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected a non-empty body block}}
  transform.named_sequence @a(%a: !transform.any_op) { }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected 'transform.yield' as terminator}}
  transform.named_sequence @a(%a: !transform.any_op) {
    // expected-note @below {{terminator}}
    transform.print
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{must provide consumed/readonly status for arguments of external or called ops}}
  transform.named_sequence private @a(!transform.any_op)
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{operation on recursion stack}}
  transform.named_sequence @a() {
    transform.include @b failures(propagate) () : () -> ()
    transform.yield
  }
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @b() {
    transform.include @a failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @a() {
    // expected-error @below {{'transform.include' op does not reference a named transform sequence}}
    transform.include @c failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @a() -> !transform.any_op {
    // expected-error @below {{expected terminator to have as many operands as the parent op has results}}
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%a: !transform.op<"a">) -> !transform.any_op {
    // expected-error @below {{the type of the terminator operand #0 must match the type of the corresponding parent op result ('!transform.op<"a">' vs '!transform.any_op')}}
    transform.yield %a : !transform.op<"a">
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @a() {
    // expected-error @below {{'transform.named_sequence' op symbol's parent must have the SymbolTable trait}}
    transform.named_sequence @b() {
    transform.yield
  }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @a(%a: i32) {
    // expected-error @below {{'transform.print' op operand #0 must be TransformHandleTypeInterface instance, but got 'i32'}}
    transform.print %a : i32
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @a(%a: !transform.any_op {transform.readonly}) {
    %b = transform.apply_registered_pass "cse" to %a : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 cannot be both readonly and consumed}}
  transform.named_sequence @a(!transform.any_op {transform.readonly, transform.consumed})
}

// -----

// expected-error @below {{invalid data layout descriptor: preferred alignment cannot be less than the ABI alignment}}
module attributes {llvm.data_layout = "e-m:e-p270:32:32-i64:64:32"} {}

// -----

// expected-error @below {{expected 'x'}}
"a.b"() {a = !llvm.array<4xi8>} : () -> ()
