use opsmith::attributes::StringAttr;
use opsmith::{Builder, Value};

opsmith::td! {
    include "mlir/IR/EnumAttr.td"
    def Toy : Dialect { let name = "toy"; }
    def Order : I32EnumAttr<"Order", "", [I32EnumAttrCase<"less", 0>]>;
    def Sign : I32EnumAttr<"Sign", "", [I32EnumAttrCase<"plus", 0>]>;
    def Toy_Waves : NamedAttrDef<Toy, "Waves", "waves", "::mlir::IntegerAttr">;
    def Toy_TestOp : Op<Toy, "test"> { let arguments = (ins I32:$input, Order:$order); }
    def Toy_CountOp : Op<Toy, "count"> { let arguments = (ins I64Attr:$count); }
}

fn mistakes(builder: &mut Builder<'_>, input: Value, text: StringAttr) {
    TestOp::build(builder, Order::Less);
    TestOp::build(builder, input, Sign::Plus);
    let op = CountOp::build(builder, "three");
    op.input(builder);
    WavesAttr::set(builder, op, text);
}

fn main() {}
