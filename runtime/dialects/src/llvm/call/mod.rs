//! `llvm.call`.

mod syntax;
mod verify;

use std::ops::Range;

use opsmith::interfaces::{CallOpInterfaceMethods, Callee};
use opsmith::{Builder, IntoAttr, Ir, List, Type, Value};

use super::{CallOp, LLVMFuncOp};

impl CallOp {
    /// Builds a call of `function`.
    pub fn of(b: &mut Builder<'_>, function: LLVMFuncOp, arguments: &[Value]) -> Self {
        let ty = function.function_type(b);
        let call = Self::build(b, ty.result(b), arguments, &[]);
        call.set_callee_attr(b, Some(function.sym_name_attr(b).into_attr(b)));
        call.set_c_conv(b, function.c_conv(b));
        call.set_var_callee_type(b, ty.var_arg(b).then_some(ty));
        call
    }

    pub(super) fn arguments(self, ir: &Ir) -> List<Value> {
        self.operands_in(ir, self.argument_range(ir))
    }

    fn argument_types(self, ir: &Ir) -> List<Type> {
        self.arguments(ir).into_iter().map(|argument| argument.ty(ir)).collect()
    }
}

impl CallOpInterfaceMethods for CallOp {
    fn callable(self, ir: &Ir) -> Callee {
        let symbol = self.callee_attr(ir).map(|symbol| Callee::Symbol(symbol.into()));
        symbol.unwrap_or_else(|| Callee::Value(self.operand(ir, 0)))
    }

    fn argument_range(self, ir: &Ir) -> Range<usize> {
        let end = self.operand_range(ir, Self::CALLEE_OPERANDS_GROUP).end;
        usize::from(self.callee_attr(ir).is_none()).min(end)..end
    }
}
