//! Reads traits and effects.

use std::rc::Rc;

use opsmith_tablegen::Record;

use super::{Fields, Reader};
use crate::model::{Effect, InterfaceUse, NativeTrait, PredTrait, Relation, Trait, TraitKind};
use crate::{Mistake, cpp};

impl<'a> Reader<'a> {
    /// The traits in the list `name`, flattened, with the bases of an interface before it.
    pub(super) fn traits(&mut self, fields: Fields<'a>, name: &'static str) -> Vec<Rc<Trait>> {
        let mut traits = Vec::new();
        for record in self.children(fields, name) {
            let listed = self.once(record, |memos| &mut memos.traits, Self::flatten_trait);
            for next in listed.as_deref().map_or(&[][..], Vec::as_slice) {
                add_trait(&mut traits, next);
            }
        }
        traits
    }

    fn flatten_trait(&mut self, fields: Fields<'a>) -> Vec<Rc<Trait>> {
        if fields.is_a("TraitList") {
            return self.traits(fields, "traits");
        }
        let mut traits = self.traits(fields, "baseInterfaces");
        if let Some(kind) = self.trait_kind(fields) {
            let dependent_traits = self.traits(fields, "dependentTraits");
            let (record, place) = (fields.name(), fields.place);
            traits.push(Rc::new(Trait { record, place, kind, dependent_traits }));
        }
        traits
    }

    fn trait_kind(&mut self, fields: Fields<'a>) -> Option<TraitKind> {
        let predicate = fields.child("predicate").filter(|_| fields.is_a("PredTrait"));
        if let Some(predicate) = predicate {
            return Some(TraitKind::Pred(PredTrait {
                summary: fields.raw("summary").to_owned(),
                predicate: self.pred(predicate)?,
                relation: relation(fields),
            }));
        }
        if fields.is_a("Interface") {
            return Some(TraitKind::Interface(InterfaceUse {
                interface: self.interface(fields.record)?,
                declares_methods: fields.is_a("DeclareInterfaceMethods"),
                overridden: fields.texts("alwaysOverriddenMethods"),
            }));
        }
        if fields.is_a("SideEffectsTraitBase") {
            let interface = interface_name(fields, "trait");
            return Some(TraitKind::Effects {
                interface,
                effects: self.effects(fields, "effects"),
            });
        }
        if fields.str("trait").is_empty() {
            let message = format!("the trait {} says nothing", fields.label());
            let help = "derive it from `NativeOpTrait`, `PredOpTrait`, `TraitList` or an interface";
            self.report(Mistake::new(fields.place, message).help(help));
            return None;
        }
        Some(TraitKind::Native(native_trait(fields, self.is_core(fields.record))))
    }

    /// The effects in the list `name`.
    pub(super) fn effects(&mut self, fields: Fields<'a>, name: &'static str) -> Vec<Effect> {
        let records = self.children(fields, name);
        let effects = records.into_iter().filter(|record| record.is_a("SideEffect"));
        effects.map(|record| self.effect(record)).collect()
    }

    fn effect(&mut self, record: Record<'a>) -> Effect {
        let fields = self.fields(record);
        Effect {
            interface: interface_name(fields, "interfaceTrait"),
            effect: fields.str("effect").to_owned(),
            resource: fields.str("resource").to_owned(),
        }
    }
}

/// Adds a trait unless it is there. Two uses of one interface become one.
fn add_trait(traits: &mut Vec<Rc<Trait>>, next: &Rc<Trait>) {
    let mut known = None;
    for other in &mut *traits {
        if other.is_same(next) {
            known = Some(other);
            break;
        }
    }
    let Some(known) = known else { return traits.push(next.clone()) };
    if let (Some(first), Some(second)) = (known.as_interface(), next.as_interface())
        && second.declares_methods
        && !Rc::ptr_eq(known, next)
    {
        let mut overridden = first.overridden.clone();
        overridden.extend(
            second.overridden.iter().filter(|name| !first.overridden.contains(name)).cloned(),
        );
        let interface = first.interface.clone();
        *known = Rc::new(Trait {
            record: known.record.clone(),
            place: known.place,
            kind: TraitKind::Interface(InterfaceUse {
                interface,
                declares_methods: true,
                overridden,
            }),
            dependent_traits: known.dependent_traits.clone(),
        });
    }
}

fn interface_name(fields: Fields<'_>, field: &str) -> String {
    cpp::qualify(fields.str("cppNamespace"), fields.str(field).trim_end_matches("::Trait"))
}

fn native_trait(fields: Fields<'_>, is_core: bool) -> NativeTrait {
    let written = fields.str("trait");
    let class = written.split('<').next().unwrap_or_default().trim_end_matches("::Trait");
    let class = match class.strip_prefix("::") {
        Some(absolute) => absolute.to_owned(),
        None => cpp::qualify(fields.str("cppNamespace"), class),
    };
    let (namespace, name) = class.rsplit_once("::").unwrap_or(("", &class));
    let parameters = cpp::template(written).map(|(_, parameters)| parameters).unwrap_or_default();
    NativeTrait {
        name: name.to_owned(),
        cpp_namespace: format!("::{namespace}"),
        parameters: parameters.into_iter().map(str::to_owned).collect(),
        text: fields.text_or_empty("trait"),
        is_core: is_core || matches!(name, "HasParent" | "SingleBlockImplicitTerminator"),
        is_structural: fields.is_a("StructuralOpTrait"),
        extra_declaration: fields.raw("extraConcreteClassDeclaration").to_owned(),
    }
}

fn relation(fields: Fields<'_>) -> Option<Relation> {
    Some(if fields.is_a("AllTypesMatch") {
        Relation::AllTypesMatch(fields.texts("values"))
    } else if fields.is_a("TypesMatchWith") {
        Relation::TypesMatchWith {
            lhs: fields.text("lhs")?,
            rhs: fields.text("rhs")?,
            transform: fields.text("transformer")?,
        }
    } else if fields.is_a("ShapedTypeMatchesElementCountAndTypes") {
        Relation::ElementsOfShaped {
            shaped: fields.text("shaped")?,
            elements: fields.text("elements")?,
        }
    } else if fields.is_a("AllMatchSameOperatorTrait") || fields.is_a("AnyMatchOperatorTrait") {
        Relation::Other(fields.texts("values"))
    } else {
        return None;
    })
}
