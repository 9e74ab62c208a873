//! C++'s implicit conversions.

use opsmith_schema::HookKind;
use opsmith_schema::expr::{Expr, Function, Gather, Part, Signature, Sort};

use super::{Failure, Lowered, Lowerer};
use crate::model::Arity;
use crate::predicate::ty::{Family, PendingCall, Ty, Typed};
use crate::predicate::{build, hooks};

/// The type of `c ? a : b`, or that of `a` if there is none.
pub(super) fn common_type(a: &Ty, b: &Ty) -> Ty {
    match (a, b, a.family()) {
        (Ty::Pending(_), Ty::Pending(_) | Ty::Null, _) | (Ty::Null, Ty::Pending(_), _) => Ty::Any,
        (Ty::Null | Ty::Pending(_), ..) | (_, Ty::Optional(_), _) => b.clone(),
        (Ty::Bool | Ty::Int { .. }, Ty::Int { .. } | Ty::Float, _) => b.clone(),
        _ if a.is_empty_braces() => b.clone(),
        (.., Some(family)) if b.is(family) && a.to_string() != b.to_string() => {
            Ty::class(family.root())
        }
        _ => a.clone(),
    }
}

/// What `T()` gives.
pub(super) fn empty_value(ty: &Ty) -> Expr {
    match ty {
        Ty::Bool => Expr::Bool(false),
        Ty::Int { .. } => Expr::Int(0),
        Ty::Float => Expr::Float(0),
        Ty::String => Expr::String(String::new()),
        Ty::List(_) => Expr::List(Vec::new()),
        _ => Expr::Null,
    }
}

