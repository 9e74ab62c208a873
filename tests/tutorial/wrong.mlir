func.func @wrong(%ages: !plan.stream<i32>) {
  %kept = plan.filter %ages : <i32> {
  ^bb0(%age: i1):
    plan.keep %age
  }
  return
}
