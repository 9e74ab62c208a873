//! The typed views.

use opsmith::attributes::*;
use opsmith::types::*;
use opsmith::{Context, Identifier};
use opsmith_values_tests::context;

fn read<T: AttrCast>(ctx: &Context, text: &str) -> T {
    Attribute::parse(ctx, text).unwrap().cast(ctx).unwrap()
}

#[test]
fn constructors_make_what_the_text_means() {
    let ctx = &context();
    let tensor = RankedTensorType::new(ctx, &[2], Type::F32);
    let types: [(Type, &str); 9] = [
        (IntegerType::unsigned(7).into(), "ui7"),
        (ComplexType::new(ctx, Type::F16).into(), "complex<f16>"),
        (FunctionType::new(ctx, &[Type::I1], &[]).into(), "(i1) -> ()"),
        (VectorType::scalable(ctx, &[2, 4], Type::I8, &[false, true]).into(), "vector<2x[4]xi8>"),
        (
            tensor
                .with_encoding(ctx, Some(Attribute::UNIT))
                .with_element_type(ctx, Type::I1)
                .into(),
            "tensor<2xi1, unit>",
        ),
        (
            UnrankedTensorType::new(ctx, Type::INDEX).with_shape(ctx, &[DYNAMIC]).into(),
            "tensor<?xindex>",
        ),
        (
            MemRefType::new(ctx, &[3], Type::BF16).into(),
            "memref<3xbf16, affine_map<(i) -> (i)>, 0>",
        ),
        (UnrankedMemRefType::new(ctx, Type::F64).into(), "memref<*xf64>"),
        (OpaqueType::new(ctx, "x", "y<1>").into(), "!x.y<1>"),
    ];
    for (built, text) in types {
        assert_eq!(built, Type::parse(ctx, text).unwrap(), "{text}");
    }
    let entries = [("b", true), ("a", true), ("b", false)]
        .map(|(name, value)| NamedAttribute::new(ctx, name, value));
    let (d0, s0) = (AffineExpr::dim(ctx, 0), AffineExpr::symbol(ctx, 0));
    let attributes: [(Attribute, &str); 10] = [
        (IntegerAttr::new(ctx, Type::I8, 255).into(), "-1 : i8"),
        (IntegerAttr::new(ctx, Type::I1, 1).into(), "true"),
        (FloatAttr::new(ctx, Type::BF16, 0.3).into(), "0.3 : bf16"),
        (DictionaryAttr::new(ctx, &entries).into(), "{a = true, b = false}"),
        (SymbolRefAttr::new(ctx, "a", &[Identifier::new(ctx, "b")]).into(), "@a::@b"),
        (
            DenseF32ArrayAttr::new(ctx, &[-0.0, f32::INFINITY]).into(),
            "array<f32: -0.0, 0x7F800000>",
        ),
        (DenseElementsAttr::new(ctx, tensor, &[1.5f32, 1.5]).into(), "dense<1.5> : tensor<2xf32>"),
        (
            DenseElementsAttr::splat(ctx, tensor, FloatAttr::new(ctx, Type::F32, 2.0)).into(),
            "dense<[2.0, 2.0]> : tensor<2xf32>",
        ),
        (AffineMap::new(ctx, 1, 1, &[s0.add(ctx, d0)]).into(), "affine_map<(i)[n] -> (i + n)>"),
        (
            Location::fused(ctx, &[Location::UNKNOWN, *FileLineColLoc::new(ctx, "f", 1, 2)], None)
                .into(),
            "loc(\"f\":1:2)",
        ),
    ];
    for (built, text) in attributes {
        assert_eq!(built, read::<Attribute>(ctx, text), "{text}");
    }
}

#[test]
fn integers_read_as_signed_or_unsigned() {
    let ctx = &context();
    let attr: IntegerAttr = read(ctx, "200 : ui8");
    assert_eq!(
        (attr.as_i64(ctx), attr.as_u64(ctx), attr.ty(ctx)),
        (-56, 200, *IntegerType::unsigned(8))
    );
    let wide: IntegerAttr = read(ctx, "18446744073709551617 : i128");
    assert_eq!(
        (wide.value(ctx).to_i64(), wide.value(ctx).to_i128(), wide.as_i64(ctx)),
        (None, Some((1 << 64) + 1), 1)
    );
}

#[test]
fn dense_elements_read_in_each_form() {
    let ctx = &context();
    let ints: DenseIntElementsAttr = read(ctx, "dense<[[1, -2], [3, 4]]> : tensor<2x2xi16>");
    assert_eq!(ints.values::<i16>(ctx).unwrap().collect::<Vec<_>>(), [1, -2, 3, 4]);
    assert!(
        ints.values::<i32>(ctx).is_none()
            && ints.splat_value(ctx).is_none()
            && ints.get(ctx, 4).is_none()
    );
    assert_eq!(ints.ints(ctx).nth(1), Some(ApInt::from_i64(16, -2)));
    let flat = ints.try_reshape(ctx, ints.ty(ctx).with_shape(ctx, &[4])).unwrap();
    assert_eq!(flat.display(ctx).to_string(), "dense<[1, -2, 3, 4]> : tensor<4xi16>");

    let complex: DenseElementsAttr = read(ctx, "dense<(1.0, 2.0)> : tensor<2xcomplex<f64>>");
    assert_eq!(complex.values::<f64>(ctx).unwrap().collect::<Vec<_>>(), [1.0, 2.0, 1.0, 2.0]);
    let strings: DenseElementsAttr = read(ctx, "dense<[\"a\", \"b\"]> : tensor<2x!x.s>");
    for attr in [*ints, complex, strings] {
        let elements: Vec<_> = attr.attributes(ctx).collect();
        assert_eq!(DenseElementsAttr::try_from_attributes(ctx, attr.ty(ctx), &elements), Ok(attr));
    }
    assert!(DenseElementsAttr::try_from_attributes(ctx, ints.ty(ctx), &[Attribute::TRUE]).is_err());
    assert!(DenseElementsAttr::try_from_bytes(ctx, ints.ty(ctx), vec![0; 6]).is_err());
}

