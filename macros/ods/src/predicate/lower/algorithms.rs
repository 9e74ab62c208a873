//! The algorithms of `llvm` and `std` that take a function or iterators.

use opsmith_schema::expr::{Expr, Function, Gather};

use super::calls::core_name;
use super::{Failure, Lowered, Lowerer};
use crate::predicate::build;
use crate::predicate::syntax::{Name, Node};
use crate::predicate::ty::Ty;

/// The range `x` of `x.begin()` or `std::begin(x)`, where `side` is `begin`.
fn iterator<'n>(node: &'n Node, side: &str) -> Option<&'n Node> {
    let Node::Call(callee, args) = node else { return None };
    match (&**callee, &args[..]) {
        (Node::Member(range, name), []) if name.path == side => Some(range),
        (Node::Name(name), [range]) if core_name(&name.path) == Some(side) => Some(range),
        _ => None,
    }
}

/// The range that the arguments start with, whole or as two iterators, and the other arguments.
fn split_range(args: &[Node]) -> Option<(&Node, &[Node])> {
    match args {
        [begin, end, rest @ ..] if let Some(range) = iterator(begin, "begin") => {
            (iterator(end, "end") == Some(range)).then_some((range, rest))
        }
        _ => args.split_first(),
    }
}

impl Lowerer<'_> {
    /// Lowers a call if it is of an algorithm.
    pub(super) fn algorithm(&mut self, name: &Name, args: &[Node]) -> Option<Lowered> {
        let name = core_name(&name.path)?;
        let (range, rest) = split_range(args)?;
        let (gather, function) = match (name, rest) {
            ("all_of", [function]) => (Gather::All, function),
            ("any_of" | "none_of", [function]) => (Gather::Any, function),
            ("map_range" | "map_to_vector", [function]) => (Gather::Map, function),
            ("count_if" | "make_filter_range" | "filter_to_vector", [function]) => {
                (Gather::Filter, function)
            }
            ("is_sorted" | "count", _) if rest.len() + 1 < args.len() => {
                return Some(self.over_range(name, range, rest));
            }
            _ => return None,
        };
        Some(self.each(gather, range, function).map(|result| match name {
            "none_of" => Ty::Bool.of(build::not(result.expr)),
            "count_if" => Ty::INT.of(build::call(Function::Size, vec![result.expr])),
            _ => result,
        }))
    }

    fn over_range(&mut self, function: &str, range: &Node, rest: &[Node]) -> Lowered {
        let mut args = vec![self.node(range)?];
        args.extend(self.nodes(rest)?);
        self.call_named(&Name::plain(function), args)
    }

    fn each(&mut self, gather: Gather, range: &Node, function: &Node) -> Lowered {
        let range = self.node(range)?;
        let (list, item) = self.range(range)?;
        let local = self.tables.predicates.fresh_local();
        let body = self.apply(function, vec![item.clone().of(Expr::Local(local))])?;
        let (ty, body) = match (gather, body.ty.clone()) {
            (Gather::Map, Ty::Pending(_)) => (Ty::list(Ty::Any), self.convert(body, &Ty::Any)?),
            (Gather::Map, ty) => (Ty::list(ty), body.expr),
            (Gather::Filter, _) => (Ty::list(item), self.truth(body)?),
            _ => (Ty::Bool, self.truth(body)?),
        };
        Ok(ty.of(build::each(gather, local, list, body)))
    }

    /// Whether a search finds anything, if `lhs` is one and `rhs` is the end of its range.
    pub(super) fn search(&mut self, lhs: &Node, rhs: &Node) -> Lowered<Option<Expr>> {
        let Some(whole) = iterator(rhs, "end") else { return Ok(None) };
        let Node::Call(callee, args) = lhs else { return Err(Failure::Untranslatable) };
        let (Node::Name(name), Some((range, rest))) = (&**callee, split_range(args)) else {
            return Err(Failure::Untranslatable);
        };
        let found = match (core_name(&name.path).filter(|_| range == whole), rest) {
            (Some("find"), [_]) => self.over_range("is_contained", range, rest)?,
            (Some("find_if"), [function]) => self.each(Gather::Any, range, function)?,
            (Some("adjacent_find"), []) => {
                let range = self.node(range)?;
                self.method(range, "hasEqualNeighbours", Vec::new())?
            }
            _ => return Err(Failure::Untranslatable),
        };
        Ok(Some(found.expr))
    }
}
