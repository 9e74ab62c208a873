//! Our predicates are built differently from MLIR's. These tests run both on the same IR.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use opsmith::{Context, Ir, text};
use opsmith_defs_tests::Library;
use opsmith_ods::{Options, Root, load};
use opsmith_tablegen::Arena;
use opsmith_test_support::llvm;

use crate::compare::is_public;
use crate::surface::instances;

const PRELUDE: &str = r#"
def Probe : Dialect { let name = "probe"; }
class Traits<list<Trait> all> { list<Trait> traits = all; }
"#;

const SCALARS: &str = "i1 i8 i16 i32 i64 i128 i2 i3 si1 si2 si8 si16 si32 si64 ui1 ui2 ui8 ui16 \
    ui32 ui64 index f16 f32 f64 f80 f128 bf16 tf32 f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 \
    f8E4M3B11FNUZ f8E4M3FN f8E4M3FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU none complex<f32> complex<i1> \
    tuple<> tuple<f32,i1> tuple<f32,tuple<f32>> tuple<f32,f32>";

const SHAPED: &str = "vector<f32> vector<1xf32> vector<2xf32> vector<3xf32> vector<4xf32> \
    vector<2x3xf32> vector<1x2xf32> vector<1x1x4xf32> vector<2xi1> vector<[2]xf32> \
    vector<1x[3]xf32> vector<[2]x[2]xf32> vector<[2]x1xf32> vector<2xindex> tensor<f32> \
    tensor<*xf32> tensor<?xf32> tensor<2x3xf32> tensor<2x3xi32> tensor<1x2x3xf32> \
    tensor<1x1x5x1xf32> tensor<2xi1> tensor<2xindex> memref<f32> memref<*xf32> memref<?xf32> \
    memref<2x3xf32> memref<2x3xi8> memref<1x2x3xf32> \
    memref<4xf32,affine_map<(i)->((i)floordiv(2))>>";

#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "unit", "true", "\"s\"", "\"s\" : f32", "@a", "@a::@b", "f32", "i1", "{a}", "loc(unknown)",
    "affine_map<(i) -> (i)>", "affine_set<(i) : (i >= 0)>", "1.0 : f32", "1.0 : f64", "1 : index",
    "1 : i8", "1 : i16", "2 : i16", "8 : i16", "9 : i16", "1 : i32", "8 : i32", "-1", "0", "1", "2",
    "3", "4", "1 : si8", "1 : si16", "1 : si64", "1 : ui8", "1 : ui32", "[]", "[1]", "[1, 2]",
    "[1, 2, 2]", "[1, 2, 3]", "[1, 2, 4]", "[1, 2, 5]", "[1 : i32]", "[1.0]", "[1.0 : f32]",
    "[true]", "[\"s\"]", "[f32]", "[@a]", "[@a::@b]", "[[1]]", "[[true]]", "[{a}]",
    "[affine_map<() -> ()>]", "array<i1: true>", "array<i8>", "array<i8: 0, 1>", "array<i8: 1, 1>",
    "array<i8: 2, -1, 3>", "array<i16: 1>", "array<i32: 1>", "array<i64: 1>", "array<f32: 1.0>",
    "array<f64: 1.0>", "dense<1> : tensor<2x3xi32>", "dense<1> : tensor<2xi32>",
    "dense<1> : tensor<2x3xi64>", "dense<1> : tensor<2xsi32>", "dense<1> : tensor<3x4xi2>",
    "dense<1> : tensor<2xindex>", "dense<1.0> : tensor<2x3xf32>", "dense<1.0> : tensor<2x3xf64>",
    "dense<1.0> : tensor<2xf64>", "dense<\"s\"> : tensor<1x!other.text>",
];

/// Traits of an op with operands `a` and `b` and the result `r`.
const RELATIONS: &[&str] = &[
    r#"AllTypesMatch<["a", "b", "r"]>"#,
    r#"AllElementTypesMatch<["a", "b", "r"]>"#,
    r#"AllElementCountsMatch<["a", "b", "r"]>"#,
    r#"AllRanksMatch<["a", "b", "r"]>"#,
    r#"AllShapesMatch<["a", "r"]>"#,
    r#"AllTypeIDsMatch<["a", "b"]>"#,
    r#"AnyMatchOperatorTrait<["a", "b"], "$_self.getType().isF32()", "">"#,
    r#"TypesMatchWith<"", "a", "b", "getElementTypeOrSelf($_self)">"#,
    r#"OptionalTypesMatchWith<"", "a", "b", "$_self">"#,
    r#"TypeIs<"a", F32>"#,
    r#"ElementTypeIs<"a", F32>"#,
    r#"InputMatchesTypes<["a", "b"], [F32, AnyTensor]>"#,
    r#"InputAddressIsCombinationOf<["a", "b"], [[F32, AnyTensor], [AnyTensor, F32]]>"#,
    r#"PredOpTrait<"", TCopVTEtIs<1, F32>>"#,
    r#"PredOpTrait<"", TCopVTEtIsSameAs<0, 1>>"#,
    r#"PredOpTrait<"", TCopVTEtAreSameAt<[0, 1]>>"#,
    r#"PredOpTrait<"", TCresIsSameAsOpBase<0, 1>>"#,
    r#"PredOpTrait<"", TCresVTEtIsSameAsOp<0, 1>>"#,
];

/// Registers the dialect `probe` of `text`. Also gives the ops that need a hook.
fn register(text: &str, include_dirs: Vec<PathBuf>) -> (Context, HashSet<String>) {
    let options = Options { include_dirs, dialect: Some("probe".into()), ..Options::default() };
    let mut loaded = load(Root::Text { name: "probe.td".into(), text: text.into() }, &options);
    assert!(!loaded.has_errors(), "{}", loaded.render());
    let compiled = loaded.dialects.remove(0);
    let ctx = Context::new();
    ctx.allow_unregistered_dialects(true).register_def(compiled.desc.into());
    (ctx, compiled.hook_uses.into_iter().map(|(owner, _)| owner).collect())
}

