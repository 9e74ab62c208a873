// RUN: opsmith-opt %s --load %S/Inputs/knit.td --allow-unregistered-dialect --test-origins --verify-diagnostics

func.func @selects(%a: i32, %b: i32, %c: i1) {
  %x = "test.x"() : () -> i32
  %0 = arith.select %c, %a, %b : i32
  %1 = knit.pick %0, %x, %c
  %2 = arith.select %c, %1, %0 : i32
  // expected-remark @below {{<argument 0, argument 1, test.x>}}
  "test.sink"(%2) : (i32) -> ()
  %stop = "test.stop"() : () -> i32
  %3 = arith.select %c, %a, %stop : i32
  // expected-remark @below {{<stopped>}}
  "test.sink"(%3) : (i32) -> ()
  return
}

func.func @branches(%a: i32, %b: i32, %c: i1) {
  cf.cond_br %c, ^loop(%a : i32), ^loop(%b : i32)
^loop(%0: i32):
  // expected-remark @below {{<argument 0, argument 1>}}
  "test.sink"(%0) : (i32) -> ()
  cf.cond_br %c, ^loop(%0 : i32), ^unknown
^unknown:
  "test.jump"(%b)[^exit] : (i32) -> ()
^exit(%1: i32):
  // expected-remark @below {{<argument 0>}}
  "test.sink"(%1) : (i32) -> ()
  return
}

func.func @regions(%n: index, %a: i32, %b: i32, %c: i1) {
  %0 = scf.for %i = %n to %n step %n iter_args(%carried = %a) -> i32 {
    // expected-remark @below {{<argument 0>}}
    "test.sink"(%i) : (index) -> ()
    %1 = scf.if %c -> i32 {
      scf.yield %carried : i32
    } else {
      %x = "test.x"() : () -> i32
      scf.yield %x : i32
    }
    scf.yield %1 : i32
  }
  // expected-remark @below {{<argument 1, test.x>}}
  "test.sink"(%0) : (i32) -> ()
  %2 = scf.while (%before = %a) : (i32) -> i32 {
    scf.condition(%c) %before : i32
  } do {
  ^bb0(%after: i32):
    scf.yield %b : i32
  }
  // expected-remark @below {{<argument 1, argument 2>}}
  "test.sink"(%2) : (i32) -> ()
  %3 = scf.execute_region -> i32 {
    cf.cond_br %c, ^known, ^unknown
  ^known:
    scf.yield %a : i32
  ^unknown:
    "test.leave"(%b) : (i32) -> ()
  }
  // expected-remark @below {{<scf.execute_region>}}
  "test.sink"(%3) : (i32) -> ()
  return
}
