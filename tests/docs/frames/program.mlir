func.func @both(%x: i32) -> i32 {
  %0 = arith.andi %x, %x : i32
  return %0 : i32
}