/// Defines one op for each of `subjects` by `definition`, and checks that both libraries accept the
/// same `inputs`, in which `OP` stands for the op.
fn check(
    include_dir: &Path,
    subjects: &[String],
    definition: impl Fn(&str) -> String,
    inputs: &[String],
) {
    // Most other instances make no sense as definitions, and would be refused.
    let is_needed = |line: &&str| match line.split(' ').nth(1) {
        Some(name) if name.starts_with("All_") => subjects.iter().any(|subject| subject == name),
        name => !name.is_some_and(|name| name.starts_with("Few_")),
    };
    let mut td =
        instances(include_dir).lines().filter(is_needed).collect::<Vec<_>>().join("\n") + PRELUDE;
    for (i, subject) in subjects.iter().enumerate() {
        writeln!(td, "def Op{i} : Op<Probe, \"op{i}\">, {};", definition(subject)).unwrap();
    }
    let (theirs, their_hooks) = register(&td, vec![include_dir.to_owned()]);
    let (ours, our_hooks) = register(&td, Vec::new());

    let mut told_apart = 0;
    for (i, subject) in subjects.iter().enumerate() {
        let op = format!("probe.op{i}");
        if their_hooks.contains(&op) {
            println!("under MLIR's library, {subject} needs a hook");
            continue;
        }
        assert!(!our_hooks.contains(&op), "only under our library, {subject} needs a hook");
        let mut verdicts = HashSet::new();
        for input in inputs.iter().map(|input| input.replace("OP", &op)) {
            let accepts = |ctx| text::parse(&mut Ir::new(ctx), &input).is_ok();
            let verdict = accepts(&theirs);
            assert_eq!(accepts(&ours), verdict, "{subject} on {input}");
            verdicts.insert(verdict);
        }
        if verdicts.len() == 2 {
            told_apart += 1;
        } else {
            println!("{subject} gives {verdicts:?} for every input");
        }
    }
    println!("{told_apart} of {} both accept and refuse some input", subjects.len());
    assert!(told_apart * 3 > subjects.len() * 2, "the inputs test too little");
}

/// The defs and instances of `class` that are of none of the classes `except`.
fn constraints(include_dir: &Path, class: &str, except: &[&str]) -> Vec<String> {
    let arena = Arena::default();
    let records = Library::Mlir(include_dir).evaluate(&arena, &instances(include_dir));
    let wanted =
        records.derived_from(class).filter(|def| !except.iter().any(|class| def.is_a(class)));
    let names = wanted.map(|def| def.name());
    names.filter(|name| is_public(name) && !name.starts_with("Few_")).map(str::to_owned).collect()
}

fn attribute_inputs() -> Vec<String> {
    ATTRIBUTES.iter().map(|value| format!("\"OP\"() <{{a = {value}}}> : () -> ()")).collect()
}

#[test]
fn type_constraints_agree() {
    let Some(llvm) = llvm() else { return };
    let subjects = constraints(&llvm.include_dir, "Type", &["TypeDef", "TypeInterface"]);
    let types = SCALARS.split(' ').chain(SHAPED.split(' '));
    let inputs: Vec<_> = types.map(|ty| format!("\"OP\"() : () -> {ty}")).collect();
    check(&llvm.include_dir, &subjects, |ty| format!("Results<(outs {ty}:$r)>"), &inputs);
}

#[test]
fn attribute_constraints_agree() {
    let Some(llvm) = llvm() else { return };
    // The instances of these classes name types or defaults that do not exist.
    let except = [
        "AttrDef",
        "AttrInterface",
        "EnumAttrInfo",
        "DerivedAttr",
        "DefaultValuedAttr",
        "DefaultValuedOptionalAttr",
    ];
    let subjects = constraints(&llvm.include_dir, "Attr", &except);
    let definition = |attr: &str| format!("Arguments<(ins {attr}:$a)>");
    check(&llvm.include_dir, &subjects, definition, &attribute_inputs());
}

#[test]
fn clauses_on_attributes_agree() {
    let Some(llvm) = llvm() else { return };
    let subjects = constraints(&llvm.include_dir, "AttrConstraint", &["Attr", "ConstantAttr"]);
    let definition =
        |clause: &str| format!("Arguments<(ins ConfinedAttr<AnyAttr, [{clause}]>:$a)>");
    check(&llvm.include_dir, &subjects, definition, &attribute_inputs());
}

#[test]
fn relations_agree() {
    let Some(llvm) = llvm() else { return };
    let subjects: Vec<_> = RELATIONS.iter().map(|&relation| relation.to_owned()).collect();
    let definition = |relation: &str| {
        format!(
            "Traits<[{relation}]>, Arguments<(ins AnyType:$a, AnyType:$b)>, Results<(outs AnyType:$r)>"
        )
    };
    let types = ["f32", "tensor<2xf32>", "tensor<2xi1>", "tensor<1x2xf32>", "vector<3xf32>"];
    let pairs = types.iter().flat_map(|a| types.map(|b| format!("({a}, {b})")));
    let inputs = pairs.flat_map(|pair| {
        types.map(|r| {
            format!("%v:2 = \"other.op\"() : () -> {pair}\n\"OP\"(%v#0, %v#1) : {pair} -> {r}")
        })
    });
    check(&llvm.include_dir, &subjects, definition, &inputs.collect::<Vec<_>>());
}
