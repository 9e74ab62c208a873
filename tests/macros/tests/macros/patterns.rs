//! Patterns in `.td`, with each kind of hook that they can call.

use opsmith::attributes::IntegerAttr;
use opsmith::{Attribute, Builder, Context, Ir, Op, Patterns, Type, Value};

mod ops {
    opsmith::include_td!("defs/steps.td");
}
use ops::*;

opsmith::td!(
    r#"
    include "defs/steps.td"

    def Sum : NativeCodeCall<"sum($_builder, $0, $1)">;
    def Merge : Pat<(StepOp (StepOp $x, $a), $b), (StepOp $x, (Sum $a, $b))>;

    def IsRound : Constraint<CPred<"isRound($0)">>;
    def Differ : Constraint<RustPred<"differ">>;
    def Checked : Pat<(PairOp (StepOp $x, $by), $y), (PairOp $x, $y), [(IsRound $by), (Differ $x, $y)]>;

    def Mark : NativeCodeCallVoid<"mark($0.getDefiningOp())">;
    def Chain : NativeCodeCall<"chain($_builder, $_loc, $0...)">;
    def Built : Pat<(ListOp (variadic $x, $y)), (RestOp:$rest (Chain $x, $y, (location "made"))),
                    [], [(Mark $rest)]>;

    def Twice : NativeCodeCall<"twice($_builder, $0)", 2>;
    def Both : Pattern<(ForkOp $x), [(Twice:$two__1 $x), (replaceWithValue $two__0)]>;

    def Found : Pat<(RestOp (NativeCodeCall<"firstItem($_self, &$0)"> I8:$x)), (replaceWithValue $x)>;
    def Widened : Pat<(PairOp $x, $x), (RestOp (WidenOp $x))>;
    def : Pat<(ListOp (variadic $x)), (replaceWithValue $x)>;
"#,
    modules = { steps = ops }
);

fn number(ctx: &Context, attribute: Attribute) -> i64 {
    attribute.cast::<IntegerAttr>(ctx).unwrap().as_i64(ctx)
}

fn differ(_: &Ir, first: Value, second: Value) -> bool {
    first != second
}

impl SumCall for Rewrites {
    fn sum(ctx: &Context, first: Attribute, second: Attribute) -> Option<Attribute> {
        let sum = number(ctx, first).checked_add(number(ctx, second))?;
        Some(IntegerAttr::new(ctx, Type::I64, sum).into())
    }
}

impl IsRoundCall for Rewrites {
    fn is_round(ctx: &Context, attribute: Attribute) -> bool {
        number(ctx, attribute) % 10 == 0
    }
}

impl ChainCall for Rewrites {
    fn chain(rewriter: &mut Builder<'_>, first: Value, second: Value) -> Option<Value> {
        let pair = PairOp::build(rewriter, Type::I32, second, first).result(rewriter);
        (first != second).then_some(pair)
    }
}

impl MarkCall for Rewrites {
    fn mark(rewriter: &mut Builder<'_>, value: Value) -> bool {
        let op = value.defining_op(rewriter).unwrap();
        op.set_attr(rewriter, "marked", opsmith::attributes::BoolAttr::new(true));
        true
    }
}

impl TwiceCall for Rewrites {
    fn twice(rewriter: &mut Builder<'_>, value: Value) -> Option<Vec<Value>> {
        Some(vec![value, StepOp::build(rewriter, value, 1).result(rewriter)])
    }
}

impl FirstItemCall for Rewrites {
    fn first_item(ir: &Ir, op: Op) -> Option<Value> {
        op.cast::<ListOp>(ir)?.items(ir).first().copied()
    }
}

impl WidenOpResultTypesCall for Rewrites {
    fn widen_op_result_types(_: &Ir, _: Value) -> Option<Vec<Type>> {
        Some(vec![Type::I64])
    }
}

impl opsmith::Canonicalize for StepOp {
    fn canonicalize(self, builder: &mut Builder<'_>) -> bool {
        Rewrites::merge(*self, builder)
    }
}

/// What `rewrite` makes of `body`, which has the arguments `%x: i32`, `%y: i32` and `%z: i8`.
fn after(body: &str, rewrite: impl FnOnce(&mut Ir, Op)) -> String {
    let mut ir =
        Ir::new(Context::new().register::<StepsDialect>().allow_unregistered_dialects(true));
    let text =
        format!("\"a.scope\"() ({{\n^bb0(%x: i32, %y: i32, %z: i8):\n{body}\n}}) : () -> ()");
    let module = opsmith::text::parse(&mut ir, &text).unwrap();
    rewrite(&mut ir, module);
    module.verify(&ir).unwrap();
    let printed = module.display(&ir).to_string();
    Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("    "))).join("\n")
}

fn rewritten(body: &str) -> String {
    after(body, |ir, module| _ = patterns().apply_once(ir, module).unwrap())
}

