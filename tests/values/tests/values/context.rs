use opsmith::attributes::{ArrayAttr, FileLineColLoc, IntegerAttr, StringAttr};
use opsmith::types::TupleType;
use opsmith::{Attribute, Context, Identifier, Location, Type};

#[test]
fn handles_take_eight_bytes_with_or_without_a_value() {
    let sizes = [
        size_of::<Option<Type>>(),
        size_of::<Option<Attribute>>(),
        size_of::<Option<Location>>(),
        size_of::<Option<Identifier>>(),
    ];
    assert_eq!(sizes, [8; 4]);
}

#[test]
fn threads_get_the_same_handles_while_the_tables_grow() {
    let ctx = Context::new();
    let intern = |number: u32| {
        let name = StringAttr::new(&ctx, number.to_string());
        ArrayAttr::new(&ctx, &[*name])
    };
    let lists: Vec<Vec<_>> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..4).map(|_| scope.spawn(|| (0..10_000).map(intern).collect())).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(lists.iter().all(|list| *list == lists[0]));
    for (number, array) in lists[0].iter().enumerate() {
        assert_eq!(array.display(&ctx).to_string(), format!("[\"{number}\"]"));
    }
}

#[test]
fn an_identifier_holds_any_bytes() {
    let ctx = Context::new();
    assert_eq!(Identifier::lookup(&ctx, b"a\xff"), None);
    let name = Identifier::from_bytes(&ctx, b"a\xff");
    assert_eq!((name.as_bytes(&ctx), name.as_str(&ctx)), (&b"a\xff"[..], "a\u{fffd}"));
    assert_eq!(Identifier::lookup(&ctx, b"a\xff"), Some(name));
    assert_ne!(Identifier::new(&ctx, "a\u{fffd}"), name);
}

#[test]
fn values_on_each_side_of_what_fits_a_handle() {
    let ctx = Context::new();
    for value in [(1 << 52) - 1, 1 << 52, -1 << 52, (-1 << 52) - 1, i64::MIN, i64::MAX] {
        assert_eq!(IntegerAttr::new(&ctx, Type::I64, value).as_i64(&ctx), value);
    }
    for file in 0..2100 {
        let (line, column) = ((1 << 24) - 1 + file % 2, 2047 + file % 3 / 2);
        let location = FileLineColLoc::new(&ctx, file.to_string(), line, column);
        assert_eq!(location.display(&ctx).to_string(), format!("loc(\"{file}\":{line}:{column})"));
    }
}

#[test]
#[should_panic = "this type belongs to another context"]
fn a_foreign_type_is_caught() {
    let tuple = TupleType::new(&Context::new(), &[]);
    TupleType::new(&Context::new(), &[*tuple]);
}

#[test]
#[should_panic = "this attribute belongs to another context"]
fn a_foreign_attribute_is_caught() {
    StringAttr::new(&Context::new(), "a").value(&Context::new());
}
