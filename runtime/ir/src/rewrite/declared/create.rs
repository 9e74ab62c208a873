//! Makes the ops of a replacement.

use opsmith_schema::pattern::{NewLocation, NewOp, Register};
use opsmith_schema::{Arity, GroupDesc, GroupSizes};

use super::steps::{Attempt, Outcome, require};
use crate::attributes::{DenseI32ArrayAttr, LocationKind, NameLoc, StringAttr};
use crate::interfaces::InferTypeOpInterface;
use crate::predicate::{Datum, Fault, infer_result_types, slot_default};
use crate::{Attribute, Ir, List, Location, Op, OpName, OpState, Rewriter, Type};

/// Each rewrite of a chain would otherwise fuse all the locations before it, at quadratic cost.
const MAX_FUSED: usize = 64;

impl<'a> Attempt<'a> {
    pub(super) fn create(&mut self, new: &'a NewOp, rewriter: &mut Rewriter<'_>) -> Outcome<Op> {
        let ir: &Ir = rewriter;
        let mut state =
            OpState::new(OpName::new(ir, &*new.name), self.location(ir, &new.location)?);
        let desc = state.name.info(ir).desc();
        for (name, register) in &new.attributes {
            let Some(value) = self.get(*register).to::<Option<Attribute>>()? else { continue };
            match desc.and_then(|desc| desc.slots.iter().position(|slot| slot.name == *name)) {
                Some(slot) => state.set_slot(slot, Some(value)),
                None => state.set_attr(ir, &**name, value),
            }
        }
        let operand_sizes = self.groups(&new.operands, &mut state.operands, Datum::to)?;
        let type_of = |datum: &Datum| match *datum {
            Datum::Value(value) => Ok(value.ty(ir)),
            _ => datum.to(),
        };
        let types = new.types.as_deref().unwrap_or_default();
        let result_sizes = self.groups(types, &mut state.results, type_of)?;

        if let Some(desc) = desc {
            require(fits(&desc.operands, &operand_sizes))?;
            set_sizes(ir, &mut state, desc.operand_sizes, &operand_sizes);
            if let GroupSizes::Segments(_) = desc.result_sizes {
                require(fits(&desc.results, &result_sizes))?;
                set_sizes(ir, &mut state, desc.result_sizes, &result_sizes);
            }
            for (index, slot) in desc.slots.iter().enumerate() {
                if !slot.optional && state.slot(index).is_none() {
                    require(slot.default.is_some())?;
                    state.set_slot(index, slot_default(ir, state.name.info(ir), index));
                }
            }
        }
        if new.types.is_none() {
            state.results = infer(ir, &state)?;
        }
        if let Some(desc) = desc.filter(|it| it.results.iter().all(|it| it.arity == Arity::Single))
        {
            require(state.results.len() == desc.results.len())?;
        }
        crate::generated::add_regions(rewriter, &mut state, new.regions as usize);
        Ok(rewriter.create(&state))
    }

    /// Appends the items of each register, and returns how many each had.
    fn groups<T>(
        &self,
        registers: &[Register],
        items: &mut List<T>,
        convert: impl Fn(&Datum) -> Outcome<T>,
    ) -> Outcome<List<i32>> {
        let size = |&register| {
            let before = items.len();
            self.gather(register, items, &convert)?;
            Ok((items.len() - before) as i32)
        };
        registers.iter().map(size).collect()
    }

    pub(super) fn location(&mut self, ir: &Ir, new: &'a NewLocation) -> Outcome<Location> {
        // The ops of a replacement mostly share one.
        if let Some((_, location)) = self.last_location.filter(|&(last, _)| last == new) {
            return Ok(location);
        }
        let mut parts = List::new();
        self.groups(&new.parts, &mut parts, |datum| match *datum {
            Datum::Op(op) => Ok(op.location(ir)),
            Datum::Value(value) => Ok(value.location(ir)),
            _ => Err(Fault::Undefined),
        })?;
        let size = |part: &Location| match part.kind(ir) {
            LocationKind::Fused(fused) => fused.locations(ir).len(),
            _ => 1,
        };
        if parts.iter().map(size).sum::<usize>() > MAX_FUSED.max(parts.len()) {
            parts.truncate(1);
        }
        let location = match (new.name.as_deref(), &parts[..]) {
            (None, &[one]) => one,
            (Some(name), []) => NameLoc::new(ir, name, Location::UNKNOWN).into(),
            (name, _) => {
                Location::fused(ir, &parts, name.map(|name| StringAttr::new(ir, name).into()))
            }
        };
        self.last_location = Some((new, location));
        Ok(location)
    }
}

fn fits(groups: &[GroupDesc], sizes: &[i32]) -> bool {
    groups.len() == sizes.len()
        && groups.iter().zip(sizes).all(|(group, &size)| match group.arity {
            Arity::Single => size == 1,
            Arity::Optional => size <= 1,
            Arity::Variadic | Arity::VariadicOfVariadic(_) => true,
        })
}

fn set_sizes(ir: &Ir, state: &mut OpState, rule: GroupSizes, sizes: &[i32]) {
    if let GroupSizes::Segments(slot) = rule {
        state.set_slot(slot as usize, Some(DenseI32ArrayAttr::new(ir, sizes).into()));
    }
}

fn infer(ir: &Ir, state: &OpState) -> Outcome<List<Type>> {
    let info = state.name.info(ir);
    if let Some(methods) = info.interface::<InferTypeOpInterface>() {
        return (methods.infer_return_types)(ir, &state.parts()).map_err(|_| Fault::Undefined);
    }
    if info.desc().is_none_or(|desc| desc.inferred_results.is_none()) {
        return Err(Fault::Unregistered);
    }
    let types: List<Type> = state.operands.iter().map(|value| value.ty(ir)).collect();
    infer_result_types(ir, info, &types, &state.slots).map_err(|fault| match fault {
        // That hook is the op's dialect's, so the patterns cannot name it.
        Fault::MissingHook(_) => Fault::Unregistered,
        other => other,
    })
}
