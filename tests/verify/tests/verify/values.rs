//! Default values and inferred result types.

use opsmith::{Builder, Context, Ir, Op, Type, text};

use crate::Dialect;

#[test]
fn defaults() {
    let rows = [
        ("DefaultValuedAttr<I32Attr, \"-1\">", "-1 : i32"),
        (
            "DefaultValuedAttr<UI64Attr, \"static_cast<uint64_t>(-1)\">",
            "18446744073709551615 : ui64",
        ),
        ("DefaultValuedAttr<I64Attr, \"std::numeric_limits<int32_t>::max()\">", "2147483647 : i64"),
        ("DefaultValuedAttr<BoolAttr, \"true\">", "true"),
        ("DefaultValuedAttr<F32Attr, \"1e-3f\">", "1.000000e-03 : f32"),
        ("DefaultValuedAttr<F64Attr, \"-0.0\">", "-0.000000e+00 : f64"),
        ("DefaultValuedStrAttr<StrAttr, \"text\">", "\"text\""),
        ("DefaultValuedAttr<I64ArrayAttr, \"{1, 2}\">", "[1, 2]"),
        ("DefaultValuedAttr<StrArrayAttr, \"{}\">", "[]"),
        ("DefaultValuedAttr<DictionaryAttr, \"{}\">", "{}"),
        ("DefaultValuedAttr<DenseBoolArrayAttr, \"{true, false}\">", "array<i1: true, false>"),
        (
            "DefaultValuedAttr<RankedI64ElementsAttr<[2]>, \"{1, 2}\">",
            "dense<[1, 2]> : tensor<2xi64>",
        ),
        ("DefaultValuedAttr<TypeAttr, \"$_builder.getF32Type()\">", "f32"),
        ("DefaultValuedAttr<ModeAttr, \"::d::Mode::Off\">", "#d.mode<off>"),
        ("DefaultValuedProp<I32Prop, \"3\">", "3 : i32"),
        ("DefaultValuedProp<EnumProp<Mode>, \"Mode::Off\">", "1 : i32"),
        (
            "DefaultValuedAttr<AffineMapAttr, \"$_builder.getMultiDimIdentityMap(2)\">",
            "affine_map<(d0, d1) -> (d0, d1)>",
        ),
        ("OptionalProp<I32Prop>", "[]"),
    ];
    let args: Vec<_> =
        rows.iter().enumerate().map(|(index, row)| format!("{}:$x{index}", row.0)).collect();
    let Dialect(ctx) = &Dialect::new(&format!(
        r#"def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"On", 0, "on">, I32EnumCase<"Off", 1, "off">]> {{ let cppNamespace = "::d"; }}
           def ModeAttr : EnumAttr<D, Mode, "mode"> {{ let assemblyFormat = "`<` $value `>`"; }}
           def A : O<"a", (ins {})>;"#,
        args.join(", ")
    ));
    let ir = &mut Ir::new(ctx);
    let module = text::parse(ir, r#""d.a"() : () -> ()"#).unwrap();
    let op = module.region(ir, 0).iter_ops(ir).next().unwrap();
    for (slot, (constraint, text)) in rows.iter().enumerate() {
        let found = op.slot(ir, slot).map(|value| value.display(ctx).to_string());
        assert_eq!(found.as_deref(), Some(*text), "{constraint}");
    }
}

mod built {
    opsmith::td!(
        r#"include "mlir/Interfaces/InferTypeOpInterface.td"
        def D : Dialect { let name = "d"; let cppNamespace = "::d"; let useDefaultTypePrinterParser = 1; }
        class O<string name, dag args, dag gives, list<Trait> traits = []> : Op<D, name, traits> {
          let arguments = args;
          let results = gives;
        }
        def Ptr : TypeDef<D, "Ptr"> {
          let mnemonic = "ptr";
          let parameters = (ins "Type":$to, DefaultValuedParameter<"unsigned", "0">:$space);
          let assemblyFormat = "`<` $to (`,` $space^)? `>`";
          let builders = [TypeBuilderWithInferredContext<(ins "Type":$to), [{ return $_get(to.getContext(), to, 7); }]>];
        }
        def D_PickOp : O<"pick", (ins Variadic<AnyType>:$fruit, AnyType:$basket), (outs AnyType:$full, I1:$ok), [AllTypesMatch<["basket", "full"]>]>;
        def D_RefOp : O<"ref", (ins AnyType:$a), (outs AnyType:$r), [TypesMatchWith<"", "a", "r", "PtrType::get($_self)">]>;
        def D_RowOp : O<"row", (ins AnyType:$a), (outs AnyType:$r),
          [TypesMatchWith<"", "a", "r", "VectorType(VectorType::Builder(cast<VectorType>($_self)).dropDim(0))">]>;
        def D_RankOp : O<"rank", (ins), (outs AnyType:$out)> {
          DerivedAttr rank = DerivedAttr<"int64_t", "return cast<ShapedType>(getOut().getType()).getRank();">;
        }"#
    );
}

fn source(b: &mut Builder<'_>, ty: &str) -> built::RankOp {
    built::RankOp::build(b, Type::parse(b, ty).unwrap())
}

#[test]
fn result_types() {
    let ir = &mut Ir::new(&Context::new());
    let b = &mut Builder::detached(ir);
    let [i1, i8, f32, vector] =
        ["i1", "i8", "f32", "vector<2x[4]xf32>"].map(|ty| source(b, ty).out(b));
    let ops: [Op; 4] = [
        *built::PickOp::build(b, &[i1, f32], i8),
        *built::RefOp::build(b, f32),
        *built::RowOp::build(b, vector),
        *built::RowOp::build(b, f32),
    ];
    let types = ops.iter().flat_map(|op| op.result_types(b)).map(|ty| ty.display(b).to_string());
    assert_eq!(
        types.collect::<Vec<_>>(),
        ["i8", "i1", "!d.ptr<f32, 7>", "vector<[4]xf32>", "none"]
    );
}

#[test]
#[should_panic = "a derived attribute of this `d.rank` does not meet its definition"]
fn a_derived_attribute_that_is_undefined_panics() {
    let ir = &mut Ir::new(&Context::new());
    let b = &mut Builder::detached(ir);
    source(b, "i1").rank(b);
}

#[test]
fn derived_attributes() {
    let ir = &mut Ir::new(&Context::new());
    let b = &mut Builder::detached(ir);
    assert_eq!(source(b, "tensor<2x2xi1>").rank(b), 2);
}
