//! Keeps what a callee says about aliasing, for one call of it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use opsmith::attributes::DistinctAttr;
use opsmith::{Attribute, Builder, Context, Ir, Op, Region, Value};

use super::pointers::{Derivations, escaping_operands};
use crate::llvm::{
    AliasAnalysisOpInterface, AliasAnalysisOpInterfaceMethods, AliasInfo, AliasScopeAttr,
    AliasScopeDomainAttr, AllocaOp, CallOp, LLVMFuncOp, NoAliasAttr, NoAliasScopeDeclOp,
};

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
            declaration.set_scope(ir, renewed(ir, declaration.scope(ir)));
        } else if let Some(access) = op.cast::<AliasAnalysisOpInterface>(ir) {
            let mut info = access.alias_info(ir);
            for scope in info.alias_scopes.iter_mut().chain(&mut info.noalias_scopes) {
                *scope = renewed(ir, *scope);
            }
            if info != AliasInfo::default() {
                access.set_alias_info(ir, &info);
            }
        }
    });
}

/// Declares a scope for each `llvm.noalias` argument, before `call`. Gives the arguments' positions
/// and their scopes.
fn declare_scopes(ir: &mut Ir, call: CallOp, callee: LLVMFuncOp) -> Vec<(usize, AliasScopeAttr)> {
    let mut positions = callee.arguments_with(ir, NoAliasAttr::SCOPED_NAME);
    if positions.is_empty() {
        return Vec::new();
    }
    // MLIR's order of the scopes, which shows where one pointer is passed twice.
    let passed = call.callee_operands(ir);
    let first_position: HashMap<Value, usize> =
        passed.iter().enumerate().rev().map(|(at, &pointer)| (pointer, at)).collect();
    positions.sort_by_key(|&at| (first_position[&passed[at]], Reverse(at)));
    let domain = AliasScopeDomainAttr::new(ir, new_id(ir), Some(callee.sym_name_attr(ir)));
    let b = &mut Builder::before(ir, call);
    let declare = |position| {
        let scope = AliasScopeAttr::new(b, new_id(b), domain, None);
        NoAliasScopeDeclOp::build(b, scope);
        (position, scope)
    };
    positions.into_iter().map(declare).collect()
}

/// The scope of a `llvm.noalias` argument.
struct Scope {
    attr: AliasScopeAttr,
    /// The pointers that may be derived from the argument.
    pointers: HashSet<Value>,
    /// The place, in a pre-order walk, of the first op that lets one of them escape.
    first_escape: Option<usize>,
}

/// Makes a scope for each `llvm.noalias` argument. An access lies outside the scopes of those that
/// it cannot be derived from, and inside the others' if it can be derived from nothing else.
pub(super) fn add_for_noalias_arguments(
    ir: &mut Ir,
    call: CallOp,
    callee: LLVMFuncOp,
    body: Region,
) {
    let declared = declare_scopes(ir, call, callee);
    if declared.is_empty() {
        return;
    }
    let (arguments, ops) = (body.arguments(ir), body.walker().collect::<Op>(ir));
    let accesses = ops.iter().filter_map(|op| op.cast::<AliasAnalysisOpInterface>(ir));
    let escaping = Vec::from_iter(ops.iter().map(|&op| escaping_operands(ir, op)));
    let accessed = accesses.flat_map(|access| access.accessed_operands(ir));
    let derivations = Derivations::of(ir, accessed.chain(escaping.iter().flatten().copied()));

    let scoped: HashSet<Value> = declared.iter().map(|&(at, _)| arguments[at]).collect();
    let others = derivations.objects.iter().copied();
    let others = others.filter(|object| !scoped.contains(object) && object.constant(ir).is_none());
    // Any other pointer, such as a loaded one, may be a copy of an argument.
    let is_known = |object: &Value| match object.defining_op(ir) {
        Some(maker) => maker.is::<AllocaOp>(ir),
        None => object.block(ir) == body.entry(ir),
    };
    let (known, unknown): (Vec<_>, Vec<_>) = others.partition(is_known);
    let (from_known, from_unknown) = (derivations.reach(known), derivations.reach(unknown));
    let scopes = Vec::from_iter(declared.into_iter().map(|(at, attr)| {
        let pointers = derivations.reach([arguments[at]]);
        let first_escape = escaping.iter().position(|values| any_among(values, &pointers));
        Scope { attr, pointers, first_escape }
    }));

    for (place, op) in ops.into_iter().enumerate() {
        let Some(access) = op.cast::<AliasAnalysisOpInterface>(ir) else { continue };
        let accessed = access.accessed_operands(ir);
        if any_among(&accessed, &from_unknown) {
            continue;
        }
        // A call may also access memory that it is not passed, through a pointer that has escaped.
        let (is_call, runs_first) = (op.is::<CallOp>(ir), op.block(ir) == body.entry(ir));
        let may_find = |scope: &Scope| {
            is_call && scope.first_escape.is_some_and(|escape| escape < place || !runs_first)
        };
        let is_confined = !is_call && !any_among(&accessed, &from_known);
        let mut info = access.alias_info(ir);
        for scope in &scopes {
            match any_among(&accessed, &scope.pointers) {
                true if is_confined => info.alias_scopes.push(scope.attr),
                false if !may_find(scope) => info.noalias_scopes.push(scope.attr),
                _ => {}
            }
        }
        access.set_alias_info(ir, &info);
    }
}

fn any_among(values: &[Value], set: &HashSet<Value>) -> bool {
    values.iter().any(|value| set.contains(value))
}

/// Adds the scopes and the groups of `call` to the accesses that take its place.
pub(super) fn inherit(ir: &mut Ir, call: CallOp, body: Region) {
    let more = call.alias_info(ir);
    if more == AliasInfo::default() {
        return;
    }
    body.walk_mut(ir, |ir, access: AliasAnalysisOpInterface| {
        let mut info = access.alias_info(ir);
        info.alias_scopes.extend(&more.alias_scopes);
        info.noalias_scopes.extend(&more.noalias_scopes);
        info.access_groups.extend(&more.access_groups);
        access.set_alias_info(ir, &info);
    });
}
