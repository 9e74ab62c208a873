//! Erases the blocks that no path from their region's entry leads to.

use rustc_hash::FxHashSet;

use crate::{Ir, Region};

/// Returns whether there were any.
pub(super) fn erase_unreachable_blocks(ir: &mut Ir, regions: &[Region]) -> bool {
    let (mut reached, mut unreachable) = (FxHashSet::default(), Vec::new());
    for region in regions.iter().filter(|region| !region.has_one_block(ir)) {
        let mut pending = Vec::from_iter(region.entry(ir));
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(block.successors(ir));
            }
        }
        unreachable.extend(region.iter_blocks(ir).filter(|block| !reached.contains(block)));
    }
    ir.erase_all(&[], &unreachable);
    !unreachable.is_empty()
}
