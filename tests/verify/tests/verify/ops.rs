//! Counts, groups, slots, regions, and predicates on a whole op.

use crate::Dialect;

#[test]
fn counts() {
    Dialect::new(
        r#"def A : O<"none">; def B : O<"one", (ins I1), (outs I1)>; def C : O<"two", (ins I1, I1), (outs I1, I1)>;
           def E : O<"many", (ins I1, Variadic<I8>), (outs Optional<I1>, I8)>;"#,
    )
    .check(
        "none (i1) => requires zero operands
         none (i1) -> i1 => requires zero results
         one () -> i1 => requires a single operand
         one (i1) => requires one result
         two (i1) -> (i1, i1) => expected 2 operands, but found 1
         two (i1;i1) -> i1 => expected 2 results
         many () -> i8 => expected 1 or more operands, but found 0
         many (i1) => expected 1 or more results
         many (i1;i8;i8) -> (i1, i8) => ok
         many (i1;i8;i1) -> i8 => operand #2 must be variadic of 8-bit signless integer, but got 'i1'
         many (i1) -> (i1, i1, i8) => result group starting at #0 requires 0 or 1 element, but found 2",
    );
}

#[test]
fn equal_groups_share_the_operands() {
    Dialect::new(r#"def A : O<"pair", (ins I1, Variadic<I8>, I1, Variadic<I16>, I1), (outs), [SameVariadicOperandSize]>;"#).check(
        "pair (i1;i8;i8;i8;i1;i16;i16;i16;i1) => ok
         pair (i1;i1;i1) => ok
         pair (i1;i8;i1;i16;i16;i1) => requires its 2 variadic operand groups to have the same size, but 3 operands cannot be shared equally",
    );
}

#[test]
fn segments() {
    Dialect::new(
        r#"def A : O<"sow", (ins Variadic<I8>, I1, Optional<I16>), (outs), [AttrSizedOperandSegments]>;
           def B : O<"rows", (ins VariadicOfVariadic<I8, "sizes">:$rows, DenseI32ArrayAttr:$sizes)>;"#,
    )
    .check(
        "sow <{operandSegmentSizes = array<i32: 2, 1, 0>}> (i8;i8;i1) => ok
         sow <{operandSegmentSizes = array<i32: 1, 1, 1>}> (i8;i1;i8) => operand #2 must be 16-bit signless integer, but got 'i8'
         sow <{operandSegmentSizes = array<i32: 2, 1, 0>}> (i1) => operand count (1) does not match with the total size (3) specified in attribute 'operandSegmentSizes'
         sow <{operandSegmentSizes = array<i32: -1, 1, 1>}> (i1) => 'operandSegmentSizes' attribute cannot have negative elements
         sow <{operandSegmentSizes = array<i32: 1, 0, 0>}> (i8) => operand group starting at #1 requires 1 element, but found 0
         rows <{sizes = array<i32: 0, 2>}> (i8;i8) => ok
         rows <{sizes = array<i32: 1>}> (i8;i8) => rows count (2) does not match with the total size (1) specified in attribute 'sizes'",
    );
}

#[test]
fn slots_come_before_operands_and_missing_ones_first() {
    Dialect::new(r#"def A : O<"a", (ins I1, I8Attr:$z, I8Attr:$y, OptionalAttr<I8Attr>:$o, DefaultValuedAttr<I8Attr, "1">:$d)>;"#).check(
        "a (f32) => requires attribute 'y'
         a <{y = 1}> (f32) => requires attribute 'z'
         a <{y = 1, z = 1}> (f32) => attribute 'z' failed to satisfy constraint: 8-bit signless integer attribute
         a <{y = 1 : i8, z = 1 : i8}> (i1) => ok",
    );
}

#[test]
fn predicates_on_the_op() {
    Dialect::new(
        r#"def A : O<"same", (ins AnyType:$a, Optional<AnyType>:$b), (outs AnyType:$r), [AllTypesMatch<["a", "b", "r"]>]>;
           def B : O<"mask", (ins AnyShaped:$a), (outs AnyType:$r),
             [TypesMatchWith<"r is a mask", "a", "r", "cast<ShapedType>($_self).clone(IntegerType::get($_ctxt, 1))">]>;
           def C : O<"all", (ins Variadic<AnyType>:$e), (outs AnyShaped:$r), [ShapedTypeMatchesElementCountAndTypes<"r", "e">]>;
           def E : O<"dim", (ins AnyRankedTensor:$the_input, DefaultValuedOptionalAttr<I32Attr, "1">:$axis), (outs),
             [PredOpTrait<"axis is in range", CPred<"$axis < getRank() && getAxis() == $axis">>]> {
             let extraClassDeclaration = "int64_t getRank() { return cast<ShapedType>(getTheInput().getType()).getRank(); }";
           }
           def G : O<"const", (ins I32Attr:$v), (outs AnyType:$r), [AllTypesMatch<["v", "r"]>]>;
           def H : O<"peer", (ins AnyType:$a, Type<CPred<"$_self != $_op.getOperand(0).getType()">, "another">:$b)>;"#,
    )
    .check(
        "same (i1;i1) -> i1 => ok
         same (i1) -> i1 => ok
         same (i1) -> i8 => failed to verify that all of {a, b, r} have same type
         mask (vector<2xf32>) -> vector<2xi1> => ok
         mask (vector<2xf32>) -> tensor<2xi1> => failed to verify that r is a mask
         all (i8;i8) -> tensor<2xi8> => ok
         all (i8;i1) -> tensor<2xi8> => failed to verify that shaped type 'r' matches 'e' element count and types
         all (i8) -> tensor<?xi8> => failed to verify that shaped type 'r' matches 'e' element count and types
         dim (tensor<2x2xi1>) => ok
         dim (tensor<2xi1>) => failed to verify that axis is in range
         dim <{axis = 0 : i32}> (tensor<2xi1>) => ok
         const <{v = 1 : i32}> () -> i64 => failed to verify that all of {v, r} have same type
         peer (i1;i8) => ok
         peer (i8;i8) => operand #1 must be another, but got 'i8'",
    );
}

