// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// Dominance, isolation, terminators, symbols, and the core interfaces.

func.func @a() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "x.use"(%0) : (i32) -> ()
  // expected-note @below {{operand defined here (op in the same block)}}
  %0 = "x.def"() : () -> i32
  return
}

// -----

func.func @a() {
  cf.br ^b
^a(%x: i32):
  // expected-note @below {{operand defined here (op in the same region)}}
  %0 = "x.def"() : () -> i32
  return
^b:
  // expected-error @below {{operand #0 does not dominate this use}}
  "x.use"(%0) : (i32) -> ()
  return
}

// -----

// expected-note @below {{operand defined as a block argument (block #1 in a parent region)}}
func.func @a() {
  cf.br ^b
^a(%x: i32):
  return
^b:
  // expected-error @below {{operand #0 does not dominate this use}}
  "x.r"() ({"x.use"(%x) : (i32) -> ()}) : () -> ()
  return
}

// -----

func.func @a() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %0 = scf.execute_region -> i32 {
    // expected-error @below {{operand #0 does not dominate this use}}
    scf.yield %0 : i32
  }
  return
}

// -----

func.func @a() {
  // expected-error @below {{operand #0 does not dominate this use}}
  // expected-note @below {{operand defined here (op in a parent region)}}
  %0 = "x.r"() ({"x.use"(%0) : (i32) -> ()}) : () -> i32
  return
}

// -----

%0 = "x.r"() ({"x.use"(%0) : (i32) -> ()}) : () -> i32

// -----

%0 = "x.def"() : () -> i32
// expected-error @below {{'x.use' op using value defined outside the region}}
// expected-note @below {{required by region isolation constraints}}
"builtin.module"() ({"x.use"(%0) : (i32) -> ()}) : () -> ()

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @a()
// expected-error @below {{redefinition of symbol named 'a'}}
func.func private @a()

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @a() {
^b:
}

// -----

func.func @a() {
  // expected-error @below {{block with no terminator}}
  %0 = arith.constant 1 : i32
}

// -----

func.func @a() {
  // expected-error @below {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
"x.r"() ({
^a:
  "x.br"()[^a] : () -> ()
}) : () -> ()

// -----

"x.r"() ({
^a:
  // expected-error @below {{operation with block successors must terminate its parent block}}
  "x.br"()[^b] : () -> ()
  "x.b"() : () -> ()
^b:
  "x.b"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{'builtin.module' op expects region #0 to have 0 or 1 blocks}}
"builtin.module"() ({
^a:
  "x.b"() : () -> ()
^b:
  "x.b"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{empty block: expect at least a terminator}}
"x.r"() ({
^a:
  "x.b"() : () -> ()
^b:
}) : () -> ()

// -----

func.func @a() {
  // expected-error @below {{block with no terminator}}
  %0 = arith.constant 1 : i32
}
func.func @b() {
  // expected-error @below {{block with no terminator}}
  %0 = arith.constant 1 : i32
}

// -----

func.func @a() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "x.use"(%0) : (i32) -> ()
  // expected-note @below {{operand defined here (op in a child region)}}
  "x.r"() ({ %0 = "x.def"() : () -> i32}) : () -> ()
  return
}

// -----

func.func @a() {
  return
^u:
  "x.use"(%0) : (i32) -> ()
  %0 = "x.def"() : () -> i32
  "x.r"() ({
    // expected-error @below {{operand #0 does not dominate this use}}
    "x.use"(%1) : (i32) -> ()
    // expected-note @below {{operand defined here (op in the same block)}}
    %1 = "x.def"() : () -> i32
    "x.br"()[^b] : () -> ()
   ^b:  "x.b"() : () -> ()
  }) : () -> ()
  return
}

// -----

// expected-note @below {{see existing symbol definition here}}
"x.s"() {sym_name = "a"} : () -> ()
// expected-error @below {{redefinition of symbol named 'a'}}
"x.s"() {sym_name = "a"} : () -> ()

// -----

// expected-error @below {{operand #0 does not dominate this use}}
// expected-note @below {{operand defined here (op is neither in a parent nor in a child region)}}
"x.r"() ({ "x.use"(%0) : (i32) -> () }, { %0 = "x.def"() : () -> i32}) : () -> ()

// -----

// expected-error @below {{unregistered operation 'func.foo' found in dialect ('func') that does not allow unknown operations}}
"func.foo"() : () -> ()

// -----

// expected-error @below {{operand #0 does not dominate this use}}
"x.r"() ({ "x.use"(%0) : (i32) -> () }) : () -> ()
// expected-note @below {{operand defined as a block argument (block #0 neither in a parent nor in a child region)}}
"x.r"() ({ ^a(%0: i32): }) : () -> ()

// -----

"x.r"() ({ func.func private @a() }) : () -> ()
// expected-error @below {{'func.func' op symbol's parent must have the SymbolTable trait}}
func.func @b() { func.func private @a()
return }

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @a()

// -----

// expected-error @below {{operand #0 does not dominate this use}}
// expected-note @below {{operand defined as a block argument (block #0 in a child region)}}
"x.r"() ({ "x.use"(%0) : (i32) -> ()  "x.r"() ({ ^a(%0: i32): }) : () -> () }) : () -> ()

// -----

func.func @a() {
  // expected-error @below {{'func.call' op 'b' does not reference a valid function}}
  call @b() : () -> ()
  return
}

// -----

func.func @a(%c: i1, %x: i32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = scf.if %c -> i32 { scf.yield } else { scf.yield %x : i32 }
  return
}

// -----

func.func @a(%c: i1, %x: i32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i1' should match successor input type #0 'i32'}}
  // expected-note @below {{region branch point}}
  %0 = scf.if %c -> i32 { scf.yield %c : i1 } else { scf.yield %x : i32 }
  return
}

// -----

func.func @a(%c: i1, %x: i32) {
  // expected-error @below {{'scf.while' op along control flow edge from parent to Region #0: successor operand type #0 'i32' should match successor input type #0 'i1'}}
  // expected-note @below {{region branch point}}
  "scf.while"(%x) ({ ^a(%y: i1): scf.condition(%c) }, { scf.yield %c : i1 }) : (i32) -> ()
  return
}

// -----

func.func @a(%c: i1, %x: i32) {
  // expected-error @below {{'arith.extsi' op requires one result}}
  %0:2 = "arith.extsi"(%x) : (i32) -> (i1, i1)
  return
}

// -----

func.func @a(%c: i1, %x: i32) {
  // expected-error @below {{'arith.index_cast' op operand type 'i32' and result type 'i1' are cast incompatible}}
  %0 = "arith.index_cast"(%x) : (i32) -> (i1)
  return
}

// -----

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
"func.func"() <{sym_name="a", function_type=(i32)->(), arg_attrs=[{a=1}]}> ({}) : () -> ()

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
"func.func"() <{sym_name="a", sym_visibility="private", function_type=(i32)->(), arg_attrs=[{a=1}]}> ({}) : () -> ()

// -----

// expected-error @below {{'func.func' op expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
"func.func"() <{sym_name="a", sym_visibility="private", function_type=(i32)->(), res_attrs=[{a=1}]}> ({}) : () -> ()

// -----

// expected-error @below {{'func.func' op visibility expected to be one of ["public", "private", "nested"], but got "p"}}
"func.func"() <{sym_name="a", sym_visibility="p", function_type=(i32)->()}> ({}) : () -> ()

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('i1') must match the type of the corresponding argument in function signature('i32')}}
"func.func"() <{sym_name="a", function_type=(i32)->()}> ({^a(%x: i1): "func.return"() : () -> ()}) : () -> ()
