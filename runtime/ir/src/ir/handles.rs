//! The handles, and the check that one is live.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use super::Ir;
use super::storage::{BlockData, OpData, OpDetail, RegionData, ValueData};

/// An [`Op`], [`Value`], [`Block`] or [`Region`].
pub trait Handle: Copy + Eq + Hash {
    /// A small number that no other live handle of this kind has in the same IR. It is reused
    /// after an erase and depends on threading, so never let output depend on it.
    fn index(self) -> usize;
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident, $data:ty, $pool:ident, $what:literal) => {
        $(#[$doc])*
        ///
        /// Using it after it is erased, or with another [`Ir`], panics at the caller's line.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name {
            pub(crate) index: u32,
            pub(super) stamp: NonZeroU32,
        }

        impl $name {
            /// Whether it belongs to `ir` and has not been erased.
            #[inline]
            pub fn is_live(self, ir: &Ir) -> bool {
                ir.store.$pool.get(self.index).is_some_and(|data| data.stamp.get() == self.stamp.get())
            }

            #[inline]
            #[track_caller]
            pub(crate) fn data(self, ir: &Ir) -> &$data {
                match ir.store.$pool.get(self.index) {
                    Some(data) if data.stamp.get() == self.stamp.get() => data,
                    _ => stale($what),
                }
            }

            /// The handle of the live entity at `index`.
            #[inline]
            pub(crate) fn at(ir: &Ir, index: u32) -> Self {
                Self::of(index, &ir.store.$pool[index])
            }

            #[inline]
            pub(crate) fn of(index: u32, data: &$data) -> Self {
                Self { index, stamp: NonZeroU32::new(data.stamp.get()).unwrap_or(NonZeroU32::MAX) }
            }
        }

        impl Handle for $name {
            #[inline]
            fn index(self) -> usize {
                self.index as usize
            }
        }

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                // With the stamp, or the keys of erased entities would collide as indices are reused.
                state.write_u64(u64::from(self.stamp.get()) << 32 | u64::from(self.index));
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!(stringify!($name), "({})"), self.index)
            }
        }
    };
}

handle!(
    /// An operation.
    Op, OpData, ops, "op"
);
handle!(
    /// A result of an op, or an argument of a block.
    Value, ValueData, values, "value"
);
handle!(
    /// A list of ops, with arguments.
    Block, BlockData, blocks, "block"
);
handle!(
    /// A list of blocks, held by an op.
    Region, RegionData, regions, "region"
);

impl Op {
    #[inline(always)]
    #[track_caller]
    pub(super) fn data_and_detail(self, ir: &Ir) -> (&OpData, &OpDetail) {
        match ir.store.ops.get_with_detail(self.index) {
            Some((data, detail)) if data.stamp.get() == self.stamp.get() => (data, detail),
            _ => stale("op"),
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn detail(self, ir: &Ir) -> &OpDetail {
        self.data_and_detail(ir).1
    }
}

#[cold]
#[track_caller]
fn stale(what: &str) -> ! {
    panic!("stale handle: this {what} has been erased, or belongs to another Ir")
}
