//! Formats that call hand-written code.

use opsmith::attributes::IntegerAttr;
use opsmith::generated::DirectiveHook;
use opsmith::generated::Hook;
use opsmith::text::{Delimiter, TokenKind, UnresolvedOperand};
use opsmith::{Attribute, Block, List, Type, Value};

use crate::Dialect;
use crate::cases::{def, op};

/// `[^a(%x, %y), ^b()]`, whose operands have the type that is passed by `ref`.
const CASES: DirectiveHook = DirectiveHook::Op {
    parse: |parser, args| {
        let (mut blocks, mut operands) =
            (List::<Block>::new(), Vec::<List<UnresolvedOperand>>::new());
        parser.parse_list(Delimiter::Square, "", |parser| {
            blocks.push(parser.parse_successor()?);
            parser.punct(TokenKind::LParen)?;
            operands.push(parser.parse_operand_list()?);
            parser.punct(TokenKind::RParen)
        })?;
        let ty: Type = args.get(0);
        args.set(
            3,
            operands.iter().map(|list| List::from_elem(ty, list.len())).collect::<Vec<_>>(),
        );
        args.set(1, blocks);
        args.set(2, operands);
        Ok(true)
    },
    print: |printer, _, args| {
        let cases = args.get::<List<Block>>(1).into_iter().zip(args.get::<Vec<List<Value>>>(2));
        printer.str("[");
        printer.print_separated(cases, |printer, (block, operands)| {
            printer.print_successor(block);
            printer.str("(");
            printer.print_operands(operands);
            printer.str(")");
        });
        printer.str("]");
    },
};

/// The directive's string, and then a number.
const TAGGED: DirectiveHook = DirectiveHook::Def {
    parse: |parser, args| {
        if !parser.eat_keyword(args.text(1)) {
            return Ok(false);
        }
        args.set(
            0,
            Attribute::from(IntegerAttr::new(parser.context(), Type::I32, parser.parse_integer()?)),
        );
        Ok(true)
    },
    print: |printer, args| {
        let ctx = printer.context();
        printer.str(args.text(1));
        printer.str(" ");
        printer.int(args.get::<Attribute>(0).cast::<IntegerAttr>(ctx).unwrap().as_i64(ctx));
    },
};

fn switch() -> String {
    op(
        "switch",
        r#"ins AnyType:$flag, VariadicOfVariadic<AnyType, "sizes">:$args, DenseI32ArrayAttr:$sizes; successor VariadicSuccessor<AnySuccessor>:$targets; Terminator"#,
        "$flag `:` type($flag) custom<Cases>(ref(type($flag)), $targets, $args, type($args)) attr-dict",
    )
}

#[test]
fn a_directive_binds_lists_and_reads_references() {
    let d = Dialect::with_hooks(&switch(), &[("d.switch Cases", Hook::Directive(CASES))]);
    let generic = d.round_trip("d.switch %i : i32 [^bb1(%i, %j), ^bb2()]");
    assert_eq!(
        generic,
        r#""d.switch"(%i, %i, %j)[^bb1, ^bb2] <{sizes = array<i32: 2, 0>}> : (i32, i32, i32) -> ()"#
    );
}

#[test]
fn an_op_without_its_hook_is_generic() {
    let inferred = op("infer", "outs AnyType:$r; InferTypeOpInterface", "attr-dict");
    let d = Dialect::new(&(switch() + &inferred));
    d.round_trip(r#""d.switch"(%i)[^bb1] <{sizes = array<i32: 0>}> : (i32) -> ()"#);
    d.refuses("d.switch %i : i32 []", "only its generic form can be read");
    d.round_trip(r#"%0 = "d.infer"() : () -> i1"#);
}

#[test]
fn a_directive_opens_a_group() {
    let format = r#"(custom<Tagged>($a, "a")^):(`no`)?"#;
    let definitions = [
        op("a", "ins OptionalAttr<I32Attr>:$a", &format!("{format} attr-dict")),
        def("Type", "t", r#"OptionalParameter<"int">:$a"#, &format!("`<` {format} `>`")),
    ];
    let hooks = [("d.a Tagged", Hook::Directive(TAGGED)), ("d.t Tagged", Hook::Directive(TAGGED))];
    let d = Dialect::with_hooks(&definitions.concat(), &hooks);
    d.round_trip("d.a a 4 {z = !d.t<a 5>}");
    d.round_trip("d.a no {z = !d.t<no>}");
}

#[test]
fn each_signature_of_a_name_has_its_own_hook() {
    let definitions = [
        op(
            "a",
            "ins I32:$x, I32:$y, Variadic<I32>:$z",
            "custom<X>($x) custom<X>($z) custom<X>($y) attr-dict",
        ),
        def("Type", "t", r#""Span":$byte_span"#, "`<` $byte_span `>`"),
    ];
    let loaded = crate::load(&definitions.concat());
    let mut details: Vec<_> =
        loaded.dialects[0].desc.hooks.iter().map(|hook| &*hook.detail).collect();
    details.sort_unstable();
    assert_eq!(details, ["ByteSpan", "X", "X2"]);
}

#[test]
fn a_comparison_does_without_its_type_function() {
    let declarations = |result| {
        format!(
            r#"ins AnyType:$x; outs {result}:$r; Elementwise, TypesMatchWith<"", "x", "r", "::sameShape($_self)">"#
        )
    };
    let format = "$x attr-dict `:` type($x)";
    let d = Dialect::new(
        &(op("bits", &declarations("BoolLike"), format)
            + &op("any", &declarations("AnyType"), format)),
    );
    assert!(d.round_trip("%0 = d.bits %v : vector<2xf32>").ends_with("-> vector<2xi1>"));
    assert!(d.round_trip("%0 = d.bits %f : f32").ends_with("-> i1"));
    d.round_trip(r#"%0 = "d.bits"(%v) : (vector<2xf32>) -> tensor<2xi1>"#);
    d.round_trip(r#"%0 = "d.any"(%f) : (f32) -> i1"#);
}
