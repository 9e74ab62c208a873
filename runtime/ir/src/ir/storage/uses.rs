//! The use lists of values and blocks.

use super::{NONE, OpDetail, Storage, UseData, ValueData, Word};

impl Storage {
    /// Puts a use at the front of the list that starts at `head`.
    #[inline]
    pub fn link_use(&self, head: &Word, index: u32) {
        self.link_entry(head, index, &self.uses[index]);
    }

    #[inline]
    fn link_entry(&self, head: &Word, index: u32, entry: &UseData) {
        let next = head.get();
        entry.links.prev.set(NONE);
        entry.links.next.set(next);
        if next != NONE {
            self.uses[next].links.prev.set(index);
        }
        head.set(index);
    }

    #[inline]
    pub fn unlink_use(&self, head: &Word, index: u32) {
        self.unlink_entry(&self.uses[index], || head);
    }

    /// Takes an operand out of its value's use list.
    #[inline(always)]
    pub fn unlink_operand(&self, index: u32) {
        self.unlink_operand_entry(&self.uses[index]);
    }

    #[inline(always)]
    pub fn unlink_operand_entry(&self, entry: &UseData) {
        self.unlink_entry(entry, || &self.values[entry.target.get()].first_use);
    }

    #[inline]
    fn unlink_entry<'a>(&'a self, entry: &UseData, head: impl FnOnce() -> &'a Word) {
        let (prev, next) = (entry.links.prev.get(), entry.links.next.get());
        if prev == NONE { head() } else { &self.uses[prev].links.next }.set(next);
        if next != NONE {
            self.uses[next].links.prev.set(prev);
        }
    }

    #[inline]
    pub fn use_list(&self, head: &Word) -> impl Iterator<Item = u32> + use<'_> {
        std::iter::successors(head.link(), |&index| self.uses[index].links.next.link())
    }

    #[inline]
    pub fn has_used_result(&self, op: &OpDetail) -> bool {
        let start = op.results.start.get();
        let is_used = |position: u32| self.values[start + position].first_use.get() != NONE;
        (0..op.results.len() as u32).any(is_used)
    }

    /// The head of the use list that an operand is in.
    #[inline]
    pub fn operand_head(&self, index: u32) -> &Word {
        &self.values[self.uses[index].target.get()].first_use
    }

    /// The head of the use list that a successor is in.
    #[inline]
    pub fn successor_head(&self, index: u32) -> &Word {
        &self.blocks[self.uses[index].target.get()].first_use
    }

    /// Fills a fresh or unlinked entry of `uses` with an operand.
    #[inline]
    pub fn attach_operand(&self, index: u32, user: u32, value: u32) {
        let entry = &self.uses[index];
        entry.target.set(value);
        entry.user.set(user);
        self.link_entry(&self.values[value].first_use, index, entry);
    }

    /// Gives all uses of a value to another, at `index`, as if they were linked in one by one.
    #[inline]
    pub fn move_uses(&self, from: &ValueData, to: &ValueData, index: u32) {
        let (mut moving, mut front) = (from.first_use.get(), to.first_use.get());
        from.first_use.set(NONE);
        if front != NONE {
            self.uses[front].links.prev.set(moving);
        }
        // The list is reversed in place, so each use's `next` becomes its `prev`.
        while moving != NONE {
            let entry = &self.uses[moving];
            let following = entry.links.next.get();
            entry.target.set(index);
            entry.links.prev.set(following);
            entry.links.next.set(front);
            (front, moving) = (moving, following);
        }
        to.first_use.set(front);
    }

    /// Fills a fresh or unlinked entry of `uses` with a successor.
    pub fn attach_successor(&self, index: u32, user: u32, block: u32) {
        let entry = &self.uses[index];
        entry.target.set(block);
        entry.user.set(user);
        self.link_use(&self.blocks[block].first_use, index);
    }

    /// Gives an op these successors in place of those it has.
    pub fn replace_successors(&mut self, op: u32, successors: &[crate::Block]) {
        let old = self.successor_uses(&self.ops[op]);
        old.clone().for_each(|index| self.unlink_use(self.successor_head(index), index));
        self.uses.release(old);
        let structure = self.ops[op].structure.link().unwrap_or_else(|| {
            let structure = self.structures.take_one();
            self.structures[structure].regions.set(NONE..NONE);
            self.ops[op].structure.set(structure);
            structure
        });
        let new = self.uses.take(successors.len());
        for (index, block) in new.clone().zip(successors) {
            self.attach_successor(index, op, block.index);
        }
        self.structures[structure].successors.set(new);
    }
}
