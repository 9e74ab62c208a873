//! Remembers which types and attributes met a constraint.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use opsmith_schema::ConstraintId;
use opsmith_schema::expr::Expr;

use super::fault::{Fault, Outcome};
use super::{Datum, Evaluator};
use crate::registry::DialectPart;
use crate::{Attribute, Context, Type};

/// The bits of the index into a table of recent subjects.
const INDEX_BITS: u32 = 7;

/// A direct-mapped set of handles, none of which is 0. It forgets, so it never grows.
#[derive(Default)]
struct Recent(OnceLock<Box<[AtomicU64; 1 << INDEX_BITS]>>);

impl Recent {
    #[inline]
    fn index(key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - INDEX_BITS)) as usize
    }

    #[inline]
    fn contains(&self, key: u64) -> bool {
        self.0.get().is_some_and(|table| table[Self::index(key)].load(Ordering::Relaxed) == key)
    }

    fn insert(&self, key: u64) {
        let table = self.0.get_or_init(|| Box::new([const { AtomicU64::new(0) }; _]));
        table[Self::index(key)].store(key, Ordering::Relaxed);
    }
}

struct Memory {
    accepts_all: bool,
    /// Whether the verdict depends on nothing but the subject.
    is_pure: bool,
    types: Recent,
    attributes: Recent,
}

/// What is remembered of each constraint of a part.
#[derive(Clone)]
pub(crate) struct Verdicts(Arc<[Memory]>);

impl Verdicts {
    pub fn of(part: &DialectPart) -> &Self {
        part.extensions().get_or_init(|| {
            let memory = |predicate: &Expr| {
                let is_pure = !predicate.contains(|step| {
                    matches!(
                        step,
                        Expr::Op | Expr::Group { .. } | Expr::GroupType { .. } | Expr::Slot(_)
                    )
                });
                let (types, attributes) = Default::default();
                Memory { accepts_all: *predicate == Expr::Bool(true), is_pure, types, attributes }
            };
            Self(
                part.desc()
                    .constraints
                    .iter()
                    .map(|constraint| memory(&constraint.predicate))
                    .collect(),
            )
        })
    }

    #[inline]
    pub fn accepts_all(&self, id: ConstraintId) -> bool {
        self.0[id as usize].accepts_all
    }

    /// Whether `ty` is known to meet the constraint. If not, it still may.
    #[inline]
    pub fn knows_type(&self, ctx: &Context, id: ConstraintId, ty: Type) -> bool {
        let memory = &self.0[id as usize];
        memory.accepts_all || memory.types.contains(type_key(ctx, ty))
    }

    /// The same for an attribute.
    #[inline]
    pub fn knows_attribute(&self, ctx: &Context, id: ConstraintId, attr: Attribute) -> bool {
        let memory = &self.0[id as usize];
        memory.accepts_all || memory.attributes.contains(attr.to_raw(ctx))
    }

    /// Whether `subject` passes the constraint, as [`Evaluator::passes`] means it.
    pub fn judge(
        &self,
        evaluator: &mut Evaluator<'_>,
        id: ConstraintId,
        subject: Datum,
    ) -> Outcome<bool> {
        let (ctx, memory) = (evaluator.ctx, &self.0[id as usize]);
        let entry = match subject {
            _ if !memory.is_pure => None,
            Datum::Type(ty) => Some((&memory.types, type_key(ctx, ty))),
            Datum::Attribute(attr) => Some((&memory.attributes, attr.to_raw(ctx))),
            _ => None,
        };
        if entry.is_some_and(|(recent, key)| recent.contains(key)) {
            return Ok(true);
        }
        evaluator.subject = subject;
        let passes = evaluator.passes(&evaluator.part.desc().constraints[id as usize].predicate)?;
        if let Some((recent, key)) = entry.filter(|_| passes) {
            recent.insert(key);
        }
        Ok(passes)
    }
}

#[inline]
fn type_key(ctx: &Context, ty: Type) -> u64 {
    u64::from(ty.to_raw(ctx)) + 1
}

impl Evaluator<'_> {
    /// Whether a check lets its subject through: it holds, it does not apply, or it cannot be made
    /// and the user chose to skip such checks. The fault is one that is [unknown](Fault::is_unknown).
    #[inline]
    pub fn passes(&mut self, predicate: &Expr) -> Outcome<bool> {
        match self.truth(predicate) {
            Err(Fault::Undefined) => Ok(false),
            Err(Fault::Absent) => Ok(true),
            Err(_) if self.skips_unknown() => Ok(true),
            verdict => verdict,
        }
    }
}

/// Whether a type or an attribute passes a constraint of `part`.
pub(crate) fn meets(
    ctx: &Context,
    part: &DialectPart,
    id: ConstraintId,
    subject: Datum,
) -> Outcome<bool> {
    Verdicts::of(part).judge(&mut Evaluator::new(ctx, part), id, subject)
}
