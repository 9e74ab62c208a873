//! The names of types, and `isa` and the casts.

use std::rc::Rc;

use opsmith_schema::expr::{Builtin, Class, DefRef, Expr, Function, Signature};
use opsmith_schema::{HookKind, NativeTrait, OpRef};
use opsmith_tablegen::did_you_mean;

use super::calls::{core_name, strip_core};
use super::{Failure, Lowered, Lowerer};
use crate::model::{Def, Entity, Enum};
use crate::predicate::syntax::{Name, parse_type};
use crate::predicate::ty::{Family, Ty, Typed};
use crate::predicate::vocabulary::{self, BuiltinClass, Test};
use crate::predicate::{build, hooks};
use crate::{cpp, words};

pub(super) fn def_ref(def: &Def) -> DefRef {
    DefRef { dialect: def.dialect.name.clone(), class: cpp::bare(&def.cpp_type).to_owned() }
}

/// Whether the integer `value` is a case of the enum, or a set of its flags.
pub(super) fn is_case(info: &Enum, value: Expr) -> Expr {
    let values = info.cases.iter().map(|case| i128::from(case.value));
    if info.bits.is_none() {
        return build::call(
            Function::Contains,
            vec![Expr::List(values.map(Expr::Int).collect()), value],
        );
    }
    let unused = Expr::Int(!values.fold(0, |all, bits| all | bits));
    build::not(build::binary(opsmith_schema::expr::Operator::BitAnd, value, unused))
}

