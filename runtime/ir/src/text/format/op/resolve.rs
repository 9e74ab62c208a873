//! Puts the parts that were read of an op in their declared order, and finds the missing types.

use std::ops::Range;
use std::sync::OnceLock;

use opsmith_schema::expr::Expr;
use opsmith_schema::format::{Groups, Part, TypeSource, Values};
use opsmith_schema::{Arity, GroupDesc, GroupSizes};

use super::masks::mask_of;
use super::parse::{ALL, Reader, Rules};
use crate::diagnostic::{Diagnostic, Result};
use crate::interfaces::InferTypeOpInterface;
use crate::ir::{List, Region};
use crate::predicate::{self, Datum};
use crate::types::Type;

/// The types of a group, as positions in [`Reader::types`].
enum Types {
    /// One for each value.
    Each(Range<usize>),
    /// The type of every value, however many there are.
    Shared(Type),
}

impl Reader<'_, '_> {
    #[inline]
    pub(super) fn finish(&mut self) -> Result<()> {
        let Rules { desc, format, .. } = self.rules;
        if !desc.regions.is_empty() || !desc.successors.is_empty() {
            self.place_regions_and_successors();
        }
        if format.infers_results {
            self.resolve_operands()?;
            return self.infer_results();
        }
        self.resolve_results()?;
        self.resolve_operands()
    }

    fn place_regions_and_successors(&mut self) {
        if self.regions.iter().all(|region| region.0 != ALL) {
            for (index, group) in (0..).zip(&self.rules.desc.regions) {
                if group.arity == Arity::Single
                    && self.regions.iter().all(|region| region.0 != index)
                {
                    self.regions.push((index, Region::new(self.parser.ir_mut())));
                }
            }
        }
        self.regions.sort_by_key(|region| region.0);
        self.state.regions.extend(self.regions.iter().map(|region| region.1));
        self.successors.sort_by_key(|successor| successor.0);
        self.state.successors.extend(self.successors.iter().map(|successor| successor.1));
    }

    #[inline]
    fn resolve_operands(&mut self) -> Result<()> {
        let Rules { desc, format, .. } = self.rules;
        if format.lumps_operands || format.lumps_operand_types {
            return self.resolve_lumped_operands();
        }
        for (index, source) in format.operand_types.iter().enumerate() {
            let run = self.runs[index];
            match self.types_from(index, source, run.operands().is_empty())? {
                Types::Each(types) => {
                    let operands = &self.operands[run.operands()];
                    self.parser.resolve_operands(
                        operands,
                        &self.types[types],
                        run.position,
                        self.state,
                    )?;
                }
                Types::Shared(ty) => {
                    for &operand in &self.operands[run.operands()] {
                        self.state.operands.push(self.parser.resolve_operand(operand, ty)?);
                    }
                }
            }
        }
        if !self.rules.plan.operands.is_exact || desc.operand_sizes != GroupSizes::Equal {
            self.set_operand_sizes();
        }
        Ok(())
    }

    /// The operands, or their types, are one list.
    fn resolve_lumped_operands(&mut self) -> Result<()> {
        let Rules { desc, format, .. } = self.rules;
        let (mut operands, mut types) = (List::new(), List::new());
        let mut position = self.parser.name_position();
        if format.lumps_operands {
            operands.extend_from_slice(&self.operands[self.all_operands.operands()]);
            position = self.all_operands.position;
        } else {
            for run in &self.runs[..desc.operands.len()] {
                operands.extend_from_slice(&self.operands[run.operands()]);
            }
            self.set_operand_sizes();
        }
        if format.lumps_operand_types {
            types.extend_from_slice(&self.types[self.all_operands.types()]);
        } else {
            for (index, source) in format.operand_types.iter().enumerate() {
                match self.types_from(index, source, false)? {
                    Types::Each(each) => types.extend_from_slice(&self.types[each]),
                    Types::Shared(ty) => {
                        let count = self
                            .share(&desc.operands, index, operands.len(), desc.operand_sizes)
                            .len();
                        types.extend(std::iter::repeat_n(ty, count));
                    }
                }
            }
        }
        self.parser.resolve_operands(&operands, &types, position, self.state)
    }

