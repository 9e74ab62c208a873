//! Folds: exact on constants, and never on what is undefined or poison by its flags.

mod cast;
mod compare;
mod elements;
mod float;
mod integer;

/// Implements `Fold` for each op by a function of the op, the IR and the constant operands.
macro_rules! folds {
    ($($op:ident: $fold:expr;)*) => {$(
        impl opsmith::Fold for $op {
            fn fold(
                self,
                ir: &mut opsmith::Ir,
                constants: &[Option<opsmith::Attribute>],
            ) -> Option<opsmith::Folded> {
                let fold: fn(Self, &mut opsmith::Ir, &[Option<opsmith::Attribute>]) -> _ = $fold;
                fold(self, ir, constants)
            }
        }
    )*};
}
use folds;
