func.func private @log(i32)

func.func @main(%x: i32) {
  call @log(%x) : (i32) -> ()
  return
}
