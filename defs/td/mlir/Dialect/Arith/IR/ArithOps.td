// The ops of the `arith` dialect.

#ifndef ARITH_OPS
#define ARITH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Arith_Op<string mnemonic, list<Trait> traits = []>
    : Op<Arith_Dialect, mnemonic, !listconcat(traits, [NoMemoryEffect], ElementwiseMappable.traits)> {
  let hasFolder = true;
}

class _ArithOp<string mnemonic, string text, list<Trait> traits> : Arith_Op<mnemonic, traits> {
  let summary = text;
}

defvar _ArithInt = SignlessIntegerOrIndexLike;
defvar _arithFastMath = (ins
    DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar _arithMaybeFastMath = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);
defvar _arithOverflow = (ins DefaultValuedAttr<Arith_IntegerOverflowAttr,
    "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags);
defvar _arithRounding = (ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode);
defvar _arithFastMathSyntax = "(`fastmath` `` $fastmath^)?";
defvar _arithOverflowSyntax = "(`overflow` `` $overflowFlags^)?";

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
    ConstantLike, Pure, AllTypesMatch<["value", "result"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A number, or a vector or tensor of numbers";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = true;
}

// Two operands and a result, all of one type.

class _ArithBinary<string mnemonic, string text, TypeConstraint type, list<Trait> traits,
                   dag flags = (ins), string flagSyntax = "">
    : _ArithOp<mnemonic, text, traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs " # flagSyntax # " attr-dict `:` type($result)";
}

class _ArithPlain<string mnemonic, string text, list<Trait> traits>
    : _ArithBinary<mnemonic, text, _ArithInt, traits>;

class _ArithWrapping<string mnemonic, string text, list<Trait> traits = []>
    : _ArithBinary<mnemonic, text, _ArithInt, traits # [Pure, ArithIntegerOverflowFlagsInterface],
                   _arithOverflow, _arithOverflowSyntax>;

class _ArithExact<string mnemonic, string text, list<Trait> traits>
    : _ArithBinary<mnemonic, text, _ArithInt, traits, (ins UnitAttr:$isExact),
                   "(`exact` $isExact^)?">;

class _ArithFloat<string mnemonic, string text, list<Trait> traits = []>
    : _ArithBinary<mnemonic, text, FloatLike, traits # [Pure, ArithFastMathInterface],
                   _arithFastMath, _arithFastMathSyntax>;

let hasCanonicalizer = true in {
  def Arith_AddIOp : _ArithWrapping<"addi", "The sum of two integers", [Commutative]>;
  def Arith_SubIOp : _ArithWrapping<"subi", "The difference of two integers">;
  def Arith_MulIOp : _ArithWrapping<"muli", "The product of two integers", [Commutative]>;
  def Arith_AndIOp : _ArithPlain<"andi", "The bits set in both", [Pure, Commutative, Idempotent]>;
  def Arith_OrIOp : _ArithPlain<"ori", "The bits set in either", [Pure, Commutative, Idempotent]>;
  def Arith_XOrIOp : _ArithPlain<"xori", "The bits set in just one", [Pure, Commutative]>;
  def Arith_MulFOp : _ArithFloat<"mulf", "The product of two floats", [Commutative]>;
  def Arith_DivFOp : _ArithFloat<"divf", "The quotient of two floats">;
}

// A zero divisor is undefined, and so is a signed quotient that does not fit.
defvar _arithMayTrap = [ConditionallySpeculatable];
def Arith_DivSIOp : _ArithExact<"divsi", "The signed quotient, rounded to zero", _arithMayTrap>;
def Arith_DivUIOp : _ArithExact<"divui", "The unsigned quotient, rounded down", _arithMayTrap>;
def Arith_CeilDivSIOp : _ArithPlain<"ceildivsi", "The signed quotient, rounded up", _arithMayTrap>;
def Arith_CeilDivUIOp
    : _ArithPlain<"ceildivui", "The unsigned quotient, rounded up", _arithMayTrap>;
def Arith_FloorDivSIOp
    : _ArithPlain<"floordivsi", "The signed quotient, rounded down", _arithMayTrap>;
def Arith_RemSIOp : _ArithPlain<"remsi", "What `divsi` leaves over", _arithMayTrap>;
def Arith_RemUIOp : _ArithPlain<"remui", "What `divui` leaves over", _arithMayTrap>;

