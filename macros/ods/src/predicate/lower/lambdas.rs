//! Inlines lambdas and the methods that definitions declare.

use std::rc::Rc;

use opsmith_schema::expr::{Expr, Gather, LocalId};

use super::{Failure, Lowered, Lowerer};
use crate::predicate::build;
use crate::predicate::syntax::{Lambda, Name, Node, Statement};
use crate::predicate::ty::{PendingCall, Ty, Typed};

/// What the statements of a body are lowered against.
#[derive(Clone, Copy)]
struct Body<'b> {
    /// The declared type of what it returns.
    result: Option<&'b Name>,
    /// What it returns if the statements end without a `return`.
    rest: Option<&'b Typed>,
}

impl Lowerer<'_> {
    /// Runs `lower` with each name bound to its value, which is evaluated only once.
    pub(in crate::predicate) fn with_names(
        &mut self,
        names: impl IntoIterator<Item = (String, Typed)>,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        let outer = self.scope.names.len();
        let mut lets = Vec::new();
        for (name, value) in names {
            self.bind(name, value, &mut lets);
        }
        let result = lower(self);
        self.unbind(outer, lets, result)
    }

    // These two are apart from `with_names` so that each of its instances is small.
    fn bind(&mut self, name: String, mut value: Typed, lets: &mut Vec<(LocalId, Expr)>) {
        if !build::is_cheap(&value.expr) {
            let local = self.tables.predicates.fresh_local();
            lets.push((local, std::mem::replace(&mut value.expr, Expr::Local(local))));
        }
        self.scope.names.push((name, value));
    }

    fn unbind(&mut self, outer: usize, lets: Vec<(LocalId, Expr)>, result: Lowered) -> Lowered {
        self.scope.names.truncate(outer);
        lets.into_iter().try_rfold(result?, |body, (local, value)| self.enclose(local, value, body))
    }

    fn enclose(&mut self, local: LocalId, value: Expr, body: Typed) -> Lowered {
        let Ty::Pending(call) = &body.ty else {
            let expr = Expr::Let { local, value: Box::new(value), body: Box::new(body.expr) };
            return Ok(body.ty.of(expr));
        };
        self.spend(call.args.len() * build::size(&value))?;
        let args = call.args.iter().map(|arg| self.enclose(local, value.clone(), arg.clone()));
        let args = args.collect::<Lowered<_>>()?;
        let call = PendingCall { args, ..(**call).clone() };
        Ok(Ty::Pending(Rc::new(call)).of(Expr::Null))
    }

    pub(super) fn inline(&mut self, lambda: &Lambda, args: Vec<Typed>) -> Lowered {
        let (wanted, given) = (lambda.params.len(), args.len());
        if wanted != given {
            let message =
                format!("this lambda has {wanted} parameters, but is given {given} values");
            return Err(Failure::wrong("", message));
        }
        let mut names = Vec::new();
        for ((ty, name), arg) in lambda.params.iter().zip(args) {
            names.push((name.clone(), self.declared_as(ty, arg)?));
        }
        let body = Body { result: lambda.result.as_ref(), rest: None };
        self.with_names(names, |this| this.statements(&lambda.body, body))
    }

    /// `value` in a variable of the type `declared`.
    pub(super) fn declared_as(&mut self, declared: &Name, value: Typed) -> Lowered {
        match self.type_named(declared) {
            None | Some(Ty::Any) => Ok(value),
            Some(Ty::Bool) => Ok(Ty::Bool.of(build::to_bool(self.truth(value)?))),
            Some(ty) => Ok(Typed { expr: self.convert(value, &ty)?, ty }),
        }
    }

    fn statements(&mut self, statements: &[Statement], body: Body<'_>) -> Lowered {
        let Some((first, others)) = statements.split_first() else {
            let rest = body.rest.ok_or(Failure::Untranslatable)?;
            self.spend(build::size(&rest.expr))?;
            return Ok(rest.clone());
        };
        self.deeper(|this| match first {
            Statement::Return(node) => this.returned(node, body),
            Statement::Declare { ty, name, value } => {
                let value = this.node(value)?;
                let value = this.declared_as(ty, value)?;
                this.with_names([(name.clone(), value)], |this| this.statements(others, body))
            }
            _ if others.is_empty() => this.compound(first, body),
            _ => {
                let rest = this.statements(others, body)?;
                this.compound(first, Body { rest: Some(&rest), ..body })
            }
        })
    }

    fn returned(&mut self, node: &Node, body: Body<'_>) -> Lowered {
        let value = self.node(node)?;
        match body.result {
            Some(ty) => self.declared_as(ty, value),
            None => Ok(value),
        }
    }

    fn compound(&mut self, statement: &Statement, body: Body<'_>) -> Lowered {
        match statement {
            Statement::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                let (then, otherwise) =
                    (self.statements(then, body)?, self.statements(otherwise, body)?);
                self.choose(condition, then, otherwise)
            }
            Statement::For { ty, name, list, body: inner } => {
                self.search_loop(ty, name, list, inner, body)
            }
            Statement::Block(inner) => self.statements(inner, body),
            _ => Err(Failure::Untranslatable),
        }
    }

    /// A loop of the form `for (x : list) if (condition) return constant;`.
    fn search_loop(
        &mut self,
        ty: &Name,
        name: &str,
        list: &Node,
        inner: &[Statement],
        body: Body<'_>,
    ) -> Lowered {
        let [Statement::If { condition, then, otherwise }] = inner else {
            return Err(Failure::Untranslatable);
        };
        let list = self.node(list)?;
        let (list, item) = self.range(list)?;
        let local = self.tables.predicates.fresh_local();
        let item = self.declared_as(ty, item.of(Expr::Local(local)))?;
        let found = self.with_names([(name.to_owned(), item)], |this| {
            Ok(Ty::Bool.of(this.condition(condition)?))
        })?;
        let early = self.statements(then, Body { rest: None, ..body })?;
        if !otherwise.is_empty() || !matches!(early.expr, Expr::Bool(_) | Expr::Int(_)) {
            return Err(Failure::Untranslatable);
        }
        let late = self.statements(&[], body)?;
        self.choose(build::each(Gather::Any, local, list, found.expr), early, late)
    }
}