impl Lowerer<'_> {
    pub(super) fn entity(&self, path: &str) -> Option<Entity> {
        self.model.resolve(path, self.scope.namespace.as_ref().filter(|_| !path.is_empty())?)
    }

    /// The type that a field such as `storageType` names.
    pub(in crate::predicate) fn type_in(&mut self, text: &str) -> Option<Ty> {
        self.type_named(&parse_type(text)?)
    }

    pub(super) fn type_named(&mut self, name: &Name) -> Option<Ty> {
        let short = strip_core(&name.path);
        let mut item = || {
            let item =
                name.template_args.first().map_or(Some(Ty::Any), |item| self.type_named(item));
            item.map(Rc::new)
        };
        Some(match short {
            "auto" => Ty::Any,
            "bool" | "LogicalResult" => Ty::Bool,
            "float" | "double" | "APFloat" => Ty::Float,
            "StringRef" | "string" | "StringLiteral" | "Twine" => Ty::String,
            "ArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" | "array"
            | "initializer_list" => Ty::List(item()?),
            "optional" => Ty::Optional(item()?),
            "TypeRange" => Ty::list(Ty::class("Type")),
            "ValueRange" | "OperandRange" | "ResultRange" => Ty::list(Ty::class("Value")),
            "TypedValue" => Ty::class("Value"),
            "APSInt" => Ty::class("APInt"),
            "Location" => Ty::class("LocationAttr"),
            _ => match cpp::integer(short) {
                Some((width, signed)) => Ty::Int { width, signed },
                None => return self.class_named(&name.path),
            },
        })
    }

    /// A class or an enum.
    pub(super) fn class_named(&self, path: &str) -> Option<Ty> {
        let short = strip_core(path);
        let builtin = vocabulary::class(short).map(Ty::Builtin);
        if builtin.is_some() && short.len() + "::".len() < path.len() {
            return builtin;
        }
        Some(match self.entity(path) {
            Some(Entity::Def(def)) if builtin.is_none() || def.dialect.name != "builtin" => {
                Ty::Def(def)
            }
            Some(Entity::Interface(interface)) if builtin.is_none() || !interface.is_core => {
                Ty::Interface(interface)
            }
            Some(Entity::Enum(info)) => Ty::Int { width: info.width, signed: false },
            Some(Entity::EnumAttr(info)) => Ty::EnumAttr(info),
            Some(Entity::Op(op)) => Ty::Op(op),
            _ => return builtin.or_else(|| undeclared(path)),
        })
    }

    /// Lowers a call of one argument if it is of `isa` or of a cast.
    pub(super) fn cast_function(
        &mut self,
        function: &str,
        classes: &[Name],
        args: &mut Vec<Typed>,
    ) -> Option<Lowered> {
        let lower: fn(&mut Self, &[Name], Typed) -> Lowered = match function {
            "isa" | "isa_and_nonnull" | "isa_and_present" | "IsaPred" => Self::isa_any,
            "cast" | "cast_or_null" | "cast_if_present" => Self::cast,
            "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present" => Self::dyn_cast,
            "static_cast" => |this, ty, value| {
                let ty = this.type_named(&ty[0]).ok_or(Failure::Untranslatable)?;
                this.explicit(value, ty)
            },
            // The vocabulary's way to give one run-time value another C++ type.
            "reinterpret_cast" if self.scope.namespace.is_none() => {
                |this, ty, value| Ok(this.type_named(&ty[0]).unwrap_or(Ty::Any).of(value.expr))
            }
            _ => return None,
        };
        Some(lower(self, classes, args.pop()?))
    }

    /// The class that `name` means as the target of a cast of `value`, and `value` in its family.
    fn cast_target(&mut self, name: &Name, value: Typed) -> Lowered<(Ty, Typed)> {
        let class = match (self.class_named(&name.path), value.ty.family()) {
            (Some(Ty::Undeclared(..)) | None, Some(family)) => {
                Ty::Undeclared(cpp::bare(&name.path).into(), family)
            }
            (class, _) => class.ok_or(Failure::Untranslatable)?,
        };
        let root = Ty::class(class.family().ok_or(Failure::Untranslatable)?.root());
        if matches!(value.ty, Ty::Pending(_) | Ty::Any | Ty::Null) {
            return Ok((class, Typed { expr: self.convert(value, &root)?, ty: root }));
        }
        if value.ty.family() != class.family() {
            let message =
                format!("`{class}` is a kind of `{root}`, but the value is of type `{}`", value.ty);
            let failure = Failure::wrong(name.split().1, message);
            return Err(match (value.ty.family(), class.family()) {
                (Some(Family::Value), Some(Family::Type)) => {
                    failure.help("add `.getType()`".to_owned())
                }
                _ => failure,
            });
        }
        Ok((class, value))
    }

    pub(super) fn cast(&mut self, classes: &[Name], value: Typed) -> Lowered {
        let (class, value) = self.cast_target(&classes[0], value)?;
        Ok(class.of(value.expr))
    }

    pub(super) fn dyn_cast(&mut self, classes: &[Name], value: Typed) -> Lowered {
        let (class, value) = self.cast_target(&classes[0], value)?;
        self.once(value, |this, value| {
            let expr = value.expr.clone();
            Ok(Typed { expr: build::choose(this.isa(&class, value)?, expr, Expr::Null), ty: class })
        })
    }

    pub(super) fn isa_any(&mut self, classes: &[Name], value: Typed) -> Lowered {
        let (_, value) = self.cast_target(&classes[0], value)?;
        self.once(value, |this, value| {
            let mut tests = Vec::new();
            for name in classes {
                let (class, value) = this.cast_target(name, value.clone())?;
                tests.push(this.isa(&class, value)?);
            }
            Ok(Ty::Bool.of(build::any(tests)))
        })
    }

    /// Runs `lower` on a stand-in for `value` that may be repeated.
    pub(super) fn once(
        &mut self,
        value: Typed,
        lower: impl FnOnce(&mut Self, Typed) -> Lowered,
    ) -> Lowered {
        if build::is_cheap(&value.expr) {
            return lower(self, value);
        }
        self.with_names([(String::new(), value)], |this| {
            let value = this.variable("")?.ok_or(Failure::Untranslatable)?;
            lower(this, value)
        })
    }

    pub(in crate::predicate) fn isa(&mut self, class: &Ty, value: Typed) -> Lowered<Expr> {
        let class = match class {
            Ty::Builtin(builtin) => return self.isa_builtin(builtin, value),
            Ty::EnumAttr(info) => return self.holds_case(info, value),
            Ty::Def(def) => Class::Def(def_ref(def)),
            Ty::Op(op) => Class::Op(OpRef::Name(op.name.clone())),
            Ty::Interface(interface) => Class::Interface {
                name: interface.name.clone(),
                attached_by_hand: !interface.is_core && !self.model.is_implemented(interface),
            },
            Ty::Undeclared(name, family) => self.undeclared_class(name, *family)?,
            _ => return Err(Failure::Untranslatable),
        };
        Ok(build::isa(class, value.expr))
    }

    fn isa_builtin(&mut self, class: &BuiltinClass, value: Typed) -> Lowered<Expr> {
        Ok(match class.test {
            Test::Always => build::to_bool(value.expr),
            Test::Primitive(builtin) => build::isa(Class::Builtin(builtin), value.expr),
            Test::Interface => build::isa(listed(&cpp::qualify("mlir", class.name)), value.expr),
            Test::Defined(text) => self.core_text(text, Some(value), Vec::new())?.expr,
            Test::Float(keyword) => {
                let name = build::call(Function::FloatName, vec![value.expr.clone()]);
                let is_float = build::isa(Class::Builtin(Builtin::FloatType), value.expr);
                build::all(vec![is_float, build::equal(name, Expr::String(keyword.to_owned()))])
            }
        })
    }

    /// Whether `value` is an integer attribute that holds a case of the enum.
    fn holds_case(&mut self, info: &Enum, value: Typed) -> Lowered<Expr> {
        let is_case = is_case(info, build::call(Function::UnsignedValue, vec![value.expr.clone()]));
        let text =
            "isa<IntegerAttr>($_self) && cast<IntegerAttr>($_self).getType().isSignlessInteger($0)";
        let width = Ty::INT.of(Expr::Int(info.width.into()));
        Ok(build::all(vec![self.core_text(text, Some(value), vec![width])?.expr, is_case]))
    }

    fn undeclared_class(&mut self, name: &str, family: Family) -> Lowered<Class> {
        let last = cpp::unqualified(name);
        if family == Family::Operation && last.ends_with("Op") {
            return Ok(Class::Op(OpRef::Class(name.to_owned())));
        }
        if self.model.is_base_class(name) {
            return Ok(listed(name));
        }
        if self.is_core(name) {
            if last.ends_with("Interface") {
                return Ok(listed(name));
            }
            if core_name(name).is_some() && is_misspelt(last) {
                let message = format!("MLIR has no class `{last}`");
                return Err(Failure::wrong(last, message).among(vocabulary::class_names()));
            }
            return Err(Failure::Untranslatable);
        }
        let params = vec![Ty::class(family.root()).sort()];
        let signature = Signature {
            name: format!("is_{last}"),
            rust_path: None,
            params,
            result: Ty::Bool.sort(),
            stand_in: None,
        };
        let detail = format!("isa<{}>", strip_core(name));
        let hook = hooks::want(self.tables, HookKind::Function, &detail, signature);
        Ok(Class::Undeclared { name: name.to_owned(), hook })
    }

    pub(super) fn has_trait(&mut self, name: &Name, value: Typed) -> Lowered {
        let class = match value.ty.family() {
            Some(Family::Operation) => Class::OpTrait(
                NativeTrait::from_class(name.split().1).ok_or(Failure::Untranslatable)?,
            ),
            Some(Family::Type | Family::Attribute) => listed(cpp::bare(&name.path)),
            _ => return Err(Failure::Untranslatable),
        };
        Ok(Ty::Bool.of(build::isa(class, value.expr)))
    }
}

/// An interface, a trait or a base class that definitions list.
fn listed(name: &str) -> Class {
    Class::Interface { name: name.to_owned(), attached_by_hand: false }
}

/// Whether a builtin class is so near `name` that no other class of MLIR's can be meant.
fn is_misspelt(name: &str) -> bool {
    did_you_mean(name, vocabulary::class_names())
        .is_some_and(|near| words::differing_letters(name, near) <= 2)
}

/// A class that no record declares is told by the suffix that MLIR's classes all have.
fn undeclared(path: &str) -> Option<Ty> {
    let last = cpp::unqualified(path);
    let family = match last.strip_suffix("Interface").unwrap_or(last) {
        _ if !last.starts_with(|c: char| c.is_ascii_uppercase()) => return None,
        stem if stem.ends_with("Type") => Family::Type,
        stem if stem.ends_with("Attr") => Family::Attribute,
        stem if stem.ends_with("Op") => Family::Operation,
        _ => return None,
    };
    Some(Ty::Undeclared(cpp::bare(path).into(), family))
}
