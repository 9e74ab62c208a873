// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{'arith.constant' op integer return type must be signless}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %0 = arith.constant "text" : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'arith.extsi' op operand type 'i32' and result type 'i8' are cast incompatible}}
  %0 = arith.extsi %a : i32 to i8
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f32' are cast incompatible}}
  %0 = arith.truncf %a : f32 to f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'arith.bitcast' op operand type 'i32' and result type 'f64' are cast incompatible}}
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'arith.index_cast' op operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @below {{'arith.extui' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extui %a : tensor<2xi8> to tensor<?xi32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%c: vector<2xi1>, %a: tensor<2xi8>) {
  // expected-error @below {{'arith.select' op all non-scalar operands/results must have the same shape and base type}}
  %0 = arith.select %c, %a, %a : vector<2xi1>, tensor<2xi8>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{custom op 'arith.select' expected 3 operands}}
  %0 = arith.select %c, %c : i1
  return
}

// -----

func.func @f() -> i32 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%a: f32) -> i32 {
  // expected-error @below {{type of return operand 0 ('f32') doesn't match function result type ('i32') in function @f}}
  return %a : f32
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op 'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func private @g(i32) -> f32
func.func @f() {
  // expected-error @below {{'func.call' op incorrect number of operands for callee}}
  %0 = call @g() : () -> f32
  return
}

// -----

func.func private @g(i32) -> f32
func.func @f(%a: i8) {
  // expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i32', but provided 'i8' for operand number 0}}
  %0 = call @g(%a) : (i8) -> f32
  return
}

// -----

func.func private @g(i32) -> f32
func.func @f(%a: i32) {
  // expected-error @below {{'func.call' op incorrect number of results for callee}}
  call @g(%a) : (i32) -> ()
  return
}

// -----

func.func private @g(i32) -> f32
func.func @f(%a: i32) {
  // expected-error @below {{'func.call' op result type mismatch at index 0}}
  // expected-note @below {{op result types: 'i8'}}
  // expected-note @below {{function result types: 'f32'}}
  %0 = call @g(%a) : (i32) -> i8
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to undefined function 'missing'}}
  %0 = constant @missing : () -> ()
  return
}

// -----

func.func private @g(i32) -> f32
func.func @f() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %0 = constant @g : () -> ()
  return
}

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @declared()

// -----

func.func @f(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
  ^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
  ^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%a : i32)
  ^next(%x: f32):
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'cf.switch' op 'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i1' should match successor input type #0 'i8'}}
  %0 = scf.if %c -> i8 {
    // expected-note @below {{region branch point}}
    scf.yield %c : i1
  } else {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n, %y = %n) -> index {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.for' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.execute_region' op region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op expected each region to return 0 values, but default region returns 1}}
  scf.index_switch %n default {
    // expected-note @below {{see yield operation here}}
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op expected result #0 of each region to be 'i8'}}
  %0 = scf.index_switch %n -> i8 default {
    // expected-note @below {{default region returns 'index' here}}
    scf.yield %n : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.while' expected as many input types as operands (expected 1 got 0)}}
  scf.while (%x = %n) : () -> () {
  }
  return
}

// -----

func.func @f(%n: index) {
  %z = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%z) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
  }
  return
}

// -----

func.func @f(%n: index, %c: i1) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) {
    ^bb0(%x: index, %y: index):
      // expected-error @below {{'scf.reduce.return' op must have type 'index' (the type of the reduction inputs)}}
      scf.reduce.return %c : i1
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 1 upper bound values, got 2}}
  scf.forall (%i) in (2, 3) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.forall' op attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%i) in (2) {
  } {mapping = [1]}
  return
}

// -----

func.func @f() {
  scf.forall (%i) in (2) {
    // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.constant 1 : i8
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
  scf.yield
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<2xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.alloc() {alignment = 3} : memref<f32>
  return
}

// -----

// expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @below {{'memref.load' op incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %x: f32) {
  // expected-error @below {{'memref.store' op store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<2xf32>' and result type 'memref<2xf32, 1>' are cast incompatible}}
  %0 = memref.cast %m : memref<2xf32> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @below {{'memref.dim' op operand #0 must be unranked.memref of any type values or non-0-ranked.memref of any type values, but got 'memref<f32>'}}
  %0 = memref.dim %m, %n : memref<f32>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.condition' op expects parent op 'scf.while'}}
  scf.condition(%c)
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{expected type of operand #0 ('tensor<2xf32>') to match type of corresponding result ('tensor<3xf32>')}}
  %r = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 2>}> ({
  ^bb0(%i: index, %shared: tensor<2xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<2xf32>) -> tensor<3xf32>
  return
}
