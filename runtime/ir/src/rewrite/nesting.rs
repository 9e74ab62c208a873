//! Where a block stands below the root of the greedy driver, in constant time at any depth.

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashMap;

use crate::{Block, Change, Ir, List, Op};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    /// Whether its ops are the driver's to rewrite.
    pub is_rewritten: bool,
    /// The outermost op around it that a constant may leave.
    pub holder: Option<Op>,
}

const IN_ROOT: Place = Place { is_rewritten: true, holder: None };

pub(super) struct Nesting {
    pub root: Op,
    enter_isolated: bool,
    /// Blocks, with their parents. The blocks around one that is here are here too.
    known: FxHashMap<Block, (Option<Op>, Place)>,
}

impl Nesting {
    pub fn new(root: Op, enter_isolated: bool) -> Self {
        Self { root, enter_isolated, known: FxHashMap::default() }
    }

    /// Whether the driver goes into the regions of an op inside the root.
    pub fn enters(&self, ir: &Ir, op: Op) -> bool {
        self.enter_isolated || !op.has_trait(ir, NativeTrait::IsolatedFromAbove)
    }

    /// The place of the block that holds `op`.
    #[inline]
    pub fn place(&mut self, ir: &Ir, op: Op) -> Place {
        match op.block(ir) {
            Some(block) if block.parent(ir) == Some(self.root) => IN_ROOT,
            Some(block) => self.look_up(ir, block),
            None => Place::default(),
        }
    }

    fn look_up(&mut self, ir: &Ir, block: Block) -> Place {
        let (mut path, mut next, mut place) = (List::new(), Some(block), Place::default());
        while let Some(block) = next {
            if let Some(&(_, known)) = self.known.get(&block) {
                place = known;
                break;
            }
            path.push(block);
            next = block.parent(ir).filter(|&op| op != self.root).and_then(|op| op.block(ir));
        }
        for block in path.into_iter().rev() {
            let parent = block.parent(ir);
            place = parent.map_or(place, |parent| self.place_inside(ir, parent, place));
            self.known.insert(block, (parent, place));
        }
        place
    }

    fn place_inside(&self, ir: &Ir, op: Op, outer: Place) -> Place {
        if op == self.root {
            return IN_ROOT;
        }
        let is_open = !op.info(ir).might_have_trait(NativeTrait::IsolatedFromAbove);
        Place {
            is_rewritten: outer.is_rewritten && self.enters(ir, op),
            holder: is_open.then(|| outer.holder.unwrap_or(op)),
        }
    }

    /// Must hear of every change.
    #[inline]
    pub fn update(&mut self, ir: &Ir, change: Change) {
        let has_regions = |op: Op| op.is_live(ir) && op.num_regions(ir) > 0;
        let has_moved =
            |block: Block| self.known.get(&block).is_some_and(|it| it.0 != block.parent(ir));
        match change {
            _ if self.known.is_empty() => {}
            Change::Block(block) if block.is_live(ir) && has_moved(block) => {
                self.recheck(ir, block)
            }
            Change::Inserted(op) if has_regions(op) => {
                for region in op.regions(ir) {
                    region.iter_blocks(ir).for_each(|block| self.recheck(ir, block));
                }
            }
            // It was detached, or a task may have changed its inside without a record.
            Change::Modified(op)
                if has_regions(op)
                    && (op.block(ir).is_none()
                        || op.has_trait(ir, NativeTrait::IsolatedFromAbove)) =>
            {
                self.known = FxHashMap::default();
            }
            _ => {}
        }
    }

    /// If a block that has moved keeps its place, so do all inside it.
    fn recheck(&mut self, ir: &Ir, block: Block) {
        if self.known.remove(&block).is_some_and(|(_, old)| old != self.look_up(ir, block)) {
            self.known = FxHashMap::default();
        }
    }
}
