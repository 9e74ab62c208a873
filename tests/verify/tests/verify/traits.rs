//! The native traits of MLIR's core.

use crate::Dialect;

/// Checks `lines` against an op `t` that takes and gives anything.
#[track_caller]
fn check(name: &str, lines: &str) {
    Dialect::new(&format!(
        "def A : O<\"t\", (ins Variadic<AnyType>), (outs Variadic<AnyType>), [{name}]>;"
    ))
    .check(lines);
}

#[test]
fn same_types() {
    check(
        "SameOperandsAndResultType",
        "t (i1;i1) -> i1 => ok
         t (tensor<?xi1>;tensor<*xi1>) -> tensor<2xi1> => ok
         t () -> i1 => expected 1 or more operands, but found 0
         t (i1) => expected 1 or more results
         t (i1;i8) -> i1 => requires the same type for all operands and results
         t (tensor<i1>) -> i1 => requires the same type for all operands and results
         t (tensor<2xi1>) -> tensor<2xi1, 1> => requires the same encoding for all operands and results",
    );
    check(
        "SameTypeOperands",
        "t () => ok\n t (i1;i1) -> i8 => ok\n t (i1;i8) => requires all operands to have the same type",
    );
    check(
        "SameOperandsElementType",
        "t (i1;tensor<2xi1>) -> i8 => ok\n t (i1;tensor<i8>) => requires the same element type for all operands",
    );
    check(
        "SameOperandsAndResultElementType",
        "t (i1) -> memref<i1> => ok\n t (i1) -> i8 => requires the same element type for all operands and results",
    );
    check(
        "ResultsAreFloatLike",
        "t () -> tensor<vector<2xf16>> => ok\n t (i1) -> i1 => requires a floating point type",
    );
    check(
        "NativeOpTrait<\"ResultsAreBoolLike\">",
        "t () -> vector<2xi1> => ok\n t () -> i8 => requires a bool result type",
    );
    check(
        "NativeOpTrait<\"ResultsAreSignlessIntegerLike\">",
        "t () -> (index, i8) => ok\n t () -> ui8 => requires an integer or index type",
    );
}

#[test]
fn same_shapes() {
    check(
        "SameOperandsShape",
        "t (i1;f32) -> tensor<i1> => ok
         t (tensor<?x2xi1>;memref<3x?xf32>;tensor<*xi1>) => ok
         t (tensor<?xi1>;tensor<2xi1>;tensor<3xi1>) => requires the same shape for all operands
         t (vector<[2]xi1>;vector<2xi1>) => requires the same shape for all operands",
    );
    check(
        "SameOperandsAndResultShape",
        "t (tensor<2xi1>) -> tensor<2xi8> => ok\n t (tensor<i1>) -> i1 => requires the same shape for all operands and results",
    );
    check(
        "SameOperandsAndResultRank",
        "t (tensor<2xi1>;tensor<*xi1>;i1) -> tensor<3xi8> => ok
         t (tensor<2xi1>;tensor<i1>) => operands don't have matching ranks
         t (tensor<2xi1>) -> tensor<i1> => result type has different rank than operands",
    );
}

#[test]
fn elementwise_and_broadcast() {
    check(
        "Elementwise",
        "t (i1;vector<2xi8>) -> vector<2xf32> => ok
         t (i1) -> vector<2xi1> => if a result is non-scalar, then at least one operand must be non-scalar
         t (vector<2xi1>) -> i1 => if an operand is non-scalar, then there must be at least one non-scalar result
         t (vector<2xi1>) -> (i1, vector<2xi1>) => if an operand is non-scalar, then all results must be non-scalar
         t (vector<2xi1>) -> tensor<2xi1> => all non-scalar operands/results must have the same shape and base type",
    );
    check(
        "ResultsBroadcastableShape",
        "t (tensor<4x1xi1>;tensor<3xi1>;tensor<?xi1>) -> tensor<2x4x3xi1> => ok
         t (tensor<2xi1>;vector<2xi1>) => cannot broadcast vector with tensor
         t (tensor<2xi1>;tensor<3xi1>) => operands don't have broadcast-compatible shapes
         t (tensor<?x1xi1>;tensor<3xi1>) -> tensor<2x2xi1> => result type '2x2' not broadcast compatible with broadcasted operands's shapes '?x3'",
    );
}

#[test]
fn inferred_types_must_be_the_result_types() {
    Dialect::new(r#"def A : O<"t", (ins AnyType:$a), (outs AnyType:$r), [SameOperandsAndResultType]>;"#).check(
        "t (tensor<?xi1>) -> tensor<2xi1> => inferred type(s) 'tensor<?xi1>' are incompatible with return type(s) of operation 'tensor<2xi1>'",
    );
}

#[test]
fn nesting() {
    let dialect = Dialect::new(
        r#"def D_EndOp : O<"end", (ins), (outs), [Terminator, ParentOneOf<["LoopOp", "ModuleOp"]>]>;
           def D_LoopOp : O<"loop", (ins), (outs), [SingleBlockImplicitTerminator<"EndOp">, NoRegionArguments]> {
             let regions = (region AnyRegion);
           }"#,
    );
    let verdict =
        |op: &str, body: &str| dialect.verdict(&format!("\"{op}\"() ({{ {body} }}) : () -> ()"));
    let end = r#""d.end"() : () -> ()"#;
    assert_eq!(verdict("d.loop", end), "ok");
    assert_eq!(verdict("d.loop", ""), "ok");
    assert_eq!(verdict("t.other", end), "expects parent op to be one of 'd.loop, builtin.module'");
    assert_eq!(verdict("d.loop", "^a:"), "expects a non-empty block");
    assert_eq!(
        verdict("d.loop", &format!("{end} ^b: {end}")),
        "expects region #0 to have 0 or 1 blocks"
    );
    assert_eq!(verdict("d.loop", &format!("^a(%x: i1): {end}")), "region should have no arguments");
    assert_eq!(
        verdict("d.loop", r#""t.end"() : () -> ()"#),
        "expects regions to end with 'd.end', found 't.end'"
    );
}
