//! Names, and calls of free and static functions.

use std::rc::Rc;

use opsmith_schema::expr::{Expr, Function, StandIn};

use super::convert::empty_value;
use super::{Failure, Lowered, Lowerer};
use crate::cpp;
use crate::model::{Def, Entity, Parameter};
use crate::predicate::build;
use crate::predicate::syntax::{Name, Node};
use crate::predicate::ty::{Family, PendingCall, Ty, Typed};
use crate::predicate::vocabulary::{self, Test};

/// `path` without the namespaces of MLIR's core and of its libraries, if it is in no other.
pub(super) fn core_name(path: &str) -> Option<&str> {
    Some(strip_core(path)).filter(|name| !name.as_bytes().contains(&b':'))
}

pub(super) fn strip_core(path: &str) -> &str {
    let mut rest = path;
    loop {
        rest = match rest.as_bytes() {
            [b':', b':', ..] => &rest[2..],
            [b's', b't', b'd', b':', ..] => &rest[3..],
            [b'm', b'l', b'i', b'r', b':', ..] | [b'l', b'l', b'v', b'm', b':', ..] => &rest[4..],
            [b'O', b'p', ..] if rest.starts_with("OpTrait::util::") => &rest[13..],
            _ => return rest,
        };
    }
}

/// A call that hand-written code must answer. Nothing tells the type of such a call among its
/// arguments, so the two become one function.
pub(super) fn pending(mut detail: String, mut name: String, given: Vec<Typed>) -> Typed {
    let (mut args, mut shown) = (Vec::new(), Vec::new());
    for arg in given {
        match &arg.ty {
            Ty::Pending(inner) if inner.stand_in.is_none() => {
                name = format!("{name}_{}", inner.name);
                shown.push(inner.detail.clone());
                args.extend(inner.args.iter().cloned());
            }
            _ => {
                shown.push("_".to_owned());
                args.push(arg);
            }
        }
    }
    if shown.iter().any(|arg| arg != "_") {
        detail = format!("{detail}({})", shown.join(", "));
    }
    Ty::Pending(Rc::new(PendingCall { detail, name, args, stand_in: None })).of(Expr::Null)
}

/// The same for a function of `class`.
pub(super) fn pending_member(
    class: &str,
    name: &str,
    args: Vec<Typed>,
    stand_in: Option<StandIn>,
) -> Typed {
    let (detail, name) = (format!("{class}::{name}"), format!("{class}_{name}"));
    Ty::Pending(Rc::new(PendingCall { detail, name, args, stand_in })).of(Expr::Null)
}

