include "ops.td"

def Inferred : Pat<(SubOp $x, $y), (AddOp $x, (NegOp $y))>;
def Auxiliary : Pattern<(AOp $x), [(LogOp (NegOp:$negated $x)), (MulOp $negated, $negated)]>;
def Erased : Pattern<(DropOp $x), []>;
def Picked : Pattern<(SplitOp $x), [(HalveOp:$halves__1 $x), (replaceWithValue $halves__0)]>;

def TupleOf : NativeCodeCall<"$_builder.getTupleType({$0.getType(), $1.getType()})">;
def Returned : Pat<(BOp $x), (DOp (DOp $x, (returnType (TupleOf $x, $x))))>;

def Product : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() * $1.getInt())">;
def Computed : Pat<(ScaleOp (ScaleOp $x, $a), $b), (ScaleOp $x, (Product $a, $b))>;

def Segments : Pat<(PackOp $items), (GroupsOp $items, (NativeCodeCall<"::mlir::Value()">))>;
def Gathered : Pat<(COp $x), (GroupsOp (variadic $x, $x), $x)>;
def Forwarded : Pat<(SpreadOp $items), (replaceWithValue $items)>;

def Fused : Pat<(WalkOp:$walk $pace),
                (DOp (DOp (NumberOp ConstantAttr<I32Attr, "9">,
                                    (returnType "$_builder.getI32Type()"), (location "nine")),
                          (returnType $walk), (location "why", $walk)))>;

def WideSum : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), $0.getValue() + $1.getValue())">;
def Wrapping : Pat<(MulOp (NumberOp $a), (NumberOp $b)), (NumberOp (WideSum $a, $b))>;

// A plain value stands for the attribute that holds it.
def Plain : Pat<(PadOp $width, $_), (NumberOp (NativeCodeCall<"$0.getValue().logBase2()"> $width))>;
