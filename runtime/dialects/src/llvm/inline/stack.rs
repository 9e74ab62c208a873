//! Keeps the stack from growing each time that an inlined body runs.

use opsmith::attributes::IntegerAttr;
use opsmith::{Builder, Ir, NativeTrait, Op, Region};

use crate::llvm::{
    AllocaOp, CallOp, ConstantOp, LLVMPointerType, LifetimeEndOp, LifetimeStartOp, ReturnOp,
    StackRestoreOp, StackSaveOp,
};

/// Moves the allocations of a constant size from the entry of `body` to that of the caller, and
/// marks how long they live. The others are freed at each return.
pub(super) fn bound_allocations(ir: &mut Ir, call: CallOp, body: Region) {
    let Some(entry) = body.entry(ir) else { return };
    let has_own_stack = |op: &Op| {
        let traits = [NativeTrait::AutomaticAllocationScope, NativeTrait::IsolatedFromAbove];
        traits.into_iter().any(|native| op.info(ir).might_have_trait(native))
    };
    let mut outwards = std::iter::once(*call).chain(call.ancestors(ir));
    let in_scope = outwards.find(|op| op.parent(ir).as_ref().is_some_and(has_own_stack));
    let caller_entry = in_scope.and_then(|op| op.parent_region(ir)?.entry(ir));
    drop(outwards);

    let returns = Vec::from_iter(body.iter_ops(ir).filter(|op| op.is::<ReturnOp>(ir)));
    let before_returns = |ir: &mut Ir, build: &dyn Fn(&mut Builder<'_>)| {
        returns.iter().for_each(|&op| build(&mut Builder::before(ir, op)));
    };
    let (mut moved, mut any_stays) = (Vec::new(), false);
    for alloca in body.iter_ops(ir).filter_map(|op| op.cast::<AllocaOp>(ir)) {
        let size = alloca.array_size(ir).constant(ir).and_then(|it| it.cast::<IntegerAttr>(ir));
        match size.zip(caller_entry).filter(|_| alloca.block(ir) == Some(entry)) {
            Some((size, caller_entry)) => moved.push((alloca, size, caller_entry)),
            None => any_stays = true,
        }
    }
    if any_stays {
        let (ty, location) = (*LLVMPointerType::new(ir, None), call.location(ir));
        let top =
            StackSaveOp::build(Builder::at_start(ir, entry).set_location(location), ty).res(ir);
        before_returns(ir, &|b| _ = StackRestoreOp::build(b, top));
    }
    let mut last_moved = None;
    for (alloca, size, caller_entry) in moved {
        let (pointer, location) = (alloca.res(ir), alloca.location(ir));
        let is_marked = pointer.users(ir).iter().any(|user| user.is::<LifetimeStartOp>(ir));
        if !is_marked && !size.value(ir).is_zero() {
            LifetimeStartOp::build(&mut Builder::before(ir, alloca), pointer);
            before_returns(ir, &|b| _ = LifetimeEndOp::build(b, pointer));
        }
        let ty = alloca.array_size(ir).ty(ir);
        let mut b = match last_moved.replace(alloca) {
            Some(previous) => Builder::after(ir, previous),
            None => Builder::at_start(ir, caller_entry),
        };
        let constant = ConstantOp::build(b.set_location(location), ty, *size);
        alloca.move_after(ir, *constant);
        alloca.set_array_size(ir, constant.res(ir));
    }
}
