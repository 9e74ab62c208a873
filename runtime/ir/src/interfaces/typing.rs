//! Ops that relate the types of their results to their operands.

use crate::generated::interface;
use crate::{Context, Diagnostic, Ir, List, Op, OpParts, Result, Type};

interface! {
    /// An op that gives its operands other types.
    pub struct CastOpInterface(Op) for Op = "mlir::CastOpInterface";

    /// The methods of [`CastOpInterface`].
    pub trait CastOpInterfaceMethods {}
    static {
        /// Whether it can cast between these types.
        fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool;
    }
}

interface! {
    /// An op that works out its own result types by hand. Where its traits and constraints fix
    /// them, it needs none of this.
    pub struct InferTypeOpInterface(Op) for Op = "mlir::InferTypeOpInterface";

    /// The methods of [`InferTypeOpInterface`].
    pub trait InferTypeOpInterfaceMethods {}
    static {
        /// The result types of an op that is made of `parts`, whose own are to be ignored. The op
        /// may not be verified yet.
        fn infer_return_types(ir: &Ir, parts: &OpParts<'_>) -> Result<List<Type>>;
        /// Whether an op may have the result types `actual` where `inferred` were inferred.
        fn is_compatible_return_types(ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
            inferred == actual
        };
    }
}

fn quoted(ctx: &Context, types: &[Type]) -> String {
    types.iter().map(|ty| format!("'{}'", ty.display(ctx))).collect::<Vec<_>>().join(", ")
}

impl CastOpInterface {
    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        let (inputs, outputs) = (self.operand_types(ir), self.result_types(ir));
        if outputs.is_empty() {
            return Err(self.error(ir, "expected at least one result for cast operation"));
        }
        if self.are_cast_compatible(ir, &inputs, &outputs) {
            return Ok(());
        }
        let listed = |types: &[Type]| match types.len() {
            0 => "types []".to_owned(),
            1 => format!("type {}", quoted(ir, types)),
            _ => format!("types {}", quoted(ir, types)),
        };
        let (inputs, outputs) = (listed(&inputs), listed(&outputs));
        Err(self.error(ir, format!("operand {inputs} and result {outputs} are cast incompatible")))
    }
}

impl InferTypeOpInterface {
    pub(super) fn check(self, ir: &Ir) -> Result<()> {
        let state = self.state(ir).with_regions(self.regions(ir));
        let failed = |cause: Diagnostic| {
            cause.with_note(ir, state.location, "failed to infer returned types")
        };
        let inferred = self.infer_return_types(ir, &state.parts()).map_err(failed)?;
        if self.is_compatible_return_types(ir, &inferred, &state.results) {
            return Ok(());
        }
        Err(incompatible_results(ir, self.into(), &inferred))
    }
}

/// The error of an op whose result types are not the inferred ones.
pub(crate) fn incompatible_results(ir: &Ir, op: Op, inferred: &[Type]) -> Diagnostic {
    let (inferred, actual) = (quoted(ir, inferred), quoted(ir, &op.result_types(ir)));
    let message = format!(
        "inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"
    );
    op.error(ir, message)
}
