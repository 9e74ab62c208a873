//! The numbers of operands, results, regions and successors, and their division into groups.

use opsmith_schema::{Arity, GroupDesc, GroupSizes};

use super::Subject;

use crate::attributes::DenseI32ArrayAttr;
use crate::{Diagnostic, Result};

/// How many operands, results, regions or successors a definition allows.
#[derive(Clone, Copy)]
pub(crate) struct Count {
    pub least: usize,
    /// Whether every group holds exactly one.
    pub is_exact: bool,
}

impl Count {
    pub fn of(groups: &[GroupDesc]) -> Self {
        let least = groups.iter().filter(|group| group.arity == Arity::Single).count();
        Self { least, is_exact: least == groups.len() }
    }

    #[inline]
    pub fn admits(self, count: usize) -> bool {
        count == self.least || !self.is_exact && count > self.least
    }
}

impl Subject<'_> {
    #[inline]
    pub(super) fn check_counts(self) -> Result<()> {
        let Self { ir, op, desc, plan, .. } = self;
        let (operands, results) = (op.num_operands(ir), op.num_results(ir));
        if !plan.regions.admits(op.num_regions(ir)) {
            return Err(self.wrong_count(plan.regions, "region"));
        }
        if !plan.results.admits(results) {
            return Err(self.wrong_count(plan.results, "result"));
        }
        if !plan.successors.admits(op.num_successors(ir)) {
            return Err(self.wrong_successors());
        }
        if !plan.operands.admits(operands) {
            return Err(self.wrong_operands(plan.operands));
        }
        if !plan.operands.is_exact || desc.operand_sizes != GroupSizes::Equal {
            self.check_division(&desc.operands, desc.operand_sizes, "operand", operands)?;
        }
        if !plan.results.is_exact || desc.result_sizes != GroupSizes::Equal {
            self.check_division(&desc.results, desc.result_sizes, "result", results)?;
        }
        Ok(())
    }

    #[cold]
    pub(super) fn wrong_count(self, count: Count, noun: &str) -> Diagnostic {
        self.error(match count {
            Count { least, is_exact: false } => format!("expected {least} or more {noun}s"),
            Count { least: 0, .. } => format!("requires zero {noun}s"),
            Count { least: 1, .. } => format!("requires one {noun}"),
            Count { least, .. } => format!("expected {least} {noun}s"),
        })
    }

    #[cold]
    pub(super) fn wrong_operands(self, count: Count) -> Diagnostic {
        let found = self.op.num_operands(self.ir);
        self.error(match count {
            Count { least, is_exact: false } => {
                format!("expected {least} or more operands, but found {found}")
            }
            Count { least: 0, .. } => "requires zero operands".to_owned(),
            Count { least: 1, .. } => "requires a single operand".to_owned(),
            Count { least, .. } => format!("expected {least} operands, but found {found}"),
        })
    }

    #[cold]
    fn wrong_successors(self) -> Diagnostic {
        let wanted = match self.plan.successors {
            Count { least, is_exact: false } => format!("at least {least} successors"),
            Count { least: 1, .. } => "1 successor".to_owned(),
            Count { least, .. } => format!("{least} successors"),
        };
        self.error(format_args!("requires {wanted} but found {}", self.op.num_successors(self.ir)))
    }

    fn check_division(
        self,
        groups: &[GroupDesc],
        sizes: GroupSizes,
        noun: &str,
        total: usize,
    ) -> Result<()> {
        let GroupSizes::Segments(slot) = sizes else {
            let varying = groups.iter().filter(|group| group.arity != Arity::Single).count();
            let shared = total - (groups.len() - varying);
            if varying < 2 || shared.is_multiple_of(varying) {
                return Ok(());
            }
            let message =
                format!("requires its {varying} variadic {noun} groups to have the same size");
            return Err(self
                .error(format_args!("{message}, but {shared} {noun}s cannot be shared equally")));
        };
        let (found, wanted) = (self.check_sizes(slot, noun, total)?, groups.len());
        if found == wanted {
            return Ok(());
        }
        let name = &self.desc.slots[slot as usize].name;
        Err(self.error(format_args!(
            "'{name}' attribute for specifying {noun} segments must have {wanted} elements, but got {found}"
        )))
    }

    /// Checks that the sizes in a slot add up to `total`, and returns how many there are.
    pub(super) fn check_sizes(self, slot: u32, noun: &str, total: usize) -> Result<usize> {
        let (ir, name) = (self.ir, &self.desc.slots[slot as usize].name);
        let sizes =
            self.op.slot(ir, slot as usize).and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ir));
        let Some(sizes) = sizes.map(|sizes| sizes.values(ir)) else {
            return Err(self.error(format_args!("requires dense i32 array attribute '{name}'")));
        };
        let Ok(sum) = sizes.iter().map(|&size| u64::try_from(size)).sum::<Result<u64, _>>() else {
            return Err(
                self.error(format_args!("'{name}' attribute cannot have negative elements"))
            );
        };
        if sum != total as u64 {
            return Err(self.error(format_args!(
                "{noun} count ({total}) does not match with the total size ({sum}) specified in attribute '{name}'"
            )));
        }
        Ok(sizes.len())
    }
}
