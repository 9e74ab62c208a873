//! When a division cannot trap.

use opsmith::Ir;
use opsmith::interfaces::{ConditionallySpeculatableMethods, Speculatability};

use super::*;
use crate::common::division;

macro_rules! divisions {
    ($($op:ident)+, signed: $signed:literal) => {$(
        impl ConditionallySpeculatableMethods for $op {
            fn speculatability(self, ir: &Ir) -> Speculatability {
                division::speculatability(known_int(ir, self.rhs(ir)), $signed)
            }
        }
    )+};
}

divisions!(DivSIOp CeilDivSIOp FloorDivSIOp RemSIOp, signed: true);
divisions!(DivUIOp CeilDivUIOp RemUIOp, signed: false);
