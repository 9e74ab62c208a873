//! Ops in their declared forms.

use crate::Dialect;
use crate::cases::{def, op};

fn one(declarations: &str, format: &str) -> Dialect {
    Dialect::new(&op("a", declarations, format))
}

/// An op whose verifier lets its format be ambiguous.
fn verified(declarations: &str, format: &str) -> Dialect {
    Dialect::new(&format!("let hasVerifier = 1 in {}", op("a", declarations, format)))
}

#[test]
fn spacing() {
    let d = one(
        "ins I32:$x",
        "`(` $x `)` `[` `]` `to` `<` `>` `,` `{` `}` `=` `(` `)` `->` `` `*` ` ` `k` attr-dict",
    );
    d.round_trip("d.a(%i) [] to<>, {} = () ->* k");
    one("ins I32:$x, I32:$y", "$x `\\n` `and` ` ` $y attr-dict").round_trip("d.a %i\n and  %j");
}

#[test]
fn types_come_from_traits_and_constraints() {
    let d = Dialect::new(&[
        op("same", "ins AnyType:$x, Variadic<AnyType>:$y; outs AnyType:$r; SameOperandsAndResultType", "$x `,` $y attr-dict `:` type($r)"),
        op("built", "ins I32:$x, Variadic<Index>:$y; outs F32:$r", "$x `[` $y `]` attr-dict"),
        op("attr", r#"ins ElementsAttr:$a; outs AnyType:$r; AllTypesMatch<["a", "r"]>"#, "$a attr-dict"),
        op(
            "element",
            r#"ins AnyVectorOfNonZeroRank:$x; outs AnyType:$r; TypesMatchWith<"", "x", "r", "::llvm::cast<::mlir::VectorType>($_self).getElementType()">"#,
            "$x attr-dict `:` type($x)",
        ),
        op(
            "gather",
            r#"ins Variadic<AnyType>:$x; outs AnyVectorOfNonZeroRank:$r; ShapedTypeMatchesElementCountAndTypes<"r", "x">"#,
            "$x attr-dict `:` type($r)",
        ),
    ].concat());
    assert_eq!(
        d.round_trip("%0 = d.same %i, %j, %i : i32"),
        r#"%0 = "d.same"(%i, %j, %i) : (i32, i32, i32) -> i32"#
    );
    assert_eq!(
        d.round_trip("%0 = d.built %i[%n, %n]"),
        r#"%0 = "d.built"(%i, %n, %n) : (i32, index, index) -> f32"#
    );
    assert!(d.round_trip("%0 = d.attr dense<1> : tensor<2xi8>").ends_with("-> tensor<2xi8>"));
    assert!(d.round_trip("%0 = d.element %v : vector<2xf32>").ends_with("-> f32"));
    assert!(
        d.round_trip("%0 = d.gather %f, %f : vector<2xf32>")
            .ends_with("(f32, f32) -> vector<2xf32>")
    );
    d.refuses("%0 = d.built %f[]", "expects different type than prior uses: 'i32' vs 'f32'");
    d.refuses("%0 = d.element %i : i32", "custom op 'd.element' invalid kind of type specified");
    d.refuses(
        "%0 = d.element %i : vector<f32>",
        "'x' must be vector of any type values, but got 'vector<f32>'",
    );
    d.refuses("%0 = d.gather %f : vector<2xf32>", "got 1 operands and 2 types");
}

#[test]
fn whole_lists() {
    let d = one(
        "ins I32:$x, Variadic<AnyType>:$y; outs Variadic<AnyType>:$r",
        "operands attr-dict `:` functional-type(operands, results)",
    );
    d.round_trip("%0:2 = d.a %i, %f : (i32, f32) -> (i1, i8)");
    d.round_trip("d.a %i : (i32) -> ()");
    d.refuses("d.a %i, %j : (i32) -> ()", "got 2 operands and 1 types");
    d.refuses("d.a %i : i32", "invalid kind of type specified");
    let d = one(
        "ins AnyType:$x, AnyType:$y; outs AnyType:$r; SameOperandsAndResultType",
        "operands attr-dict `:` type(results)",
    );
    d.round_trip("%0 = d.a %i, %j : i32");
    let d = one(
        r#"ins Variadic<AnyType>:$x, AnyType:$y; outs AnyType:$r; AllTypesMatch<["y", "r"]>"#,
        "$y `[` $x `]` attr-dict `:` type(operands)",
    );
    assert!(d.round_trip("%0 = d.a %f[%i, %n] : i32, index, f32").ends_with("-> f32"));
}

#[test]
fn segments() {
    let d = one(
        r#"ins Optional<I32>:$x, VariadicOfVariadic<AnyType, "sizes">:$y, DenseI32ArrayAttr:$sizes; outs Variadic<AnyType>:$r, Optional<AnyType>:$s; AttrSizedOperandSegments, AttrSizedResultSegments"#,
        "(`with` $y^ `:` type($y))? (`x` $x^)? attr-dict `->` `(` type($r) `)` (`and` type($s)^)?",
    );
    let generic = d.round_trip(
        "%r, %s = d.a with (%i, %f), (), (%n) : (i32, f32), (), (index) x %j -> (i1) and i8",
    );
    assert!(generic.starts_with(
        r#"%0:2 = "d.a"(%j, %i, %f, %n) <{operandSegmentSizes = array<i32: 1, 3>, resultSegmentSizes = array<i32: 1, 1>, sizes = array<i32: 2, 0, 1>}>"#
    ));
    d.round_trip("d.a -> ()");
    d.round_trip("d.a with () : () -> ()");
}

#[test]
fn optional_groups() {
    let d = one(
        r#"ins UnitAttr:$u, DefaultValuedAttr<I64Attr, "2">:$n, OptionalAttr<StrAttr>:$s, UnitAttr:$w, OptionalAttr<SymbolNameAttr>:$name"#,
        "(`on` $u^):(`off`)? (`n` $n^)? ($s^)? $name (`yes`):(`no` $w^)? attr-dict",
    );
    assert_eq!(d.round_trip("d.a off yes"), r#""d.a"() <{n = 2 : i64}> : () -> ()"#);
    assert_eq!(
        d.round_trip(r#"d.a on n 3 "s" @"a b" no {z}"#),
        r#""d.a"() <{n = 3 : i64, name = "a b", s = "s", u, w}> {z} : () -> ()"#
    );
    d.prints("d.a on n 2 @a yes", "d.a on @a yes");
    d.refuses("d.a yes", "custom op 'd.a' expected 'off'");
}

#[test]
fn groups_that_start_alike_are_told_apart() {
    let d = one(
        "ins OptionalAttr<I32Attr>:$height, OptionalAttr<I32Attr>:$laps, Optional<I32>:$x, I32Attr:$last",
        "`now` (`,` `height` $height^)? (`,` $x^)? (`,` `laps` $laps^)? `,` $last attr-dict",
    );
    for text in ["now, laps 2, 0", "now, height 1, laps 2, 0", "now, %i, 0", "now, 0"] {
        d.round_trip(&format!("d.a {text}"));
    }
}

#[test]
fn an_op_that_its_format_cannot_show_is_generic() {
    let twins = verified(
        "ins OptionalAttr<I32Attr>:$a, OptionalAttr<I32Attr>:$b",
        "(`,` $a^)? (`,` $b^)? attr-dict",
    );
    twins.round_trip("d.a, 1, 2");
    twins.round_trip(r#""d.a"() <{b = 2 : i32}> : () -> ()"#);
    let fixed = verified("ins Optional<I32>:$x, I32:$y", "(`,` $x^)? `,` $y attr-dict");
    fixed.round_trip("d.a, %i, %j");
    fixed.round_trip(r#""d.a"(%j) : (i32) -> ()"#);
    let hidden = one("ins UnitAttr:$u, Optional<I32>:$x", "(`u` $u^ $x)? attr-dict");
    hidden.round_trip("d.a u %i");
    hidden.round_trip(r#""d.a"(%i) : (i32) -> ()"#);
    let invalid = one("ins I32:$x, I32Attr:$a", "$x $a attr-dict");
    invalid.round_trip(r#""d.a"(%i, %j) <{a = 1 : i32}> : (i32, i32) -> ()"#);
    invalid.round_trip(r#""d.a"(%i) : (i32) -> ()"#);
}

#[test]
fn clauses() {
    let d = one(
        "ins UnitAttr:$u, Variadic<AnyType>:$x, OptionalAttr<I64Attr>:$n",
        "oilist(`u` $u | `x` `(` $x `:` type($x) `)` | `n` $n) attr-dict-with-keyword",
    );
    d.prints("d.a n 1 x(%i : i32) u attributes {z}", "d.a u x(%i : i32) n 1 attributes {z}");
    d.round_trip("d.a");
    d.refuses("d.a u n 1 u", "`u` clause can appear at most once");
}

#[test]
fn enums() {
    let enums = r#"
        def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"B", 1, "b c">]>;
        def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseNone<"N", "none">,
            I32BitEnumAttrCaseBit<"X", 0, "x">, I32BitEnumAttrCaseBit<"Y", 1, "y">]>;
    "#;
    let d = Dialect::new(&format!(
        "{enums}{}",
        op("a", "ins Mode:$mode, OptionalAttr<Bits>:$bits", "$mode ($bits^)? attr-dict")
    ));
    assert_eq!(
        d.round_trip(r#"d.a "b c" "x|y""#),
        r#""d.a"() <{bits = 3 : i32, mode = 1 : i32}> : () -> ()"#
    );
    d.prints(r#"d.a "a" "y""#, "d.a a y");
    d.prints("d.a a none", r#"d.a a "none""#);
    d.round_trip("d.a a\n\"t.next\"() : () -> ()");
    d.refuses("d.a z", "one of the following enum values for attribute 'mode' [a, b c]");
    d.refuses(r#"d.a "z""#, r#"invalid mode attribute specification: "z""#);
}

#[test]
fn stripped_and_qualified() {
    let d = Dialect::new(&[
        def("Type", "t", r#""int":$n"#, "`<` $n `>`"),
        def("Attr", "x", r#""int":$n"#, "`<` $n `>`"),
        op(
            "a",
            "ins D_X:$a, D_X:$b, DenseI64ArrayAttr:$c, OptionalAttr<D_X>:$d; outs D_T:$r, D_T:$s",
            "$a qualified($b) $c $d attr-dict `:` type($r) `,` qualified(type($s))",
        ),
    ].concat());
    d.round_trip("%r, %s = d.a <1> #d.x<2> [3, 4] <5> : <6>, !d.t<7>");
    d.prints(
        "%0:2 = d.a #d.x<1> #d.x<2> array<i64> : !d.t<6>, !d.t<7>",
        "%r, %s = d.a <1> #d.x<2> [] : <6>, !d.t<7>",
    );
    d.refuses("%r, %s = d.a <1> 2 [] : <6>, <7>", "invalid kind of attribute specified");
}

#[test]
fn properties() {
    let enums = r#"def Bits : I32BitEnum<"Bits", "", [I32BitEnumCaseNone<"N", "none">,
        I32BitEnumCaseBit<"X", 0, "x">, I32BitEnumCaseBit<"Y", 1, "y">]> { let separator = ", "; }"#;
    let d = Dialect::new(&[
        enums.to_owned(),
        op(
            "a",
            r#"ins I32Prop:$n, StringProp:$s, BoolProp:$b, IntArrayProp<I64Prop>:$l, ArrayProp<StringProp>:$m, OptionalProp<I64Prop>:$o, OptionalProp<DefaultValuedProp<I32Prop, "1">>:$p, NamedEnumProp<Bits, "bits">:$e, UnitProp:$u, UnitProp:$v"#,
            "$n $s $b $l $m $o $p $e $u (`v` $v^)? attr-dict",
        ),
        op("b", r#"ins I32Prop:$n, DefaultValuedProp<I32Prop, "4">:$m, OptionalAttr<I8Attr>:$a"#, "$n prop-dict attr-dict"),
    ].concat());
    let generic = d.round_trip(r#"d.a -1 "s" true [1, 2] ["a"] 3 some<4> bits<x, y> unit v"#);
    let slots = r#"b = true, e = 3 : i32, l = array<i64: 1, 2>, m = ["a"], n = -1 : i32, o = [3], p = [4 : i32], s = "s", u, v"#;
    assert_eq!(generic, format!(r#""d.a"() <{{{slots}}}> : () -> ()"#));
    d.round_trip(r#"d.a 1 "" false [] [] none none bits<none> unit_absent"#);
    d.refuses("d.a 4294967296", "integer value too large");
    d.round_trip("d.b 1 <{a = 2 : i8, m = 5 : i32}> {z}");
    d.prints("d.b 1 <{m = 4 : i32}>", "d.b 1 ");
    d.refuses("d.b 1 <{n = 1 : i32}>", "unknown key");
}

#[test]
fn regions_and_successors() {
    let d = Dialect::new(&[
        op("end", "ins Variadic<I32>:$x; Terminator", "attr-dict ($x^)?"),
        op(
            "a",
            r#"region AnyRegion:$first, AnyRegion:$second, VariadicRegion<AnyRegion>:$rest; SingleBlockImplicitTerminator<"endOp">"#,
            "(`else` $second^)? `do` $first (`and` $rest^)? attr-dict",
        ),
        op("br", "successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest; Terminator", "`[` $rest `]` $first attr-dict"),
    ].concat());
    assert_eq!(
        d.round_trip("d.a do {\n}"),
        "\"d.a\"() ({\n  \"d.end\"() : () -> ()\n}, {\n}) : () -> ()"
    );
    d.round_trip("d.a else {\n  d.end %i\n} do {\n  d.end {z}\n} and {\n}, {\n}");
    assert_eq!(d.round_trip("d.br[^bb2, ^bb2] ^bb1"), r#""d.br"()[^bb1, ^bb2, ^bb2] : () -> ()"#);
}

#[test]
fn core_directives() {
    let d = one(
        "ins Variadic<Index>:$x, Variadic<AnyType>:$y, DenseI64ArrayAttr:$xs, DenseI64ArrayAttr:$ys, DenseBoolArrayAttr:$flags, DenseI64ArrayAttr:$shape; AttrSizedOperandSegments",
        r#"custom<DynamicIndexList>($x, $xs, "{}", "::mlir::AsmParser::Delimiter::Paren")
           custom<DynamicIndexList>($y, $ys, $flags, type($y)) custom<DimensionList>($shape) attr-dict"#,
    );
    d.round_trip("d.a (1, %n) [[4], %i : i32] 2x?x3");
    d.round_trip("d.a () [] []");
    d.refuses("d.a (x) [] []", "expected integer value");
}

#[test]
fn an_empty_list_leaves_the_results_of_the_next_op() {
    let d = one("ins Variadic<I32>:$x", "attr-dict ($x^)?");
    d.round_trip("d.a\n%0:2 = \"t.next\"() : () -> (i1, i1)");
    d.prints("d.a\n  %i, %j", "d.a %i, %j");
}

#[test]
fn deep_regions() {
    let d = one("region AnyRegion:$body", "oilist(`do` (`it` $body^)?) attr-dict");
    let depth = opsmith::text::MAX_REGION_DEPTH - 2;
    let printed =
        d.convert(&format!("{}d.a{}", "d.a do it {\n".repeat(depth), "\n}".repeat(depth)), false);
    assert_eq!(printed.unwrap().matches("d.a do it {").count(), depth);
}

#[test]
fn a_value_that_an_absent_neighbour_would_take_is_generic() {
    let two = "ins OptionalAttr<I32Attr>:$a, OptionalAttr<I64Attr>:$b";
    for format in ["($a^)? ($b^)? attr-dict", "$a $b attr-dict"] {
        verified(two, format).round_trip("d.a 1 2");
        verified(two, format).round_trip(r#""d.a"() <{b = 2 : i64}> : () -> ()"#);
    }
    let required = verified(
        r#"ins OptionalAttr<I32Attr>:$a, DefaultValuedAttr<I32Attr, "2">:$b"#,
        "($a^)? $b attr-dict",
    );
    required.round_trip("d.a 1 2");
    required.round_trip(r#""d.a"() <{b = 2 : i32}> : () -> ()"#);
    let unlike =
        verified("ins OptionalAttr<StrAttr>:$a, OptionalAttr<I32Attr>:$b", "$a $b attr-dict");
    unlike.round_trip("d.a 2");
    let operands = verified("ins Optional<I32>:$x, I32:$y", "$x $y attr-dict");
    operands.round_trip("d.a %i %j");
    operands.round_trip(r#""d.a"(%j) : (i32) -> ()"#);
    let dictionary = verified("ins OptionalAttr<DictionaryAttr>:$a", "($a^)? attr-dict");
    dictionary.round_trip("d.a {p} {q}");
    dictionary.round_trip(r#""d.a"() {q} : () -> ()"#);
}

#[test]
fn a_value_that_the_list_before_would_take_is_generic() {
    let operands = verified("ins Variadic<I32>:$x, I32:$y", "$x `,` $y attr-dict");
    operands.round_trip(r#""d.a"(%i, %j) : (i32, i32) -> ()"#);
    let types = verified(
        "ins Variadic<AnyType>:$x; outs Optional<AnyType>:$r",
        "$x attr-dict `:` type($x) (`,` type($r)^)?",
    );
    types.round_trip("d.a %i, %f : i32, f32");
    types.round_trip(r#"%0 = "d.a"(%i) : (i32) -> i1"#);
}

#[test]
fn a_dialect_without_properties_has_its_attributes_in_the_dictionary() {
    let d = Dialect::new(
        r#"def E : Dialect { let name = "e"; let usePropertiesForAttributes = 0; }
        def E_AOp : Op<E, "a", [AttrSizedOperandSegments]> {
          let arguments = (ins Optional<I32>:$x, Optional<I32>:$y, I32Attr:$n, I32Prop:$p);
          let assemblyFormat = "`(` $x `)` `(` $y `)` $n $p attr-dict";
        }"#,
    );
    assert_eq!(
        d.round_trip("e.a(%i) () 1 2 {o}"),
        r#""e.a"(%i) <{p = 2 : i32}> {n = 1 : i32, o, operandSegmentSizes = array<i32: 1, 0>} : (i32) -> ()"#
    );
}
