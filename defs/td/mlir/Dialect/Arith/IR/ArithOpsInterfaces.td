// The ops that carry the flags of the `arith` dialect. The methods are those of MLIR's file, so
// that a dialect read with MLIR's includes can implement the bundled dialect's traits.

#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

class _FlagsGetter<string attr, string method, string getter>
    : InterfaceMethod<"The flags.", attr, method, (ins), "", "return $_op." # getter # "();">;
class _FlagsName<string method, string name>
    : StaticInterfaceMethod<"The name of their attribute.", "StringRef", method, (ins), "",
                            "return \"" # name # "\";">;

let cppNamespace = "::mlir::arith" in {
  def ArithFastMathInterface : OpInterface<"ArithFastMathInterface"> {
    let description = "An op that may have `fastmath` flags.";
    let methods = [_FlagsGetter<"FastMathFlagsAttr", "getFastMathFlagsAttr", "getFastmathAttr">,
                   _FlagsName<"getFastMathAttrName", "fastmath">];
  }

  def ArithIntegerOverflowFlagsInterface : OpInterface<"ArithIntegerOverflowFlagsInterface"> {
    let description = "An op that may have `overflowFlags`.";
    let methods = [
      _FlagsGetter<"IntegerOverflowFlagsAttr", "getOverflowAttr", "getOverflowFlagsAttr">,
      _Defaulted<"Whether `nuw` is set.", "bool", "hasNoUnsignedWrap">,
      _Defaulted<"Whether `nsw` is set.", "bool", "hasNoSignedWrap">,
      _FlagsName<"getIntegerOverflowAttrName", "overflowFlags">,
    ];
  }

  def ArithRoundingModeInterface : OpInterface<"ArithRoundingModeInterface"> {
    let description = "An op that may have a `roundingmode`.";
    let methods = [_FlagsGetter<"RoundingModeAttr", "getRoundingModeAttr", "getRoundingmodeAttr">,
                   _FlagsName<"getRoundingModeAttrName", "roundingmode">];
  }
}

#endif