#[test]
fn memrefs_give_their_strides() {
    let ctx = &context();
    let strides = |text| {
        Type::parse(ctx, text).unwrap().cast::<MemRefType>(ctx).unwrap().strides_and_offset(ctx)
    };
    assert_eq!(strides("memref<2x?x3x4xi1>"), Some((vec![DYNAMIC, 12, 4, 1], 0)));
    assert_eq!(strides("memref<2xi1, strided<[3], offset: ?>>"), Some((vec![3], DYNAMIC)));
    assert_eq!(
        strides("memref<2x2xi1, affine_map<(i, j)[s] -> (i * s + j * 2 + 5)>>"),
        Some((vec![DYNAMIC, 2], 5))
    );
    assert_eq!(strides("memref<2xi1, affine_map<(i) -> (i mod 2)>>"), None);
}

#[test]
fn affine_maps_compose() {
    let ctx = &context();
    let outer: AffineMap = read(ctx, "affine_map<(i, j)[n] -> (j + n, i)>");
    let inner: AffineMap = read(ctx, "affine_map<(k)[m] -> (k * 2, k - m)>");
    assert_eq!(outer.compose(ctx, inner).evaluate(ctx, &[5], &[100, 1]), Some(vec![104, 10]));
    assert!(
        read::<AffineMap>(ctx, "affine_map<(i, j) -> (j, i)>").is_permutation(ctx)
            && !outer.is_permutation(ctx)
    );
}

#[test]
fn nested_values_are_visited_once_and_replaced() {
    let ctx = &context();
    let attr: Attribute = read(ctx, "[@a, {k = tensor<i1, @b>}, @a, loc(fused<@c>[\"x\"])]");
    let mut names = Vec::new();
    attr.walk(ctx, |symbol: FlatSymbolRefAttr| names.push(symbol.value(ctx)));
    assert_eq!(names, ["a", "b", "c"]);
    let renamed = attr.replace(ctx, |attr| {
        attr.is::<SymbolRefAttr>(ctx).then(|| FlatSymbolRefAttr::new(ctx, "z").into())
    });
    assert_eq!(renamed, Ok(read(ctx, "[@z, {k = tensor<i1, @z>}, @z, loc(fused<@z>[\"x\"])]")));

    let ty = Type::parse(ctx, "(f32, memref<2xf32, 1>) -> tuple<f32>").unwrap();
    let replaced = |new| ty.replace(ctx, |ty| (ty == Type::F32).then_some(new));
    assert_eq!(
        replaced(Type::F16),
        Ok(Type::parse(ctx, "(f16, memref<2xf16, 1>) -> tuple<f16>").unwrap())
    );
    assert_eq!(replaced(Type::NONE).unwrap_err().to_string(), "invalid memref element type");
}

#[test]
#[should_panic = "vector types must have positive constant sizes but got 0"]
fn a_constructor_panics_on_what_its_checked_form_refuses() {
    VectorType::new(&context(), &[0], Type::I1);
}

#[test]
fn a_long_affine_sum_is_evaluated_and_replaced() {
    use opsmith::attributes::AffineExpr;

    let ctx = &Context::new();
    let dims: Vec<_> = (0..100_000).map(|position| AffineExpr::dim(ctx, position)).collect();
    let sum = dims.iter().fold(AffineExpr::constant(ctx, 0), |sum, &dim| sum.add(ctx, dim));
    assert_eq!(sum.evaluate(ctx, &vec![2; dims.len()], &[]), Some(200_000));
    let ones = vec![AffineExpr::constant(ctx, 1); dims.len()];
    assert_eq!(sum.replace(ctx, &ones, &[]).as_constant(ctx), Some(100_000));
}

#[test]
fn dense_strings_are_lent_as_bytes() {
    use opsmith::attributes::{DenseElementsAttr, DenseStringElementsAttr};
    use opsmith::types::{OpaqueType, RankedTensorType};

    let ctx = &Context::new();
    let ty = *RankedTensorType::new(ctx, &[3], OpaqueType::new(ctx, "t", "s"));
    for (strings, is_splat) in [(["ab", "", "c"], false), (["a"; 3], true)] {
        let attr = DenseElementsAttr::try_from_strings(ctx, ty, strings).unwrap();
        assert_eq!(attr.is_splat(ctx), is_splat);
        let held = attr.cast::<DenseStringElementsAttr>(ctx).unwrap().strings(ctx);
        assert!(held.eq(strings.map(str::as_bytes)));
    }
}
