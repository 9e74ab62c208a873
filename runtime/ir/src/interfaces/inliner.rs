//! What a dialect tells the inliner.

use opsmith_schema::NativeTrait;

use super::{CallOpInterface, CallableOpInterface};
use crate::generated::interface;
use crate::{Block, Builder, Identifier, Ir, Op, Region, Value};

/// Builds a jump to a block, which passes it values.
pub type BuildJump = fn(&mut Builder<'_>, Block, &[Value]);

interface! {
    /// A dialect that takes part in inlining. Nothing of any other dialect is inlined, or inlined
    /// into. A dialect has it as soon as its type implements the trait.
    pub struct DialectInlinerInterface(Identifier) for Dialect = "mlir::DialectInlinerInterface";

    /// The methods of [`DialectInlinerInterface`]. Each is asked of the dialect of its first op.
    /// The defaults suit a dialect whose ops mean the same in any function.
    pub trait DialectInlinerInterfaceMethods {}
    static {
        /// Whether `call` may be replaced by the body of `callee`.
        fn can_inline_call(ir: &Ir, call: CallOpInterface, callee: CallableOpInterface) -> bool {
            true
        };
        /// Whether `op`, which is in a callee, may be copied to a caller.
        fn can_inline_op(ir: &Ir, op: Op) -> bool { true };
        /// Whether a body may be inlined into a region of `op`.
        fn can_inline_into(ir: &Ir, op: Op) -> bool { true };
        /// Whether that body may add blocks to the region, with jumps between them.
        fn can_add_blocks(ir: &Ir, op: Op) -> bool { false };
        /// Whether `terminator`, at the end of a block of a callee, gives its operands back to the
        /// caller.
        fn is_return(ir: &Ir, terminator: Op) -> bool {
            terminator.has_trait(ir, NativeTrait::ReturnLike)
        };
        /// What stands for the return `terminator` in a body of several blocks. Without it, such a
        /// body is not inlined.
        fn jump_for_return(ir: &Ir, terminator: Op) -> Option<BuildJump> { None };
        /// Adapts `body`, a detached copy of that of `callee`, before it takes the place of `call`.
        /// It still has its arguments and returns, and must keep them.
        fn prepare_body(
            ir: &mut Ir,
            call: CallOpInterface,
            callee: CallableOpInterface,
            body: Region,
        ) {};
    }
}

impl DialectInlinerInterface {
    /// That of the op's dialect. An unregistered op has none, even in a partial dialect.
    pub fn of(ir: &Ir, op: impl Into<Op>) -> Option<Self> {
        let info = op.into().info(ir);
        info.is_registered().then(|| ir.dialect_interface(info.dialect_name()))?
    }
}