const TWO_STEPS: &str = "%0 = steps.step %x 2\n%1 = steps.step %0 3";
const MERGED: &str = "%0 = steps.step %arg0 2\n%1 = steps.step %arg0 5";

#[test]
fn a_hook_computes_an_attribute_or_declines() {
    assert_eq!(rewritten(TWO_STEPS), MERGED);
    let overflowing = "%0 = steps.step %x 9223372036854775807\n%1 = steps.step %0 3";
    assert!(rewritten(overflowing).ends_with("steps.step %0 3"));
}

#[test]
fn a_long_chain_of_rewrites_does_not_fuse_all_its_locations() {
    let step = |at: usize| format!("%{} = steps.step %{at} 1\n", at + 1);
    let chain = format!("%0 = steps.step %x 1\n{}", String::from_iter((0..200).map(step)));
    after(&chain, |ir, module| {
        patterns().apply_once(ir, module).unwrap();
        let places = |op: &StepOp| match op.location(ir).kind(ir) {
            opsmith::attributes::LocationKind::Fused(fused) => fused.locations(ir).len(),
            _ => 1,
        };
        assert_eq!(module.walker().collect(ir).iter().map(places).max(), Some(64));
    });
}

#[test]
fn constraints_call_hooks_and_rust_functions() {
    let pair = |by, other| {
        rewritten(&format!("%0 = steps.step %x {by}\n%1 = steps.pair %0, {other} : i32"))
    };
    assert!(pair(20, "%y").ends_with("steps.pair %arg0, %arg1 : i32"));
    assert!(pair(21, "%y").ends_with("steps.pair %0, %arg1 : i32"));
    assert!(pair(20, "%x").ends_with("steps.pair %0, %arg0 : i32"));
}

#[test]
fn a_hook_builds_ops_at_its_location() {
    let printed = after("%0 = steps.list %x, %y : i32, i32", |ir, module| {
        assert!(patterns().apply_once(ir, module).unwrap());
        let pair = module.walker().collect::<PairOp>(ir)[0];
        assert!(pair.location(ir).display(ir).to_string().contains("\"made\""));
    });
    assert_eq!(
        printed,
        "%0 = steps.pair %arg1, %arg0 : i32\n%1 = steps.rest %0 {marked = true} : i32"
    );
}

#[test]
fn what_a_declining_hook_built_is_erased() {
    assert_eq!(
        rewritten("%0 = steps.list %x, %x : i32, i32"),
        "%0 = steps.list %arg0, %arg0 : i32, i32"
    );
}

#[test]
fn a_hook_gives_several_values() {
    let printed = rewritten("%0:2 = steps.fork %x\n%1 = steps.pair %0#0, %0#1 : i32");
    assert_eq!(printed, "%0 = steps.step %arg0 1\n%1 = steps.pair %0, %arg0 : i32");
}

#[test]
fn a_hook_matches_and_what_it_finds_is_checked() {
    let rests = |items| {
        rewritten(&format!("%0 = steps.list {items}\n%1 = steps.rest %0 : i32")).contains("rest")
    };
    assert!(!rests("%z, %x, %x : i8, i32, i32"));
    assert!(rests("%x, %x, %z : i32, i32, i8"));
}

#[test]
fn a_hook_stands_for_the_builder_that_knows_the_result_types() {
    let printed = rewritten("%0 = steps.pair %x, %x : i32");
    assert_eq!(printed, "%0 = steps.widen %arg0 : i64\n%1 = steps.rest %0 : i64");
}

#[test]
fn one_pattern_serves_as_a_canonicalizer_and_as_a_rust_pattern() {
    let body = format!("{TWO_STEPS}\n%2 = steps.list %x : i32");
    let expected = format!("{MERGED}\n%2 = steps.list %arg0 : i32");
    let canonicalize = |ir: &mut Ir, module| {
        assert!(opsmith::transforms::canonicalize(ir, module, &Patterns::new()).unwrap());
    };
    assert_eq!(after(&body, canonicalize), expected);
    let mut one = Patterns::new();
    one.add(Rewrites::merge);
    assert_eq!(after(&body, |ir, module| _ = one.apply_once(ir, module).unwrap()), expected);
    let mut all = Patterns::new();
    all.add(Rewrites::apply);
    assert_eq!(after(&body, |ir, module| _ = all.apply_once(ir, module).unwrap()), MERGED);
}

mod unlinked {
    opsmith::td! {
        include "defs/steps.td"
        include "mlir/Dialect/Arith/IR/ArithOps.td"

        def Lower : Pat<(PairOp $x, $y), (RestOp (Arith_XOrIOp $x, $y))>;
    }
}

#[test]
fn a_dialect_that_is_not_registered_is_named() {
    after("%0 = steps.pair %x, %y : i32", |ir, module| {
        let error = unlinked::patterns().apply_once(ir, module).unwrap_err();
        let expected = "by 'Lower': it builds 'arith.xori', whose dialect is not registered";
        assert!(error.message().contains(expected), "{error}");
    });
}
