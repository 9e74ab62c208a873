//! Dialects that build on `shapes`, which is in another crate.

use opsmith::{Builder, Context, Ir, Type, Value};
use opsmith_macro_tests::shapes::{self, Color, Drawn, DrawnMethods, GridType, Measured};

use crate::{block_in, reprint};

opsmith::td! {
    #![include = ["defs"], modules = { shapes = opsmith_macro_tests::shapes }]
    include "shapes-types.td"

    def Art_Dialect : Dialect { let name = "art"; let cppNamespace = "::art"; }
    def Art_Frame : TypeDef<Art_Dialect, "Frame", [Measured]> {
        let mnemonic = "frame";
        let parameters = (ins "::shapes::GridType":$grid, "uint64_t":$area);
        let assemblyFormat = "`<` $grid `,` $area `>`";
    }
    def Art_DotOp : Op<Art_Dialect, "dot", [Drawn]> {
        let arguments = (ins Shapes_Grid:$canvas, Shapes_ColorAttr:$color);
        let assemblyFormat = "$canvas $color attr-dict `:` type($canvas)";
    }
    def Art_LineOp : Op<Art_Dialect, "line"> { let arguments = (ins Shapes_Grid:$paper); }
}

mod more_shapes {
    opsmith::td! {
        #![include = [concat!(env!("CARGO_MANIFEST_DIR"), "/defs")]]
        #![modules = { shapes = opsmith_macro_tests::shapes }]
        include "shapes-types.td"
        include "mlir/Interfaces/FunctionInterfaces.td"

        def Shapes_FuncOp : Op<Shapes_Dialect, "func", [FunctionOpInterface]> {
            let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                OptionalAttr<DictArrayAttr>:$arg_attrs);
            let regions = (region AnyRegion:$body);
        }
        def Shapes_ClearOp : Op<Shapes_Dialect, "clear"> { let arguments = (ins Shapes_Grid:$canvas); }
    }
}

impl DrawnMethods for LineOp {
    fn canvas(self, ir: &Ir) -> Value {
        self.paper(ir)
    }
}

#[test]
fn types_enums_and_interfaces_are_shared() {
    let ctx = &Context::new();
    let grid = GridType::new(ctx, 3);
    let (mut ir, block, v) = block_in(ctx, &[grid.into()]);
    let builder = &mut Builder::at_end(&mut ir, block);
    let dot = DotOp::build(builder, v[0], Color::DarkBlue);
    let ops =
        [*dot, *shapes::FillOp::build(builder, v[0], Color::Red), *LineOp::build(builder, v[0])];
    ctx.attach_interface::<Drawn, LineOp>();
    for op in ops {
        op.verify(&ir).unwrap();
        assert_eq!(op.cast::<Drawn>(&ir).unwrap().canvas(&ir), v[0]);
    }
    assert_eq!((dot.canvas_type(&ir), dot.color(&ir)), (grid, Color::DarkBlue));
    let area = |ty: Type| ty.cast::<Measured>(ctx).unwrap().area(ctx);
    assert_eq!((area(*grid), area(*FrameType::new(ctx, grid, 5))), (9, 5));
}

#[test]
fn registering_a_dialect_registers_those_it_uses() {
    let text = "%0 = \"a.b\"() : () -> !shapes.grid<2>\nart.dot %0 <red> : <2>";
    assert_eq!(reprint(Context::new().register::<ArtDialect>(), text).unwrap(), text);
}

#[test]
fn a_second_file_adds_ops_to_a_dialect() {
    let ctx = &Context::new();
    ctx.register::<more_shapes::ShapesDialect>();
    let (mut ir, block, v) = block_in(ctx, &[Type::parse(ctx, "!shapes.grid<4>").unwrap()]);
    let clear = more_shapes::ClearOp::build(&mut Builder::at_end(&mut ir, block), v[0]);
    clear.verify(&ir).unwrap();
    assert_eq!(clear.canvas_type(&ir), GridType::new(ctx, 4));
}

#[test]
fn the_first_file_has_the_hooks_of_the_dialect() {
    let ctx = &Context::new();
    ctx.register::<more_shapes::ShapesDialect>();
    let function = |attrs| {
        let properties =
            format!(r#"sym_name = "f", function_type = (i1, i1) -> (), arg_attrs = {attrs}"#);
        let text = format!(
            r#""shapes.func"() <{{{properties}}}> ({{}}) {{sym_visibility = "private"}} : () -> ()"#
        );
        reprint(ctx, &text)
    };
    function("[{shapes.mark}, {}]").unwrap();
    let refusal = function("[{}, {shapes.mark}]").unwrap_err();
    assert_eq!(refusal, "'shapes.func' op may mark only its first argument");
}

#[test]
fn constructors_are_checked() {
    let ctx = &Context::new();
    assert_eq!(GridType::try_new(ctx, 0).unwrap_err().to_string(), "a grid has no cells");
    assert_eq!(Type::parse(ctx, "!shapes.grid<0>").unwrap_err().message(), "a grid has no cells");
}
