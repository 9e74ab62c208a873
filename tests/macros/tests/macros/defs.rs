use opsmith::attributes::StringAttr;
use opsmith::types::IntegerType;
use opsmith::{Attribute, Context, Type};

opsmith::td! {
    def Box_Dialect : Dialect { let name = "box"; let cppNamespace = "::box"; }

    def Box_Lid : TypeDef<Box_Dialect, "Lid"> { let mnemonic = "lid"; }
    def Box_Crate : TypeDef<Box_Dialect, "Crate"> {
        let mnemonic = "crate";
        let parameters = (ins
            AnyInteger:$element,
            ArrayRefParameter<"int64_t">:$shape,
            StringRefParameter<>:$label,
            DefaultValuedParameter<"unsigned", "4">:$align,
            OptionalParameter<"LidType">:$lid,
            OptionalParameter<"std::optional<bool>">:$new,
            OptionalArrayRefParameter<"::mlir::Type">:$extras);
        let assemblyFormat =
            "`<` $element `[` $shape `]` $label (`align` $align^)? (`lid` $lid^)? (`new` $new^)? (`with` $extras^)? `>`";
    }
    def Box_Tag : AttrDef<Box_Dialect, "Tag"> {
        let mnemonic = "tag";
        let parameters = (ins "::mlir::StringAttr":$name, AttributeSelfTypeParameter<"">:$type);
        let assemblyFormat = "`<` $name `>`";
    }
}

#[test]
fn built_and_parsed_types_are_the_same() {
    let ctx = &Context::new();
    let plain = CrateType::new(ctx, IntegerType::new(8), &[2, 3], "a", None, None, None, &[]);
    assert_eq!(plain, Type::parse(ctx, r#"!box.crate<i8[2, 3] "a">"#).unwrap());
    assert_eq!(
        plain,
        CrateType::new(ctx, IntegerType::new(8), &[2, 3], "a", Some(4), None, None, &[])
    );
    assert_eq!(
        (plain.align(ctx), plain.lid(ctx), plain.new_(ctx), plain.extras(ctx)),
        (4, None, None, vec![])
    );

    let lid = LidType::new(ctx);
    let full = CrateType::new(
        ctx,
        IntegerType::new(8),
        &[1],
        "b",
        Some(9),
        Some(lid),
        Some(false),
        &[Type::F32],
    );
    assert_eq!(full, Type::parse(ctx, &full.display(ctx).to_string()).unwrap());
    assert_eq!((full.element(ctx).width(), full.shape(ctx), full.label(ctx)), (8, vec![1], "b"));
    assert_eq!(
        (full.align(ctx), full.lid(ctx), full.new_(ctx), full.extras(ctx)),
        (9, Some(lid), Some(false), vec![Type::F32])
    );
}

#[test]
fn casts_are_checked() {
    let ctx = &Context::new();
    assert!(!Type::I32.is::<LidType>(ctx));
    let lid: Type = LidType::new(ctx).into();
    assert!(lid.is::<LidType>(ctx) && !lid.is::<CrateType>(ctx));
}

#[test]
fn an_attribute_has_its_own_type() {
    let ctx = &Context::new();
    let tag = TagAttr::new(ctx, StringAttr::new(ctx, "x"), Type::I8);
    assert_eq!(tag, Attribute::parse(ctx, r#"#box.tag<"x"> : i8"#).unwrap());
    assert_eq!((tag.r#type(ctx), tag.ty(ctx)), (Type::I8, Some(Type::I8)));
}
