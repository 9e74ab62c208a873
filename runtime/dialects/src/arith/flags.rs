//! Reads the overflow flags of any op that has them.

use opsmith::Ir;

use super::{
    AddIOp, ArithIntegerOverflowFlagsInterfaceMethods, IntegerOverflowFlags, MulIOp, ShLIOp,
    SubIOp, TruncIOp,
};

macro_rules! overflow_flags {
    ($($op:ty),*) => {$(
        impl ArithIntegerOverflowFlagsInterfaceMethods for $op {
            fn has_no_unsigned_wrap(self, ir: &Ir) -> bool {
                self.overflow_flags(ir).contains(IntegerOverflowFlags::NUW)
            }

            fn has_no_signed_wrap(self, ir: &Ir) -> bool {
                self.overflow_flags(ir).contains(IntegerOverflowFlags::NSW)
            }
        }
    )*};
}

overflow_flags!(AddIOp, MulIOp, ShLIOp, SubIOp, TruncIOp);
