//! Describes the traits and interfaces of an op.

use opsmith_schema::{self as schema, HookKind, OpDesc, OpRef, OpTrait};

use super::Describer;
use crate::check::Role;
use crate::model::{Entity, NativeTrait, Op, Place, TraitKind};
use crate::predicate;
use crate::{MethodSource, Mistake, check, cpp};

/// The traits in `mlir::OpTrait` that shape the definition or its C++, and check nothing more.
const WITHOUT_VERIFIER: [&str; 8] = [
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "FirstAttrDerivedResultType",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
    "InferTypeOpAdaptor",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
];

impl Describer<'_> {
    pub(super) fn add_interfaces(&mut self, op: &Op, desc: &mut OpDesc) {
        for used in op.interfaces() {
            let interface = &used.interface;
            desc.interfaces.push(interface.name.clone());
            let mut needs_hook = false;
            for method in &interface.methods {
                let source = op.method_source(used, method);
                needs_hook |= source.is_hand_written();
                if source == MethodSource::Override {
                    desc.overridden_methods.push(method.name.clone());
                }
            }
            if needs_hook {
                self.tables.hook(HookKind::Interface, &interface.name, op.header.place);
            }
        }
        let implied = [
            (desc.effects.is_some(), "mlir::MemoryEffectOpInterface"),
            (op.inference.implies_interface, "mlir::InferTypeOpInterface"),
        ];
        for (is_implied, name) in implied {
            if is_implied && desc.interfaces.iter().all(|listed| listed != name) {
                desc.interfaces.push(name.to_owned());
            }
        }
    }

    /// Adds the traits in the order that MLIR verifies them: structural ones, predicates, the rest.
    pub(super) fn add_traits(&mut self, op: &Op, desc: &mut OpDesc) {
        let (mut predicates, mut others) = (Vec::new(), Vec::new());
        for listed in &op.traits {
            match &listed.kind {
                TraitKind::Native(native) => {
                    let list = if native.is_structural { &mut desc.traits } else { &mut others };
                    list.extend(self.native_trait(op, native, listed.place));
                }
                TraitKind::Pred(_) if check::unknown_names(op, listed).next().is_some() => {}
                TraitKind::Pred(condition) => {
                    let expr = predicate::op_predicate(self.model, &mut self.tables, op, condition);
                    let summary = condition.summary.clone();
                    predicates
                        .push(OpTrait::Predicate { summary, predicate: self.evaluates(expr) });
                }
                TraitKind::Interface(used) if !used.interface.is_core => {
                    let interface = &used.interface;
                    if let Some(verify) = &interface.verify {
                        let (name, with_regions) =
                            (interface.name.clone(), interface.verify_with_regions);
                        others.push(self.foreign_trait(name, verify.place, with_regions));
                    }
                }
                TraitKind::Interface(_) | TraitKind::Effects { .. } => {}
            }
        }
        desc.traits.append(&mut predicates);
        desc.traits.append(&mut others);
    }

    fn foreign_trait(&mut self, name: String, place: Place, with_regions: bool) -> OpTrait {
        let hook = self.tables.shared_hook(HookKind::Verifier, &name, place);
        OpTrait::Foreign { name, hook, with_regions }
    }

    fn native_trait(&mut self, op: &Op, native: &NativeTrait, place: Place) -> Option<OpTrait> {
        if native.cpp_namespace == "::mlir::OpTrait" {
            if let Some(known) = schema::NativeTrait::from_class(&native.name) {
                return Some(OpTrait::Native(known));
            }
            match (&*native.name, &native.parameters[..]) {
                (name, _) if WITHOUT_VERIFIER.contains(&name) => return None,
                ("HasParent" | "SingleBlockImplicitTerminator", []) => {
                    let mistake = Mistake::new(place, format!("`{}` names no op", native.name));
                    self.tables.report(mistake.help("give the op's class, as in `\"FuncOp\"`"));
                    return None;
                }
                ("HasParent", parents) => {
                    let parents = parents.iter().map(|parent| self.op_ref(op, parent, native));
                    return Some(OpTrait::HasParent(parents.collect()));
                }
                ("SingleBlockImplicitTerminator", [terminator]) => {
                    return Some(OpTrait::ImplicitTerminator(self.op_ref(op, terminator, native)));
                }
                _ => {}
            }
        }
        let mut name = cpp::qualify(&native.cpp_namespace, &native.name);
        if !native.parameters.is_empty() {
            name = format!("{name}<{}>", native.parameters.join(", "));
        }
        Some(self.foreign_trait(name, place, false))
    }

    /// The op that `native` calls `class`.
    fn op_ref(&mut self, op: &Op, class: &str, native: &NativeTrait) -> OpRef {
        if let Some(Entity::Op(found)) = self.model.resolve(class, &op.cpp_namespace) {
            return OpRef::Name(found.name.clone());
        }
        let class = cpp::bare(class);
        if matches!(class, "ModuleOp" | "mlir::ModuleOp") {
            return OpRef::Name("builtin.module".to_owned());
        }
        let role = if native.name == "HasParent" { Role::Parent } else { Role::Terminator };
        let start = native.text.rfind(class).unwrap_or(0);
        let place = native.text.at(start..start + class.len());
        if let Some(mistake) = check::unknown_op(self.model, &op.cpp_namespace, class, role, place)
        {
            self.tables.report(mistake);
        }
        let is_qualified = class.contains("::");
        OpRef::Class(if is_qualified {
            class.to_owned()
        } else {
            cpp::qualify(&op.cpp_namespace, class)
        })
    }
}
