//! `isa`, and the parameters of the classes that definitions describe.

use opsmith_schema::HookId;
use opsmith_schema::expr::{Builtin as B, Class, DefRef, is_same_name};

use super::builtin::{builtin_attr_has, builtin_type_has, is_builtin_attr, is_builtin_type};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::{Datum, Evaluator};
use crate::attributes::{DialectAttr, OpaqueAttr};
use crate::registry::DefId;
use crate::types::{DialectType, FunctionType, OpaqueType};
use crate::verify::declared::verify_params;
use crate::{Attribute, Context, Type, interfaces};

/// The namespace of a C++ name, unless it has none but MLIR's own.
fn namespace_of(name: &str) -> Option<&str> {
    Some(name.trim_start_matches("mlir::").rsplit_once("::")?.0)
}

/// The dialect of a type or an attribute that no definition describes.
fn opaque_dialect<'c>(ctx: &'c Context, datum: &Datum) -> Option<&'c str> {
    let dialect = match *datum {
        Datum::Type(ty) => ty.cast::<OpaqueType>(ctx)?.dialect(ctx),
        Datum::Attribute(attr) => attr.cast::<OpaqueAttr>(ctx)?.dialect(ctx),
        _ => return None,
    };
    Some(dialect.as_str(ctx))
}

