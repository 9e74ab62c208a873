//! The named groups that a definition divides operands and results into.

use std::ops::Range;

use opsmith_schema::{Arity, GroupDesc, GroupSizes, OpDesc};

use super::segments::{group_range, list_segment};
use super::{Ir, List, Op, OpParts, Value};
use crate::attributes::DenseI32ArrayAttr;
use crate::context::Context;

const NO_GROUPS: &str = "an unregistered op has no groups";

impl Op {
    #[inline]
    #[track_caller]
    fn desc(self, ir: &Ir) -> &OpDesc {
        self.info(ir).desc().expect(NO_GROUPS)
    }

    /// The positions of the operands in a group of its definition. On an op that does not verify,
    /// the range may be wrong but is within bounds.
    #[track_caller]
    pub fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let desc = self.desc(ir);
        self.group_range(ir, &desc.operands, desc.operand_sizes, group, self.num_operands(ir))
    }

    /// As [`Self::operand_range`], for results.
    #[track_caller]
    pub fn result_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let desc = self.desc(ir);
        self.group_range(ir, &desc.results, desc.result_sizes, group, self.num_results(ir))
    }

    /// The operands in a group of its definition.
    #[track_caller]
    pub fn operand_group(self, ir: &Ir, group: usize) -> List<Value> {
        self.operands_in(ir, self.operand_range(ir, group))
    }

    /// The results in a group of its definition.
    #[track_caller]
    pub fn result_group(self, ir: &Ir, group: usize) -> List<Value> {
        self.result_range(ir, group).map(|position| self.result(ir, position)).collect()
    }

    /// The operands at a range of positions.
    #[track_caller]
    pub fn operands_in(self, ir: &Ir, range: Range<usize>) -> List<Value> {
        range.map(|position| self.operand(ir, position)).collect()
    }

    /// Sets the operands in a group of its definition, and the segment sizes if it has them.
    #[track_caller]
    pub fn set_operand_group(self, ir: &mut impl AsMut<Ir>, group: usize, values: &[Value]) {
        let ir = ir.as_mut();
        self.splice_operand_group(ir, group, self.operand_range(ir, group), values);
    }

    /// Replaces the operands at `range`, which lies within `group`, and keeps the segment sizes
    /// right.
    #[track_caller]
    pub fn splice_operand_group(
        self,
        ir: &mut Ir,
        group: usize,
        range: Range<usize>,
        values: &[Value],
    ) {
        let whole = self.operand_range(ir, group);
        assert!(
            whole.start <= range.start && range.end <= whole.end,
            "the range is not in the group"
        );
        let len = whole.len() - range.len() + values.len();
        self.splice_operands(ir, range, values);
        if let GroupSizes::Segments(slot) = self.desc(ir).operand_sizes {
            self.set_segment_size(ir, slot, group, len);
        }
    }

    /// The slot with the sizes of the lists in a `VariadicOfVariadic` group.
    #[track_caller]
    fn list_sizes_slot(self, ir: &Ir, group: usize) -> Option<u32> {
        match self.desc(ir).operands[group].arity {
            Arity::VariadicOfVariadic(slot) => Some(slot),
            _ => None,
        }
    }

    /// The positions of the operands in one list of a `VariadicOfVariadic` group. It is empty if
    /// there is no such list.
    #[track_caller]
    pub fn operand_list_range(self, ir: &Ir, group: usize, list: usize) -> Range<usize> {
        let whole = self.operand_range(ir, group);
        let sizes = self.list_sizes_slot(ir, group).and_then(|slot| self.sizes_attr(ir, slot));
        let (start, len) = sizes.map_or((0, 0), |sizes| list_segment(ir, sizes, list));
        (whole.start + start).min(whole.end)..(whole.start + start + len).min(whole.end)
    }

    /// Sets one list of a `VariadicOfVariadic` group. Returns whether there is such a list.
    #[track_caller]
    pub fn set_operand_list(
        self,
        ir: &mut Ir,
        group: usize,
        list: usize,
        values: &[Value],
    ) -> bool {
        let slot = self.list_sizes_slot(ir, group);
        let Some(slot) = slot.filter(|&slot| list < self.segment_sizes(ir, slot).len()) else {
            return false;
        };
        self.splice_operand_group(ir, group, self.operand_list_range(ir, group, list), values);
        self.set_segment_size(ir, slot, list, values.len());
        true
    }

    /// Keeps the operands whose entry in `keep` is true, and keeps the segment sizes right.
    ///
    /// # Panics
    ///
    /// Unless `keep` has one entry for each operand.
    #[track_caller]
    pub fn retain_operands(self, ir: &mut Ir, keep: &[bool]) {
        assert_eq!(keep.len(), self.num_operands(ir), "expected one entry for each operand");
        let count = |range: Range<usize>| keep[range].iter().filter(|&&keep| keep).count() as i32;
        let mut sizes: Vec<(u32, Vec<i32>)> = Vec::new();
        if let Some(desc) = self.info(ir).desc() {
            let groups = 0..desc.operands.len();
            if let GroupSizes::Segments(slot) = desc.operand_sizes {
                let ranges = groups.clone().map(|group| self.operand_range(ir, group));
                sizes.push((slot, ranges.map(count).collect()));
            }
            for group in groups {
                let Some(slot) = self.list_sizes_slot(ir, group) else { continue };
                let lists = 0..self.segment_sizes(ir, slot).len();
                let ranges = lists.map(|list| self.operand_list_range(ir, group, list));
                sizes.push((slot, ranges.map(count).collect()));
            }
        }
        let kept = self.iter_operands(ir).zip(keep).filter(|&(_, &keep)| keep);
        let kept = List::from_iter(kept.map(|(value, _)| value));
        self.set_operands(ir, &kept);
        for (slot, sizes) in sizes {
            self.set_slot(ir, slot as usize, Some(DenseI32ArrayAttr::new(ir, &sizes).into()));
        }
    }

    fn set_segment_size(self, ir: &mut Ir, slot: u32, segment: usize, len: usize) {
        let mut sizes = List::from_slice(self.segment_sizes(ir, slot));
        sizes.resize(sizes.len().max(segment + 1), 0);
        sizes[segment] = len as i32;
        self.set_slot(ir, slot as usize, Some(DenseI32ArrayAttr::new(ir, &sizes).into()));
    }

    fn segment_sizes(self, ir: &Ir, slot: u32) -> &[i32] {
        self.sizes_attr(ir, slot).map_or(&[], |sizes| sizes.values(ir))
    }

    fn sizes_attr(self, ir: &Ir, slot: u32) -> Option<DenseI32ArrayAttr> {
        self.slot(ir, slot as usize)?.cast(ir)
    }

    #[track_caller]
    fn group_range(
        self,
        ir: &Ir,
        groups: &[GroupDesc],
        sizes: GroupSizes,
        group: usize,
        total: usize,
    ) -> Range<usize> {
        let segments = match sizes {
            GroupSizes::Segments(slot) => Some(self.segment_sizes(ir, slot)),
            GroupSizes::Equal => None,
        };
        group_range(groups, segments, group, total)
    }
}

impl<'a> OpParts<'a> {
    /// The operands in a group of the op's definition.
    #[track_caller]
    pub fn operand_group(&self, ctx: &Context, group: usize) -> &'a [Value] {
        let desc = self.name.info(ctx).desc().expect(NO_GROUPS);
        let sizes = |slot: u32| (*self.slots.get(slot as usize)?)?.cast::<DenseI32ArrayAttr>(ctx);
        let segments = match desc.operand_sizes {
            GroupSizes::Segments(slot) => {
                Some(sizes(slot).map_or(&[][..], |sizes| sizes.values(ctx)))
            }
            GroupSizes::Equal => None,
        };
        &self.operands[group_range(&desc.operands, segments, group, self.operands.len())]
    }
}
