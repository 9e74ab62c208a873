//! The time to verify a valid op, for several kinds of definition.

use std::fmt::Write;
use std::time::Instant;

use opsmith::text::ParseOptions;
use opsmith::{Context, Ir};
use opsmith_ods::{Options, Root};

const OPS: usize = 10_000;

const DEFINITIONS: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "d"; }
class O<string name, dag args, dag gives, list<Trait> traits> : Op<D, name, traits> {
  let arguments = args;
  let results = gives;
}
def Add : O<"add", (ins SignlessIntegerLike:$a, SignlessIntegerLike:$b, DefaultValuedAttr<I32Attr, "0">:$flags),
            (outs SignlessIntegerLike:$r), [SameOperandsAndResultType, Elementwise, Commutative]>;
def Select : O<"select", (ins BoolLike:$c, AnyType:$a, AnyType:$b), (outs AnyType:$r), [AllTypesMatch<["a", "b", "r"]>]>;
def Load : O<"load", (ins AnyMemRef:$m, Variadic<Index>:$at), (outs AnyType:$r),
             [TypesMatchWith<"element", "m", "r", "::llvm::cast<MemRefType>($_self).getElementType()">]>;
def Sow : O<"sow", (ins Variadic<I32>:$a, Optional<I1>:$b), (outs I32:$r), [AttrSizedOperandSegments]>;
def Copy : O<"copy", (ins AnyMemRef:$a, AnyMemRef:$b), (outs I32:$r), [AllShapesMatch<["a", "b"]>]>;
def Scale : O<"scale", (ins TensorOf<[I32]>:$a), (outs TensorOf<[F32]>:$r), [SameOperandsAndResultShape, Elementwise]>;
"#;

const CASES: [&str; 7] = [
    r#""unregistered.op"(%i, %i) : (i32, i32) -> i32"#,
    r#""d.add"(%i, %i) : (i32, i32) -> i32"#,
    r#""d.select"(%c, %i, %i) : (i1, i32, i32) -> i32"#,
    r#""d.load"(%m, %n) : (memref<4xi32>, index) -> i32"#,
    r#""d.sow"(%i, %c) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32, i1) -> i32"#,
    r#""d.copy"(%m, %m) : (memref<4xi32>, memref<4xi32>) -> i32"#,
    r#""d.scale"(%t) : (tensor<4xi32>) -> tensor<4xf32>"#,
];

fn main() {
    let root = Root::Text { name: "d.td".into(), text: DEFINITIONS.to_owned() };
    let ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    ctx.register_def(opsmith_ods::load(root, &Options::default()).dialects.remove(0).desc.into());
    for case in CASES {
        let mut text =
            "\"t.f\"() ({ ^a(%i: i32, %c: i1, %n: index, %m: memref<4xi32>, %t: tensor<4xi32>):\n"
                .to_owned();
        (0..OPS).for_each(|index| writeln!(text, "%{index} = {case}").unwrap());
        let ir = &mut Ir::new(&ctx);
        let module =
            ParseOptions::new().parse(ir, text + "\"t.end\"() : () -> () }) : () -> ()").unwrap();
        let time = |_| {
            let start = Instant::now();
            module.verify(ir).unwrap();
            start.elapsed()
        };
        let best = (0..50).map(time).min().unwrap();
        println!("{:6.1} ns  {case}", best.as_secs_f64() * 1e9 / OPS as f64);
    }
}
