include "toy.td"

def Art_Dialect : Dialect { let name = "art"; }
def Art_DrawOp : Op<Art_Dialect, "draw"> { let arguments = (ins Toy_Pair:$pair); }