#[test]
fn ops_of_one_signature_still_differ_in_their_values() {
    let dialect = Dialect::new(
        r#"def A : O<"a", (ins I1:$a, I1:$b), (outs), [PredOpTrait<"they differ", CPred<"$a != $b">>]>;"#,
    );
    assert_eq!(dialect.op("a (i1;i1)"), "ok");
    let twice = r#"%v = "t.value"() : () -> i1 "d.a"(%v, %v) : (i1, i1) -> ()"#;
    assert_eq!(dialect.verdict(twice), "failed to verify that they differ");
}

#[test]
fn regions_and_successors() {
    let dialect = Dialect::new(
        r#"def A : O<"a"> { let regions = (region SizedRegion<1>:$body, VariadicRegion<MaxSizedRegion<1>>:$rest); }
           def B : O<"br", (ins), (outs), [Terminator]> {
             let successors = (successor Successor<CPred<"$_self->getNumArguments() == 0">, "bare block">:$dest);
           }"#,
    );
    let (one, two) =
        (r#"{ "t.end"() : () -> () }"#, r#"{ "t.end"() : () -> () ^b: "t.end"() : () -> () }"#);
    let regions = |regions: &str| dialect.verdict(&format!(r#""d.a"() {regions} : () -> ()"#));
    assert_eq!(regions(&format!("({one}, {{}}, {one})")), "ok");
    assert_eq!(regions(""), "expected 1 or more regions");
    assert_eq!(
        regions("({})"),
        "region #0 ('body') failed to verify constraint: region with 1 blocks"
    );
    assert_eq!(
        regions(&format!("({one}, {one}, {two})")),
        "region #2 ('rest') failed to verify constraint: region with at most 1 blocks"
    );
    let branch = |to: &str, args: &str| {
        dialect.verdict(&format!(
            r#""t.f"() ({{ "d.br"() {to} : () -> () ^b{args}: "t.end"() : () -> () }}) : () -> ()"#
        ))
    };
    assert_eq!(branch("[^b]", ""), "ok");
    assert_eq!(branch("", ""), "requires 1 successor but found 0");
    assert_eq!(
        branch("[^b]", "(%x: i1)"),
        "successor #0 ('dest') failed to verify constraint: bare block"
    );
}

#[test]
fn parameters_of_types_and_attributes() {
    let dialect = Dialect::new(
        r#"def Pair : TypeDef<D, "Pair", [PredTypeTrait<"the count fits", CPred<"$count < cast<IntegerType>($item).getWidth()">>]> {
             let mnemonic = "pair";
             let parameters = (ins AnyTypeOf<[I8, I16]>:$item, "int":$count);
             let assemblyFormat = "`<` $item `,` $count `>`";
           }
           def A : O<"a", (ins AnyType)>;"#,
    );
    dialect.check(
        "a (!d.pair<i8, 7>) => ok
         a (!d.pair<i1, 0>) => failed to verify 'item': 8-bit signless integer or 16-bit signless integer
         a (!d.pair<i8, 8>) => failed to verify that the count fits",
    );
}

#[test]
fn named_attributes() {
    let dialect = Dialect::new(
        r#"def Waves : NamedAttrDef<D, "Waves", "waves", "::mlir::IntegerAttr">;
           def Kernel : NamedAttrDef<D, "Kernel", "kernel", "::mlir::UnitAttr"> { let allowedOps = ["d.a"]; }
           def A : O<"a">;"#,
    );
    let verdict =
        |op: &str, attrs: &str| dialect.verdict(&format!("\"{op}\"() {{{attrs}}} : () -> ()"));
    assert_eq!(verdict("t.other", "d.waves = 1, d.unknown, waves"), "ok");
    assert_eq!(
        verdict("t.other", "d.waves"),
        "attribute 'd.waves' failed to satisfy constraint: IntegerAttr"
    );
    assert_eq!(verdict("d.a", "d.kernel"), "ok");
    assert_eq!(verdict("t.other", "d.kernel"), "attribute 'd.kernel' is only allowed on 'd.a'");
}
