// RUN: opsmith-opt %s --symbol-dce --allow-unregistered-dialect | FileCheck %s --implicit-check-not=dead
// RUN: opsmith-opt %s -p 'builtin.module(builtin.module(symbol-dce))' --allow-unregistered-dialect | FileCheck %s --check-prefix=INNER

// CHECK: func.func @root
func.func @root() attributes {deep = [{a = @part::@reached}]} {
  call @called() : () -> ()
  "test.unknown"() ({ "test.use"() {of = @from_unknown} : () -> () }) : () -> ()
  return
}

// CHECK: func.func private @called
// CHECK: func.func private @indirect
// CHECK: func.func private @from_unknown
func.func private @called() {
  call @indirect() : () -> ()
  return
}
func.func private @indirect()
func.func private @from_unknown()

func.func private @dead_cycle() {
  call @dead_partner() : () -> ()
  return
}
func.func private @dead_partner() {
  call @dead_cycle() : () -> ()
  return
}

// CHECK: module @part
// CHECK-NEXT: func.func nested @reached
// CHECK-NEXT: func.func @visible
// From inside, the uses of a nested symbol cannot be seen.
// INNER: module @part
// INNER-NEXT: @reached
// INNER-NEXT: @dead_nested
// INNER-NEXT: @visible
module @part {
  func.func nested @reached()
  func.func nested @dead_nested()
  func.func private @dead_private()
  func.func @visible() { return }
}

module @dead_module attributes {sym_visibility = "private"} {
  func.func @dead_with_it() { return }
}
