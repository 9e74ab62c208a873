include "yard-dialect.td"
include "shed.td"
def Yard_LendOp : Shed_Op<"lend">;
