//! Describes types and attributes.

use opsmith_schema::{Constraint, DefDesc, DefSyntax, HookKind, ParamDesc};

use super::Describer;
use crate::format;
use crate::model::{Def, Parameter, TraitKind};
use crate::predicate;
use crate::{cpp, param_kind};

impl Describer<'_> {
    pub(super) fn def(&mut self, def: &Def) -> DefDesc {
        let place = def.header.place;
        let params: Vec<_> = def.parameters.iter().map(|param| self.param(def, param)).collect();
        let mut desc = DefDesc {
            name: def.name.clone(),
            mnemonic: def.mnemonic.as_ref().map(|mnemonic| mnemonic.value.clone()),
            class: cpp::bare(&def.cpp_type).to_owned(),
            syntax: self.def_syntax(def, &params),
            params,
            interfaces: vec![self.attribute_class(&def.cpp_base_class)],
            predicates: Vec::new(),
            mnemonic_alias: def.has_mnemonic_alias,
            verifier: self.hook_if(def.has_verifier, HookKind::Verifier, place, "genVerifyDecl"),
        };
        for listed in &def.traits {
            match &listed.kind {
                TraitKind::Native(native) => {
                    desc.interfaces.push(cpp::qualify(&native.cpp_namespace, &native.name));
                }
                TraitKind::Pred(condition) => {
                    let expr =
                        predicate::def_predicate(self.model, &mut self.tables, def, condition);
                    let summary = condition.summary.clone();
                    desc.predicates.push(Constraint { summary, predicate: self.evaluates(expr) });
                }
                TraitKind::Interface(used) => {
                    let interface = &used.interface;
                    desc.interfaces.push(interface.name.clone());
                    let mut sources = interface.methods.iter().map(|m| def.method_source(used, m));
                    if sources.any(|source| source.is_hand_written()) {
                        self.tables.hook(HookKind::Interface, &interface.name, place);
                    }
                }
                TraitKind::Effects { .. } => {}
            }
        }
        desc
    }

    fn param(&mut self, def: &Def, param: &Parameter) -> ParamDesc {
        let constraint = predicate::parameter(self.model, &mut self.tables, param);
        let default = predicate::param_default(self.model, &mut self.tables, def, param);
        ParamDesc {
            name: param.name.clone(),
            kind: param_kind(self.model, &mut self.tables, param),
            constraint: constraint.map(|constraint| self.uses(constraint)),
            optional: param.is_optional() || cpp::optional_of(&param.cpp_type).is_some(),
            default: default.map(|default| self.evaluates(default)),
        }
    }

    fn def_syntax(&mut self, def: &Def, params: &[ParamDesc]) -> DefSyntax {
        if def.assembly_format.is_some() {
            let format = format::def_format(self.model, &mut self.tables, def, params);
            return format.map_or(DefSyntax::Empty, DefSyntax::Format);
        }
        let (is_custom, place) = (def.has_custom_assembly_format, def.header.place);
        let hook = self.hook_if(is_custom, HookKind::Assembly, place, "hasCustomAssemblyFormat");
        hook.map_or(DefSyntax::Empty, DefSyntax::Hook)
    }
}
