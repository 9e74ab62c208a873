//! The traits on an op's parent and on its regions.

use opsmith_schema::{NativeTrait, OpRef};

use super::Subject;
use crate::{Op, Result};

impl<'a> Subject<'a> {
    fn is(self, op: Op, wanted: &OpRef) -> bool {
        let info = op.info(self.ir);
        match (info.desc(), wanted) {
            (Some(desc), _) => wanted.matches(desc),
            (None, OpRef::Name(name)) => info.name() == name,
            // Only the dialect that is not loaded could tell.
            (None, OpRef::Class(_)) => {
                self.evaluator().skips_unknown() && self.registered(wanted).is_none()
            }
        }
    }

    fn registered(self, wanted: &OpRef) -> Option<&'a str> {
        let mut descs = self.ir.registry().ops().filter_map(|info| info.desc());
        descs.find(|desc| wanted.matches(desc)).map(|desc| &*desc.name)
    }

    fn name_of(self, op: &OpRef) -> String {
        self.registered(op).unwrap_or(op.as_str()).to_owned()
    }

    pub(super) fn check_parent(self, parents: &[OpRef]) -> Result<()> {
        let parent = self.op.parent(self.ir);
        if parent.is_some_and(|parent| parents.iter().any(|wanted| self.is(parent, wanted))) {
            return Ok(());
        }
        let names: Vec<_> = parents.iter().map(|parent| self.name_of(parent)).collect();
        let choice = if names.len() > 1 { "to be one of " } else { "" };
        Err(self.error(format_args!("expects parent op {choice}'{}'", names.join(", "))))
    }

    pub(super) fn check_terminators(self, wanted: &OpRef) -> Result<()> {
        let Self { ir, op, .. } = self;
        let mut lasts =
            op.regions(ir).into_iter().filter_map(|region| region.entry(ir)?.last_op(ir));
        let Some(found) = lasts.find(|&last| !self.is(last, wanted)) else { return Ok(()) };
        let (name, found) = (self.name_of(wanted), found.info(ir).name());
        let note = format!("in custom textual format, the absence of terminator implies '{name}'");
        let error =
            self.error(format_args!("expects regions to end with '{name}', found '{found}'"));
        Err(error.with_note(ir, op.location(ir), note))
    }

    pub(super) fn check_single_block(self) -> Result<()> {
        let Self { ir, op, .. } = self;
        for (position, region) in op.regions(ir).into_iter().enumerate() {
            let Some(block) = region.entry(ir) else { continue };
            if !region.has_one_block(ir) {
                return Err(
                    self.error(format_args!("expects region #{position} to have 0 or 1 blocks"))
                );
            }
            if block.is_empty(ir) && !op.has_trait(ir, NativeTrait::NoTerminator) {
                return Err(self.error("expects a non-empty block"));
            }
        }
        Ok(())
    }

    pub(super) fn check_no_region_arguments(self) -> Result<()> {
        let (ir, regions) = (self.ir, self.op.regions(self.ir));
        match regions
            .iter()
            .position(|region| region.entry(ir).is_some_and(|entry| entry.num_arguments(ir) > 0))
        {
            None => Ok(()),
            Some(_) if regions.len() == 1 => Err(self.error("region should have no arguments")),
            Some(position) => {
                Err(self.error(format_args!("region #{position} should have no arguments")))
            }
        }
    }
}
