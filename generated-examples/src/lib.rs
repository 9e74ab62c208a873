//! The checked-in expansions of the example dialects, with the hooks that they ask for.

#![forbid(unsafe_code)]
#![warn(clippy::pedantic)]

pub mod calc;

/// From `dialects/toy.td`.
pub mod toy {
    include!("../dialects/toy.rs");

    impl opsmith::Verify for ConstantOp {
        fn verify(self, ir: &opsmith::Ir) -> opsmith::Result<()> {
            if self.value(ir) < 0 { Err(self.error(ir, "is negative")) } else { Ok(()) }
        }
    }
}

/// From `dialects/units.td`.
pub mod units {
    include!("../dialects/units.rs");
}

/// From `dialects/costs.td`.
pub mod costs {
    use opsmith::text::{OpParser, OpPrinter};
    use opsmith::{Context, Ir, Op, Result, Type};

    include!("../dialects/costs.rs");

    impl TimedMethods for SumOp {
        fn latency(self, ir: &Ir) -> i64 {
            self.terms(ir).len().next_power_of_two().ilog2().into()
        }
    }

    impl FitsRegisterFunction for CostsDialect {
        fn fits_register(_: &Context, ty: Type) -> bool {
            ty.bit_width().is_some_and(|width| width <= 64)
        }
    }

    impl CyclesDirective for CostsDialect {
        fn parse(parser: &mut OpParser<'_>) -> Result<i64> {
            let cycles = parser.parse_integer()?;
            parser.expect_keyword("cycles")?;
            Ok(cycles)
        }

        fn print(printer: &mut OpPrinter<'_>, _: Op, latency: i64) {
            printer.int(latency);
            printer.str(" cycles");
        }
    }
}
