//! What the predicates of the comparisons mean.

use std::cmp::Ordering;

use opsmith::attributes::{ApFloat, ApInt};

use super::{CmpFPredicate, CmpIPredicate};

impl CmpIPredicate {
    /// Whether it reads its operands as unsigned. Equality reads no sign.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge)
    }

    /// Whether it holds of two integers of one width.
    pub fn holds(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        self.accepts(if self.is_unsigned() { lhs.unsigned_cmp(rhs) } else { lhs.signed_cmp(rhs) })
    }

    /// The predicate that holds when this one does not.
    pub fn inverse(self) -> Self {
        Self::find(self.is_unsigned(), |order| !self.accepts(order)).unwrap_or(self)
    }

    /// The predicate that says the same with the operands exchanged.
    pub fn swapped(self) -> Self {
        Self::find(self.is_unsigned(), |order| self.accepts(order.reverse())).unwrap_or(self)
    }

    pub(super) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that accepts just these orders. There is none for all, or for no order.
    pub(super) fn find(unsigned: bool, accepts: impl Fn(Ordering) -> bool) -> Option<Self> {
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        Self::ALL.iter().copied().find(|candidate| {
            (candidate.is_unsigned() == unsigned || matches!(candidate, Self::Eq | Self::Ne))
                && orders.map(|order| candidate.accepts(order)) == orders.map(&accepts)
        })
    }
}

impl CmpFPredicate {
    /// Whether it holds of two floats of one format.
    pub fn holds(self, lhs: ApFloat, rhs: ApFloat) -> bool {
        self.accepts(lhs.compare(rhs))
    }

    /// There is no order if an operand is a NaN.
    pub(super) fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self.value() >= Self::Ueq.value() };
        match self {
            Self::AlwaysFalse | Self::Uno => false,
            Self::AlwaysTrue | Self::Ord => true,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::One | Self::Une => order.is_ne(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
        }
    }
}
