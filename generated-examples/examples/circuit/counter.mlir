rtl.module @counter {
  rtl.port in @run : !rtl.word<1>
  rtl.port out @count : !rtl.word<8>
  %run = rtl.read @run : !rtl.word<1>
  %count = rtl.reg %next timing <setup = 5> : <8>
  %hold = rtl.not %run : <1>
  %one = rtl.const 1 : <8>
  %step = rtl.add %one, %one : <8>
  %sum = rtl.add %count, %step : <8>
  %next = rtl.mux %hold, %count, %sum : <8>
  rtl.drive @count, %count : !rtl.word<8>
}
rtl.module @top attributes {rtl.budget = 50} {
  rtl.port out @pair : !rtl.bus<2 of <8>>
  %tick = rtl.reg %tock : <1>
  %tock = rtl.not %tick : <1>
  %count = rtl.instance @counter(run: %tick) : (!rtl.word<1>) -> !rtl.word<8>
  %pair = rtl.pack %count, %count : !rtl.word<8>, !rtl.word<8>
  rtl.drive @pair, %pair : !rtl.bus<2 of <8>>
}
