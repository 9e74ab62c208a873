//! Describes ops.

use opsmith_schema::expr::Expr;
use opsmith_schema::{
    self as schema, Constraint, EffectDesc, EffectKind, EffectTarget, GroupDesc, GroupSizes,
    HookKind, OpDesc, OpSyntax, SlotDesc,
};

use super::Describer;
use crate::format;
use crate::model::{
    Arity, Attribute, AttributeKind, Effect, Op, Property, PropertyKind, Region, Sizing, TraitKind,
    Value,
};
use crate::predicate::{self, Subject};
use crate::{check, cpp};

const MEMORY_EFFECTS: &str = "mlir::MemoryEffectOpInterface";

impl Describer<'_> {
    pub(super) fn op(&mut self, op: &Op) -> OpDesc {
        let mut slots: Vec<_> = op.attributes.iter().map(|attr| self.slot(op, attr)).collect();
        let mut desc = OpDesc {
            name: op.name.clone(),
            class: cpp::qualify(&op.cpp_namespace, &op.class_name),
            operands: self.values(op, &op.operands),
            results: self.values(op, &op.results),
            regions: self.regions(op, &op.regions, Subject::Region),
            successors: self.regions(op, &op.successors, Subject::Successor),
            operand_sizes: self.sizes(op.operand_sizing, "operandSegmentSizes", &mut slots),
            result_sizes: self.sizes(op.result_sizing, "resultSegmentSizes", &mut slots),
            slots,
            has_plain_attributes: self
                .model
                .dialect
                .as_ref()
                .is_some_and(|own| !own.uses_properties),
            effects: memory_effects(op),
            default_dialect: op.default_dialect.clone(),
            ..OpDesc::default()
        };
        self.add_interfaces(op, &mut desc);
        if op.is_complete {
            self.add_traits(op, &mut desc);
            desc.inferred_results = self.inferred_results(op);
            desc.derived = (op.derived_attributes.iter())
                .map(|derived| {
                    predicate::derived_attribute(self.model, &mut self.tables, op, derived)
                })
                .collect();
            desc.syntax = self.op_syntax(op);
            check::satisfiable(self.model, &mut self.tables, op, &desc);
        }
        let mut hook = |is_set, kind, field| self.hook_if(is_set, kind, op.header.place, field);
        desc.verifier = hook(op.has_verifier, HookKind::Verifier, "hasVerifier");
        desc.region_verifier =
            hook(op.has_region_verifier, HookKind::Verifier, "hasRegionVerifier");
        desc.folder = hook(op.has_folder, HookKind::Folder, "hasFolder");
        desc.canonicalizer =
            hook(op.has_canonicalizer, HookKind::Canonicalizer, "hasCanonicalizer").or_else(|| {
                hook(op.has_canonicalize_method, HookKind::Canonicalizer, "hasCanonicalizeMethod")
            });
        desc
    }

    fn values(&mut self, op: &Op, values: &[Value]) -> Vec<GroupDesc> {
        let group = |value: &Value| {
            let constraint = &value.constraint.base;
            let id = predicate::constraint(
                self.model,
                &mut self.tables,
                constraint,
                Subject::Type,
                Some(op),
            );
            let arity = match value.arity {
                Arity::Single => schema::Arity::Single,
                Arity::Optional => schema::Arity::Optional,
                Arity::Variadic => schema::Arity::Variadic,
                Arity::VariadicOfVariadic { sizes } => {
                    schema::Arity::VariadicOfVariadic(sizes as u32)
                }
            };
            GroupDesc { name: value.name.clone(), arity, constraint: self.uses(id) }
        };
        values.iter().map(group).collect()
    }

    fn regions(&mut self, op: &Op, regions: &[Region], subject: Subject) -> Vec<GroupDesc> {
        let group = |region: &Region| {
            let id = predicate::constraint(
                self.model,
                &mut self.tables,
                &region.constraint,
                subject,
                Some(op),
            );
            let arity =
                if region.is_variadic { schema::Arity::Variadic } else { schema::Arity::Single };
            GroupDesc { name: region.name.clone(), arity, constraint: self.uses(id) }
        };
        regions.iter().map(group).collect()
    }

    fn slot(&mut self, op: &Op, attribute: &Attribute) -> SlotDesc {
        let (model, tables) = (self.model, &mut self.tables);
        let (constraint, default, storage, optional) = match &attribute.kind {
            AttributeKind::Attr(attr) => (
                predicate::constraint(model, tables, &attr.base, Subject::Attribute, Some(op)),
                predicate::attr_default(model, tables, attr),
                self.attribute_class(&attr.storage_type),
                attr.is_optional,
            ),
            AttributeKind::Prop(property) => (
                predicate::property(model, tables, property),
                predicate::property_default(model, tables, property),
                self.property_class(property),
                false,
            ),
        };
        let is_property = attribute.as_attr().is_none();
        SlotDesc {
            name: attribute.name.clone(),
            class: match is_property {
                true => None,
                false => predicate::known_class(self.model, &mut self.tables, &storage),
            },
            storage,
            constraint: self.uses(constraint),
            optional: optional || (default.is_none() && attribute.may_be_omitted()),
            is_property,
            default: default.map(|default| self.evaluates(default)),
        }
    }

    /// The class of a property's attribute form.
    fn property_class(&self, property: &Property) -> String {
        let class = match &property.kind {
            PropertyKind::Enum { attr_form: Some(attr), stored_as_attr: true, .. } => {
                return self.attribute_class(&attr.storage_type);
            }
            PropertyKind::Unit => "UnitAttr",
            PropertyKind::Bool => "BoolAttr",
            PropertyKind::Int { .. } | PropertyKind::Enum { .. } => "IntegerAttr",
            PropertyKind::String => "StringAttr",
            PropertyKind::Array { dense: true, .. } => "DenseArrayAttr",
            PropertyKind::Array { .. } | PropertyKind::Optional { .. } => "ArrayAttr",
            PropertyKind::Opaque => "Attribute",
        };
        cpp::qualify("mlir", class)
    }

    fn sizes(&mut self, sizing: Sizing, name: &str, slots: &mut Vec<SlotDesc>) -> GroupSizes {
        if sizing != Sizing::Segments {
            return GroupSizes::Equal;
        }
        // The verifier of the segments says what is wrong with the value.
        let any = Constraint { summary: "any attribute".to_owned(), predicate: Expr::Bool(true) };
        slots.push(SlotDesc {
            name: name.to_owned(),
            storage: "mlir::DenseI32ArrayAttr".to_owned(),
            class: None,
            constraint: self.tables.constraint(any),
            optional: false,
            is_property: true,
            default: None,
        });
        GroupSizes::Segments(slots.len() as u32 - 1)
    }

    fn inferred_results(&mut self, op: &Op) -> Option<Vec<Expr>> {
        if !op.inference.is_complete() {
            return None;
        }
        let infer = |source| {
            let expr = predicate::result_type(self.model, &mut self.tables, op, source);
            self.evaluates(expr)
        };
        let types: Vec<_> = op.inference.results.iter().flatten().map(infer).collect();
        // A transform that serves only to verify gives no type.
        Some(types).filter(|types| !types.contains(&Expr::Null))
    }

    fn op_syntax(&mut self, op: &Op) -> OpSyntax {
        if op.assembly_format.is_some() {
            let format = format::op_format(self.model, &mut self.tables, op);
            return format.map_or(OpSyntax::Generic, OpSyntax::Format);
        }
        let (is_custom, place) = (op.has_custom_assembly_format, op.header.place);
        let hook = self.hook_if(is_custom, HookKind::Assembly, place, "hasCustomAssemblyFormat");
        hook.map_or(OpSyntax::Generic, OpSyntax::Hook)
    }
}

