//! What sound definitions are described as.

use opsmith_ods::model::TypeOrigin;
use opsmith_schema::{
    Arity, EffectKind, EffectTarget, GroupSizes, HookKind, NativeTrait, OpRef, OpTrait, ParamKind,
};

use crate::compile;

const GARDEN: &str = "include \"garden.td\"";

#[test]
fn an_op_has_its_groups_slots_and_effects() {
    let sow = &compile(GARDEN).desc.ops[0];
    let arities: Vec<_> = sow.operands.iter().map(|group| group.arity).collect();
    assert_eq!(arities, [Arity::Single, Arity::Variadic, Arity::Optional]);
    let slots: Vec<_> =
        sow.slots.iter().map(|slot| (&*slot.name, slot.optional, slot.default.is_some())).collect();
    let sizes = ("operandSegmentSizes", false, false);
    assert_eq!(slots, [("soil", false, true), ("care", true, false), ("deep", true, false), sizes]);
    assert_eq!(sow.operand_sizes, GroupSizes::Segments(3));
    let [effect] = sow.effects.as_deref().unwrap() else { panic!() };
    assert_eq!((effect.kind, effect.target), (EffectKind::Write, EffectTarget::Operand(0)));
    assert_eq!(sow.traits, [OpTrait::HasParent(vec![OpRef::Name("yard.plot".into())])]);
}

#[test]
fn effects_are_known_only_where_they_are_stated() {
    let ops = compile(GARDEN).desc.ops;
    assert_eq!((&ops[1].effects, &ops[2].effects), (&Some(Vec::new()), &None));
}

#[test]
fn hooks_are_listed_for_what_is_written_by_hand_and_no_more() {
    let dialect = compile(GARDEN);
    let kind = |hook: u32| dialect.desc.hooks[hook as usize].kind;
    let uses: Vec<_> =
        dialect.hook_uses.iter().map(|(owner, hook)| (&**owner, kind(*hook))).collect();
    let expected = [
        ("yard.sow", HookKind::Verifier),
        ("yard.pick", HookKind::Folder),
        ("yard.plot", HookKind::Assembly),
    ];
    assert_eq!(uses, expected);
    assert_eq!(dialect.desc.ops[3].default_dialect.as_deref(), Some("yard"));
}

#[test]
fn a_shared_hook_is_one_hook_charged_to_each_user() {
    let dialect = compile(
        r#"def Sharp : Type<CPred<"::yard::isSharp($_self)">, "sharp">;
           def Muddy : NativeOpTrait<"Muddy"> { let cppNamespace = "::yard"; }
           def Yard_DigOp : Yard_Op<"dig", [Muddy]> { let arguments = (ins Sharp:$spade); }
           def Yard_HoeOp : Yard_Op<"hoe", [Muddy]> { let arguments = (ins Sharp:$hoe); }"#,
    );
    assert_eq!((dialect.desc.hooks.len(), dialect.hook_uses.len()), (2, 4));
    assert_eq!(dialect.desc.constraints.len(), 1);
}

#[test]
fn traits_are_in_the_order_of_verification() {
    let dialect = compile(
        r#"def Yard_DigOp : Yard_Op<"dig", [Commutative, AllTypesMatch<["a", "b"]>,
                                            ParentOneOf<["ModuleOp", "func::FuncOp"]>]> {
             let arguments = (ins AnyType:$a, AnyType:$b);
           }"#,
    );
    let [OpTrait::HasParent(parents), OpTrait::Predicate { .. }, last] =
        &dialect.desc.ops[0].traits[..]
    else {
        panic!()
    };
    assert_eq!(
        *parents,
        [OpRef::Name("builtin.module".into()), OpRef::Class("func::FuncOp".into())]
    );
    assert_eq!(*last, OpTrait::Native(NativeTrait::Commutative));
}

#[test]
fn result_types_follow_chains_and_prefer_single_operands() {
    let dialect = compile(
        r#"def Yard_PickOp : Yard_Op<"pick", [
               TypesMatchWith<"", "full", "top", "::mlir::getElementTypeOrSelf($_self)">,
               AllTypesMatch<["spare", "basket", "full"]>]> {
             let arguments = (ins Optional<AnyType>:$spare, AnyType:$basket);
             let results = (outs AnyType:$top, AnyType:$full, I1:$done, AnyType:$rest);
           }"#,
    );
    let [Some(top), Some(full), Some(done), None] = &dialect.model.ops[0].inference.results[..]
    else {
        panic!()
    };
    assert!(matches!((&top.origin, top.transforms.len()), (TypeOrigin::Operand(1), 1)));
    assert!(matches!((&full.origin, full.transforms.len()), (TypeOrigin::Operand(1), 0)));
    assert!(matches!(done.origin, TypeOrigin::Built(_)));
    assert_eq!(dialect.desc.ops[0].inferred_results, None);
}

#[test]
fn parameters_are_read_as_cpp_would_read_them() {
    let dialect = compile(
        r#"include "garden.td"
           def Yard_Tag : Yard_Attr<"Tag"> {
             let parameters = (ins "std::optional<uint8_t>":$a, "Soil":$b, "BedType":$c,
                                   "ArrayRef<StringAttr>":$d, "const Stake &":$e, Yard_Tag:$f);
           }"#,
    );
    let kinds: Vec<_> =
        dialect.desc.attrs[1].params.iter().map(|param| param.kind.clone()).collect();
    let expected = [
        ParamKind::Integer { width: 8, signed: false },
        ParamKind::Enum(0),
        ParamKind::Type("yard::BedType".into()),
        ParamKind::Array(Box::new(ParamKind::Attribute("mlir::StringAttr".into()))),
        ParamKind::Opaque("yard::Stake".into()),
        ParamKind::Attribute("yard::TagAttr".into()),
    ];
    assert_eq!(kinds, expected);
}

#[test]
fn a_replaced_default_is_a_hook() {
    let dialect = compile(
        r#"def Ripe : OpInterface<"Ripe"> {
             let methods = [RustMethod<"", "bool", "is_ripe", (ins), "true">];
           }
           def Yard_PickOp : Yard_Op<"pick", [Ripe]>;
           def Yard_WaitOp : Yard_Op<"wait", [Ripe, DeclareOpInterfaceMethods<Ripe, ["is_ripe"]>]>;"#,
    );
    assert_eq!(dialect.hook_uses, [("yard.wait".to_owned(), 0)]);
    let wait = &dialect.desc.ops[1];
    assert_eq!(
        (&wait.interfaces[..], &wait.overridden_methods[..]),
        (&["Ripe".into()][..], &["is_ripe".into()][..])
    );
}

#[test]
fn shapes_that_are_merely_compatible_count_as_the_same_type() {
    compile(
        r#"include "mlir/Interfaces/InferTypeOpInterface.td"
           def Yard_RakeOp : Yard_Op<"rake", [SameOperandsAndResultType]> {
             let arguments = (ins AnyRankedTensor:$bed);
             let results = (outs UnrankedTensorOf<[F32]>:$raked);
           }"#,
    );
}
