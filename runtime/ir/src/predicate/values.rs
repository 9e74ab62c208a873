//! Default values, buildable types and inferred result types.

use std::sync::OnceLock;

use opsmith_schema::expr::Expr;

use super::fault::{Fault, Outcome};
use super::{Datum, Evaluator, FromDatum};
use crate::registry::{DefInfo, DialectPart, Extensions, OpInfo};
use crate::{Attribute, Context, Ir, List, Op, Type};

/// The defaults of an op's slots or of a definition's parameters, once they have a value. One that
/// names a dialect that is not yet registered gets it later.
struct Defaults(Box<[OnceLock<Option<Attribute>>]>);

/// The attribute that a default value stands for.
///
/// # Errors
///
/// If it needs a hook or a definition that is missing.
pub(crate) fn default_attribute(
    ctx: &Context,
    part: &DialectPart,
    default: &Expr,
) -> Result<Option<Attribute>, Fault> {
    Evaluator::new(ctx, part).value(default)?.to()
}

#[inline]
fn remembered(
    ctx: &Context,
    part: &DialectPart,
    owner: &Extensions,
    (index, count): (usize, usize),
    default: &Expr,
) -> Option<Attribute> {
    let Defaults(cells) =
        owner.get_or_init(|| Defaults((0..count).map(|_| OnceLock::new()).collect()));
    if let Some(&known) = cells[index].get() {
        return known;
    }
    let value = default_attribute(ctx, part, default).ok()?;
    *cells[index].get_or_init(|| value)
}

/// The attribute that an op's empty slot stands for.
#[inline]
pub(crate) fn slot_default(ctx: &Context, info: &OpInfo, slot: usize) -> Option<Attribute> {
    let slots = &info.desc()?.slots;
    remembered(
        ctx,
        info.part()?,
        info.extensions(),
        (slot, slots.len()),
        slots.get(slot)?.default.as_ref()?,
    )
}

/// The attribute that holds the default of a parameter of a type or an attribute.
pub(crate) fn param_default(ctx: &Context, info: &DefInfo, index: usize) -> Option<Attribute> {
    let params = &info.desc().params;
    remembered(
        ctx,
        info.part(),
        info.extensions(),
        (index, params.len()),
        params.get(index)?.default.as_ref()?,
    )
}

impl Evaluator<'_> {
    /// Appends the type, or the list of types, that `expr` gives.
    #[inline]
    pub fn push_types(&mut self, expr: &Expr, types: &mut List<Type>) -> Outcome<()> {
        if let Some(ty) = self.plain_type(expr) {
            types.push(ty);
            return Ok(());
        }
        match self.value(expr)? {
            Datum::List(items) => {
                items.iter().try_for_each(|item| item.to().map(|ty| types.push(ty)))
            }
            one => one.to().map(|ty| types.push(ty)),
        }
    }
}

/// The types that a buildable type gives, or that a transform gives for `subject`.
///
/// # Errors
///
/// If it is not defined for `subject`, or needs a hook or a definition that is missing.
pub(crate) fn types(
    ctx: &Context,
    part: &DialectPart,
    expr: &Expr,
    subject: Datum,
) -> Result<List<Type>, Fault> {
    let (mut evaluator, mut types) = (Evaluator::new(ctx, part), List::new());
    evaluator.subject = subject;
    evaluator.push_types(expr, &mut types).map(|()| types)
}

/// The result types that an op's definition gives for these operand types and slots.
///
/// # Errors
///
/// If the definition does not fix them all, they are not defined for these operands, or they need
/// a hook or a definition that is missing.
pub(crate) fn infer_result_types(
    ctx: &Context,
    info: &OpInfo,
    operand_types: &[Type],
    slots: &[Option<Attribute>],
) -> Result<List<Type>, Fault> {
    let (part, desc) = info.part().zip(info.desc()).ok_or(Fault::Unregistered)?;
    let mut evaluator = Evaluator::for_unbuilt(ctx, part, desc, operand_types, slots);
    let mut types = List::new();
    for result in desc.inferred_results.as_ref().ok_or(Fault::Undefined)? {
        evaluator.push_types(result, &mut types)?;
    }
    Ok(types)
}

/// The value of an op's `DerivedAttr`. `None` if it lacks its hook or is undefined for this op.
pub(crate) fn derived<T: FromDatum>(ir: &Ir, op: Op, index: usize) -> Option<T> {
    let info = op.info(ir);
    let (part, desc) = (info.part()?, info.desc()?);
    let (expr, _) = desc.derived.get(index)?;
    T::from_datum(&Evaluator::for_op(ir, part, op, desc).value(expr).ok()?)
}

/// Whether the hooks and the definitions that `expr` builds its value with are all there.
pub(crate) fn can_evaluate(ctx: &Context, part: &DialectPart, expr: &Expr) -> bool {
    let evaluator = Evaluator::new(ctx, part);
    let is_missing = |step: &Expr| match step {
        Expr::Hook { hook, .. } => !evaluator.can_call(*hook),
        Expr::Make { def, .. } => ctx.registry().def_of_class(&def.class).is_none(),
        _ => false,
    };
    *expr != Expr::Null && !expr.contains(is_missing)
}
