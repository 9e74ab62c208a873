//! Checks the types of a syntax tree and turns it into an expression.

mod accessors;
mod algorithms;
mod calls;
mod classes;
mod convert;
mod failure;
mod lambdas;
mod methods;
mod operators;
mod overloads;
mod properties;
mod storage;
#[cfg(test)]
mod tests;
mod tree;

use std::rc::Rc;

use opsmith_schema::expr::Expr;

pub(super) use failure::{Failure, Lowered};

use super::build;
use super::syntax::Node;
use super::ty::{Ty, Typed};
use crate::Tables;
use crate::model::{Def, Model, Op};

/// How deep the lowering may recurse, through predicates, lambdas and the vocabulary together.
const MAX_DEPTH: u32 = 160;
/// How many nodes one constraint may visit or copy.
const MAX_STEPS: usize = 400_000;

/// The state of the lowering of one constraint, trait or value.
pub(super) struct Lowerer<'a> {
    pub model: &'a Model,
    pub tables: &'a mut Tables,
    /// The op whose `$name`s and accessors are in scope.
    op: Option<&'a Op>,
    /// Whether the result depends on `op`, and so cannot be shared.
    pub uses_op: bool,
    pub scope: Scope,
    /// The predicates that the `Concat`s around the current text have yet to fill in.
    holes: Vec<tree::Hole>,
    /// The methods whose bodies are being lowered.
    inlining: Vec<String>,
    depth: u32,
    steps: usize,
}

/// The names that a piece of text can see.
#[derive(Default)]
pub(super) struct Scope {
    /// Variables and placeholders, innermost last.
    pub names: Vec<(String, Typed)>,
    /// How many of `names` belong to a predicate with another `$_self`.
    hidden: usize,
    /// The C++ namespace. `None` inside the vocabulary, which sees only MLIR's core.
    pub namespace: Option<Rc<str>>,
    /// The object whose methods need no receiver.
    pub this: Option<Typed>,
    /// The definition whose builder is being read.
    building: Option<Rc<Def>>,
}

impl<'a> Lowerer<'a> {
    pub fn new(model: &'a Model, tables: &'a mut Tables, op: Option<&'a Op>) -> Self {
        let namespace = op.map_or(model.cpp_namespace(), |op| &op.cpp_namespace);
        let scope = Scope { namespace: Some(namespace.into()), ..Scope::default() };
        Self {
            model,
            tables,
            op,
            uses_op: false,
            scope,
            holes: Vec::new(),
            inlining: Vec::new(),
            depth: 0,
            steps: 0,
        }
    }

    pub fn define(&mut self, name: &str, value: Typed) {
        self.scope.names.push((name.to_owned(), value));
    }

    /// Lowers `text` in the current scope.
    pub fn text(&mut self, text: &str) -> Lowered {
        let tree = self.tables.predicates.parse(text).ok_or_else(|| Failure::of_syntax(text))?;
        self.node(&tree)
    }

    /// Runs `lower` with only the names in `scope`.
    fn within<T>(&mut self, scope: Scope, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = lower(self);
        self.scope = outer;
        result
    }

    fn spend(&mut self, steps: usize) -> Lowered<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS { Err(Failure::TooLarge) } else { Ok(()) }
    }

    fn deeper<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Failure::TooLarge);
        }
        self.depth += 1;
        let result = lower(self);
        self.depth -= 1;
        result
    }

    fn node(&mut self, node: &Node) -> Lowered {
        self.deeper(|this| match node {
            Node::Int(value) => Ok(Ty::INT.of(Expr::Int(*value))),
            Node::Float(value) => Ok(Ty::Float.of(Expr::Float(value.to_bits()))),
            Node::String(value) => Ok(Ty::String.of(Expr::String(value.clone()))),
            Node::Name(name) => this.name(name),
            Node::Placeholder(name) => this.placeholder(name),
            Node::Braces(items) => this.braces(items),
            Node::Unary(operator, value) => this.unary(operator, value),
            Node::Binary(operator, lhs, rhs) => this.binary_node(operator, lhs, rhs),
            Node::And(terms) => this.junction(terms, build::all),
            Node::Or(terms) => this.junction(terms, build::any),
            Node::Conditional(parts) => this.conditional(parts),
            Node::Call(callee, args) => this.call(callee, args),
            Node::Member(object, name) => this.field(object, name),
            Node::Index(list, index) => this.index(list, index),
            Node::Lambda(_) => Err(Failure::Untranslatable),
        })
    }

    fn nodes(&mut self, nodes: &[Node]) -> Lowered<Vec<Typed>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            values.push(self.node(node)?);
        }
        Ok(values)
    }

    fn variable(&self, name: &str) -> Lowered<Option<Typed>> {
        let mut index = self.scope.names.len();
        while index > 0 {
            index -= 1;
            if self.scope.names[index].0 == name {
                let is_hidden = index < self.scope.hidden;
                return if is_hidden {
                    Err(Failure::Hidden)
                } else {
                    Ok(Some(self.scope.names[index].1.clone()))
                };
            }
        }
        Ok(None)
    }

    fn placeholder(&mut self, name: &str) -> Lowered {
        if let Some(value) = self.variable(name)? {
            return Ok(value);
        }
        match name {
            "$_ctxt" | "$_ctx" | "$_loc" => Ok(Ty::class("MLIRContext").of(Expr::Null)),
            "$_builder" => Ok(Ty::class("Builder").of(Expr::Null)),
            "$_op" => Ok(Ty::class("Operation").of(Expr::Op)),
            tree::HOLE => self.fill_hole(),
            _ => self.element(name),
        }
    }

    fn braces(&mut self, items: &[Node]) -> Lowered {
        let items = self.nodes(items)?;
        let mut known =
            items.iter().map(|item| &item.ty).filter(|ty| !matches!(ty, Ty::Pending(_)));
        let first =
            known.next().cloned().unwrap_or(if items.is_empty() { Ty::Null } else { Ty::Any });
        let item_ty = known.fold(first, |common, ty| convert::common_type(&common, ty));
        // Braces that are no list initialise a struct.
        let items = items.into_iter().map(|item| self.convert(item, &item_ty));
        let items = items.collect::<Lowered<_>>().map_err(Failure::soften)?;
        Ok(Ty::list(item_ty).of(Expr::List(items)))
    }

    fn index(&mut self, list: &Node, index: &Node) -> Lowered {
        let (list, index) = (self.node(list)?, self.node(index)?);
        self.method(list, "at", vec![index])
    }
}