/// The op's effects on memory, if its definition states them all in terms that the runtime knows.
fn memory_effects(op: &Op) -> Option<Vec<EffectDesc>> {
    if !op.states_effects(MEMORY_EFFECTS) {
        return None;
    }
    let mut lists: Vec<(&[Effect], EffectTarget)> = Vec::new();
    for listed in &op.traits {
        if let TraitKind::Effects { effects, .. } = &listed.kind {
            lists.push((effects, EffectTarget::Unknown));
        }
    }
    lists.extend(
        (0..).zip(&op.operands).map(|(i, value)| (&*value.effects, EffectTarget::Operand(i))),
    );
    lists.extend(
        (0..).zip(&op.attributes).map(|(i, attr)| (&*attr.effects, EffectTarget::Symbol(i))),
    );
    lists.extend(
        (0..).zip(&op.results).map(|(i, value)| (&*value.effects, EffectTarget::Result(i))),
    );
    let mut described = Vec::new();
    for (effects, target) in lists {
        for effect in effects.iter().filter(|effect| effect.interface == MEMORY_EFFECTS) {
            let kind = match cpp::unqualified(&effect.effect) {
                "Allocate" => EffectKind::Allocate,
                "Free" => EffectKind::Free,
                "Read" => EffectKind::Read,
                "Write" => EffectKind::Write,
                _ => return None,
            };
            let resource = cpp::bare(&effect.resource).to_owned();
            described.push(EffectDesc { kind, target, resource });
        }
    }
    Some(described)
}
