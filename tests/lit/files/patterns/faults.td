include "ops.td"

def Hooked : Pat<(AOp $x), (AddOp (NegOp $x), (NativeCodeCall<"widen($_builder, $0)"> $x))>;
def There : Pat<(BOp $x), (COp $x)>;
def Back : Pat<(COp $x), (BOp $x)>;
