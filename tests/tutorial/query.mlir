func.func @teenagers(%ages: memref<800xi32>) -> index {
  %low = arith.constant 13 : i32
  %high = arith.constant 19 : i32
  %all = plan.scan %ages : memref<800xi32>
  %older = plan.filter %all : <i32> {
  ^bb0(%age: i32):
    %ok = arith.cmpi sge, %age, %low : i32
    plan.keep %ok
  }
  %teens = plan.filter %older : <i32> {
  ^bb0(%age: i32):
    %ok = arith.cmpi sle, %age, %high : i32
    plan.keep %ok
  } {plan.selectivity = 0.25}
  %n = plan.count %teens : <i32>
  return %n : index
}
