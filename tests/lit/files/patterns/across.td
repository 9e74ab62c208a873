include "ops.td"

def Upper_Dialect : Dialect { let name = "upper"; }
def TwiceOp : Op<Upper_Dialect, "twice"> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
}

def : Pat<(TwiceOp $x), (SubOp $x, (NegOp $x))>;
