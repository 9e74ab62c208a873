//! Instances of registered types and attributes.

use opsmith::attributes::DialectAttr;
use opsmith::schema::{DefDesc, DialectDesc};
use opsmith::types::DialectType;
use opsmith::{Attribute, Context, Type};

fn toy() -> Context {
    let def = |mnemonic: &str, interface: Option<&str>| DefDesc {
        name: format!("toy.{mnemonic}"),
        mnemonic: Some(mnemonic.into()),
        class: mnemonic.into(),
        interfaces: interface.map(|name| format!("mlir::{name}")).into_iter().collect(),
        mnemonic_alias: mnemonic.ends_with('2'),
        ..DefDesc::default()
    };
    let types = vec![def("plain", None), def("cell2", Some("MemRefElementTypeInterface"))];
    let attrs = vec![def("space", None), def("tiled2", Some("MemRefLayoutAttrInterface"))];
    let ctx = Context::new();
    ctx.register_def(
        DialectDesc { name: "toy".into(), types, attrs, ..DialectDesc::default() }.into(),
    );
    ctx
}

#[test]
fn both_spellings_give_the_instance() {
    let ctx = &toy();
    let plain = DialectType::new(ctx, ctx.registry().type_def("toy.plain").unwrap(), &[]);
    assert_eq!(
        ["!toy.plain", "!toy<plain>"].map(|text| Type::parse(ctx, text).unwrap()),
        [*plain; 2]
    );
    let space = DialectAttr::new(ctx, ctx.registry().attr_def("toy.space").unwrap(), &[]);
    assert_eq!(space, Attribute::parse(ctx, "#toy<space>").unwrap());
    assert_eq!(space.display(ctx).to_string(), "#toy.space");
}

#[test]
fn mistakes_are_named() {
    let ctx = &toy();
    let message = |text| Attribute::parse(ctx, text).unwrap_err().message().to_owned();
    assert_eq!(message("!toy.other"), "unknown  type `other` in dialect `toy`");
    assert_eq!(message("#toy.other"), "unknown attribute `other` in dialect `toy`");
    assert_eq!(message("!toy.plain<1>"), "unexpected text after the parameters of 'toy.plain'");
    assert_eq!(message("memref<!toy.plain>"), "invalid memref element type");
}

#[test]
fn interfaces_admit_instances_to_a_memref_and_mnemonics_name_aliases() {
    let ctx = &toy();
    let ir = &mut opsmith::Ir::new(ctx);
    let source = "unrealized_conversion_cast to memref<2x!toy.cell2, #toy.tiled2, #toy.space>";
    let module = opsmith::text::parse(ir, source).unwrap();
    assert_eq!(
        module.display(ir).to_string(),
        "!cell2_ = !toy.cell2\n#tiled2_ = #toy.tiled2\nmodule {\n  \
         %0 = unrealized_conversion_cast to memref<2x!cell2_, #tiled2_, #toy.space>\n}"
    );
}
