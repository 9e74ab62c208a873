//! The constraints on attributes, operands, results, regions and successors.

use std::ops::Range;

use opsmith_schema::{Arity, ConstraintId, GroupDesc, GroupSizes};

use super::Subject;
use crate::predicate::{Datum, slot_default};
use crate::{Diagnostic, List, Result, Type};

impl Subject<'_> {
    /// Judges what is not known to meet a constraint. `message` words a refusal from its summary.
    #[inline(never)]
    fn judge(
        self,
        id: ConstraintId,
        subject: Datum,
        message: &dyn Fn(&str) -> String,
    ) -> Result<()> {
        let summary = &self.part.desc().constraints[id as usize].summary;
        match self.plan.verdicts.judge(&mut self.evaluator(), id, subject) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.error(message(summary))),
            Err(fault) => Err(self.unknown(summary, fault)),
        }
    }

    #[inline]
    pub(super) fn check_slots(self) -> Result<()> {
        let ir = self.ir;
        for (slot, value) in self.desc.slots.iter().zip(self.op.slots(ir)) {
            let is_settled = match value {
                Some(value) => self.plan.verdicts.knows_attribute(ir, slot.constraint, value),
                None => slot.optional,
            };
            if !is_settled {
                return self.judge_slots();
            }
        }
        Ok(())
    }

    fn judge_slots(self) -> Result<()> {
        let Self { ir, op, desc, .. } = self;
        let slots = || desc.slots.iter().zip(op.slots(ir));
        let noun = |is_property| if is_property { "property" } else { "attribute" };
        let missing = slots()
            .filter(|(slot, value)| value.is_none() && !slot.optional && slot.default.is_none());
        if let Some((slot, _)) = missing.min_by_key(|(slot, _)| &slot.name) {
            return Err(self.error(format_args!(
                "requires {} '{}'",
                noun(slot.is_property),
                slot.name
            )));
        }
        for (index, (slot, value)) in slots().enumerate() {
            let default =
                || if slot.optional { None } else { slot_default(ir, op.info(ir), index) };
            let Some(value) = value.or_else(default) else { continue };
            if !self.plan.verdicts.knows_attribute(ir, slot.constraint, value) {
                self.judge(slot.constraint, value.into(), &|summary| {
                    format!(
                        "{} '{}' failed to satisfy constraint: {summary}",
                        noun(slot.is_property),
                        slot.name
                    )
                })?;
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn check_values(self) -> Result<()> {
        let Self { ir, op, desc, plan, .. } = self;
        if plan.operands.is_exact && desc.operand_sizes == GroupSizes::Equal {
            for (position, (group, value)) in
                desc.operands.iter().zip(op.iter_operands(ir)).enumerate()
            {
                self.check_type(group, "operand", position, value.ty(ir))?;
            }
        } else {
            let type_at = |position| op.operand(ir, position).ty(ir);
            self.check_groups(
                &desc.operands,
                "operand",
                |group| op.operand_range(ir, group),
                type_at,
            )?;
        }
        if plan.results.is_exact && desc.result_sizes == GroupSizes::Equal {
            for (position, (group, value)) in
                desc.results.iter().zip(op.iter_results(ir)).enumerate()
            {
                self.check_type(group, "result", position, value.ty(ir))?;
            }
            return Ok(());
        }
        let type_at = |position| op.result(ir, position).ty(ir);
        self.check_groups(&desc.results, "result", |group| op.result_range(ir, group), type_at)
    }

    #[inline]
    fn check_type(self, group: &GroupDesc, noun: &str, position: usize, ty: Type) -> Result<()> {
        if self.plan.verdicts.knows_type(self.ir, group.constraint, ty) {
            return Ok(());
        }
        self.judge(group.constraint, ty.into(), &|summary| {
            format!("{noun} #{position} must be {summary}, but got '{}'", ty.display(self.ir))
        })
    }

    fn check_groups(
        self,
        groups: &[GroupDesc],
        noun: &str,
        range_of: impl Fn(usize) -> Range<usize>,
        type_at: impl Fn(usize) -> Type,
    ) -> Result<()> {
        for (index, group) in groups.iter().enumerate() {
            let range = range_of(index);
            match (group.arity, range.len()) {
                (Arity::Single, 1) | (Arity::Optional, 0 | 1) | (Arity::Variadic, _) => {}
                (Arity::VariadicOfVariadic(slot), total) => {
                    self.check_sizes(slot, &group.name, total).map(drop)?
                }
                (arity, _) => return Err(self.wrong_group_size(noun, arity, &range)),
            }
            if !self.plan.verdicts.accepts_all(group.constraint) {
                range.into_iter().try_for_each(|position| {
                    self.check_type(group, noun, position, type_at(position))
                })?;
            }
        }
        Ok(())
    }

    #[cold]
    fn wrong_group_size(self, noun: &str, arity: Arity, range: &Range<usize>) -> Diagnostic {
        let wanted = if arity == Arity::Single { "1" } else { "0 or 1" };
        let (start, found) = (range.start, range.len());
        self.error(format_args!(
            "{noun} group starting at #{start} requires {wanted} element, but found {found}"
        ))
    }

    #[inline]
    pub(super) fn check_regions_and_successors(self) -> Result<()> {
        let Self { ir, op, desc, .. } = self;
        if !desc.regions.is_empty() {
            self.check_each(&desc.regions, "region", op.regions(ir))?;
        }
        if !desc.successors.is_empty() {
            let successors = op.successors(ir);
            if successors.iter().any(|successor| successor.region(ir) != op.parent_region(ir)) {
                let message = "reference to block defined in another region";
                return Err(Diagnostic::error(ir, op.location(ir), message));
            }
            self.check_each(&desc.successors, "successor", successors)?;
        }
        Ok(())
    }

    /// Only the last of these groups can be variadic.
    fn check_each<T: Into<Datum>>(
        self,
        groups: &[GroupDesc],
        noun: &str,
        members: List<T>,
    ) -> Result<()> {
        for (position, member) in members.into_iter().enumerate() {
            let group = &groups[position.min(groups.len() - 1)];
            if !self.plan.verdicts.accepts_all(group.constraint) {
                self.judge(group.constraint, member.into(), &|summary| {
                    let name = if group.name.is_empty() {
                        String::new()
                    } else {
                        format!(" ('{}')", group.name)
                    };
                    format!("{noun} #{position}{name} failed to verify constraint: {summary}")
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn check_inferred_types(self) -> Result<()> {
        let Self { ir, op, desc, .. } = self;
        let (mut evaluator, mut inferred) = (self.evaluator(), List::new());
        for result in desc.inferred_results.iter().flatten() {
            // The trait that the type follows from has already met the same fault.
            if evaluator.push_types(result, &mut inferred).is_err() {
                return Ok(());
            }
        }
        if op.iter_results(ir).map(|result| result.ty(ir)).eq(inferred.iter().copied()) {
            return Ok(());
        }
        Err(crate::interfaces::incompatible_results(ir, op, &inferred))
    }
}
