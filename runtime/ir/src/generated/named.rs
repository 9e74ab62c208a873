//! What the wrappers of `NamedAttrDef`s call.

use opsmith_schema::{NamedAttrDesc, NativeTrait, SlotDesc};

use crate::attributes::AttrCast;
use crate::registry::{OpInfo, StaticDialect, StaticName};
use crate::{Attribute, Context, Identifier, Ir, Op};

/// A `NamedAttrDef` in a `static`.
pub struct NamedAttr {
    /// Its dialect.
    pub dialect: &'static StaticDialect,
    /// Its index among the dialect's.
    pub index: usize,
    /// The name without the dialect.
    pub mnemonic: StaticName,
    /// The name with the dialect.
    pub scoped: StaticName,
}

impl NamedAttr {
    /// The slot that holds it in such ops. Most ops have no slot of its name, which takes a few
    /// comparisons of integers to tell.
    #[inline]
    fn slot(&'static self, ctx: &Context, info: &OpInfo) -> Option<usize> {
        if info.slot_names().is_empty() {
            return None;
        }
        let slot = info.slot_named(self.mnemonic.identifier(ctx))?;
        self.fits(ctx, info, slot).then_some(slot)
    }

    /// Whether the slot of its name is of a fitting kind. Each op remembers the answer.
    #[inline(never)]
    fn fits(&'static self, ctx: &Context, info: &OpInfo, slot: usize) -> bool {
        let verdicts = info.extensions().get_or_init(Verdicts::default);
        let known = verdicts.0.iter().find(|(_, (named, _))| std::ptr::eq(*named, self));
        known.map(|(_, verdict)| verdict.1).unwrap_or_else(|| {
            let named = &self.dialect.part(ctx).desc().named_attrs[self.index];
            let fits = info.desc().is_some_and(|op| is_inherent_in(named, &op.slots[slot]));
            verdicts.0.push((self, fits));
            fits
        })
    }

    /// The name that it has on `op`.
    #[inline]
    #[track_caller]
    pub fn name(&'static self, ir: &Ir, op: Op) -> Identifier {
        match self.slot(ir, op.info(ir)) {
            Some(_) => self.mnemonic.identifier(ir),
            None => self.scoped.identifier(ir),
        }
    }

    /// Its value on `op`.
    #[inline]
    #[track_caller]
    pub fn get(&'static self, ir: &Ir, op: Op) -> Option<Attribute> {
        match self.slot(ir, op.info(ir)) {
            Some(slot) => op.slot(ir, slot),
            None => op.discardable_attr(ir, self.scoped.identifier(ir)),
        }
    }

    /// Sets it on `op`.
    #[inline]
    #[track_caller]
    pub fn set(&'static self, ir: &mut Ir, op: Op, value: Attribute) {
        match self.slot(ir, op.info(ir)) {
            Some(slot) => _ = op.set_slot(ir, slot, Some(value)),
            None => op.set_discardable_attr(ir, self.name_to_set(ir), value),
        }
    }

    /// The scoped name. The dialect is registered, so that the verifier checks what is set.
    #[inline]
    pub fn name_to_set(&'static self, ctx: &Context) -> Identifier {
        self.dialect.ensure_registered(ctx);
        self.scoped.identifier(ctx)
    }

    /// Removes it from `op`, and returns it.
    #[track_caller]
    pub fn remove(&'static self, ir: &mut Ir, op: Op) -> Option<Attribute> {
        match self.slot(ir, op.info(ir)) {
            Some(slot) => op.set_slot(ir, slot, None),
            None => op.remove_discardable_attr(ir, self.scoped.identifier(ir)),
        }
    }

    /// Its value on `op` or an ancestor, up to the first that is isolated from above.
    #[track_caller]
    pub fn lookup<T: AttrCast>(&'static self, ir: &Ir, mut op: Op) -> Option<T> {
        loop {
            let found = self.get(ir, op).and_then(|value| value.cast(ir));
            if found.is_some() || op.has_trait(ir, NativeTrait::IsolatedFromAbove) {
                return found;
            }
            op = op.parent(ir)?;
        }
    }
}

/// For each `NamedAttrDef` that has asked, whether an op's slot of that name fits it.
#[derive(Default)]
struct Verdicts(boxcar::Vec<(&'static NamedAttr, bool)>);

/// Whether a slot of its name holds `named`: one of their classes must include the other.
fn is_inherent_in(named: &NamedAttrDesc, slot: &SlotDesc) -> bool {
    let includes = |outer, inner| {
        std::iter::successors(Some(inner), |&class| superclass(class)).any(|class| class == outer)
    };
    let (value, storage) = (named.class.as_str(), slot.storage.as_str());
    !named.always_scoped && (includes(storage, value) || includes(value, storage))
}

fn superclass(class: &str) -> Option<&'static str> {
    Some(match class.strip_prefix("mlir::").unwrap_or_default() {
        "Attribute" => return None,
        "BoolAttr" => "mlir::IntegerAttr",
        "FlatSymbolRefAttr" => "mlir::SymbolRefAttr",
        "IntegerAttr" | "FloatAttr" | "StringAttr" | "ElementsAttr" => "mlir::TypedAttr",
        "DenseElementsAttr" | "SparseElementsAttr" | "DenseResourceElementsAttr" => {
            "mlir::ElementsAttr"
        }
        "DenseArrayAttr" => "mlir::Attribute",
        dense if dense.starts_with("Dense") && dense.ends_with("ElementsAttr") => {
            "mlir::DenseElementsAttr"
        }
        dense if dense.starts_with("Dense") => "mlir::DenseArrayAttr",
        _ => "mlir::Attribute",
    })
}
