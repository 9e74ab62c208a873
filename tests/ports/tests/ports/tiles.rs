use opsmith::text::{OpParser, OpPrinter, Parser, Printer, TokenKind};
use opsmith::types::ShapedType;
use opsmith::{Builder, Context, OpState, OpSyntax, Result, Type};

use crate::{refused, round_trip};

opsmith::include_td!("defs/tiles.td", hooks = optional);

fn like(ctx: &Context, shape: Type, element: Type) -> Type {
    shape.cast::<ShapedType>(ctx).map_or(element, |ty| ty.with_element_type(ctx, element).into())
}

impl TargetOfFunction for TilesDialect {
    fn target_of(ctx: &Context, ty: Type) -> Option<Type> {
        Some(like(ctx, ty, ty.element_type_or_self(ctx).cast::<AddressType>(ctx)?.target(ctx)))
    }
}

impl MaskForTargetOfFunction for TilesDialect {
    fn mask_for_target_of(ctx: &Context, ty: Type) -> Option<Type> {
        Some(like(ctx, ty, Type::I1))
    }
}

impl ShapeDirective for TilesDialect {
    fn parse(parser: &mut Parser<'_>) -> Result<(Vec<i64>, Type)> {
        let mut shape = Vec::new();
        while let Some(size) = parser.parse_optional_integer()? {
            shape.push(size);
            parser.punct(TokenKind::Star)?;
        }
        Ok((shape, parser.parse_type()?))
    }

    fn print(printer: &mut Printer<'_>, shape: Vec<i64>, element_type: Type) {
        shape.iter().for_each(|size| printer.str(&format!("{size} * ")));
        printer.print_type(element_type);
    }
}

impl OpSyntax for FuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parser.parse_function_op(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.print_function_op(*self);
    }
}

const SOURCE: &str = r#"
module attributes {tl.num_lanes = 4 : i32} {
  tl.func private @sink(!tl.slab<2 * 3 * f32, true>, tensor<8xf32, #tl.grid<[1, 0] in #tl.grid<[0]>>>)
  tl.func @kernel(%arg0: tensor<8x!tl.addr<f32, 1>>, %arg1: tensor<8xi1>, %arg2: index) -> tensor<8xf32> {
    %0 = tl.fetch %arg0 : tensor<8x!tl.addr<f32, 1>>
    %1 = tl.fetch %arg0, %arg1 cache = keep limit %arg2 {isVolatile = true} : tensor<8x!tl.addr<f32, 1>>
    %2 = tl.call @kernel(%arg0, %arg1, %arg2) : (tensor<8x!tl.addr<f32, 1>>, tensor<8xi1>, index) -> tensor<8xf32>
    "tl.launch"() <{entries = [@kernel], operandSegmentSizes = array<i32: 0, 0>, static_dims = array<i64: 1>}> : () -> ()
    tl.return %1 : tensor<8xf32>
  }
}"#;

#[test]
fn a_kernel_round_trips() {
    let (mut ir, module) = round_trip::<TilesDialect>(SOURCE);
    let tiled = module.walker().collect::<TilingInterface>(&ir)[0];
    let builder = &mut Builder::before(&mut ir, tiled);
    let error = tiled.generate_scalar_implementation(builder, opsmith::Location::UNKNOWN, &[]);
    assert!(error.unwrap_err().to_string().contains("'tl.launch' op does not implement"));
}

#[test]
fn a_lambda_in_a_predicate_is_checked() {
    refused::<TilesDialect>(SOURCE, ["f32", "f64"], "must be address or ranked tensor");
}
