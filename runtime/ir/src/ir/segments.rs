//! Where each of several consecutive lists starts.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use opsmith_schema::{Arity, GroupDesc};
use rustc_hash::FxHashMap;

use super::Ir;
use crate::attributes::DenseI32ArrayAttr;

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
pub(super) fn list_segment(ir: &Ir, attr: DenseI32ArrayAttr, list: usize) -> (usize, usize) {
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