// A shift by the width or more gives poison.
def Arith_ShLIOp : _ArithWrapping<"shli", "Shifts left">;
def Arith_ShRSIOp : _ArithExact<"shrsi", "Shifts right, and fills with the sign", [Pure]>;
def Arith_ShRUIOp : _ArithExact<"shrui", "Shifts right, and fills with zeros", [Pure]>;

def Arith_MaxSIOp : _ArithPlain<"maxsi", "The greater, as signed", [Pure, Commutative]>;
def Arith_MaxUIOp : _ArithPlain<"maxui", "The greater, as unsigned", [Pure, Commutative]>;
def Arith_MinSIOp : _ArithPlain<"minsi", "The lesser, as signed", [Pure, Commutative]>;
def Arith_MinUIOp : _ArithPlain<"minui", "The lesser, as unsigned", [Pure, Commutative]>;

def Arith_AddFOp : _ArithFloat<"addf", "The sum of two floats", [Commutative]>;
def Arith_SubFOp : _ArithFloat<"subf", "The difference of two floats">;
def Arith_RemFOp : _ArithFloat<"remf", "The remainder, with the sign of the dividend">;
def Arith_MaximumFOp : _ArithFloat<"maximumf", "The greater, or NaN if either is", [Commutative]>;
def Arith_MinimumFOp : _ArithFloat<"minimumf", "The lesser, or NaN if either is", [Commutative]>;
def Arith_MaxNumFOp : _ArithFloat<"maxnumf", "The greater that is no NaN", [Commutative]>;
def Arith_MinNumFOp : _ArithFloat<"minnumf", "The lesser that is no NaN", [Commutative]>;

def Arith_NegFOp : Arith_Op<"negf", [Pure, ArithFastMathInterface, SameOperandsAndResultType]> {
  let summary = "Flips the sign of a float";
  let arguments = !con((ins FloatLike:$operand), _arithFastMath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$operand ", _arithFastMathSyntax, " attr-dict `:` type($result)");
}

// Two results, which together hold the whole answer.

class _ArithExtended<string mnemonic, string text, list<string> alike>
    : _ArithOp<mnemonic, text, [Pure, Commutative, AllTypesMatch<["lhs", "rhs"] # alike>]> {
  let arguments = (ins _ArithInt:$lhs, _ArithInt:$rhs);
  let hasCanonicalizer = true;
}

def Arith_AddUIExtendedOp
    : _ArithExtended<"addui_extended", "The unsigned sum and its carry", ["sum"]> {
  let results = (outs _ArithInt:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

let results = (outs _ArithInt:$low, _ArithInt:$high),
    assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)" in {
  def Arith_MulSIExtendedOp
      : _ArithExtended<"mulsi_extended", "Both halves of the signed product", ["low", "high"]>;
  def Arith_MulUIExtendedOp
      : _ArithExtended<"mului_extended", "Both halves of the unsigned product", ["low", "high"]>;
}

// Conversions.

def SignlessFixedWidthIntegerLike
    : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-fixed-width-integer-like">;

class _ArithOrMemRef<TypeConstraint values, list<Type> elements, string summary>
    : TypeConstraint<Or<[values.predicate, MemRefOf<elements>.predicate]>, summary>;

def IndexCastTypeConstraint : _ArithOrMemRef<_ArithInt, [AnySignlessInteger, Index],
    "signless-integer-like or memref of signless-integer">;
def BitcastTypeConstraint : _ArithOrMemRef<SignlessIntegerOrFloatLike, [AnySignlessInteger, AnyFloat],
    "signless-integer-or-float-like or memref of signless-integer or float">;

def SameInputOutputTensorDims : PredOpTrait<"input and output have the same tensor dimensions",
    Or<[Neg<Or<[TypeIsPred<"in", AnyTensor>, TypeIsPred<"out", AnyTensor>]>>,
        AllTypesMatch<["in", "out"]>.predicate,
        And<[TypeIsPred<"in", AnyRankedTensor>, TypeIsPred<"out", AnyRankedTensor>,
             AllShapesMatch<["in", "out"]>.predicate]>]>>;

class _ArithCast<string mnemonic, string text, TypeConstraint from, TypeConstraint to = from,
                 list<Trait> traits = [], dag flags = (ins), string flagSyntax = "">
    : _ArithOp<mnemonic, text, traits # [Pure, SameOperandsAndResultShape, SameInputOutputTensorDims,
                                   DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = !con((ins from:$in), flags);
  let results = (outs to:$out);
  let assemblyFormat = "$in " # flagSyntax # " attr-dict `:` type($in) `to` type($out)";
}

