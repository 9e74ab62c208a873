// 3x + 4x - y, with a few detours.
func.func @step(%x: i64, %y: i64) -> i64 {
  %one = calc.number 1
  %three = calc.number 3
  %four = calc.number 4
  %a = calc.mul %three, %x
  %b = calc.mul %x, %four
  %sum = calc.add %a, %b
  %same = calc.mul %one, %sum
  %nothing = calc.sub %y, %y
  %still = calc.add %nothing, %same
  %minus = calc.neg %y
  %result = calc.add %minus, %still
  return %result : i64
}

func.func @main() -> i64 {
  %two = calc.number 2
  %five = calc.number 5
  %minus = calc.neg %two
  %start = calc.neg %minus
  %end = calc.repeat %five from %start {
  ^round(%x: i64):
    %next = func.call @step(%x, %five) : (i64, i64) -> i64
    calc.next %next
  }
  return %end : i64
}
