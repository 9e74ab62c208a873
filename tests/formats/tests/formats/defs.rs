//! Types and attributes in their declared forms, and without the hooks that those need.

use opsmith::attributes::{DialectAttr, IntegerAttr};
use opsmith::{Attribute, Type};

use crate::Dialect;
use crate::cases::{def, op};

fn holder(value: &str) -> String {
    format!("\"t.hold\"() {{a = {value}}} : () -> ()")
}

fn one(parameters: &str, format: &str) -> Dialect {
    Dialect::new(&def("Attr", "x", parameters, format))
}

#[test]
fn kinds_of_parameter() {
    let d = one(
        r#""int8_t":$a, "uint64_t":$b, "bool":$c, StringRefParameter<>:$d, "::mlir::Type":$e, "::mlir::Attribute":$f, "::mlir::AffineMap":$g, "double":$h, ArrayRefParameter<"int">:$i"#,
        "`<` $a $b $c $d $e $g $h $f `[` $i `]` `>`",
    );
    d.round_trip(&holder(
        r#"#d.x<-128 18446744073709551615 true "a\22" f32 (d0) -> (d0) 1.500000e+00 2 : i8[1, 2]>"#,
    ));
    d.round_trip(&holder(r#"#d.x<0 0 false "" i1 () -> () 0.000000e+00 unit[]>"#));
    d.refuses(&holder("#d.x<128>"), "integer value too large");
}

#[test]
fn params() {
    let d = one(
        r#""int":$a, DefaultValuedParameter<"int", "3">:$b, OptionalParameter<"::mlir::Type">:$c"#,
        "`<` params `>`",
    );
    d.prints(&holder("#d.x<1, 3>"), &holder("#d.x<1>"));
    d.round_trip(&holder("#d.x<1, 4>"));
    d.round_trip(&holder("#d.x<1, 3, f32>"));
}

#[test]
fn structs() {
    let d = one(
        r#""int":$a, OptionalArrayRefParameter<"int">:$b, OptionalParameter<"::mlir::StringAttr">:$c"#,
        "`<` struct(params) `>`",
    );
    d.prints(
        &holder(r#"#d.x<c = "s", b = 1, 2, a = 0>"#),
        &holder(r#"#d.x<a = 0, b = 1, 2, c = "s">"#),
    );
    d.round_trip(&holder("#d.x<a = 0>"));
    d.refuses(&holder("#d.x<b = 1>"), "struct is missing required parameter: a");
    d.refuses(&holder("#d.x<a = 1, a = 2>"), "duplicate or unknown struct parameter name: a");
    d.refuses(&holder("#d.x<a = 1, c = 2>"), "invalid kind of attribute specified");
}

#[test]
fn a_group_does_not_read_past_the_end_of_its_value() {
    let d = one(
        r#"OptionalParameter<"int">:$a, OptionalParameter<"int">:$b"#,
        "(`<` $a^ `>`)? (`,` $b^)?",
    );
    d.round_trip(&holder("[#d.x, 1, #d.x<2>, 3, #d<x, 4>]"));
}

#[test]
fn a_value_that_its_format_cannot_show_is_generic() {
    // A verifier lets a format be ambiguous.
    let one = |parameters, format| {
        Dialect::new(&format!("let genVerifyDecl = 1 in {}", def("Attr", "x", parameters, format)))
    };
    let parameters =
        r#"OptionalParameter<"::mlir::Type">:$a, OptionalParameter<"::mlir::Type">:$b"#;
    for format in
        ["`<` (`,` $a^)? (`,` $b^)? `>`", "`<` ($a^ $b)? `>`", "`<` params `>`", "`<` $a `>`"]
    {
        one(parameters, format).round_trip(&holder("#d.x<generic{b = f32}>"));
    }
    one(parameters, "`<` $a $b `>`").round_trip(&holder("#d.x<generic{b = f32}>"));
    one(parameters, "`<` params `>`")
        .prints(&holder("#d.x<generic{a = i1, b = f32}>"), &holder("#d.x<i1, f32>"));
}

#[test]
fn enums() {
    let d = Dialect::new(
        r#"
        def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseNone<"N", "none">,
            I32BitEnumAttrCaseBit<"X", 0, "x">, I32BitEnumAttrCaseBit<"Y", 1, "y">]> { let genSpecializedAttr = 0; }
        def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"A", 0, "a">, I32EnumCase<"B", 1, "b c">]>;
        def BitsAttr : EnumAttr<D, Bits, "bits"> { let assemblyFormat = "`<` $value `>`"; }
        def ModeAttr : EnumAttr<D, Mode, "mode">;
        "#,
    );
    d.round_trip(&holder(r#"[#d.bits<none>, #d.bits<x|y>, #d<mode a>, #d<mode "b c">]"#));
    d.refuses(&holder("#d.bits<x|z>"), "to be one of: none, x, y");
    d.refuses(&holder("#d<mode z>"), "expected one of [a, b c] for mode, got: z");
}

#[test]
fn own_type() {
    let d = Dialect::new(
        &[
            def("Attr", "x", r#""int":$n, AttributeSelfTypeParameter<"">:$type"#, "`<` params `>`"),
            op("a", "ins D_X:$a", "$a attr-dict"),
        ]
        .concat(),
    );
    d.round_trip(&holder("#d.x<1> : i8"));
    d.round_trip("d.a <1>");
    d.round_trip("d.a #d.x<1> : i8");
}

#[test]
fn deep_stripped_nesting_is_refused() {
    let d = one(r#"OptionalParameter<"XAttr">:$inner"#, "`<` ($inner^)? `>`");
    d.round_trip(&holder("#d.x<<<>>>"));
    d.refuses(&holder(&format!("#d.x{}{}", "<".repeat(5_000), ">".repeat(5_000))), "nest");
    one(r#""XAttr":$inner"#, "$inner").refuses(&holder("#d<x 1>"), "nest");
}

fn without_hooks() -> Dialect {
    Dialect::new(
        &[
            def("Attr", "x", r#""int":$n"#, "by hand"),
            def("Type", "t", r#""int":$n"#, "`<` custom<N>($n) `>`"),
            op("a", "ins D_X:$a; outs D_T:$r", "$a attr-dict `:` type($r)"),
        ]
        .concat(),
    )
}

#[test]
fn text_is_kept_where_a_hook_is_absent() {
    let d = without_hooks();
    d.round_trip(&holder(
        r#"[#d.x<a & "b>" -> 4x?xf32>, #d<x odd text>, #d.x, !d.t<(1, 2)>, !d.t<a://b>]"#,
    ));
    d.prints(&holder("#d.x<a,\r\n   b // note\n>"), &holder("#d.x<a, b >"));
    d.prints(
        &holder("[distinct[7]<>, #d.x<distinct[7]<>, distinct[3]<1>>]"),
        &holder("[distinct[0]<>, #d.x<distinct[0]<>, distinct[1]<1 : i64>>]"),
    );
    d.round_trip("%0 = d.a <a b> : <c>");
    d.prints("%0 = d.a #d.x<a> {z} : !d.t", "%0 = d.a <a> {z} : !d.t");
    d.round_trip(r#"%0 = "d.a"() <{a = #d<x a>}> : () -> !d.t"#);
    d.refuses(r#"%0 = "d.a"() <{a = #other.x<a>}> : () -> !d.t"#, "Invalid attribute `a`");
    d.refuses("%0 = d.a a : <c>", "must be written in full");
}

#[test]
fn kept_text_does_not_depend_on_aliases() {
    let Dialect(ctx) = without_hooks();
    let ir = &mut opsmith::Ir::new(&ctx);
    let source = format!(
        "#a = [1]\n!b = f32\n#l = loc(\"f\":1:2)\n{}",
        holder("#d.x<#a, !b, loc(#l), #d.x<#a>>")
    );
    let module = opsmith::text::parse(ir, source).unwrap();
    let text =
        module.display_with(ir, opsmith::text::PrintOptions::new().local_scope(true)).to_string();
    assert!(text.contains(r#"#d.x<[1], f32, loc("f":1:2), #d.x<[1]>>"#), "{text}");
}

#[test]
fn a_built_value_reads_back_where_a_hook_is_absent() {
    let Dialect(ctx) = without_hooks();
    let def = ctx.registry().attr_def("d.x").unwrap();
    let built = Attribute::from(DialectAttr::new(
        &ctx,
        def,
        &[Some(IntegerAttr::new(&ctx, Type::I32, 4).into())],
    ));
    let text = built.display(&ctx).to_string();
    assert_eq!(text, "#d.x<generic{n = 4 : i32}>");
    assert_eq!(Attribute::parse(&ctx, &text).unwrap(), built);
}

#[test]
fn text_is_not_kept_unless_hooks_are_optional() {
    let d = without_hooks();
    d.round_trip(&holder("!d.undeclared<1>"));
    d.0.allow_missing_hooks(false);
    d.refuses(&holder("!d.undeclared<1>"), "type `undeclared` in dialect `d`");
    d.refuses(&holder("#d.x<1>"), "'d.x' needs a hand-written parser");
}
