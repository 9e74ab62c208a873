//! Remembers the combinations of types and attributes that were valid for an op.

use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::{Ir, Op};

const INDEX_BITS: u32 = 6;
/// Longer signatures seldom repeat.
const LONGEST: usize = 16;

/// An op's counts, the types of its operands and results, and its slots.
pub(super) struct Signature(SmallVec<[u64; LONGEST]>);

impl Signature {
    #[inline]
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (operands, results, slots) = (op.iter_operands(ir), op.iter_results(ir), op.slots(ir));
        if operands.len() + results.len() + slots.len() >= LONGEST || op.num_regions(ir) > 0 {
            return None;
        }
        let mut words = SmallVec::new();
        words.push((op.num_successors(ir) as u64) << 8 | operands.len() as u64);
        operands.for_each(|value| words.push(value.ty(ir).to_raw(ir).into()));
        results.for_each(|value| words.push(value.ty(ir).to_raw(ir).into()));
        slots.for_each(|slot| words.push(slot.map_or(0, |value| value.to_raw(ir))));
        Some(Self(words))
    }

    #[inline]
    fn index(&self) -> usize {
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (self.0.iter().fold(0, mix) >> (u64::BITS - INDEX_BITS)) as usize
    }
}

/// A direct-mapped set. Each place keeps its first entry, so that reading needs no lock.
#[derive(Default)]
pub(super) struct Signatures(OnceLock<Box<[Place; 1 << INDEX_BITS]>>);

type Place = OnceLock<Box<[u64]>>;

impl Signatures {
    #[inline]
    pub fn contains(&self, signature: &Signature) -> bool {
        let entry = self.0.get().and_then(|table| table[signature.index()].get());
        entry.is_some_and(|words| words.iter().eq(&signature.0))
    }

    pub fn insert(&self, signature: &Signature) {
        let table = self.0.get_or_init(|| Box::new([const { OnceLock::new() }; _]));
        table[signature.index()].get_or_init(|| signature.0[..].into());
    }
}