    /// Sets the segment sizes, and the sizes of any variadic of variadics that was left out.
    fn set_operand_sizes(&mut self) {
        let desc = self.rules.desc;
        if let GroupSizes::Segments(slot) = desc.operand_sizes {
            let sizes: smallvec::SmallVec<[_; 8]> = self.runs[..desc.operands.len()]
                .iter()
                .map(|run| run.operands().len() as i32)
                .collect();
            self.set_sizes(slot, &sizes);
        }
        for group in &desc.operands {
            if let Arity::VariadicOfVariadic(slot) = group.arity
                && self.state.slot(slot as usize).is_none()
            {
                self.set_sizes(slot, &[]);
            }
        }
    }

    #[inline]
    fn resolve_results(&mut self) -> Result<()> {
        let Rules { desc, format, .. } = self.rules;
        if format.lumps_result_types {
            self.state.results.extend_from_slice(&self.types[self.all_results.types()]);
            return Ok(());
        }
        let mut sizes = List::new();
        for (index, source) in format.result_types.iter().enumerate() {
            let before = self.state.results.len();
            match self.types_from(desc.operands.len() + index, source, false)? {
                Types::Shared(ty) => self.state.results.push(ty),
                Types::Each(types) if types.len() == 1 => {
                    self.state.results.push(self.types[types.start])
                }
                Types::Each(types) => self.state.results.extend_from_slice(&self.types[types]),
            }
            if desc.result_sizes != GroupSizes::Equal {
                sizes.push((self.state.results.len() - before) as i32);
            }
        }
        if let GroupSizes::Segments(slot) = desc.result_sizes {
            self.set_sizes(slot, &sizes);
        }
        Ok(())
    }

    fn infer_results(&mut self) -> Result<()> {
        let Rules { info, desc, plan, .. } = self.rules;
        let Some(methods) = info.interface::<InferTypeOpInterface>() else {
            return Err(self.parser.error(super::NEEDS_HOOK));
        };
        for (index, slot) in desc.slots.iter().enumerate() {
            if !slot.optional && self.state.slot(index).is_none() {
                self.state.set_slot(index, plan.slots[index].default);
            }
        }
        self.state.results = (methods.infer_return_types)(self.parser.ir(), &self.state.parts())?;
        Ok(())
    }

    /// The types of the group with this index in [`Reader::runs`]. Where it is known to be `unused`,
    /// nothing is computed.
    #[inline(always)]
    fn types_from(&mut self, index: usize, source: &TypeSource, unused: bool) -> Result<Types> {
        match *source {
            TypeSource::Written => Ok(Types::Each(self.runs[index].types())),
            TypeSource::Same(other) => Ok(match self.types[self.runs[other as usize].types()] {
                [ty] => Types::Shared(ty),
                _ => Types::Each(0..0),
            }),
            _ => self.compute_types(index, source, unused),
        }
    }

    fn compute_types(&mut self, index: usize, source: &TypeSource, unused: bool) -> Result<Types> {
        Ok(match source {
            TypeSource::Derived { from, transform } if !unused || self.is_list(*from) => {
                self.derive(index, *from, transform.as_ref())?
            }
            TypeSource::Built(expr) if !unused => {
                Types::Shared(self.built_type(&self.rules.plan.built[index], expr)?)
            }
            _ => Types::Each(0..0),
        })
    }

    #[inline]
    fn declaration(&self, of: Values) -> Option<&GroupDesc> {
        match of {
            Values::Operands(Groups::One(index)) => Some(&self.rules.desc.operands[index as usize]),
            Values::Results(Groups::One(index)) => Some(&self.rules.desc.results[index as usize]),
            _ => None,
        }
    }

    #[inline]
    fn is_list(&self, part: Part) -> bool {
        let Part::Types(of) = part else { return false };
        self.declaration(of)
            .is_none_or(|group| !matches!(group.arity, Arity::Single | Arity::Optional))
    }

    #[inline]
    fn derive(&mut self, index: usize, from: Part, transform: Option<&Expr>) -> Result<Types> {
        let types = match from {
            Part::Types(of) => self.written_types(of),
            _ => self.attribute_type(from)?,
        };
        let (desc, is_list) = (self.rules.desc, self.is_list(from));
        match transform {
            None if !is_list && types.len() == 1 => Ok(Types::Shared(self.types[types.start])),
            None => {
                let target = desc.operands.iter().chain(&desc.results).nth(index);
                let is_single = target.is_some_and(|target| target.arity == Arity::Single);
                Ok(Types::Each(if is_single {
                    types.start..types.end.min(types.start + 1)
                } else {
                    types
                }))
            }
            Some(_) if !is_list && types.is_empty() => Ok(Types::Each(types)),
            Some(expr) => self.transform(index, from, types, expr),
        }
    }

