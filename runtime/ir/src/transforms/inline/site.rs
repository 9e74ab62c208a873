//! Inlines one call.

use crate::attributes::CallSiteLoc;
use crate::builtin::UnrealizedConversionCastOp;
use crate::interfaces::{CallOpInterface, CallableOpInterface, DialectInlinerInterface};
use crate::{Builder, InsertPoint, Ir, IrMap, List, NativeTrait, Op, Region, Type, Walk};

/// The body of a callee, all of whose ops may be inlined.
pub(super) struct Body {
    callee: CallableOpInterface,
    region: Region,
    results: List<Type>,
    /// How many ops it holds.
    pub size: usize,
    has_symbol_refs: bool,
    /// Whether it is anything but one block that returns.
    needs_blocks: bool,
}

impl Body {
    pub fn new(ir: &Ir, callee: CallableOpInterface) -> Option<Self> {
        let region = callee.callable_region(ir)?;
        let results = List::from_slice(callee.signature(ir)?.results(ir));
        let (mut size, mut has_symbol_refs) = (0, false);
        let outcome = region.walk(ir, |op: Op| {
            size += 1;
            has_symbol_refs = has_symbol_refs || !op.symbol_refs(ir).is_empty();
            let dialect = DialectInlinerInterface::of(ir, op);
            let is_allowed = dialect.is_some_and(|dialect| dialect.can_inline_op(ir, op))
                || op.is::<UnrealizedConversionCastOp>(ir);
            if is_allowed { Walk::Advance } else { Walk::Interrupt }
        });
        let returns = returns(ir, region);
        let needs_blocks = !region.has_one_block(ir) || returns.is_empty();
        let can_return = |&(op, dialect): &(Op, DialectInlinerInterface)| {
            op.operand_types(ir) == results
                && (!needs_blocks || dialect.jump_for_return(ir, op).is_some())
        };
        let has_terminators = region.iter_blocks(ir).all(|block| block.terminator(ir).is_some());
        (!outcome.was_interrupted() && has_terminators && returns.iter().all(can_return))
            .then_some(Self { callee, region, results, size, has_symbol_refs, needs_blocks })
    }

    /// Whether it may take the place of `call`.
    pub fn fits(&self, ir: &Ir, call: CallOpInterface) -> bool {
        let Some(parent) = call.parent(ir) else { return false };
        let (of_call, of_parent) =
            (DialectInlinerInterface::of(ir, call), DialectInlinerInterface::of(ir, parent));
        let (Some(of_call), Some(of_parent)) = (of_call, of_parent) else { return false };
        let types = |values: List<crate::Value>| values.into_iter().map(|value| value.ty(ir));
        let table_around = |op: Op| op.parent(ir)?.nearest_symbol_table(ir);
        !call.has_trait(ir, NativeTrait::Terminator)
            && !takes_own_result(ir, call)
            && !self.callee.contains(ir, *call)
            && types(call.arguments(ir)).eq(types(self.region.arguments(ir)))
            && call.result_types(ir) == self.results
            // In another table the same names would mean other symbols.
            && (!self.has_symbol_refs || table_around(*call) == table_around(*self.callee))
            && of_call.can_inline_call(ir, call, self.callee)
            && of_parent.can_inline_into(ir, parent)
            && (!self.needs_blocks || of_parent.can_add_blocks(ir, parent))
    }
}

/// That is valid in a graph region and in unreachable code, but the callee may return the value.
fn takes_own_result(ir: &Ir, call: CallOpInterface) -> bool {
    call.iter_operands(ir).any(|value| value.defining_op(ir) == Some(*call))
}

fn returns(ir: &Ir, region: Region) -> List<(Op, DialectInlinerInterface)> {
    let terminators = region.iter_blocks(ir).filter_map(|block| block.last_op(ir));
    let with_dialect =
        terminators.filter_map(|op| Some((op, DialectInlinerInterface::of(ir, op)?)));
    with_dialect.filter(|&(op, dialect)| dialect.is_return(ir, op)).collect()
}

/// A call, and the detached copy of a body that is to replace it.
pub(super) struct Site {
    call: CallOpInterface,
    copy: Region,
    needs_blocks: bool,
}

impl Site {
    /// `body` must fit `call`.
    pub fn prepare(ir: &mut Ir, call: CallOpInterface, body: &Body) -> Self {
        let copy = body.region.clone_with(ir, &mut IrMap::new());
        let caller = call.location(ir);
        let locate_arguments = |ir: &mut Ir, region: Region| {
            for argument in
                region.blocks(ir).iter().flat_map(|it| it.arguments(ir)).collect::<List<_>>()
            {
                argument.set_location(ir, CallSiteLoc::new(ir, argument.location(ir), caller));
            }
        };
        locate_arguments(ir, copy);
        copy.walk_mut(ir, |ir, op: Op| {
            op.set_location(ir, CallSiteLoc::new(ir, op.location(ir), caller));
            op.regions(ir).into_iter().for_each(|region| locate_arguments(ir, region));
        });
        if let Some(dialect) = DialectInlinerInterface::of(ir, call) {
            dialect.prepare_body(ir, call, body.callee, copy);
        }
        Self { call, copy, needs_blocks: body.needs_blocks }
    }

    /// Tells whether the call was replaced.
    pub fn splice(self, ir: &mut Ir) -> bool {
        let Self { call, copy, needs_blocks } = self;
        // Splicing the other calls of a cycle leaves the last with its own result.
        if takes_own_result(ir, call) {
            copy.erase(ir);
            return false;
        }
        let (arguments, returns) = (call.arguments(ir), returns(ir, copy));
        let entry = copy.entry(ir).expect("a callee has a block");
        if needs_blocks {
            let head = call.block(ir).expect("the call has a parent");
            let tail = head.split_before(ir, *call);
            let location = call.location(ir);
            let types = call.result_types(ir).into_iter();
            let results: List<_> = types.map(|ty| tail.add_argument(ir, ty, location)).collect();
            for (op, dialect) in returns {
                let jump = dialect.jump_for_return(ir, op).expect("the callee was checked");
                let values = op.operands(ir);
                jump(&mut Builder::before(ir, op), tail, &values);
                op.erase(ir);
            }
            copy.inline_before(ir, tail);
            entry.merge_into(ir, head, &arguments);
            call.replace_with(ir, &results);
        } else {
            let (op, _) = returns[0];
            entry.inline(ir, InsertPoint::Before(*call), &arguments);
            call.replace_with(ir, &op.operands(ir));
            op.erase(ir);
        }
        copy.erase(ir);
        true
    }
}
