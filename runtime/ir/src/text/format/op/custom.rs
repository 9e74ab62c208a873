//! Reads a `custom` directive of an op: lends its hook what it refers to, and takes what it binds.

use opsmith_schema::Arity;
use opsmith_schema::format::{Directive, DirectiveArg, Groups, Part, Values};

use super::parse::{Reader, Rules, arity, group_index};
use crate::attributes::{Attribute, NamedAttribute};
use crate::diagnostic::Result;
use crate::ir::{Block, List, Region};
use crate::text::format::{DirectiveArgs, DirectiveHook};
use crate::text::ops::add_attributes;
use crate::text::{NamedAttributes, UnresolvedOperand};
use crate::types::Type;

impl Reader<'_, '_> {
    /// Tells whether it was there.
    // Its arguments would enlarge the frame that each level of nested regions pays for.
    #[inline(never)]
    pub(super) fn custom(&mut self, directive: &Directive) -> Result<bool> {
        let position = self.parser.offset();
        let Some(hook) = DirectiveHook::find(self.rules.part, directive.handler) else {
            return Err(self.parser.error(super::NEEDS_HOOK));
        };
        let mut args = DirectiveArgs::new(directive);
        for (index, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Ref(part) = *arg {
                self.lend(&mut args, index, part);
            }
        }
        if !hook.parse_in_op(self.parser, &mut args)? {
            return Ok(false);
        }
        for (index, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Bound(part) = *arg {
                self.adopt(&args, index, part, position)?;
            }
        }
        Ok(true)
    }

    /// Gives a directive what was read of `part`.
    fn lend(&mut self, args: &mut DirectiveArgs, index: usize, part: Part) {
        let Rules { info, desc, plan, .. } = self.rules;
        let sizes = match part {
            Part::Operands(groups) | Part::Types(Values::Operands(groups)) => {
                match arity(&desc.operands, groups) {
                    Arity::VariadicOfVariadic(slot) => self.sizes(slot),
                    _ => &[],
                }
            }
            _ => &[],
        };
        match part {
            Part::Field(slot) => args
                .set(index, self.state.slot(slot as usize).or(plan.slots[slot as usize].default)),
            Part::Operands(groups) => {
                let run = self.run(Values::Operands(groups)).operands();
                args.set_lists(index, self.operands[run].iter().copied(), sizes);
            }
            Part::Types(of) => {
                let types = self.written_types(of);
                args.set_lists(index, self.types[types].iter().copied(), sizes);
            }
            Part::Regions(groups) => args.set_lists(index, in_group(&self.regions, groups), &[]),
            Part::Successors(groups) => {
                args.set_lists(index, in_group(&self.successors, groups), &[])
            }
            Part::AttrDict | Part::PropDict => {
                let named = |&slot: &usize| {
                    Some(NamedAttribute {
                        name: info.slot_names()[slot],
                        value: self.state.slot(slot)?,
                    })
                };
                let inherent = plan.other_slots.iter().filter_map(named);
                args.set_lists(index, inherent.chain(self.state.discardable.iter().copied()), &[]);
            }
        }
    }

    /// Takes what a directive read of `part`.
    fn adopt(
        &mut self,
        args: &DirectiveArgs,
        index: usize,
        part: Part,
        position: usize,
    ) -> Result<()> {
        match part {
            Part::Field(slot) => {
                if let Some(value) = args.get::<Option<Attribute>>(index) {
                    self.state.set_slot(slot as usize, Some(value));
                }
            }
            Part::Operands(groups) => {
                let first = self.operands.len();
                self.operands.extend(args.get::<List<UnresolvedOperand>>(index));
                self.close_operands(groups, first, position);
                if let Arity::VariadicOfVariadic(slot) = arity(&self.rules.desc.operands, groups) {
                    self.set_sizes(slot, args.sizes(index));
                }
            }
            Part::Types(of) => self.add_types(of, &args.get::<List<Type>>(index)),
            Part::Regions(groups) => {
                self.regions.extend(
                    args.get::<List<Region>>(index)
                        .into_iter()
                        .map(|region| (group_index(groups), region)),
                );
            }
            Part::Successors(groups) => {
                self.successors.extend(
                    args.get::<List<Block>>(index)
                        .into_iter()
                        .map(|block| (group_index(groups), block)),
                );
            }
            Part::AttrDict => add_attributes(
                self.parser.context(),
                &args.get::<NamedAttributes>(index),
                self.state,
            ),
            Part::PropDict => self.set_properties(&args.get::<NamedAttributes>(index), position)?,
        }
        Ok(())
    }
}

fn in_group<T: Copy>(items: &[(u32, T)], groups: Groups) -> impl Iterator<Item = T> {
    items.iter().filter(move |item| item.0 == group_index(groups)).map(|item| item.1)
}
