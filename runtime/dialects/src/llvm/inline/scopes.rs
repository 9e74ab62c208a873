//! Keeps what a callee says about aliasing, for one call of it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use opsmith::analysis::{SliceStep, control_flow_predecessors, walk_slice};
use opsmith::attributes::DistinctAttr;
use opsmith::{Attribute, Builder, Context, Ir, List, Op, Region, Value};

use crate::llvm::{
    AddrSpaceCastOp, AliasAnalysisOpInterface, AliasAnalysisOpInterfaceMethods, AliasInfo,
    AliasScopeAttr, AliasScopeDomainAttr, AllocaOp, CallOp, GEPOp, LLVMFuncOp, NoAliasAttr,
    NoAliasScopeDeclOp,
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

/// Where some pointers come from.
#[derive(Default)]
struct Derivations {
    /// The values that they may be derived from, and that are not derived themselves.
    objects: Vec<Value>,
    /// The values on the way that are made directly from each.
    derived: HashMap<Value, List<Value>>,
}

impl Derivations {
    fn of(ir: &Ir, pointers: impl IntoIterator<Item = Value>) -> Self {
        let mut found = Self::default();
        walk_slice(pointers, |value| {
            let base = value.defined_by::<GEPOp>(ir).map(|op| op.base(ir));
            let base = base.or_else(|| Some(value.defined_by::<AddrSpaceCastOp>(ir)?.arg(ir)));
            let sources = base.map(|base| List::from_slice(&[base]));
            let Some(sources) = sources.or_else(|| control_flow_predecessors(ir, value)) else {
                found.objects.push(value);
                return SliceStep::Skip;
            };
            for &source in &sources {
                found.derived.entry(source).or_default().push(value);
            }
            SliceStep::Advance(sources)
        });
        found
    }

    /// `objects`, and all that may be derived from them.
    fn reach(&self, objects: impl IntoIterator<Item = Value>) -> HashSet<Value> {
        let mut reached = HashSet::new();
        walk_slice(objects, |value| {
            reached.insert(value);
            SliceStep::to(self.derived.get(&value).into_iter().flatten().copied())
        });
        reached
    }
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

/// Makes a scope for each `llvm.noalias` argument. An access lies outside the scopes of those that
/// it cannot be derived from, and inside the others' if it can be derived from nothing else.
pub(super) fn add_for_noalias_arguments(
    ir: &mut Ir,
    call: CallOp,
    callee: LLVMFuncOp,
    body: Region,
) {
    let scopes = declare_scopes(ir, call, callee);
    if scopes.is_empty() {
        return;
    }
    let (arguments, accesses) =
        (body.arguments(ir), body.walker().collect::<AliasAnalysisOpInterface>(ir));
    let derivations = Derivations::of(ir, accesses.iter().flat_map(|it| it.accessed_operands(ir)));
    let scoped: HashSet<Value> = scopes.iter().map(|&(at, _)| arguments[at]).collect();
    let others = derivations.objects.iter().copied();
    let others = others.filter(|object| !scoped.contains(object) && object.constant(ir).is_none());
    // Any other pointer, such as a loaded one, may be a copy of an argument.
    let is_known = |object: &Value| match object.defining_op(ir) {
        Some(maker) => maker.is::<AllocaOp>(ir),
        None => object.block(ir) == body.entry(ir),
    };
    let (known, unknown): (Vec<_>, Vec<_>) = others.partition(is_known);
    let (from_known, from_unknown) = (derivations.reach(known), derivations.reach(unknown));
    let scopes = Vec::from_iter(
        scopes.into_iter().map(|(at, scope)| (scope, derivations.reach([arguments[at]]))),
    );
    for access in accesses {
        let pointers = access.accessed_operands(ir);
        let touches = |reached: &HashSet<Value>| pointers.iter().any(|it| reached.contains(it));
        if touches(&from_unknown) {
            continue;
        }
        // A call may also access memory that it is not passed.
        let is_confined = !touches(&from_known) && !access.is::<CallOp>(ir);
        let mut info = access.alias_info(ir);
        for (scope, reached) in &scopes {
            if !touches(reached) {
                info.noalias_scopes.push(*scope);
            } else if is_confined {
                info.alias_scopes.push(*scope);
            }
        }
        access.set_alias_info(ir, &info);
    }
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