impl Evaluator<'_> {
    pub(super) fn isa(&self, class: &Class, value: &Datum) -> Outcome<bool> {
        let ctx = self.ctx;
        let op = || self.ir.zip(value.to::<crate::Op>().ok());
        Ok(match (class, value) {
            (_, Datum::Null) => false,
            (Class::Builtin(class), Datum::Type(ty)) => is_builtin_type(ctx, *class, *ty),
            (Class::Builtin(class), Datum::Attribute(attr)) => is_builtin_attr(ctx, *class, *attr),
            (Class::Builtin(B::BlockArgument), Datum::Value(value)) => {
                value.defining_op(self.ir.ok_or(Fault::Undefined)?).is_none()
            }
            (Class::Builtin(_), _) => false,
            (Class::Def(def), _) => self.is_def(def, value)?,
            (Class::Interface { name, attached_by_hand }, _) => {
                self.implements(name, *attached_by_hand, value)?
            }
            (Class::Op(wanted), _) => op()
                .and_then(|(ir, op)| op.info(ir).desc())
                .is_some_and(|desc| wanted.matches(desc)),
            (Class::OpTrait(native), _) => op().is_some_and(|(ir, op)| op.has_trait(ir, *native)),
            (Class::Undeclared { name, hook }, _) => self.is_undeclared(name, *hook, value)?,
        })
    }

    fn is_def(&self, def: &DefRef, value: &Datum) -> Outcome<bool> {
        if let Some(instance) = Instance::of(self.ctx, value) {
            return Ok(instance.info.desc().class == def.class);
        }
        // Text becomes an instance of a registered definition only by way of its mnemonic.
        let registry = self.ctx.registry();
        let has_syntax = || {
            registry
                .def_of_class(&def.class)
                .is_some_and(|id| registry.def(id).desc().mnemonic.is_some())
        };
        if opaque_dialect(self.ctx, value) == Some(&def.dialect) && !has_syntax() {
            return Err(Fault::Unregistered);
        }
        Ok(false)
    }

    fn implements(&self, name: &str, attached_by_hand: bool, value: &Datum) -> Outcome<bool> {
        let ctx = self.ctx;
        let is_known = match *value {
            Datum::Type(ty) => {
                builtin_type_has(ctx, ty, name) || interfaces::type_has(ctx, ty, name)
            }
            Datum::Attribute(attr) => {
                builtin_attr_has(ctx, attr, name) || interfaces::attr_has(ctx, attr, name)
            }
            Datum::Op(op) => op.has_interface(self.ir.ok_or(Fault::Undefined)?, name),
            _ => false,
        };
        if is_known || Instance::of(ctx, value).is_some_and(|instance| instance.lists(name)) {
            return Ok(true);
        }
        if self.skips_unknown() && self.might_implement(name, attached_by_hand, value) {
            return Err(Fault::Unregistered);
        }
        Ok(false)
    }

    /// Whether the code that is missing could well give `value` the interface.
    fn might_implement(&self, name: &str, attached_by_hand: bool, value: &Datum) -> bool {
        let ctx = self.ctx;
        let is_listed = || {
            let descs = ctx
                .registry()
                .dialects()
                .flat_map(|dialect| dialect.parts())
                .map(|part| part.desc());
            let mut defs = descs.flat_map(|desc| desc.types.iter().chain(&desc.attrs));
            defs.any(|def| def.interfaces.iter().any(|listed| listed == name))
        };
        let is_plain = matches!(*value, Datum::Type(ty) if ty.is_int_or_index_or_float() || ty == Type::NONE || ty.is::<FunctionType>(ctx));
        if attached_by_hand && !is_plain && !is_listed() {
            return true;
        }
        // A value that only its dialect's C++ defines has that dialect's interfaces, or core ones.
        let Some(dialect) = opaque_dialect(ctx, value) else { return false };
        let namespace = namespace_of(name);
        let is_its_own =
            |namespace: &str| namespace.split("::").any(|part| part.eq_ignore_ascii_case(dialect));
        dialect == self.part.desc().name
            || ctx.registry().dialect(dialect).is_some() && namespace.is_none_or(is_its_own)
    }

    fn is_undeclared(&self, name: &str, hook: HookId, value: &Datum) -> Outcome<bool> {
        let instance = Instance::of(self.ctx, value);
        if instance
            .as_ref()
            .is_some_and(|of| is_same_name(&of.info.desc().class, name) || of.lists(name))
        {
            return Ok(true);
        }
        let verdict =
            self.call_hook(hook, std::slice::from_ref(value)).map(|verdict| verdict.is_true());
        // Short of an interface, a dialect's class holds only that dialect's values.
        let is_foreign = || match &instance {
            Some(of) => namespace_of(name)
                .zip(namespace_of(&of.info.desc().class))
                .is_some_and(|(a, b)| !is_same_name(a, b)),
            None => opaque_dialect(self.ctx, value).is_none() && !matches!(value, Datum::Op(_)),
        };
        let is_interface = || name.ends_with("Interface") || name.contains("Like");
        match verdict {
            Err(Fault::MissingHook(_))
                if is_foreign() && !is_interface() || self.def_named(name).is_some() =>
            {
                Ok(false)
            }
            verdict => verdict,
        }
    }

    /// The registered definition of a class, which may be qualified only in part.
    pub(super) fn def_named(&self, class: &str) -> Option<DefId> {
        let registry = self.ctx.registry();
        registry.def_of_class(class).or_else(|| registry.def_of_class(&format!("mlir::{class}")))
    }

    pub(super) fn param(&self, def: &DefRef, index: u32, instance: &Datum) -> Outcome {
        if !self.is_def(def, instance)? {
            return Err(Fault::Undefined);
        }
        let instance = Instance::of(self.ctx, instance).filter(|instance| !instance.is_unread());
        let param = instance.ok_or(Fault::Unregistered)?.params.get(index as usize);
        Ok((*param.ok_or(Fault::Undefined)?).into())
    }

    pub(super) fn make(&self, def: &DefRef, params: &[Datum]) -> Outcome {
        let id = self.ctx.registry().def_of_class(&def.class).ok_or(Fault::Unregistered)?;
        self.instantiate(id, &params.iter().map(Datum::to).collect::<Outcome<Vec<_>>>()?)
    }

    pub(super) fn instantiate(&self, id: DefId, params: &[Option<Attribute>]) -> Outcome {
        let (ctx, info) = (self.ctx, self.ctx.registry().def(id));
        verify_params(ctx, id, params).map_err(|_| Fault::Undefined)?;
        Ok(if info.is_type() {
            Datum::Type(DialectType::new(ctx, id, params).into())
        } else {
            Datum::Attribute(DialectAttr::new(ctx, id, params).into())
        })
    }
}