    /// The types of a group that the text shows, by itself or with all the others.
    #[inline]
    pub(super) fn written_types(&mut self, of: Values) -> Range<usize> {
        let Rules { desc, format, .. } = self.rules;
        let (all, groups, index, sizes) = match of {
            Values::Operands(Groups::One(index)) if format.lumps_operand_types => {
                (self.all_operands.types(), &desc.operands, index, desc.operand_sizes)
            }
            Values::Results(Groups::One(index)) if format.lumps_result_types => {
                (self.all_results.types(), &desc.results, index, desc.result_sizes)
            }
            _ => return self.run(of).types(),
        };
        let share = if matches!(of, Values::Operands(_)) && !format.lumps_operands {
            let start =
                self.runs[..index as usize].iter().map(|run| run.operands().len()).sum::<usize>();
            start..start + self.runs[index as usize].operands().len()
        } else {
            self.share(groups, index as usize, all.len(), sizes)
        };
        (all.start + share.start).min(all.end)..(all.start + share.end).min(all.end)
    }

    /// A group's positions among `total` values that are one list in the text.
    fn share(
        &self,
        groups: &[GroupDesc],
        index: usize,
        total: usize,
        sizes: GroupSizes,
    ) -> Range<usize> {
        let segments = match sizes {
            GroupSizes::Equal => None,
            GroupSizes::Segments(slot) => Some(self.sizes(slot)),
        };
        crate::ir::group_range(groups, segments, index, total)
    }

    fn attribute_type(&mut self, from: Part) -> Result<Range<usize>> {
        let Part::Field(slot) = from else { return Ok(0..0) };
        let (slot, first) = (slot as usize, self.types.len());
        let attr = self.state.slot(slot).or(self.rules.plan.slots[slot].default);
        let Some(ty) = attr.and_then(|attr| attr.ty(self.parser.context())) else {
            let name = &self.rules.desc.slots[slot].name;
            return Err(self.op_error(format_args!("needs the attribute '{name}' to have a type")));
        };
        self.types.push(ty);
        Ok(first..first + 1)
    }

    /// A transform may count on its subject's constraint, so that is checked first.
    fn transform(
        &mut self,
        index: usize,
        from: Part,
        types: Range<usize>,
        expr: &Expr,
    ) -> Result<Types> {
        let (ctx, part) = (self.parser.context(), self.rules.part);
        let types = &self.types[types];
        if let Part::Types(of) = from
            && let Some(group) = self.declaration(of)
            && let Some(ty) = types.iter().find(|&&ty| {
                matches!(predicate::meets(ctx, part, group.constraint, ty.into()), Ok(false))
            })
        {
            let summary = &part.desc().constraints[group.constraint as usize].summary;
            return Err(self.op_error(format_args!(
                "'{}' must be {summary}, but got '{}'",
                group.name,
                ty.display(ctx)
            )));
        }
        if self.rules.plan.is_mask(index) {
            return Ok(Types::Shared(mask_of(ctx, types[0])));
        }
        let subject = if self.is_list(from) { Datum::from(types) } else { Datum::from(types[0]) };
        let found = self.evaluate(expr, subject)?;
        if let [ty] = found[..] {
            return Ok(Types::Shared(ty));
        }
        let first = self.types.len();
        self.types.extend_from_slice(&found);
        Ok(Types::Each(first..self.types.len()))
    }

    /// The type that `expr` builds, which is kept in `cell`.
    #[inline]
    pub(super) fn built_type(&self, cell: &OnceLock<Type>, expr: &Expr) -> Result<Type> {
        if let Some(&ty) = cell.get() {
            return Ok(ty);
        }
        match self.evaluate(expr, Datum::Null)?[..] {
            [ty] => Ok(*cell.get_or_init(|| ty)),
            _ => Err(self.op_error("has a type builder that gives no single type")),
        }
    }

    fn evaluate(&self, expr: &Expr, subject: Datum) -> Result<List<Type>> {
        predicate::types(self.parser.context(), self.rules.part, expr, subject).map_err(|fault| {
            self.op_error(format_args!(
                "has a type that cannot be worked out: {}",
                fault.explain(self.rules.part)
            ))
        })
    }

    #[cold]
    fn op_error(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.parser.error_at(self.parser.name_position(), message)
    }
}
