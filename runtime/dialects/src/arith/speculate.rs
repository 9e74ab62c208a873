//! When a division cannot trap.

use opsmith::interfaces::{ConditionallySpeculatableMethods, Speculatability};
use opsmith::{Ir, Value};

use super::*;

/// The least signed integer has no quotient by -1.
fn by_divisor(ir: &Ir, divisor: Value, signed: bool) -> Speculatability {
    match known_int(ir, divisor) {
        Some(divisor) if !(divisor.is_zero() || signed && divisor.is_all_ones()) => {
            Speculatability::Speculatable
        }
        _ => Speculatability::NotSpeculatable,
    }
}

macro_rules! divisions {
    ($($op:ident)+, signed: $signed:literal) => {$(
        impl ConditionallySpeculatableMethods for $op {
            fn speculatability(self, ir: &Ir) -> Speculatability {
                by_divisor(ir, self.rhs(ir), $signed)
            }
        }
    )+};
}

divisions!(DivSIOp CeilDivSIOp FloorDivSIOp RemSIOp, signed: true);
divisions!(DivUIOp CeilDivUIOp RemUIOp, signed: false);
