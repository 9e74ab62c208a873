//! A dialect in a crate of its own, which the tests build on. It also holds generated code to the
//! strictest lints.

#![forbid(unsafe_code)]
#![deny(missing_docs, clippy::pedantic)]

/// The `shapes` dialect.
pub mod shapes {
    use opsmith::{Context, Ir, NamedAttribute, Op};

    opsmith::include_td!("defs/shapes.td");

    impl opsmith::VerifyParameters for GridType {
        fn verify(self, ctx: &Context) -> Result<(), String> {
            if self.side(ctx) == 0 { Err("a grid has no cells".to_owned()) } else { Ok(()) }
        }
    }

    impl opsmith::VerifyRegionArgumentAttribute for ShapesDialect {
        fn verify_region_argument_attribute(
            ir: &Ir,
            op: Op,
            _: usize,
            argument: usize,
            _: NamedAttribute,
        ) -> opsmith::Result<()> {
            if argument == 0 {
                Ok(())
            } else {
                Err(op.error(ir, "may mark only its first argument"))
            }
        }
    }

    impl MeasuredMethods for GridType {
        fn area(self, ctx: &Context) -> u64 {
            u64::from(self.side(ctx)).pow(2)
        }
    }
}
