//! Default values and inferred result types.

use opsmith::predicate::{Fault, derived, infer_result_types, slot_default};
use opsmith::text::ParseOptions;
use opsmith::{Ir, Op, OpName, Type};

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
    let info = OpName::new(ctx, "d.a").info(ctx);
    for (slot, (constraint, text)) in rows.iter().enumerate() {
        let found = slot_default(ctx, info, slot).map(|value| value.display(ctx).to_string());
        assert_eq!(found.as_deref(), Some(*text), "{constraint}");
    }
}

#[test]
fn result_types() {
    let Dialect(ctx) = &Dialect::new(
        r#"def Ptr : TypeDef<D, "Ptr"> {
             let mnemonic = "ptr";
             let parameters = (ins "Type":$to, DefaultValuedParameter<"unsigned", "0">:$space);
             let assemblyFormat = "`<` $to (`,` $space^)? `>`";
             let builders = [TypeBuilderWithInferredContext<(ins "Type":$to), [{ return $_get(to.getContext(), to, 7); }]>];
           }
           def A : O<"pick", (ins Variadic<AnyType>:$fruit, AnyType:$basket), (outs AnyType:$full, I1:$ok), [AllTypesMatch<["basket", "full"]>]>;
           def B : O<"ref", (ins AnyType:$a), (outs AnyType:$r), [TypesMatchWith<"", "a", "r", "PtrType::get($_self)">]>;
           def C : O<"row", (ins AnyType:$a), (outs AnyType:$r),
             [TypesMatchWith<"", "a", "r", "VectorType(VectorType::Builder(cast<VectorType>($_self)).dropDim(0))">]>;"#,
    );
    let infer = |op: &str, operands: &[&str]| {
        let types: Vec<_> = operands.iter().map(|ty| Type::parse(ctx, ty).unwrap()).collect();
        let results = infer_result_types(ctx, OpName::new(ctx, op).info(ctx), &types, &[])?;
        Ok(results.iter().map(|ty| ty.display(ctx).to_string()).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(infer("d.pick", &["i1", "i2", "i8"]).unwrap(), "i8 i1");
    assert_eq!(infer("d.pick", &[]), Err(Fault::Undefined));
    assert_eq!(infer("d.ref", &["f32"]).unwrap(), "!d.ptr<f32, 7>");
    assert_eq!(infer("d.row", &["vector<2x[4]xf32>"]).unwrap(), "vector<[4]xf32>");
    assert_eq!(infer("d.row", &["f32"]), Err(Fault::Undefined));
}

#[test]
fn derived_attributes() {
    let Dialect(ctx) = &Dialect::new(
        r#"def A : O<"a", (ins), (outs AnyType:$out)> {
             DerivedAttr rank = DerivedAttr<"int64_t", "return cast<ShapedType>(getOut().getType()).getRank();">;
             DerivedAttr secret = DerivedAttr<"int64_t", "return lookUp(getOut());">;
           }"#,
    );
    let ir = &mut Ir::new(ctx);
    let module = ParseOptions::new()
        .parse(ir, r#""d.a"() : () -> tensor<2x2xi1> "d.a"() : () -> i1"#)
        .unwrap();
    let ops: Vec<Op> = module.region(ir, 0).iter_ops(ir).collect();
    assert_eq!(derived::<i64>(ir, ops[0], 0), Some(2));
    assert_eq!(derived::<i64>(ir, ops[1], 0), None);
    assert_eq!(derived::<i64>(ir, ops[0], 1), None);
}
