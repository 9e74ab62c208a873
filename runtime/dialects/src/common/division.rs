//! When a division cannot trap.

use opsmith::attributes::ApInt;
use opsmith::interfaces::Speculatability;

/// A division traps on zero, and the least signed integer has no quotient by -1.
pub fn speculatability(known_divisor: Option<ApInt>, signed: bool) -> Speculatability {
    match known_divisor {
        Some(divisor) if !(divisor.is_zero() || signed && divisor.is_all_ones()) => {
            Speculatability::Speculatable
        }
        _ => Speculatability::NotSpeculatable,
    }
}
