//! The source of a crate that `cases.rs` builds.

macro_rules! cases {
    ($($module:ident = $file:literal,)*) => {$(
        pub mod $module {
            opsmith::include_td!($file, include = [env!("CASES")], defines = ["BUILTIN"]);
        }
    )*};
}

cases! {
    collision = "accessor-collision.td",
    doctest = "description-doctest.td",
    equal = "equal-groups.td",
    infer = "infer-after-variadic.td",
    keywords = "keyword-names.td",
    literal = "same-leading-literal.td",
    segments = "segment-sizes.td",
}

#[cfg(test)]
mod tests {
    use opsmith::{Builder, Context, Ir, List, Region, Type, Value};

    use super::*;

    fn with(types: &[Type], test: impl FnOnce(&mut Builder<'_>, List<Value>)) {
        let ir = &mut Ir::new(&Context::new());
        let block = Region::new(ir).add_block(ir, types);
        let values = block.arguments(ir);
        test(&mut Builder::at_end(ir, block), values);
    }

    #[test]
    fn a_declared_name_shadows_that_of_any_op() {
        with(&[Type::I1, Type::I8], |b, v| {
            let tie = collision::TieOp::build(b, v[0], &v[1..]);
            assert_eq!((&tie.operands(b)[..], (*tie).operands(b)), (&v[1..], v.clone()));
        });
    }

    #[test]
    fn equal_groups() {
        with(&[Type::I8; 9], |b, v| {
            let pair = equal::PairOp::build(b, v[0], &v[1..4], v[4], &v[5..8], v[8]);
            pair.verify(b).unwrap();
            assert_eq!([pair.head(b), pair.mid(b), pair.tail(b)], [v[0], v[4], v[8]]);
            assert_eq!([&pair.left(b)[..], &pair.right(b)[..]], [&v[1..4], &v[5..8]]);
            pair.set_operands(b, &v[..6]);
            assert!(pair.verify(b).is_err());
        });
    }

    #[test]
    fn inference_after_a_variadic() {
        with(&[Type::I1, opsmith::types::IntegerType::new(2).into(), Type::I8], |b, v| {
            assert_eq!(infer::PickOp::build(b, &v[..2], v[2]).full(b).ty(b), Type::I8);
        });
    }

    #[test]
    fn keyword_names() {
        with(&[Type::I32; 6], |b, v| {
            let op = keywords::MatchOp::build(b, v[0], v[1], v[2], v[3], v[4], v[5], 7);
            let read = [
                op.self_(b),
                op.crate_(b),
                op.super_(b),
                op.r#fn(b),
                op.location(b),
                op.context(b),
            ];
            assert_eq!((&read[..], op.r#loop(b), op.r#gen(b).ty(b)), (&v[..], 7, Type::I32));
        });
    }

    #[test]
    fn the_same_leading_literal() {
        let ir = &mut Ir::new(Context::new().register::<literal::YardDialect>());
        let module = opsmith::text::parse(ir, "yard.mow now, laps 2").unwrap();
        assert!(module.display(ir).to_string().contains("yard.mow now, laps 2"));
    }

    #[test]
    fn segment_sizes() {
        with(&[Type::I8; 4], |b, v| {
            let sow = segments::SowOp::build(b, &v[..3], v[3], None);
            assert!(
                sow.display(b).to_string().contains("operandSegmentSizes = array<i32: 3, 1, 0>")
            );
        });
    }
}
