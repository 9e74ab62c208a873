//! Keeps what a callee says about aliasing, for one call of it.

use std::cmp::Reverse;
use std::collections::HashMap;

use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::attributes::{ArrayAttr, DistinctAttr, StringAttr};
use opsmith::{Attribute, Builder, Context, Ir, List, Op, Region, Value};

use crate::llvm::{
    AddrSpaceCastOp, AliasAnalysisOpInterface, AliasScopeAttr, AliasScopeDomainAttr, AllocaOp,
    CallOp, GEPOp, LLVMFuncOp, NoAliasScopeDeclOp,
};

const ALIAS_SCOPES: &str = "alias_scopes";
const NOALIAS_SCOPES: &str = "noalias_scopes";

fn listed(ir: &Ir, op: impl Into<Op>, name: &str) -> Vec<Attribute> {
    let list = op.into().attr(ir, name).and_then(|list| list.cast::<ArrayAttr>(ir));
    list.map_or_else(Vec::new, |list| list.elements(ir).to_vec())
}

fn append(ir: &mut Ir, access: AliasAnalysisOpInterface, name: &str, more: &[Attribute]) {
    if !more.is_empty() {
        let all = ArrayAttr::new(ir, &[&listed(ir, access, name), more].concat());
        access.set_attr(ir, name, all);
    }
}

fn new_id(ctx: &Context) -> Attribute {
    DistinctAttr::new(ctx, Attribute::UNIT).into()
}

/// Gives `body` scopes of its own. Those of the callee hold within one call, and not between two.
pub(super) fn renew(ir: &mut Ir, body: Region) {
    let (mut domains, mut scopes) = (HashMap::new(), HashMap::new());
    let mut renewed = |ctx: &Context, old: AliasScopeAttr| {
        *scopes.entry(old).or_insert_with(|| {
            let domain = *domains.entry(old.domain(ctx)).or_insert_with_key(|old| {
                AliasScopeDomainAttr::new(ctx, new_id(ctx), old.description(ctx))
            });
            AliasScopeAttr::new(ctx, new_id(ctx), domain, old.description(ctx))
        })
    };
    body.walk_mut(ir, |ir, op: Op| {
        if let Some(declaration) = op.cast::<NoAliasScopeDeclOp>(ir) {
            let scope = renewed(ir, declaration.scope(ir));
            declaration.set_scope(ir, scope);
        } else if op.is::<AliasAnalysisOpInterface>(ir) {
            for name in [ALIAS_SCOPES, NOALIAS_SCOPES] {
                let old = listed(ir, op, name).into_iter().filter_map(|scope| scope.cast(ir));
                let new = Vec::from_iter(old.map(|scope| *renewed(ir, scope)));
                if !new.is_empty() {
                    op.set_attr(ir, name, ArrayAttr::new(ir, &new));
                }
            }
        }
    });
}

/// The values that the pointers may be derived from.
fn underlying_objects(ir: &Ir, pointers: List<Value>) -> Vec<Value> {
    let mut objects = Vec::new();
    walk_slice(pointers, |value| {
        let op = value.defining_op(ir);
        if let Some(op) = op.filter(|op| op.is::<GEPOp>(ir) || op.is::<AddrSpaceCastOp>(ir)) {
            return SliceStep::to([op.operand(ir, 0)]);
        }
        control_flow_predecessors(ir, value).map(SliceStep::Advance).unwrap_or_else(|| {
            objects.push(value);
            SliceStep::Skip
        })
    });
    objects
}

/// Makes a scope for each `llvm.noalias` argument. An access lies outside the scopes of those that
/// it cannot be derived from, and inside the others' if it can be derived from nothing else.
pub(super) fn add_for_noalias_arguments(
    ir: &mut Ir,
    call: CallOp,
    callee: LLVMFuncOp,
    body: Region,
) {
    let mut positions = callee.arguments_with(ir, "llvm.noalias");
    if positions.is_empty() {
        return;
    }
    // MLIR's order of the scopes, which shows where one pointer is passed twice.
    let passed = call.callee_operands(ir);
    positions
        .sort_by_cached_key(|&at| (passed.iter().position(|&it| it == passed[at]), Reverse(at)));
    let name = StringAttr::new(ir, callee.sym_name_attr(ir).identifier(ir));
    let domain = AliasScopeDomainAttr::new(ir, new_id(ir), Some(name));
    let (arguments, location) = (body.arguments(ir), call.location(ir));
    let mut scopes = Vec::new();
    for position in positions {
        let scope = AliasScopeAttr::new(ir, new_id(ir), domain, None);
        NoAliasScopeDeclOp::build(Builder::before(ir, call).set_location(location), scope);
        scopes.push((arguments[position], *scope));
    }

    for access in body.walker().collect::<AliasAnalysisOpInterface>(ir) {
        let mut objects = underlying_objects(ir, access.accessed_operands(ir));
        objects.retain(|object| object.constant(ir).is_none());
        // Any other pointer, such as a loaded one, may be a copy of an argument.
        let is_known = |object: &Value| {
            arguments.contains(object) || object.defined_by::<AllocaOp>(ir).is_some()
        };
        if !objects.iter().all(is_known) {
            continue;
        }
        let scopes_where = |is_source: bool| {
            let chosen =
                scopes.iter().filter(|(argument, _)| objects.contains(argument) == is_source);
            Vec::from_iter(chosen.map(|&(_, scope)| scope))
        };
        let (inside, outside) = (scopes_where(true), scopes_where(false));
        append(ir, access, NOALIAS_SCOPES, &outside);
        // A call may also access memory that it is not passed.
        if inside.len() == objects.len() && !access.is::<CallOp>(ir) {
            append(ir, access, ALIAS_SCOPES, &inside);
        }
    }
}

/// Adds the scopes and the groups of `call` to the accesses that take its place.
pub(super) fn inherit(ir: &mut Ir, call: CallOp, body: Region) {
    for name in [ALIAS_SCOPES, NOALIAS_SCOPES, "access_groups"] {
        let more = listed(ir, call, name);
        if !more.is_empty() {
            body.walk_mut(ir, |ir, access| append(ir, access, name, &more));
        }
    }
}
