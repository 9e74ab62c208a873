// The `arith` dialect and its enums.

#ifndef ARITH_BASE
#define ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Arithmetic on integers and floats";
  let description = [{
    Each op takes scalars, or works element by element on vectors and tensors. Integers have no
    sign of their own: an op that needs one says so in its name.
  }];
  let cppNamespace = "::mlir::arith";
  let dependentDialects = ["::mlir::ub::UBDialect"];
  let hasConstantMaterializer = true;
  let useDefaultAttributePrinterParser = true;
}

// Numbers the keywords from zero.
class _ArithCases<list<string> keywords, list<string> symbols = keywords> {
  list<I64EnumAttrCase> cases =
      !foreach(i, !range(keywords), I64EnumAttrCase<symbols[i], i, keywords[i]>);
}

defvar _arithFloatTests = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                           "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];

def FASTMATH_NONE : I32BitEnumAttrCaseNone<"none">;
defvar _arithFlagNames = ["REASSOC", "NO_NANS", "NO_INFS", "NO_SIGNED_ZEROS", "ALLOW_RECIP",
                          "ALLOW_CONTRACT", "APPROX_FUNC"];
defvar _arithFlagKeywords = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];
foreach i = !range(_arithFlagNames) in {
  defvar name = _arithFlagNames[i];
  def FASTMATH_ # name : I32BitEnumAttrCaseBit<_arithFlagKeywords[i], i>;
}
defvar _arithFastMathBits = [FASTMATH_REASSOC, FASTMATH_NO_NANS, FASTMATH_NO_INFS,
                             FASTMATH_NO_SIGNED_ZEROS, FASTMATH_ALLOW_RECIP,
                             FASTMATH_ALLOW_CONTRACT, FASTMATH_APPROX_FUNC];
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", _arithFastMathBits>;

def Arith_IOFnone : I32BitEnumAttrCaseNone<"none">;
def Arith_IOFnsw : I32BitEnumAttrCaseBit<"nsw", 0>;
def Arith_IOFnuw : I32BitEnumAttrCaseBit<"nuw", 1>;

def Arith_RToNearestTiesToEven : I32EnumAttrCase<"to_nearest_even", 0>;
def Arith_RDownward : I32EnumAttrCase<"downward", 1>;
def Arith_RUpward : I32EnumAttrCase<"upward", 2>;
def Arith_RTowardZero : I32EnumAttrCase<"toward_zero", 3>;
def Arith_RToNearestTiesAwayFromZero : I32EnumAttrCase<"to_nearest_away", 4>;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      _ArithCases<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;

  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", _ArithCases<
      !listconcat(["false"], _arithFloatTests, ["true"]),
      !listconcat(["AlwaysFalse"], !foreach(test, _arithFloatTests, !toupper(test)),
                  ["AlwaysTrue"])>.cases>;

  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "", _ArithCases<
      ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
       "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"]>.cases>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      [Arith_RToNearestTiesToEven, Arith_RDownward, Arith_RUpward, Arith_RTowardZero,
       Arith_RToNearestTiesAwayFromZero]>;

  let genSpecializedAttr = false, printBitEnumPrimaryGroups = true in {
    let separator = "," in
    def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
        !listconcat([FASTMATH_NONE], _arithFastMathBits, [FASTMATH_FAST])>;

    let separator = ", " in
    def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags",
        "Integer overflow arith flags", [Arith_IOFnone, Arith_IOFnsw, Arith_IOFnuw]>;
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif
