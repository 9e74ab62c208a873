//! Reads predicates and the constraints on types, attributes, regions and successors.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::{Fields, MAX_DEPTH, Reader, too_deep};
use crate::Mistake;
use crate::model::{AttrConstraint, Constraint, Pred, PredKind, TypeConstraint};

/// How many parts a predicate may have once those that it shares are written out.
const MAX_PARTS: u32 = 100_000;

/// The size of a predicate as a tree.
#[derive(Clone, Copy)]
pub(super) struct Size {
    height: u32,
    parts: u32,
}

const LEAF: Size = Size { height: 1, parts: 1 };

impl<'a> Reader<'a> {
    pub(super) fn pred(&mut self, record: Record<'a>) -> Option<Rc<Pred>> {
        self.once(record, |memos| &mut memos.preds, Self::read_pred)
    }

    fn read_pred(&mut self, fields: Fields<'a>) -> Pred {
        let kind = match fields.text("predExpr") {
            Some(expression) => {
                Ok(fields.text("rustPath").map_or(PredKind::Cpp(expression), PredKind::Rust))
            }
            None => self.combined_pred(fields),
        };
        let kind = kind.unwrap_or_else(|fault| {
            self.report(Mistake::new(fields.place, fault));
            PredKind::And(Vec::new())
        });
        Pred { place: fields.place, kind }
    }

    fn combined_pred(&mut self, fields: Fields<'a>) -> Result<PredKind, String> {
        let records = self.children(fields, "children");
        let children: Vec<_> = records.into_iter().filter_map(|child| self.pred(child)).collect();
        let mut size = LEAF;
        for child in &children {
            let part = self.memos.pred_sizes.get(&child.place.key()).unwrap_or(&LEAF);
            size.height = size.height.max(part.height + 1);
            size.parts = size.parts.saturating_add(part.parts);
        }
        if size.height > MAX_DEPTH {
            return Err(too_deep());
        }
        if size.parts > MAX_PARTS {
            return Err(format!("this predicate has more than {MAX_PARTS} parts"));
        }
        self.memos.pred_sizes.insert(fields.place.key(), size);
        let string = |name| fields.raw(name).to_owned();
        Ok(match (fields.child("kind").map_or("", Record::name), &children[..]) {
            ("PredCombinerAnd", _) => PredKind::And(children),
            ("PredCombinerOr", _) => PredKind::Or(children),
            ("PredCombinerNot", [child]) => PredKind::Not(child.clone()),
            ("PredCombinerSubstLeaves", [_]) if fields.raw("pattern").is_empty() => {
                return Err("the pattern of `SubstLeaves` is empty".to_owned());
            }
            ("PredCombinerSubstLeaves", [child]) => PredKind::Subst {
                pattern: string("pattern"),
                replacement: string("replacement"),
                child: child.clone(),
            },
            ("PredCombinerConcat", [child]) => PredKind::Concat {
                prefix: string("prefix"),
                child: child.clone(),
                suffix: string("suffix"),
            },
            // A child that could not be read has been reported.
            (_, [])
                if fields.record.get("children").is_some()
                    && self.mistakes.iter().any(|it| !it.is_warning) =>
            {
                PredKind::And(children)
            }
            _ => {
                return Err(format!(
                    "the predicate {} states no condition: derive it from `CPred`, `RustPred`, \
                     `And`, `Or` or `Neg`",
                    fields.label()
                ));
            }
        })
    }

    pub(super) fn constraint(&mut self, record: Record<'a>) -> Option<Rc<Constraint>> {
        self.once(record, |memos| &mut memos.constraints, Self::read_constraint)
    }

    pub(super) fn read_constraint(&mut self, fields: Fields<'a>) -> Constraint {
        let summary = fields.record.get("summary").and_then(|summary| summary.as_str());
        Constraint {
            record: fields.name(),
            place: fields.place,
            summary: summary.unwrap_or(fields.record.name()).to_owned(),
            predicate: fields.child("predicate").and_then(|pred| self.pred(pred)),
        }
    }

    pub(super) fn type_constraint(&mut self, record: Record<'a>) -> Option<Rc<TypeConstraint>> {
        self.once(record, |memos| &mut memos.types, Self::read_type_constraint)
    }

    fn read_type_constraint(&mut self, fields: Fields<'a>) -> TypeConstraint {
        let base = self.read_constraint(fields);
        let cpp_type = fields.str_or("cppType", "::mlir::Type");
        let wrapped =
            fields.child("baseType").filter(|_| fields.is_a("Variadic") || fields.is_a("Optional"));
        if let Some(element) = wrapped.and_then(|element| self.type_constraint(element)) {
            return TypeConstraint {
                base,
                cpp_type,
                builder_call: element.builder_call.clone(),
                def: element.def.clone(),
                interface: element.interface.clone(),
                element: Some(element),
            };
        }
        let record = fields.record;
        TypeConstraint {
            base,
            cpp_type,
            builder_call: fields.code("builderCall"),
            element: None,
            def: if fields.is_a("TypeDef") { self.def(record) } else { None },
            interface: if fields.is_a("TypeInterface") { self.interface(record) } else { None },
        }
    }

    pub(super) fn attr_constraint(&mut self, record: Record<'a>) -> Option<Rc<AttrConstraint>> {
        self.once(record, |memos| &mut memos.attrs, Self::read_attr_constraint)
    }

    fn read_attr_constraint(&mut self, fields: Fields<'a>) -> AttrConstraint {
        let mut attr = AttrConstraint {
            base: self.read_constraint(fields),
            storage_type: fields.str_or("storageType", "::mlir::Attribute"),
            return_type: fields.str_or("returnType", "::mlir::Attribute"),
            convert_from_storage: fields.str("convertFromStorage").to_owned(),
            const_builder_call: fields.code("constBuilderCall"),
            default_value: fields.code("defaultValue"),
            value_type: fields.child("valueType").and_then(|ty| self.type_constraint(ty)),
            is_optional: fields.flag("isOptional"),
            base_attr: fields.child("baseAttr").and_then(|base| self.attr_constraint(base)),
            element: fields.child("elementAttr").and_then(|element| self.attr_constraint(element)),
            def: None,
            enum_info: None,
            interface: None,
            is_symbol_name: fields.record.name() == "SymbolNameAttr",
            is_type_attr: fields.is_a("TypeAttrBase"),
        };
        if let Some(base) = &attr.base_attr {
            attr.element = attr.element.or_else(|| base.element.clone());
            attr.def.clone_from(&base.def);
            attr.enum_info.clone_from(&base.enum_info);
            attr.interface.clone_from(&base.interface);
            attr.is_symbol_name |= base.is_symbol_name;
            attr.is_type_attr |= base.is_type_attr;
        }
        if fields.is_a("AttrDef") && !fields.is_a("NamedAttrDef") {
            attr.def = self.def(fields.record);
            attr.enum_info = attr.def.as_ref().and_then(|def| def.enum_info.clone());
        } else if fields.is_a("EnumInfo") {
            attr.enum_info = self.enum_info(fields.record);
        } else if fields.is_a("AttrInterface") {
            attr.interface = self.interface(fields.record);
        }
        attr
    }
}
