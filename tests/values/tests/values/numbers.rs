//! Arithmetic, against Rust's own.

use fastrand::Rng;
use opsmith::attributes::{ApFloat, ApInt, Rounding};
use opsmith::types::FloatKind;

fn awkward_i128(rng: &mut Rng) -> i128 {
    let edge = [
        0,
        1,
        -1,
        i128::MIN,
        i128::MAX,
        i64::MIN.into(),
        i64::MAX.into(),
        u64::MAX.into(),
        -128,
        127,
    ];
    if rng.bool() { edge[rng.usize(..edge.len())] } else { rng.i128(..) >> rng.u32(..128) }
}

macro_rules! integers_match {
    ($($test:ident $signed:ty, $unsigned:ty;)*) => {$(
        #[test]
        fn $test() {
            let (mut rng, width) = (Rng::with_seed(1), <$signed>::BITS);
            let s = |value: $signed| ApInt::from_i128(width, value.into());
            let u = |value: $unsigned| ApInt::from_u128(width, value.into());
            for _ in 0..1500 {
                let [a, b] = [(); 2].map(|()| awkward_i128(&mut rng) as $signed);
                let (ua, ub, x, y) = (a as $unsigned, b as $unsigned, s(a), s(b));
                assert_eq!((x.to_i128(), x.to_u128()), (Some(a.into()), Some(ua.into())));
                assert_eq!((x.to_decimal(true), x.to_decimal(false)), (a.to_string(), ua.to_string()));
                assert_eq!(x.wrapping_add(&y), s(a.wrapping_add(b)));
                assert_eq!(x.wrapping_sub(&y), s(a.wrapping_sub(b)));
                assert_eq!(x.wrapping_mul(&y), s(a.wrapping_mul(b)));
                assert_eq!(x.wrapping_abs(), s(a.wrapping_abs()));
                assert_eq!([x.checked_add(&y, true), x.checked_add(&y, false)], [a.checked_add(b).map(s), ua.checked_add(ub).map(u)]);
                assert_eq!([x.checked_sub(&y, true), x.checked_sub(&y, false)], [a.checked_sub(b).map(s), ua.checked_sub(ub).map(u)]);
                assert_eq!([x.checked_mul(&y, true), x.checked_mul(&y, false)], [a.checked_mul(b).map(s), ua.checked_mul(ub).map(u)]);
                assert_eq!([x.signed_div(&y), x.unsigned_div(&y)], [a.checked_div(b).map(s), ua.checked_div(ub).map(u)]);
                assert_eq!([x.signed_rem(&y), x.unsigned_rem(&y)], [(b != 0).then(|| s(a.wrapping_rem(b))), ua.checked_rem(ub).map(u)]);
                assert_eq!(x.unsigned_ceil_div(&y), (b != 0).then(|| u(ua.div_ceil(ub))));
                if b > 0 {
                    assert_eq!(x.signed_floor_div(&y), Some(s(a.div_euclid(b))));
                    assert_eq!(x.signed_ceil_div(&y), Some(s(a.div_euclid(b) + <$signed>::from(a % b != 0))));
                }
                assert_eq!([&x & &y, &x | &y, &x ^ &y, !&x], [a & b, a | b, a ^ b, !a].map(s));
                assert_eq!([x.signed_cmp(&y), x.unsigned_cmp(&y)], [a.cmp(&b), ua.cmp(&ub)]);
                assert_eq!([x.count_ones(), x.leading_zeros(), x.trailing_zeros()], [a.count_ones(), a.leading_zeros(), a.trailing_zeros()]);
                let count = rng.u32(..width + 2);
                assert_eq!(x.shift_left(count), s(a.unbounded_shl(count)));
                assert_eq!([x.shift_right(count, true), x.shift_right(count, false)], [s(a.unbounded_shr(count)), u(ua.unbounded_shr(count))]);
                assert_eq!([x.sext(300).to_decimal(true), x.zext(300).to_decimal(true)], [a.to_string(), ua.to_string()]);
                assert_eq!(x.zext(300).trunc(width), x);
            }
            assert_eq!([ApInt::signed_min(width), ApInt::signed_max(width)], [<$signed>::MIN, <$signed>::MAX].map(s));
        }
    )*};
}

integers_match! {
    integers_of_8_bits i8, u8;
    integers_of_64_bits i64, u64;
    integers_of_128_bits i128, u128;
}

fn awkward_f64(rng: &mut Rng) -> f64 {
    let edge =
        [0.0, 1.0, 0.5, 2.5, f64::INFINITY, f64::NAN, f64::MAX, 5e-324, f32::MAX.into(), 1e-45];
    let magnitude = match rng.u8(..3) {
        0 => edge[rng.usize(..edge.len())],
        1 => f64::from_bits(rng.u64(..)),
        _ => rng.f64() * 2f64.powi(rng.i32(-160..140)),
    };
    if rng.bool() { -magnitude } else { magnitude }
}

#[track_caller]
fn assert_same(found: f64, expected: f64) {
    assert!(
        found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan(),
        "{found:e} is not {expected:e}"
    );
}

