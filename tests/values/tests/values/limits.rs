//! Input that is too deep or stands for too much. Test threads have 2 MB of stack.

use opsmith::attributes::{
    AffineExpr, ArrayAttr, CallSiteLoc, DenseElementsAttr, FileLineColLoc, IntegerAttr,
};
use opsmith::text::{MAX_VALUE_NESTING, Parser, PrintOptions};
use opsmith::{Attribute, Location, Type};
use opsmith_values_tests::{context, holder, reprint};

/// What comes before, what opens a level, the innermost value, what closes a level, and the rest.
const NESTINGS: [[&str; 5]; 15] = [
    ["", "[", "1", "]", ""],
    ["", "{a = ", "1", "}", ""],
    ["", "tuple<", "i1", ">", ""],
    ["", "memref<", "i1", ">", ""],
    ["", "(", "i1", ") -> i1", ""],
    ["", "tensor<i1, ", "1", ">", ""],
    ["", "memref<i1, {a = ", "1", "}>", ""],
    ["", "dense<1> : tensor<i1, ", "1", ">", ""],
    ["", "sparse<> : tensor<i1, ", "1", ">", ""],
    ["", "#x.y : tensor<i1, ", "1", ">", ""],
    ["", "loc(fused<", "1", ">[])", ""],
    ["loc(", "callsite(unknown at ", "unknown", ")", ")"],
    ["affine_map<(i) -> (", "(", "i", ")", ")>"],
    ["affine_map<(i) -> (", "-", "i", "", ")>"],
    ["affine_map<(i)[s] -> (", "", "i", " mod s", ")>"],
];

fn nest([before, open, innermost, close, after]: [&str; 5], levels: usize) -> String {
    holder(&[before, &open.repeat(levels), innermost, &close.repeat(levels), after].concat())
}

fn assert_refused(file: &str, reason: &str) {
    let error = reprint(file, PrintOptions::new()).map(|_| ()).expect_err(&file[..60]);
    assert!(error.message().contains(reason), "{}", error.message());
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let limit = MAX_VALUE_NESTING as usize;
    for nesting in NESTINGS {
        // A level of some of these is up to three values, one inside the other.
        let accepted = [limit - 3, limit / 2 - 2, limit / 3 - 1]
            .into_iter()
            .find_map(|levels| reprint(nest(nesting, levels), PrintOptions::new()).ok());
        reprint(accepted.expect(nesting[1]), PrintOptions::new()).unwrap();
        assert_refused(&nest(nesting, 20_000), "may nest at most");
    }
    assert_refused(&nest(["dense<", "[", "1", "]", "> : tensor<i1>"], 20_000), "may nest at most");
}

#[test]
fn deep_affine_expressions_fit_the_callers_stack() {
    let ctx = context();
    let read = |text: String| {
        Parser::new(&ctx, text.as_bytes(), "-").parse_affine_expr_with(&mut |parser, _| {
            parser.bump();
            Ok(AffineExpr::dim(&ctx, 0))
        })
    };
    assert!(read("(".repeat(20_000)).unwrap_err().message().contains("may nest at most"));
    // Dividing this sum rewrites each of its terms.
    let terms: String =
        (0..500).map(|term| format!("(%i floordiv {}) * 2 + %i mod 3 * 4 + ", term + 2)).collect();
    let half = read(format!("({terms}%i * 2) floordiv 2")).unwrap();
    assert_eq!(
        half.replace(&ctx, &[AffineExpr::constant(&ctx, 1)], &[]).as_constant(&ctx),
        Some(1001)
    );
    assert_eq!(half.evaluate(&ctx, &[1], &[]), Some(1001));
}

#[test]
fn aliases_cannot_nest_past_the_limit() {
    for (first, next) in [
        ("#a0 = 1", "#aN = [#aP]"),
        ("!a0 = i1", "!aN = tuple<!aP>"),
        ("#a0 = loc(\"x\")", "#aN = loc(\"n\"(#aP))"),
    ] {
        let link = |level: u32| {
            next.replace('N', &level.to_string()).replace('P', &(level - 1).to_string()) + "\n"
        };
        let chain = |levels| format!("{first}\n{}", (1..=levels).map(link).collect::<String>());
        reprint(chain(1000) + &holder(&format!("{}a1000", &first[..1])), PrintOptions::new())
            .unwrap();
        assert_refused(&chain(1100), "may nest at most");
    }
}