defvar _ArithFixed = SignlessFixedWidthIntegerLike;

def Arith_ExtUIOp : _ArithCast<"extui", "Widens an integer with zeros", _ArithFixed>;
def Arith_ExtFOp : _ArithCast<"extf", "Widens a float", FloatLike, FloatLike,
    [ArithFastMathInterface], _arithMaybeFastMath, _arithFastMathSyntax>;
def Arith_BitcastOp : _ArithCast<"bitcast", "The same bits as another type", BitcastTypeConstraint>;
def Arith_SIToFPOp : _ArithCast<"sitofp", "A signed integer as a float", _ArithFixed, FloatLike>;
def Arith_UIToFPOp : _ArithCast<"uitofp", "An unsigned integer as a float", _ArithFixed, FloatLike>;
def Arith_FPToSIOp
    : _ArithCast<"fptosi", "The whole part of a float, as signed", FloatLike, _ArithFixed>;
def Arith_FPToUIOp
    : _ArithCast<"fptoui", "The whole part of a float, as unsigned", FloatLike, _ArithFixed>;

let hasCanonicalizer = true in {
  def Arith_ExtSIOp : _ArithCast<"extsi", "Widens an integer with its sign", _ArithFixed>;
  def Arith_TruncIOp : _ArithCast<"trunci", "The low bits of an integer", _ArithFixed, _ArithFixed,
      [ArithIntegerOverflowFlagsInterface], _arithOverflow, _arithOverflowSyntax>;
  def Arith_TruncFOp : _ArithCast<"truncf", "Rounds to a narrower float", FloatLike, FloatLike,
      [ArithRoundingModeInterface, ArithFastMathInterface],
      !con(_arithRounding, _arithMaybeFastMath),
      !strconcat("($roundingmode^)? ", _arithFastMathSyntax)>;
  def Arith_IndexCastOp
      : _ArithCast<"index_cast", "Converts to or from `index`, as signed", IndexCastTypeConstraint>;
  def Arith_IndexCastUIOp : _ArithCast<"index_castui", "Converts to or from `index`, as unsigned",
      IndexCastTypeConstraint>;
}

class _ArithScaling<string mnemonic, string text, list<Trait> traits = [], dag flags = (ins),
                    string flagSyntax = "">
    : _ArithOp<mnemonic, text, traits # [Pure, SameInputOutputTensorDims, ArithFastMathInterface,
                                   DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flags, _arithMaybeFastMath);
  let results = (outs FloatLike:$out);
  let assemblyFormat = !strconcat("$in `,` $scale ", flagSyntax, _arithFastMathSyntax,
      " attr-dict `:` type($in) `,` type($scale) `to` type($out)");
  let hasFolder = false;
}

def Arith_ScalingExtFOp : _ArithScaling<"scaling_extf", "Widens a float and multiplies by a scale">;
def Arith_ScalingTruncFOp : _ArithScaling<"scaling_truncf", "Divides by a scale and narrows",
    [ArithRoundingModeInterface], _arithRounding, "($roundingmode^)? ">;

// Comparing and choosing.

class _ArithCompare<string mnemonic, string text, Attr test, TypeConstraint type,
                    list<Trait> traits = [], dag flags = (ins), string flagSyntax = "">
    : _ArithOp<mnemonic, text, traits # [Pure, SameTypeOperands,
          TypesMatchWith<"result type has i1 element type and same shape as operands", "lhs",
                         "result", "::getI1SameShape($_self)">]> {
  let arguments = !con((ins test:$predicate, type:$lhs, type:$rhs), flags);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs " # flagSyntax # " attr-dict `:` type($lhs)";
  let hasCanonicalizer = true;
}

def Arith_CmpIOp : _ArithCompare<"cmpi", "Compares two integers", Arith_CmpIPredicateAttr, _ArithInt>;
def Arith_CmpFOp : _ArithCompare<"cmpf", "Compares two floats", Arith_CmpFPredicateAttr, FloatLike,
    [ArithFastMathInterface], _arithFastMath, _arithFastMathSyntax>;

def SelectOp : Arith_Op<"select", [
    Pure, SelectLikeOpInterface, AllTypesMatch<["true_value", "false_value", "result"]>,
    PredOpTrait<"condition is signless i1 or has matching shape",
        Or<[TypeIsPred<"condition", I1>, AllShapesMatch<["condition", "result"]>.predicate]>>]> {
  let summary = "One of two values, as a condition decides";
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasCanonicalizer = true;
}

#endif
