//! Expressions that are damaged or enormous.

use std::fmt::Write;

use crate::{Dialect, describe, load};

fn with_predicate(text: &str) -> String {
    format!("def A : O<\"a\", (ins Type<CPred<[{{ {text} }}]>, \"fit\">)>;")
}

#[test]
fn deep_text_becomes_a_hook() {
    let deep = [
        format!("{}true{}", "(".repeat(20_000), ")".repeat(20_000)),
        format!("{}true", "!".repeat(20_000)),
        format!("1{} > 0", " + 1".repeat(20_000)),
        format!("$_self{}", ".f()".repeat(20_000)),
        format!("isa<{}T{}>($_self)", "T<".repeat(5_000), ">".repeat(5_000)),
        format!("[] {{ {} return true; }}()", "int a = 1;".repeat(5_000)),
    ];
    for text in deep {
        let hooks = describe(&with_predicate(&text)).hooks;
        assert_eq!(
            hooks.iter().map(|hook| hook.kind).collect::<Vec<_>>(),
            [opsmith::schema::HookKind::Predicate]
        );
    }
}

#[test]
fn the_deepest_accepted_nesting_fits_the_stack() {
    for depth in [8, 16, 24, 32, 48, 64] {
        let text = format!(
            "{}$_self{}.isIndex()",
            "getElementTypeOrSelf(".repeat(depth / 4),
            ")".repeat(depth / 4)
        );
        let constraint = format!(
            "{}Type<CPred<\"{text}\">>{}",
            "NestedTupleOf<[".repeat(depth),
            "]>".repeat(depth)
        );
        let errors = load(&format!("def A : O<\"a\", (ins {constraint})>;")).render();
        assert!(errors.is_empty() || depth > 16 && errors.contains("deep"), "{errors:.300}");
    }
}

#[test]
fn a_long_flat_text_is_translated() {
    let text = (1..2000)
        .map(|width| format!("$_self.isInteger({width})"))
        .collect::<Vec<_>>()
        .join(" || ");
    Dialect::new(&with_predicate(&text))
        .check("a (i1999) => ok\n a (i2000) => operand #0 must be fit, but got 'i2000'");
}

#[test]
fn predicates_that_double_at_each_level_are_refused() {
    let levels = [
        "And<[Neg<@>, @]>",
        "SubstLeaves<\"_self\", \"_self == $_self\", @>",
        "Concat<\"[](bool b) { return b; }(\", And<[@, @]>, \")\">",
    ];
    for level in levels {
        let mut definitions = "def P0 : CPred<\"$_self\">;\n".to_owned();
        for depth in 1..40 {
            writeln!(
                definitions,
                "def P{depth} : {};",
                level.replace('@', &format!("P{}", depth - 1))
            )
            .unwrap();
        }
        let errors = load(&(definitions + "def A : O<\"a\", (ins Type<P39>)>;")).render();
        assert!(errors.contains("too large") || errors.contains("more than"), "{level}: {errors}");
    }
}

#[test]
fn damaged_expressions_never_panic() {
    let samples = [
        "cast < ShapedType > ( $_self ) . getShape ( ) . drop_back ( 1 ) [ 0 ] / 2 << 3 == - 1",
        "llvm::all_of ( cast < TupleType > ( $_self ) . getTypes ( ) , [ & ] ( Type t ) { return t . isInteger ( 8 ) ; } )",
        "VectorType::get ( { 2 , 0 } , $_self , { true } ) != RankedTensorType::get ( { } , $_self ) ? f ( $_op ) : nullptr",
        "$_builder . getIntegerAttr ( $_self , static_cast < uint8_t > ( 0xffffffffffffffff ) ) . getValue ( ) . ult ( APInt ( 0 , 1 ) )",
        "DenseElementsAttr::get ( $_self , { 1.5 , 2 } ) . size ( ) % SmallVector < Type > ( 9999999999 , $_self ) . size ( )",
    ];
    let words: Vec<_> = samples.iter().flat_map(|sample| sample.split(' ')).collect();
    let rng = &mut fastrand::Rng::with_seed(5);
    let mut damaged = |index| {
        let mut text: Vec<_> = samples[rng.usize(..samples.len())].split(' ').collect();
        for _ in 0..rng.usize(..3) {
            let at = rng.usize(..text.len());
            let is_alike = |word: &&&str| {
                word.starts_with(char::is_alphanumeric)
                    == text[at].starts_with(char::is_alphanumeric)
            };
            text[at] = rng.choice(words.iter().filter(is_alike).collect::<Vec<_>>()).unwrap();
        }
        format!("def A{index} : O<\"a{index}\", (ins Type<CPred<\"{}\">>)>;\n", text.join(" "))
    };
    let mut loaded = load(&(0..600).map(&mut damaged).collect::<String>());
    assert!(loaded.diagnostics.len() > 50);
    let dialect = Dialect(opsmith::Context::new());
    dialect.0.allow_unregistered_dialects(true).register_def(loaded.dialects.remove(0).desc.into());
    let types = ["i8", "tensor<?x2xi8>", "tuple<i8>", "vector<2xf32>"];
    let verdicts =
        (0..600).flat_map(|index| types.map(|ty| dialect.op(&format!("a{index} ({ty})"))));
    assert!(verdicts.filter(|verdict| verdict.contains("must be")).count() > 200);
}
