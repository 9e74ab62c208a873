//! Inlines `llvm.func` into `llvm.call`.

mod pointers;
mod scopes;
mod stack;

use opsmith::attributes::StringAttr;
use opsmith::interfaces::{
    BuildJump, CallOpInterface, CallableOpInterface, DialectInlinerInterfaceMethods,
};
use opsmith::{Ir, Op, Region};

use super::{
    BrOp, ByValAttr, CallOp, InAllocaAttr, LLVMDialect, LLVMFuncOp, Linkage, TailCallKind,
};

impl LLVMFuncOp {
    /// The positions of the arguments that have an attribute of this name.
    fn arguments_with(self, ir: &Ir, name: &str) -> Vec<usize> {
        let dictionaries = self.arg_attrs(ir).into_iter().flatten().enumerate();
        dictionaries.filter(|(_, attrs)| attrs.get(ir, name).is_some()).map(|(at, _)| at).collect()
    }

    fn can_be_inlined(self, ir: &Ir) -> bool {
        // The linker may put another body in the place of such a one.
        let is_replaceable =
            matches!(self.linkage(ir), Linkage::Weak | Linkage::Linkonce | Linkage::ExternWeak);
        let passthrough = self.passthrough(ir).map_or(&[][..], |all| all.elements(ir));
        let needs_own_frame =
            passthrough.iter().filter_map(|it| it.cast::<StringAttr>(ir)).any(|it| {
                matches!(
                    it.value(ir),
                    "noduplicate" | "noinline" | "presplitcoroutine" | "returns_twice" | "strictfp"
                )
            });
        // The call copies such an argument, which takes the data layout.
        let copies_an_argument = [ByValAttr::SCOPED_NAME, InAllocaAttr::SCOPED_NAME]
            .into_iter()
            .any(|name| !self.arguments_with(ir, name).is_empty());
        !(self.no_inline(ir)
            || self.function_type(ir).var_arg(ir)
            || self.personality(ir).is_some()
            || is_replaceable
            || needs_own_frame
            || copies_an_argument)
    }
}

impl DialectInlinerInterfaceMethods for LLVMDialect {
    fn can_inline_call(ir: &Ir, call: CallOpInterface, callee: CallableOpInterface) -> bool {
        call.cast::<CallOp>(ir)
            .is_some_and(|call| !call.no_inline(ir) && call.op_bundle_sizes(ir).is_empty())
            && callee.cast::<LLVMFuncOp>(ir).is_some_and(|callee| callee.can_be_inlined(ir))
    }

    fn can_inline_op(ir: &Ir, op: Op) -> bool {
        // Such a call must stay just before the return of its function.
        op.cast::<CallOp>(ir).is_none_or(|call| call.tail_call_kind(ir) != TailCallKind::MustTail)
    }

    fn can_add_blocks(_: &Ir, _: Op) -> bool {
        true
    }

    fn jump_for_return(_: &Ir, _: Op) -> Option<BuildJump> {
        Some(|b, block, values| _ = BrOp::build(b, values, block))
    }

    fn prepare_body(ir: &mut Ir, call: CallOpInterface, callee: CallableOpInterface, body: Region) {
        let (Some(call), Some(callee)) = (call.cast::<CallOp>(ir), callee.cast(ir)) else { return };
        // `tail` promises that the callee does not use the caller's stack, and this is another one.
        if call.tail_call_kind(ir) != TailCallKind::Tail {
            body.walk_mut(ir, |ir, inner: CallOp| {
                if inner.tail_call_kind(ir) == TailCallKind::Tail {
                    inner.set_tail_call_kind(ir, TailCallKind::None);
                }
            });
        }
        stack::bound_allocations(ir, call, body);
        scopes::renew(ir, body);
        scopes::add_for_noalias_arguments(ir, call, callee, body);
        scopes::inherit(ir, call, body);
    }
}