impl Lowerer<'_> {
    /// `value` as a condition. Null and zero count as false at run time.
    pub(in crate::predicate) fn truth(&mut self, value: Typed) -> Lowered<Expr> {
        match &value.ty {
            Ty::Pending(call) => Ok(self.resolve(call, &Ty::Bool)),
            Ty::Optional(_) => Ok(build::not(build::equal(value.expr, Expr::Null))),
            Ty::Float => Ok(build::not(build::equal(value.expr, Expr::Int(0)))),
            Ty::String | Ty::List(_) | Ty::Properties => {
                Err(Failure::mismatch(&value.ty, &Ty::Bool))
            }
            ty if ty.is(Family::ApInt) => Err(Failure::mismatch(ty, &Ty::Bool)),
            _ => Ok(value.expr),
        }
    }

    /// `value` where a `target` is needed.
    pub(in crate::predicate) fn convert(&mut self, value: Typed, target: &Ty) -> Lowered<Expr> {
        let Typed { expr, ty } = value;
        match (&ty, target) {
            (Ty::Pending(call), _) => Ok(self.resolve(call, target)),
            (Ty::Any, _) | (_, Ty::Any) | (Ty::Bool, Ty::Bool) | (Ty::String, Ty::String) => {
                Ok(expr)
            }
            (Ty::Bool | Ty::Int { .. }, Ty::Int { .. }) => Ok(expr),
            (Ty::Int { .. }, Ty::Bool) => Ok(build::to_bool(expr)),
            (_, Ty::Float) if ty.is_number() => Ok(expr),
            _ if ty.is_empty_braces() => Ok(empty_value(target)),
            (Ty::Null, Ty::Null | Ty::Optional(_)) => Ok(expr),
            (Ty::Null, Ty::List(_)) => Ok(empty_value(target)),
            (Ty::Null, _) if target.family().is_some() => Ok(expr),
            (Ty::Optional(item), Ty::Optional(wanted)) => {
                self.convert((**item).clone().of(expr), wanted)
            }
            (_, Ty::Optional(wanted)) => self.convert(ty.of(expr), wanted),
            (Ty::List(item), Ty::List(wanted)) => self.convert_items(expr, item, wanted),
            (Ty::List(item), _) => match expr {
                Expr::List(mut items) if items.len() == 1 => {
                    self.convert((**item).clone().of(items.remove(0)), target)
                }
                _ => Err(Failure::mismatch(&ty, target)),
            },
            (_, Ty::List(wanted)) => self.convert_to_list(ty.of(expr), wanted),
            _ => self.convert_handle(ty.of(expr), target),
        }
    }

    fn convert_handle(&mut self, value: Typed, target: &Ty) -> Lowered<Expr> {
        match (&value.ty, target) {
            (ty, _) if ty.family().is_some() && ty.family() == target.family() => Ok(value.expr),
            (Ty::Builtin(class), Ty::String) if class.name == "StringAttr" => {
                Ok(build::call(Function::StringValue, vec![value.expr]))
            }
            (ty, Ty::String) if ty.is(Family::Name) => Ok(value.expr),
            // Such a class can have any constructor, or be an enum.
            (Ty::Undeclared(..), _) | (_, Ty::Undeclared(..)) => Err(Failure::Untranslatable),
            (ty, _) => Err(Failure::mismatch(ty, target)),
        }
    }

    fn convert_items(&mut self, list: Expr, item: &Ty, wanted: &Ty) -> Lowered<Expr> {
        self.map_items(list, item, |this, item| {
            if item.ty.is(Family::Value) && wanted.is(Family::Type) {
                return Ok(build::call(Function::TypeOf, vec![item.expr]));
            }
            this.convert(item, wanted)
        })
    }

    fn convert_to_list(&mut self, value: Typed, wanted: &Ty) -> Lowered<Expr> {
        let is_item = match wanted {
            Ty::Any => false,
            _ => !self.is_range(&value.ty) || value.ty.is(Family::Type),
        };
        if is_item {
            return Ok(Expr::List(vec![self.convert(value, wanted)?]));
        }
        let (list, item) = self.range(value)?;
        self.convert_items(list, &item, wanted)
    }

    /// The list of what `change` makes of each item.
    pub(super) fn map_items(
        &mut self,
        list: Expr,
        item: &Ty,
        mut change: impl FnMut(&mut Self, Typed) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        if let Expr::List(items) = list {
            let items = items.into_iter().map(|expr| change(self, item.clone().of(expr)));
            return items.collect::<Lowered<_>>().map(Expr::List);
        }
        let local = self.tables.predicates.fresh_local();
        let body = change(self, item.clone().of(Expr::Local(local)))?;
        Ok(build::each(Gather::Map, local, list, body))
    }

    /// The items of a list, or of a class that can be iterated over, and their type.
    pub(super) fn range(&mut self, value: Typed) -> Lowered<(Expr, Ty)> {
        match &value.ty {
            Ty::List(item) => Ok((value.expr, (**item).clone())),
            Ty::Any | Ty::Pending(_) => Ok((self.convert(value, &Ty::list(Ty::Any))?, Ty::Any)),
            ty if self.is_range(ty) => {
                let list = self.method(value, "range", Vec::new())?;
                self.range(list)
            }
            Ty::Builtin(class) if class.name == class.family.root() => {
                Err(Failure::wrong("", format!("`{}` is not a list", value.ty)))
            }
            ty if ty.is_number() => Err(Failure::wrong("", format!("`{ty}` is not a list"))),
            _ => Err(Failure::Untranslatable),
        }
    }

    /// The call of a dialect's own function, now that its use tells what it returns.
    fn resolve(&mut self, call: &PendingCall, result: &Ty) -> Expr {
        self.hook(HookKind::Function, call, result, None)
    }

    pub(in crate::predicate) fn hook(
        &mut self,
        kind: HookKind,
        call: &PendingCall,
        result: &Ty,
        rust_path: Option<String>,
    ) -> Expr {
        let (mut args, mut params) = (Vec::new(), Vec::new());
        for arg in &call.args {
            let sort = arg.ty.sort();
            let is_nullable = !matches!(sort, Sort::Optional(_)) && self.may_be_absent(&arg.expr);
            params.push(if is_nullable { Sort::Optional(Box::new(sort)) } else { sort });
            args.push(match &arg.ty {
                Ty::Pending(inner) => self.resolve(inner, &Ty::Any),
                _ => arg.expr.clone(),
            });
        }
        let result = match result.family() {
            Some(_) => Sort::Optional(Box::new(result.sort())),
            None => result.sort(),
        };
        let (name, stand_in) = (call.name.clone(), call.stand_in.clone());
        let signature = Signature { name, rust_path, params, result, stand_in };
        Expr::Hook { hook: hooks::want(self.tables, kind, &call.detail, signature), args }
    }

    fn may_be_absent(&self, expr: &Expr) -> bool {
        let Some(op) = self.op else { return false };
        match *expr {
            Expr::Slot(slot) => op.attributes[slot as usize].may_be_omitted(),
            Expr::Group { part: Part::Operand, index } => {
                op.operands[index as usize].arity == Arity::Optional
            }
            Expr::Group { part: Part::Result, index } => {
                op.results[index as usize].arity == Arity::Optional
            }
            _ => false,
        }
    }
}
