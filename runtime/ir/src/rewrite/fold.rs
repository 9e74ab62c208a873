//! Folds one op, by its hook and its traits.

use opsmith_schema::NativeTrait;

use crate::interfaces::CastOpInterface;
use crate::registry::StaticName;
use crate::{Attribute, Builder, FoldResult, Folded, Hook, Ir, List, Op, Type, Value};

static VALUE: StaticName = StaticName::new("value");

impl Value {
    /// The constant that it is: the `value` attribute, or else the only attribute, of the
    /// `ConstantLike` op that defines it.
    #[inline]
    #[track_caller]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        let op = self.defining_op(ir)?;
        let info = op.info(ir);
        if !info.has_trait(NativeTrait::ConstantLike) {
            return None;
        }
        let slot = if info.slot_count() == 1 { 0 } else { info.slot_named(VALUE.identifier(ir))? };
        op.slot(ir, slot)
    }
}

impl Op {
    /// Folds it by its hook, or else by its traits. It is not replaced.
    #[track_caller]
    pub fn try_fold(self, ir: &mut Ir) -> Option<Folded> {
        let info = self.info(ir);
        let hook = info.desc()?.folder.and_then(|id| info.hook(id)).copied();
        if hook.is_none() && !info.has_trait(NativeTrait::Commutative) {
            return self.fold_to_operands(ir);
        }
        let constants: List<Option<Attribute>> =
            self.iter_operands(ir).map(|value| value.constant(ir)).collect();
        let by_hook = match hook {
            Some(Hook::Fold(fold)) => fold(self, ir, &constants),
            _ => None,
        };
        by_hook
            .or_else(|| self.move_constants_last(ir, &constants))
            .or_else(|| self.fold_to_operands(ir))
    }

    fn move_constants_last(self, ir: &mut Ir, constants: &[Option<Attribute>]) -> Option<Folded> {
        if constants.is_sorted_by_key(Option::is_some)
            || !self.has_trait(ir, NativeTrait::Commutative)
        {
            return None;
        }
        let mut operands = self.operands(ir);
        operands.sort_by_key(|value| value.constant(ir).is_some());
        self.set_operands(ir, &operands);
        Some(Folded::InPlace)
    }

    fn fold_to_operands(self, ir: &Ir) -> Option<Folded> {
        let info = self.info(ir);
        let twin = || {
            let inner = self.operand(ir, 0).defining_op(ir)?;
            (inner.name(ir) == self.name(ir) && inner.slots(ir).eq(self.slots(ir))).then_some(inner)
        };
        let value = match self.num_operands(ir) {
            0 => return None,
            1 if info.has_trait(NativeTrait::Involution) => twin()?.operand(ir, 0),
            1 if info.has_trait(NativeTrait::Idempotent) => twin()?.result(ir, 0),
            2 if info.has_trait(NativeTrait::Idempotent) => {
                Some(self.operand(ir, 0)).filter(|&value| value == self.operand(ir, 1))?
            }
            _ => {
                let changes_nothing = self.is::<CastOpInterface>(ir)
                    && self.operand_types(ir) == self.result_types(ir);
                return changes_nothing.then(|| {
                    Folded::Results(self.iter_operands(ir).map(FoldResult::Value).collect())
                });
            }
        };
        Some(value.into())
    }
}

impl Builder<'_> {
    /// Builds the constant that the dialect of `op` has for `value`, if it has one.
    pub fn materialize_constant(&mut self, op: Op, value: Attribute, ty: Type) -> Option<Value> {
        let mut parts = op.info(self).dialect(self)?.parts();
        let hook = parts.find_map(|part| part.hook(part.desc().constant_materializer?).copied());
        drop(parts);
        match hook? {
            Hook::MaterializeConstant(materialize) => materialize(self, value, ty),
            _ => None,
        }
    }
}
