//! Checks what a definition declares, in MLIR's order and with its wording.

mod constraints;
mod counts;
mod dialect_attrs;
mod nesting;
mod params;
mod plan;
mod relations;
mod signatures;

use opsmith_schema::{HookId, OpDesc, OpTrait};

pub(crate) use counts::Count;
pub(super) use dialect_attrs::verify_dialect_attrs;
pub(crate) use params::verify_params;

use crate::predicate::{Evaluator, Fault};
use crate::registry::DialectPart;
use crate::{Diagnostic, Hook, Ir, Op, Result};
use plan::Plan;
use signatures::Signature;

/// An op with what is known of its name.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    ir: &'a Ir,
    op: Op,
    part: &'a DialectPart,
    desc: &'a OpDesc,
    plan: &'a Plan,
}

/// The checks of a definition that do not rely on the op's regions being valid.
pub(crate) fn verify_op(ir: &Ir, op: Op) -> Result<()> {
    Subject::of(ir, op).map_or(Ok(()), Subject::before_regions)
}

impl<'a> Subject<'a> {
    #[inline]
    pub fn of(ir: &'a Ir, op: Op) -> Option<Self> {
        let info = op.info(ir);
        let (part, desc) = (info.part()?, info.desc()?);
        let plan = info.extensions().get_or_init(|| Plan::new(info, part, desc));
        Some(Self { ir, op, part, desc, plan })
    }

    pub fn before_regions(self) -> Result<()> {
        let Self { ir, op, desc, plan, .. } = self;
        let signature = if plan.valid.is_some() { Signature::of(ir, op) } else { None };
        let memory = plan.valid.as_ref().zip(signature.as_ref());
        let is_known = memory.is_some_and(|(valid, signature)| valid.contains(signature));
        if is_known {
            self.check_traits(&plan.structural)?;
            self.check_regions_and_successors()?;
            self.check_traits(&plan.foreign)?;
        } else {
            self.check_definition()?;
        }
        plan.interfaces.before_regions(ir, op)?;
        desc.verifier.map_or(Ok(()), |hook| self.run_hook(hook))?;
        if !is_known && plan.checks_inference && desc.regions.is_empty() {
            self.check_inferred_types()?;
        }
        if let Some((valid, signature)) = memory.filter(|_| !is_known) {
            valid.insert(signature);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn check_definition(self) -> Result<()> {
        self.check_counts()?;
        self.check_traits(&self.plan.structural)?;
        self.check_slots()?;
        self.check_values()?;
        self.check_traits(&self.plan.predicates)?;
        self.check_regions_and_successors()?;
        self.check_traits(&self.plan.others)
    }

    #[inline]
    pub fn after_regions(self) -> Result<()> {
        self.check_traits(&self.plan.with_regions)?;
        if self.plan.checks_inference && !self.desc.regions.is_empty() {
            self.check_inferred_types()?;
        }
        self.plan.interfaces.after_regions(self.ir, self.op)?;
        self.desc.region_verifier.map_or(Ok(()), |hook| self.run_hook(hook))
    }

    #[inline]
    fn check_traits(self, indices: &[u32]) -> Result<()> {
        indices.iter().try_for_each(|&index| self.check_trait(&self.desc.traits[index as usize]))
    }

    fn check_trait(self, listed: &OpTrait) -> Result<()> {
        match listed {
            OpTrait::Native(native) => self.check_native(*native),
            OpTrait::HasParent(parents) => self.check_parent(parents),
            OpTrait::ImplicitTerminator(terminator) => self.check_terminators(terminator),
            OpTrait::Foreign { hook, .. } => self.run_hook(*hook),
            OpTrait::Predicate { summary, predicate } => match self.evaluator().passes(predicate) {
                Ok(true) => Ok(()),
                Ok(false) => Err(self.error(format_args!("failed to verify that {summary}"))),
                Err(fault) => Err(self.unknown(summary, fault)),
            },
        }
    }

    #[inline]
    fn evaluator(self) -> Evaluator<'a> {
        Evaluator::for_op(self.ir, self.part, self.op, self.desc)
    }

    fn run_hook(self, id: HookId) -> Result<()> {
        match self.part.hook(id) {
            Some(Hook::Verify(verify)) => verify(self.op, self.ir)
                .map_err(|error| error.or_at(self.ir, self.op.location(self.ir))),
            _ if self.part.hooks_are_optional(self.ir) => Ok(()),
            _ => {
                let hook = &self.part.desc().hooks[id as usize].detail;
                Err(self.error(format_args!("cannot be verified without its hook for '{hook}'")))
            }
        }
    }

    #[cold]
    fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        self.op.error(self.ir, message)
    }

    #[cold]
    fn unknown(self, summary: &str, fault: Fault) -> Diagnostic {
        self.error(cannot_verify(self.part, summary, fault))
    }
}

fn cannot_verify(part: &DialectPart, summary: &str, fault: Fault) -> String {
    format!("cannot be verified against \"{summary}\": {}", fault.explain(part))
}
