//! Tells which methods of an interface its implementer has to write.

use std::rc::Rc;

use heck::ToUpperCamelCase;

use crate::cpp;
use crate::model::{Def, InterfaceUse, Method, Op, Trait, TraitKind};

/// What gives an implementer a method of an interface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MethodSource {
    /// The interface's own body, in Rust.
    Default,
    /// An accessor of the same name.
    Accessor,
    /// The definition's traits, effects or type constraints.
    Declared,
    /// Hand-written code that replaces a default.
    Override,
    /// Hand-written code.
    Hook,
}

impl MethodSource {
    /// Whether the implementer writes it.
    pub fn is_hand_written(self) -> bool {
        matches!(self, Self::Override | Self::Hook)
    }
}

impl Op {
    /// What gives the op `method` of the interface `used`.
    pub fn method_source(&self, used: &InterfaceUse, method: &Method) -> MethodSource {
        let is_declared = match &*method.name {
            _ if !used.interface.is_core => false,
            "getDefaultDialect" => self.default_dialect.is_some(),
            "inferReturnTypes" => self.inference.implies_interface,
            "getMutableSuccessorOperands" => self.has_trait("ReturnLike"),
            "getEffects" => self.states_effects(&used.interface.name),
            "getSpeculatability" => {
                self.has_trait("AlwaysSpeculatableImplTrait")
                    || self.has_trait("RecursivelySpeculatableImplTrait")
            }
            _ => false,
        };
        if is_declared {
            MethodSource::Declared
        } else if is_accessor(method, self.names()) {
            MethodSource::Accessor
        } else {
            source(used, method, &self.extra_declaration, &self.traits)
        }
    }

    /// Whether a trait or a decorator lists effects of the interface with this name.
    pub(crate) fn states_effects(&self, name: &str) -> bool {
        let is_list = |listed: &Rc<Trait>| matches!(&listed.kind, TraitKind::Effects { interface, .. } if interface == name);
        let values = self.operands.iter().chain(&self.results).flat_map(|value| &value.effects);
        let mut decorators = values.chain(self.attributes.iter().flat_map(|attr| &attr.effects));
        self.traits.iter().any(is_list) || decorators.any(|effect| effect.interface == name)
    }
}

impl Def {
    /// What gives the type or attribute `method` of the interface `used`.
    pub fn method_source(&self, used: &InterfaceUse, method: &Method) -> MethodSource {
        if is_accessor(method, self.parameters.iter().map(|parameter| &*parameter.name)) {
            MethodSource::Accessor
        } else {
            source(used, method, &self.extra_declaration, &self.traits)
        }
    }
}

fn source(used: &InterfaceUse, method: &Method, code: &str, traits: &[Rc<Trait>]) -> MethodSource {
    // Only the core's C++ bodies have a counterpart in Rust.
    let has_cpp_body = method.body.is_some() || method.default_body.is_some();
    if method.rust_default.is_none() && !(has_cpp_body && used.interface.is_core) {
        return MethodSource::Hook;
    }
    let declares =
        |code: &str| !code.is_empty() && cpp::after_function(code, &method.name).is_some();
    let mut natives = traits.iter().filter_map(|listed| listed.as_native());
    let is_replaced = used.overridden.iter().any(|name| name.value == method.name)
        || declares(code)
        || natives.any(|native| declares(&native.extra_declaration));
    if is_replaced && method.body.is_none() {
        MethodSource::Override
    } else {
        MethodSource::Default
    }
}

/// Whether `method` is named as a getter or a setter of one of `names` is, in C++ or in Rust.
fn is_accessor<'a>(method: &Method, mut names: impl Iterator<Item = &'a str>) -> bool {
    let name = &*method.name;
    let stem = match method.arguments.len() {
        _ if method.is_static => None,
        0 if method.is_rust => name.strip_prefix("get").or(Some(name)),
        0 => name.strip_prefix("get").or_else(|| name.strip_prefix("remove")),
        1 => name.strip_prefix("set"),
        _ => None,
    };
    let Some(stem) = stem else { return false };
    let stems = [Some(stem), stem.strip_suffix("Attr"), stem.strip_suffix("Mutable")];
    names.any(|name| {
        stems.iter().any(|stem| matches!(stem, Some(stem) if is_camel_case_of(stem, name)))
    })
}

fn is_camel_case_of(stem: &str, name: &str) -> bool {
    // The conversion is slow in an unoptimised build, and most pairs are settled without it.
    let ([first, rest @ ..], [initial, others @ ..]) = (stem.as_bytes(), name.as_bytes()) else {
        return false;
    };
    if *initial != b'_' && !first.eq_ignore_ascii_case(initial) {
        return false;
    }
    let may_differ_in_length = || stem.contains('_') || name.contains('_');
    first.eq_ignore_ascii_case(initial) && rest == others
        || (rest.len() == others.len() || may_differ_in_length())
            && stem.to_upper_camel_case() == name.to_upper_camel_case()
}