#[test]
fn aliases_cannot_double_without_bound() {
    let doubling: String =
        (1..100).map(|level| format!("#a{level} = [#a{0}, #a{0}]\n", level - 1)).collect();
    assert_refused(&format!("#a0 = 1\n{doubling}"), "stands for more than");
}

#[test]
fn aliases_cannot_copy_a_fused_location_without_bound() {
    let parts: Vec<_> = (0..10_000).map(|line| format!("\"f\":{line}:1")).collect();
    let file = format!(
        "#a = loc(fused[{}])\n#b = loc(fused[{}#a])",
        parts.join(", "),
        "#a, ".repeat(10_000)
    );
    assert_refused(&file, "too many parts");
}

#[test]
fn values_that_a_program_builds_print_at_any_depth() {
    let ctx = context();
    let array = (0..20_000).fold(Attribute::UNIT, |inner, _| *ArrayAttr::new(&ctx, &[inner]));
    assert_eq!(array.display(&ctx).to_string().len(), 40_004);
    let replaced =
        array.replace(&ctx, |attr| (attr == Attribute::UNIT).then_some(Attribute::TRUE)).unwrap();
    assert!(replaced.display(&ctx).to_string().contains("[true]"));

    let place = |line| FileLineColLoc::new(&ctx, "f", line, 1);
    let chain: Location =
        (1..10_000).fold(*place(0), |callee, line| *CallSiteLoc::new(&ctx, callee, place(line)));
    let ir = &mut opsmith::Ir::new(&ctx);
    let module = opsmith::builtin::ModuleOp::new(ir, chain);
    let text = module.display_with(ir, PrintOptions::new().debug_info(true)).to_string();
    assert_eq!(text.lines().filter(|line| line.starts_with("#loc")).count(), 19_999);
}

#[test]
fn huge_shapes_and_widths_take_no_room() {
    let ctx = context();
    let splat = Attribute::parse(&ctx, "dense<7> : tensor<4000000000x4000000000x9xi64>").unwrap();
    let splat: DenseElementsAttr = splat.cast(&ctx).unwrap();
    assert_eq!(splat.get(&ctx, 1 << 40), Some(IntegerAttr::new(&ctx, Type::I64, 7).into()));

    let wide = format!(
        "[{}]",
        (1..5000).map(|value| format!("-{value} : i16777215")).collect::<Vec<_>>().join(", ")
    );
    assert_eq!(Attribute::parse(&ctx, &wide).unwrap().display(&ctx).to_string(), wide);

    assert_refused(
        &holder(&format!("dense<[{}1]> : tensor<5000xi16777215>", "0, ".repeat(4999))),
        "too wide",
    );
    assert_refused(&holder("dense<[1]> : tensor<9000000000000xi8>"), "does not match");
    assert_refused(&holder("dense<\"0x0102\"> : tensor<9000000000000xi1>"), "size is invalid");
}

#[test]
fn long_literals_and_lists_are_read() {
    let ctx = context();
    let round_trips = |text: &str| {
        assert_eq!(Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(), text)
    };
    round_trips(&format!("tensor<{}i1>", "1x".repeat(100_000)));
    round_trips(&format!("{} : i40000", "1234567890".repeat(1000)));
    assert_refused(&holder(&"9".repeat(1_000_000)), "out of range");
    let float = |text: String| Attribute::parse(&ctx, &text).unwrap().display(&ctx).to_string();
    assert_eq!(
        float(format!("0.{}1e1000001 : f128", "0".repeat(1_000_000))),
        "1.000000e+00 : f128"
    );
    assert_eq!(float("1.0e99999999999999999999 : f16".into()), "0x7C00 : f16");
}