/// `f128` has over twice the precision of `f64`, so rounding through it changes no result.
#[test]
fn wide_arithmetic_rounds_to_the_processors() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let [a, b, c] = [(); 3].map(|()| awkward_f64(&mut rng));
        let [x, y] = [a, b].map(|value| ApFloat::from_f64(FloatKind::F128, value));
        for (found, expected) in [
            (x + y, a + b),
            (x - y, a - b),
            (x * y, a * b),
            (x / y, a / b),
            (x % y, a % b),
            (x.sqrt(), a.sqrt()),
            (-x, -a),
        ] {
            assert_same(found.to_f64(), expected);
        }
        assert_same(ApFloat::from(a).mul_add(b.into(), c.into()).to_f64(), a.mul_add(b, c));
        assert_same(ApFloat::from(a).sqrt().to_f64(), a.sqrt());
        assert_same(ApFloat::from_f64(FloatKind::F80, a).to_f64(), a);
        assert_same(x.to_f32().into(), (a as f32).into());
        assert_eq!(x.compare(y), a.partial_cmp(&b));
        assert_eq!(
            x.convert(FloatKind::F32).1 || a.is_nan(),
            f64::from(a as f32) == a || a.is_nan()
        );
        let wholes = [
            (Rounding::NearestEven, a.round_ties_even()),
            (Rounding::NearestAway, a.round()),
            (Rounding::TowardZero, a.trunc()),
            (Rounding::Upward, a.ceil()),
            (Rounding::Downward, a.floor()),
        ];
        for (rounding, expected) in wholes {
            assert_same(x.round_to_integral(rounding).to_f64(), expected);
        }
    }
}

#[test]
fn floats_convert_to_and_from_integers() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let (integer, float) = (awkward_i128(&mut rng), awkward_f64(&mut rng));
        let bits = ApInt::from_i128(128, integer);
        assert_eq!(ApFloat::from_int(FloatKind::F32, &bits, true), (integer as f32).into());
        assert_eq!(
            ApFloat::from_int(FloatKind::F64, &bits, false),
            (integer as u128 as f64).into()
        );
        let whole = float.is_finite().then_some(float as i128);
        let [signed, unsigned] =
            [true, false].map(|signed| ApFloat::from(float).to_int(32, signed));
        assert_eq!(
            signed,
            whole
                .filter(|&whole| i32::try_from(whole).is_ok())
                .map(|whole| ApInt::from_i128(32, whole))
        );
        assert_eq!(
            unsigned,
            whole
                .filter(|&whole| u32::try_from(whole).is_ok())
                .map(|whole| ApInt::from_i128(32, whole))
        );
    }
}

#[test]
fn a_decimal_is_rounded_once() {
    let bits = |kind, text: &str| ApFloat::parse(kind, text).unwrap().to_bits();
    // Each is just past a halfway point, and its nearest `f64` is on it.
    assert_eq!(bits(FloatKind::F32, "1.00000005960464477539062500001"), 0x3F80_0001);
    assert_eq!(bits(FloatKind::F16, "1.00048828125000000000000000001"), 0x3C01);
    assert_eq!(bits(FloatKind::F16, "1.00048828125"), 0x3C00);
    assert_eq!(bits(FloatKind::F16, &format!("1.00048828125{}1", "0".repeat(20_000))), 0x3C01);
    assert_eq!(bits(FloatKind::F80, "0.1"), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
    assert_eq!(bits(FloatKind::F128, "0.2"), 0x3FFC_9999_9999_9999_9999_9999_9999_999A);
    assert_eq!(ApFloat::parse(FloatKind::F32, "inf"), None);
}

#[test]
fn formats_without_infinity_or_negative_zero() {
    let bits = |kind, value| ApFloat::from_f64(kind, value).to_bits();
    assert_eq!(
        [448.0, 1000.0, f64::NEG_INFINITY].map(|value| bits(FloatKind::F8E4M3FN, value)),
        [0x7E, 0x7F, 0xFF]
    );
    assert_eq!([-0.0, f64::NAN].map(|value| bits(FloatKind::F8E4M3FNUZ, value)), [0, 0x80]);
    assert_eq!([100.0, f64::INFINITY].map(|value| bits(FloatKind::F4E2M1FN, value)), [7, 7]);
    assert_eq!([1.0, 0.0, -1.0].map(|value| bits(FloatKind::F8E8M0FNU, value)), [127, 0, 0xFF]);
}

#[test]
fn extremes_order_the_zeros_and_treat_nan_as_documented() {
    let [zero, negative_zero, nan] = [0.0, -0.0, f64::NAN].map(ApFloat::from);
    assert_eq!([zero.minimum(negative_zero), negative_zero.maximum(zero)], [negative_zero, zero]);
    assert_eq!([nan.min_num(zero), zero.max_num(nan)], [zero, zero]);
    assert!(zero.minimum(nan).is_nan() && nan.maximum(zero).is_nan());
}
