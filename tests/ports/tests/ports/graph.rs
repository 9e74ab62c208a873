use opsmith::interfaces::InferTypeOpInterfaceMethods;
use opsmith::types::TensorType;
use opsmith::{Context, Ir, List, OpParts, Result, Type};

use crate::{refused, round_trip};

// The file's predicates name `TokenType`, which only C++ defines.
opsmith::td! {
    #![hooks = optional]
    include "defs/graph.td"
    def Graph_TokenType : TypeDef<Graph_Dialect, "Token"> { let mnemonic = "token"; }
}

impl ShapingMethods for GraphConvOp {
    fn refine(self, ir: &mut Ir) {
        let ty = self.x(ir).ty(ir);
        self.y(ir).set_type(ir, ty);
    }

    fn type_map(_: &Context) -> Vec<i32> {
        vec![0]
    }
}

impl InferTypeOpInterfaceMethods for ScaleOp {
    fn infer_return_types(ir: &Ir, parts: &OpParts<'_>) -> Result<List<Type>> {
        Ok(parts.operands.iter().map(|operand| operand.ty(ir)).collect())
    }

    fn is_compatible_return_types(ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
        inferred == actual || actual.iter().all(|ty| ty.is::<TensorType>(ctx))
    }
}

const SOURCE: &str = r#"
module {
  %0:3 = "test.inputs"() : () -> (tensor<4xf32>, none, f32)
  %1 = "graph.Conv"(%0#0, %0#0, %0#1) <{activations = ["Relu", "Tanh"], auto_pad = "NONE", epsilon = 9.99999974E-6 : f32, group = -1 : si64, modes = [#graph<mode HIGH>]}> : (tensor<4xf32>, tensor<4xf32>, none) -> tensor<*xf32>
  %2 = "graph.scale"(%0#0) : (tensor<4xf32>) -> tensor<?xf32>
  %3 = "graph.scale"(%0#2) : (f32) -> f32
  %4 = "graph.pack"(%0#0) : (tensor<4xf32>) -> tuple<tuple<tensor<4xf32>>>
}"#;

#[test]
fn a_method_that_returns_nothing_can_change_the_ir() {
    let (mut ir, module) = round_trip::<GraphDialect>(SOURCE);
    let shaping = module.walker().collect::<Shaping>(&ir)[0];
    shaping.refine(&mut ir);
    let conv = shaping.cast::<GraphConvOp>(&ir).unwrap();
    assert_eq!(conv.y(&ir).ty(&ir), conv.x(&ir).ty(&ir));
    assert_eq!((conv.mode(&ir), conv.modes(&ir)), (Mode::Default, Some(vec![Mode::High])));
}

#[test]
fn declared_checks_hold_without_the_other_hooks() {
    round_trip::<GraphDialect>(&SOURCE.replace("tuple<tensor<4xf32>>", "!graph.token"));
    refused::<GraphDialect>(SOURCE, ["(f32) -> f32", "(f32) -> f64"], "are incompatible with");
    refused::<GraphDialect>(SOURCE, ["tuple<tensor<4xf32>>", "tuple<f32>"], "must be nested tuple");
}
