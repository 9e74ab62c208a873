include "ops.td"

def Nested : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;
def Repeated : Pat<(SubOp $x, $x), (NumberOp ConstantAttr<I32Attr, "0">)>;
def Typed : Pat<(AOp F32:$x), (BOp $x)>;
def ByValue : Pat<(ScaleOp $x, ConstantAttr<I32Attr, "1">), (replaceWithValue $x)>;
def Confined : Pat<(ScaleOp $x, ConfinedAttr<I32Attr, [IntMinValue<100>]>:$_), (DOp $x)>;
def Swapped : Pat<(AddOp (either $x, (NegOp $y))), (SubOp $x, $y)>;
def Distant : Pat<(SubOp (MulOp (either $x, $y)), $x), (AddOp $y, $y)>;
def Members : Pat<(PackOp (variadic $x, (NegOp $y))), (MulOp $x, $y)>;
def Constant : Pat<(MulOp $x, (ConstantLikeMatcher I32Attr:$k)), (ScaleOp $x, $k)>;
def Defaulted : Pat<(PadOp $width, IsNullAttr), (NumberOp $width)>;
def Case : Pat<(WalkOp Slow), (WalkOp Fast)>;
def Wrapped : Pat<(PaintOp ConstantEnumCase<ToneAttr, "warm">),
                  (PaintOp ConstantEnumCase<ToneAttr, "cold">)>;
def Stored : Pat<(CountOp ConstantProp<I64Prop, "3">), (CountOp ConstantProp<I64Prop, "5">)>;

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def Extra : Pat<(COp:$result $x), (replaceWithValue $x), [(SameType $result, $x)]>;
def Unused : Pattern<(SplitOp:$parts $x), [(AOp $x), (BOp $x)],
                     [(HasNoUseOf:$parts__1), (I32 $parts__0)]>;

// The first is the smallest, and the last has the highest benefit.
def : Pat<(DOp I1:$x), (AOp $x)>;
def : Pat<(DOp (BOp I1:$x)), (BOp $x)>;
def : Pat<(DOp I8:$x), (AOp $x), [], [], (addBenefit 5)>;
def : Pat<(DOp (BOp I8:$x)), (BOp $x)>;