impl Lowerer<'_> {
    /// A variable, a constant or a case of an enum.
    pub(super) fn name(&mut self, name: &Name) -> Lowered {
        if let Some(value) = self.variable(&name.path)? {
            return Ok(value);
        }
        match strip_core(&name.path) {
            "true" => return Ok(Ty::Bool.of(Expr::Bool(true))),
            "false" => return Ok(Ty::Bool.of(Expr::Bool(false))),
            "nullptr" | "nullopt" | "NULL" => return Ok(Ty::Null.of(Expr::Null)),
            "this" => return self.scope.this.clone().ok_or(Failure::Untranslatable),
            short => {
                if let entries @ [_, ..] = vocabulary::overloads(short) {
                    return self.invoke(entries, None, Vec::new()).map_err(Failure::soften);
                }
            }
        }
        let (qualifier, last) = name.split();
        // A `using` declaration often brings an enum out of a namespace of its own.
        let used =
            || self.model.enums.iter().find(|info| info.class_name == cpp::unqualified(qualifier));
        let Some(Entity::Enum(info)) =
            self.entity(qualifier).or_else(|| used().cloned().map(Entity::Enum))
        else {
            return self.unknown_function(name, Vec::new());
        };
        let Some(case) = info.cases.iter().find(|case| case.symbol == last) else {
            let message = format!("the enum `{}` has no case `{last}`", info.class_name);
            return Err(Failure::wrong(last, message).among(info.cases.iter().map(|c| &*c.symbol)));
        };
        Ok(Ty::Int { width: info.width, signed: false }.of(Expr::Int(case.value.into())))
    }

    pub(super) fn call(&mut self, callee: &Node, args: &[Node]) -> Lowered {
        if let Node::Name(name) = callee
            && let Some(result) = self.algorithm(name, args)
        {
            return result;
        }
        let args = self.nodes(args)?;
        self.apply(callee, args)
    }

    /// Calls whatever `callee` names.
    pub(super) fn apply(&mut self, callee: &Node, mut args: Vec<Typed>) -> Lowered {
        if let Node::Lambda(lambda) = callee {
            return self.inline(lambda, args);
        }
        args.retain(|arg| !arg.ty.is(Family::Ambient));
        match callee {
            Node::Member(object, name) => {
                let receiver = self.receiver(object, &name.path)?;
                match &name.template_args[..] {
                    [] => self.method(receiver, &name.path, args),
                    _ => self.template_method(receiver, name, args),
                }
            }
            Node::Name(name) => self.call_named(name, args),
            Node::Placeholder(name) if name == "$_get" => {
                self.call_named(&Name::plain("Base::get"), args)
            }
            Node::Call(functor, _) if let Node::Name(name) = &**functor => {
                let operator = match core_name(&name.path) {
                    Some("equal_to") => "==",
                    Some("not_equal_to") => "!=",
                    Some("less") => "<",
                    Some("less_equal") => "<=",
                    Some("greater") => ">",
                    Some("greater_equal") => ">=",
                    _ => return Err(Failure::Untranslatable),
                };
                let [lhs, rhs] =
                    <[Typed; 2]>::try_from(args).map_err(|_| Failure::Untranslatable)?;
                self.binary(operator, lhs, rhs)
            }
            _ => Err(Failure::Untranslatable),
        }
    }

    pub(super) fn call_named(&mut self, name: &Name, mut args: Vec<Typed>) -> Lowered {
        let (qualifier, last) = name.split();
        if !name.template_args.is_empty()
            && args.len() == 1
            && core_name(&name.path).is_some()
            && let Some(result) = self.cast_function(last, &name.template_args, &mut args)
        {
            return result;
        }
        if let Some(this) = self.scope.this.clone().filter(|_| last.len() == name.path.len())
            && self.has_method(&this.ty, last, args.len())
        {
            return self.method(this, last, args);
        }
        // `mlir-tblgen` puts these beside each bit enum.
        let free = if last.starts_with("bitEnum") { Some(last) } else { core_name(&name.path) };
        if let entries @ [_, ..] = free.map_or(&[][..], vocabulary::overloads) {
            return self.invoke(entries, None, args);
        }
        self.call_type(name, qualifier, last, args)
    }

    /// A constructor, a static function, or else a function that we do not know.
    fn call_type(&mut self, name: &Name, qualifier: &str, last: &str, args: Vec<Typed>) -> Lowered {
        let is_type = !matches!(last, "get" | "max" | "min") && !last.starts_with("get");
        match self.type_named(name).filter(|_| is_type) {
            Some(ty @ Ty::Undeclared(..)) if args.is_empty() => return Ok(ty.of(Expr::Null)),
            None | Some(Ty::Undeclared(..)) => {}
            Some(ty) => return self.construct(ty, args),
        }
        if let (Some(def), "Base" | "", "get") = (self.scope.building.clone(), qualifier, last) {
            return if qualifier.is_empty() {
                self.build_def(&def, args)
            } else {
                self.make(&def, args)
            };
        }
        if let (Some("numeric_limits"), [integer]) = (core_name(qualifier), &name.template_args[..])
            && let Some((width, signed)) = cpp::integer(&integer.path)
        {
            let max = (1 << (width - u32::from(signed))) - 1;
            return match last {
                "max" => Ok(Ty::INT.of(Expr::Int(max))),
                "min" | "lowest" => Ok(Ty::INT.of(Expr::Int(if signed { -max - 1 } else { 0 }))),
                _ => Err(Failure::Untranslatable),
            };
        }
        match self.class_named(qualifier) {
            Some(class) => self.call_static(class, last, args),
            None => self.unknown_function(name, args),
        }
    }

    fn construct(&mut self, ty: Ty, mut args: Vec<Typed>) -> Lowered {
        let Some(last) = args.pop() else { return Ok(Typed { expr: empty_value(&ty), ty }) };
        match (args.pop(), &ty) {
            (None, _) => self.explicit(last, ty),
            (Some(count), Ty::List(item)) if args.is_empty() && count.ty.is_number() => {
                let args = vec![count.expr, self.convert(last, item)?];
                Ok(ty.of(build::call(Function::Repeat, args)))
            }
            (Some(shape), Ty::Builtin(class))
                if args.is_empty() && class.name.ends_with("::Builder") =>
            {
                let built = self.call_static(Ty::class(class.base), "get", vec![shape, last])?;
                Ok(ty.of(built.expr))
            }
            _ => Err(Failure::Untranslatable),
        }
    }

    /// `static_cast<ty>(value)` or `ty(value)`.
    pub(super) fn explicit(&mut self, value: Typed, ty: Ty) -> Lowered {
        let expr = match (&value.ty, &ty) {
            (_, Ty::Any) => return Ok(value),
            (Ty::List(_), Ty::List(item)) if matches!(**item, Ty::Any) => return Ok(value),
            (found, Ty::List(item)) if matches!(**item, Ty::Any) && !self.is_range(found) => {
                return Ok(Ty::list(value.ty).of(Expr::List(vec![value.expr])));
            }
            (Ty::List(_), Ty::Bool) => self.convert(value, &ty)?,
            (_, Ty::Bool) => build::to_bool(self.truth(value)?),
            (Ty::Int { width: from, signed: was }, Ty::Int { width, signed })
                if (from, was) != (width, signed) =>
            {
                build::wrap(value.expr, (*width).clamp(1, 64), *signed)
            }
            _ => self.convert(value, &ty).map_err(Failure::soften)?,
        };
        Ok(ty.of(expr))
    }

    pub(super) fn call_static(&mut self, class: Ty, name: &str, args: Vec<Typed>) -> Lowered {
        match (&class, name) {
            (Ty::Builtin(builtin), "get") if let Test::Float(keyword) = builtin.test => {
                let keyword = vec![Expr::String(keyword.to_owned())];
                return Ok(class.of(build::call(Function::FloatType, keyword)));
            }
            (Ty::Builtin(_), _) => {
                let entries = self.inherited(&class, "::", name).ok_or(Failure::Untranslatable)?;
                let result = self.invoke(entries, None, args);
                // MLIR has more overloads than the vocabulary, which itself calls only its own.
                return if self.scope.namespace.is_some() {
                    result.map_err(Failure::soften)
                } else {
                    result
                };
            }
            (Ty::Def(def), "get") => match self.build_def(def, args.clone()) {
                // A class that pastes in the `builderCall` of its argument leaves it out if that is unset.
                Err(Failure::Untranslatable) if args.is_empty() && !may_build_from_nothing(def) => {
                    return Ok(class.of(Expr::Null));
                }
                Err(Failure::Untranslatable) => {}
                result => return result,
            },
            (Ty::EnumAttr(info), "get") if let [value] = &args[..] => {
                let ty = Ty::Int { width: info.width, signed: false };
                let value = Typed { expr: self.convert(value.clone(), &ty)?, ty };
                return Ok(class.of(self.attribute_holding(value)?));
            }
            (Ty::Op(op), "getOperationName") => {
                return Ok(Ty::String.of(Expr::String(op.name.clone())));
            }
            _ => {}
        }
        let stand_in = match &class {
            Ty::Undeclared(path, _) if name == "get" => {
                Some(StandIn::Constructor(path.to_string()))
            }
            _ => None,
        };
        let call = pending_member(&class.to_string(), name, args, stand_in);
        if name == "get" && !class.is(Family::Operation) {
            return Ok(Typed { expr: self.convert(call, &class)?, ty: class });
        }
        Ok(call)
    }

    fn unknown_function(&mut self, name: &Name, args: Vec<Typed>) -> Lowered {
        if self.is_core(&name.path) {
            return Err(Failure::Untranslatable);
        }
        let words = std::iter::once(name).chain(&name.template_args).map(|name| name.split().1);
        let words = words.collect::<Vec<_>>().join("_");
        Ok(pending(strip_core(&name.to_string()).to_owned(), words, args))
    }

    /// Whether `path` lies in a namespace where no dialect defines anything.
    pub(super) fn is_core(&self, path: &str) -> bool {
        let Some(namespace) = &self.scope.namespace else { return true };
        let qualifier = cpp::bare(path).rsplit_once("::").map_or("", |(qualifier, _)| qualifier);
        let outermost = qualifier.split("::").next().unwrap_or_default();
        qualifier != cpp::bare(namespace)
            && (matches!(outermost, "std" | "llvm")
                || matches!(
                    qualifier,
                    "mlir" | "mlir::detail" | "mlir::impl" | "mlir::OpTrait::impl"
                ))
    }
}

fn may_build_from_nothing(def: &Def) -> bool {
    def.parameters.iter().all(Parameter::is_optional)
        || def
            .builders
            .iter()
            .any(|builder| builder.parameters.iter().all(|param| param.default_value.is_some()))
        || cpp::after_function(&def.extra_declaration, "get").is_some()
}
