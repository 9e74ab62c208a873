//! What each transform op does.

use std::collections::HashSet;

use opsmith::analysis::SymbolTables;
use opsmith::text::PrintOptions;
use opsmith::{Ir, NativeTrait, Op};

use super::{
    ApplyRegisteredPassOp, Failure, GetParentOp, IncludeOp, Interpreter, MatchInterfaceEnum,
    MatchOp, Outcome, PrintOp, TransformOpInterfaceMethods,
};
use crate::common::checks::error_at;

impl TransformOpInterfaceMethods for IncludeOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        let Some(sequence) = self.sequence(ir, interpreter.tables()) else {
            return Err(self.error(ir, "does not reference a named transform sequence").into());
        };
        let arguments = self.iter_operands(ir).map(|it| interpreter.payload(it).to_vec()).collect();
        let mode = self.failure_propagation_mode(ir);
        interpreter.run_sequence(ir, *self, sequence, arguments, mode)
    }

    fn consumes(self, ir: &Ir, operand: usize, tables: &mut SymbolTables) -> bool {
        self.sequence(ir, tables).is_some_and(|sequence| sequence.marks(ir, operand).consumed)
    }
}

impl TransformOpInterfaceMethods for PrintOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        let options = PrintOptions::new()
            .assume_verified(self.assume_verified(ir))
            .local_scope(self.use_local_scope(ir))
            .skip_regions(self.skip_regions(ir));
        let (which, ops) = match self.target(ir) {
            Some(handle) => ("", interpreter.payload(handle).to_vec()),
            None => ("top-level ", vec![interpreter.root()]),
        };
        let name = self.name(ir).map(|name| format!("{name} ")).unwrap_or_default();
        interpreter.pass().print(format_args!("[[[ IR printer: {name}{which}]]]\n"));
        for op in ops {
            // As in MLIR, an op that is printed as a whole file has an empty line after it.
            let gap = if op.block(ir).is_none() && !self.use_local_scope(ir) { "\n" } else { "" };
            interpreter.pass().print(format_args!("{}\n{gap}", op.display_with(ir, options)));
        }
        Ok(Vec::new())
    }
}

impl TransformOpInterfaceMethods for GetParentOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        let is_wanted = |op: &Op| {
            (!self.isolated_from_above(ir) || op.has_trait(ir, NativeTrait::IsolatedFromAbove))
                && self.op_name(ir).is_none_or(|name| op.name(ir).as_str(ir) == name)
        };
        let skipped = usize::try_from(self.nth_parent(ir) - 1).unwrap_or(usize::MAX);
        // The pass may see nothing outside the root.
        let root = interpreter.root();
        let (mut parents, mut seen) = (Vec::new(), HashSet::new());
        for &op in interpreter.payload(self.target(ir)) {
            let ancestors =
                std::iter::successors(Some(op), |&op| op.parent(ir).filter(|_| op != root));
            let Some(parent) = ancestors.skip(1).filter(is_wanted).nth(skipped) else {
                if self.allow_empty_results(ir) {
                    return Ok(vec![parents]);
                }
                let error =
                    error_at(ir, self, "could not find a parent op that matches all requirements");
                return Err(Failure::Silenceable(error.with_note(
                    ir,
                    op.location(ir),
                    "target op",
                )));
            };
            if !self.deduplicate(ir) || seen.insert(parent) {
                parents.push(parent);
            }
        }
        Ok(vec![parents])
    }
}

impl TransformOpInterfaceMethods for MatchOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        let &[target] = interpreter.payload(self.target(ir)) else {
            return Err(error_at(ir, self, "requires exactly one target handle").into());
        };
        let interface = self.interface(ir).map(|interface| match interface {
            MatchInterfaceEnum::LinalgOp => "mlir::linalg::LinalgOp",
            MatchInterfaceEnum::TilingInterface => "mlir::TilingInterface",
            MatchInterfaceEnum::LoopLikeInterface => "mlir::LoopLikeOpInterface",
        });
        let attrs = self.op_attrs(ir).map_or(&[][..], |attrs| attrs.entries(ir));
        let (names, result, operands) =
            (self.ops(ir), self.filter_result_type(ir), self.filter_operand_types(ir));
        let mut found = target.walker().post_order().collect::<Op>(ir);
        found.retain(|&op| {
            names.as_ref().is_none_or(|names| names.contains(&op.name(ir).as_str(ir)))
                && interface.is_none_or(|name| op.has_interface(ir, name))
                && attrs.iter().all(|attr| op.attr(ir, attr.name) == Some(attr.value))
                && result.is_none_or(|ty| op.result_types(ir)[..] == [ty])
                && operands.as_deref().is_none_or(|types| match types {
                    // One type stands for every operand.
                    [ty] => op.iter_operands(ir).all(|operand| operand.ty(ir) == *ty),
                    _ => op.operand_types(ir)[..] == *types,
                })
        });
        Ok(vec![found])
    }
}

impl TransformOpInterfaceMethods for ApplyRegisteredPassOp {
    fn apply(self, ir: &mut Ir, interpreter: &mut Interpreter<'_, '_>) -> Outcome {
        let (name, mut manager) = (self.pass_name(ir), interpreter.pass().pass_manager());
        if manager.registry().get(name).is_none() {
            return Err(error_at(ir, self, format!("unknown pass or pass pipeline: {name}")).into());
        }
        if let Err(fault) = manager.add_named(name, &self.option_text(ir)) {
            let error = error_at(
                ir,
                self,
                format!("failed to add pass or pass pipeline to pipeline: {name}"),
            );
            return Err(error.with_note(ir, self.location(ir), fault.message()).into());
        }
        let mut targets = interpreter.payload(self.target(ir)).to_vec();
        for &target in &targets {
            interpreter.check_apart_from_script(ir, *self, target)?;
        }
        // The run on one target may erase another that is inside it.
        for &target in &targets {
            if target.is_live(ir)
                && let Err(cause) = interpreter.pass().run_pipeline(&manager, ir, target)
            {
                let error = error_at(ir, self, "pass pipeline failed");
                let error = cause.and(error.with_note(ir, target.location(ir), "target op"));
                let is_valid = target.verify(ir).is_ok();
                return Err(if is_valid { Failure::Silenceable(error) } else { error.into() });
            }
        }
        targets.retain(|target| target.is_live(ir));
        Ok(vec![targets])
    }

    fn consumes(self, _: &Ir, _: usize, _: &mut SymbolTables) -> bool {
        true
    }
}
