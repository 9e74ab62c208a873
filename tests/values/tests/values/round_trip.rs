use opsmith::attributes::{ApFloat, Blob, DenseResourceElementsAttr, FloatAttr, Resource};
use opsmith::text::PrintOptions;
use opsmith::types::FloatKind;
use opsmith::{Attribute, Type};
use opsmith_values_tests::{Generator, context, holder, reprint};

#[test]
fn a_printed_type_reads_back_as_the_same_handle() {
    let ctx = context();
    for seed in 0..1000 {
        let text = Generator::new(seed).ty(2);
        let ty = Type::parse(&ctx, &text).unwrap();
        assert_same_value(&text, ty.into(), &ctx);
    }
}

#[test]
fn a_printed_attribute_reads_back_as_the_same_handle() {
    let ctx = context();
    for seed in 0..1500 {
        let text = Generator::new(seed).attribute(2);
        assert_same_value(&text, Attribute::parse(&ctx, &text).unwrap(), &ctx);
    }
}

#[test]
fn a_foreign_value_prints_in_a_form_that_reads_back() {
    let ctx = context();
    for text in
        ["#x<a<1> b<2>>", "#x<a<1> : () ->>", "!x<a<1><2>>", "!x.a-", "#x.a<\">\", () -> <2>>"]
    {
        assert_eq!(Attribute::parse(&ctx, text).unwrap().display(&ctx).to_string(), text);
    }
}

fn assert_same_value(source: &str, attr: Attribute, ctx: &opsmith::Context) {
    let printed = attr.display(ctx).to_string();
    let again = Attribute::parse(ctx, &printed).unwrap();
    // Reading `a + (b + c)` regroups it, as in MLIR, so the next test compares maps by value.
    if printed.contains("affine_") && again != attr {
        return;
    }
    if source.contains("distinct") {
        // Each reading makes new ones.
        assert_eq!(again.display(ctx).to_string(), printed);
    } else {
        assert!(again == attr, "{source}\n{printed}\n{}", again.display(ctx));
    }
}

#[test]
fn a_printed_affine_map_keeps_its_values() {
    let ctx = context();
    let read = |text: &str| {
        Attribute::parse(&ctx, text).unwrap().cast::<opsmith::attributes::AffineMap>(&ctx).unwrap()
    };
    let mut compared = 0;
    for seed in 0..500 {
        let map = read(&Generator::new(seed).affine_map(2, 3));
        let again = read(&map.display(&ctx).to_string());
        if let Some(values) = map.evaluate(&ctx, &[17, -5], &[3, 7]) {
            assert_eq!(
                again.evaluate(&ctx, &[17, -5], &[3, 7]),
                Some(values),
                "{}",
                map.display(&ctx)
            );
            compared += 1;
        }
    }
    assert!(compared > 250);
}

#[test]
fn aliases_stand_for_the_same_values() {
    let local = PrintOptions::new().local_scope(true);
    for seed in 0..300 {
        let file = holder(&Generator::new(seed).attribute(3));
        let aliased = reprint(&file, PrintOptions::new()).unwrap();
        let plain = reprint(&file, local).unwrap();
        assert_eq!(reprint(aliased, local).unwrap(), reprint(plain, local).unwrap());
    }
}

#[test]
fn every_float_keeps_its_bits() {
    let (ctx, mut rng) = (context(), fastrand::Rng::with_seed(1));
    for kind in FloatKind::ALL {
        for _ in 0..if kind.width() > 64 { 40 } else { 400 } {
            let attr = FloatAttr::from_ap_float(&ctx, ApFloat::from_bits(kind, rng.u128(..)));
            let text = attr.display(&ctx).to_string();
            assert!(attr == Attribute::parse(&ctx, &text).unwrap(), "{text}");
        }
    }
}

#[test]
fn damaged_text_gives_a_located_error() {
    let mut errors = 0;
    for seed in 0..3000 {
        let mut generator = Generator::new(seed);
        let text = generator.attribute(1);
        if let Err(error) = Attribute::parse(&context(), &generator.damage(&text)) {
            assert!(error.position().is_some(), "{error}");
            errors += 1;
        }
    }
    assert!(errors > 1500);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let file = "// note\n#m = affine_map<(i) -> (i + 1)>\n\"t.op\"() {a = #m,\n b = tensor<2x\n3xi1>} : () -> ()\n";
    let saved = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    let options = PrintOptions::new().debug_info(true);
    assert_eq!(reprint(saved, options).unwrap(), reprint(file, options).unwrap());
}

#[test]
fn two_texts_may_use_one_resource_name() {
    let ctx = context();
    let read = |byte: u8| {
        let text = holder("dense_resource<w> : tensor<1xi8>")
            + &format!(
                "{{-# dialect_resources: {{ builtin: {{ w: \"0x01000000{byte:02}\" }} }} #-}}"
            );
        let ir = &mut opsmith::Ir::new(&ctx);
        let module = opsmith::text::parse(ir, text).unwrap();
        let op = module.region(ir, 0).iter_ops(ir).next().unwrap();
        let attr: DenseResourceElementsAttr = op.attr(ir, "a").unwrap().cast(&ctx).unwrap();
        attr.resource(&ctx)
    };
    let resources: [Resource; 3] = [1, 2, 3].map(read);
    assert_eq!(resources.map(|resource| resource.name(&ctx).as_str(&ctx)), ["w", "w_1", "w_2"]);
    assert_eq!(*resources[0].blob(&ctx).unwrap(), Blob { alignment: 1, data: vec![1] });
    assert_eq!(resources[2].blob(&ctx).unwrap().data, [3]);
}

#[test]
fn long_strings_keep_their_bytes_and_their_faults() {
    let (ctx, mut rng) = (context(), fastrand::Rng::with_seed(1));
    for length in 0..400 {
        let alphabet: &[u8] = if length % 2 == 0 { b"aF09 \0\xff\n\"\\nt" } else { b"abc\xfe" };
        let bytes: Vec<u8> = (0..length).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        let attr = opsmith::attributes::StringAttr::new(&ctx, &bytes);
        let text = attr.display(&ctx).to_string();
        assert!(attr == Attribute::parse(&ctx, &text).unwrap(), "{text}");
        let (head, tail) = (&text[..text.len() - 1], &text[1..]);
        for fault in ["\\1x", "\\x1", "\n"] {
            let error = Attribute::parse(&ctx, &[head, fault, tail].concat()).unwrap_err();
            assert_eq!(error.position().unwrap().column as usize, head.len() + 1, "{error}");
        }
    }
}
