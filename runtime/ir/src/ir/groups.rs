//! The named groups that a definition divides operands and results into.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use opsmith_schema::{Arity, GroupDesc, GroupSizes, OpDesc};
use rustc_hash::FxHashMap;

use super::{Ir, List, Op, Value};
use crate::attributes::DenseI32ArrayAttr;

impl Op {
    #[inline]
    #[track_caller]
    fn desc(self, ir: &Ir) -> &OpDesc {
        self.info(ir).desc().expect("an unregistered op has no groups")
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
    pub fn set_operand_group(self, ir: &mut Ir, group: usize, values: &[Value]) {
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

/// The positions of one group among `total` items. Without `segments`, the groups that vary share
/// equally.
#[track_caller]
pub(crate) fn group_range(
    groups: &[GroupDesc],
    segments: Option<&[i32]>,
    group: usize,
    total: usize,
) -> Range<usize> {
    let varies = |group: &GroupDesc| group.arity != Arity::Single;
    let is_varying = varies(&groups[group]);
    let (start, len) = match segments {
        Some(sizes) => segment(sizes, group),
        None => {
            let varying = groups.iter().filter(|group| varies(group)).count();
            let each = total.saturating_sub(groups.len() - varying) / varying.max(1);
            let varying_before = groups[..group].iter().filter(|group| varies(group)).count();
            (group - varying_before + varying_before * each, if is_varying { each } else { 1 })
        }
    };
    start.min(total)..(start + len).min(total)
}

/// The start and the length of one of several consecutive segments.
fn segment(sizes: &[i32], position: usize) -> (usize, usize) {
    let size = |at: usize| sizes.get(at).map_or(0, |&size| size.max(0) as usize);
    ((0..position).map(size).sum(), size(position))
}

/// Where each run of [`LISTS_PER_RUN`] lists starts, for the sizes of very many lists.
#[derive(Default)]
struct RunStarts(Mutex<FxHashMap<DenseI32ArrayAttr, Vec<usize>>>);

const LISTS_PER_RUN: usize = 64;

/// As [`segment`], in constant time: a switch may have a list for each of a million cases.
fn list_segment(ir: &Ir, attr: DenseI32ArrayAttr, list: usize) -> (usize, usize) {
    let sizes = attr.values(ir);
    if list < LISTS_PER_RUN || list >= sizes.len() {
        return segment(sizes, list);
    }
    let known = &ir.registry().extensions().get_or_init(RunStarts::default).0;
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    let starts = known.entry(attr).or_insert_with(|| {
        let lengths = sizes.chunks(LISTS_PER_RUN).map(|run| segment(run, run.len()).0);
        lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length))).collect()
    });
    let (run, rest) = (list / LISTS_PER_RUN, list % LISTS_PER_RUN);
    let (start, len) = segment(&sizes[list - rest..], rest);
    (starts[run] + start, len)
}
