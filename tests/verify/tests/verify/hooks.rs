//! What is left to hand-written functions, and what happens without them.

use expect_test::expect;
use opsmith::Datum;
use opsmith::Type;
use opsmith::generated::FunctionHook;
use opsmith::generated::Hook;

use crate::{Dialect, describe};

#[test]
fn signatures_follow_from_use() {
    let desc = describe(
        r#"class T<code text> : Type<CPred<text>, "fit">;
           def D_AOp : O<"a", (ins
             T<"::d::isNice($_self)">:$a, T<"isNice($_self) && rankOf($_self, \"x\") > 1">, T<"layoutOf($_self).isDense()">,
             T<"cast<ImageType>($_self).getElementType() == $_self && isa<ImageType>($_self)">,
             T<"llvm::hash_value($_self) != 0">, TensorOf<[Type<RustPred<"crate::is_small">, "small">]>,
             Type<SubstLeaves<"$_self", "pointee($_self)", Or<[I1.predicate, F32.predicate]>>, "pointer">,
             Attr<CPred<"isNice($_self)">, "nice">:$n, OptionalAttr<TypeAttr>:$t),
             (outs Variadic<AnyType>:$r),
             [PredOpTrait<"p", CPred<"fits($a, $r, getTAttr()) && isReady()">>, PredOpTrait<"q", CPred<"[&] { while (true) {} }()">>]>;"#,
    );
    let line = |hook: &opsmith::schema::HookDesc| {
        let signature = hook.signature.as_ref().unwrap();
        let name = signature.rust_path.as_ref().unwrap_or(&signature.name);
        format!(
            "{:?} `{}`: {name}{:?} -> {:?}\n",
            hook.kind, hook.detail, signature.params, signature.result
        )
    };
    expect![[r#"
        Function `isNice`: is_nice[Attribute] -> Bool
        Function `d::isNice`: is_nice_2[Type] -> Bool
        Function `rankOf`: rank_of[Type, String] -> Int
        Function `layoutOf().isDense`: layout_of_is_dense[Type] -> Bool
        Function `ImageType::getElementType`: image_type_get_element_type[Type] -> Optional(Type)
        Function `isa<ImageType>`: is_image_type[Type] -> Bool
        Predicate `llvm::hash_value($_self) != 0`: check_a[Type] -> Bool
        Function `crate::is_small`: crate::is_small[Type] -> Bool
        Function `pointee`: pointee[Type] -> Optional(Type)
        Function `fits`: fits[Value, List(Value), Optional(Attribute)] -> Bool
        Function `AOp::isReady`: a_op_is_ready[Op] -> Bool
        Predicate `[&] { while (true) {} }()`: check_a_2[Op] -> Bool
    "#]]
    .assert_eq(&desc.hooks.iter().map(line).collect::<String>());
}

const NEEDS_HOOKS: &str = r#"
    def A : O<"a", (ins Type<Or<[I1.predicate, CPred<"isWide($_self, 8)">]>, "fit">)>;
    def B : O<"b", (ins Type<And<[Neg<CPred<"isWide($_self, 8)">>, AnyInteger.predicate]>, "narrow">)>;
    def C : O<"c", (ins AnyType:$a), (outs AnyType:$r), [TypesMatchWith<"r is twice a", "a", "r", "twice($_self)">]>;
    def E : O<"e"> { let hasVerifier = 1; }
    def G : O<"g", (ins Type<CPred<"isa<::e::TokenType>($_self) && cast<::e::TokenType>($_self).getKind() == 2">, "token">)>;
"#;

#[test]
fn supplied_functions_decide() {
    let is_wide: FunctionHook =
        |call| Some(Datum::from(i64::from(call.arg::<Type>(0)?.bit_width()?) > call.arg(1)?));
    let twice: FunctionHook =
        |call| Some(Datum::from((call.arg::<Type>(0)? == Type::I8).then_some(Type::I16)));
    let hooks = [("isWide", Hook::Function(is_wide)), ("twice", Hook::Function(twice))];
    Dialect::with_hooks(NEEDS_HOOKS, &hooks).check(
        "a (i16) => ok
         a (i8) => operand #0 must be fit, but got 'i8'
         b (i8) => ok
         c (i8) -> i16 => ok
         c (i16) -> i32 => failed to verify that r is twice a",
    );
}

#[test]
fn a_check_that_cannot_be_made_is_not_passed() {
    Dialect::new(NEEDS_HOOKS).check(
        r#"a (i1) => ok
           a (i16) => cannot be verified against "fit": it needs the hook for 'isWide'
           b (i8) => cannot be verified against "narrow": it needs the hook for 'isWide'
           b (f32) => operand #0 must be narrow, but got 'f32'
           c (i8) -> i16 => cannot be verified against "r is twice a": it needs the hook for 'twice'
           e () => cannot be verified without its hook for 'hasVerifier'
           g (!e.token<2>) => cannot be verified against "token": it needs the hook for 'isa<e::TokenType>'"#,
    );
}

#[test]
fn optional_hooks_skip_only_what_is_unknown() {
    let dialect = Dialect::new(NEEDS_HOOKS);
    dialect.0.allow_missing_hooks(true);
    dialect.check(
        "a (i8) => ok
         b (f32) => operand #0 must be narrow, but got 'f32'
         e () => ok
         g (!e.token<1>) => ok
         g (i1) => operand #0 must be token, but got 'i1'",
    );
}

#[test]
fn a_class_from_a_file_that_is_not_included_is_found_at_run_time() {
    let dialect = Dialect::new(NEEDS_HOOKS);
    let text = r#"include "mlir/IR/AttrTypeBase.td"
        def E : Dialect { let name = "e"; let cppNamespace = "::e"; }
        def Token : TypeDef<E, "Token"> { let mnemonic = "token"; let parameters = (ins "int":$kind); let assemblyFormat = "`<` $kind `>`"; }"#;
    let root = opsmith_ods::Root::Text { name: "e.td".into(), text: text.to_owned() };
    dialect
        .0
        .register_def(opsmith_ods::load(root, &Default::default()).dialects.remove(0).desc.into());
    dialect.check("g (!e.token<2>) => ok\n g (!e.token<1>) => operand #0 must be token, but got '!e.token<1>'");
}
