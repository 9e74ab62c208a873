//! The `$name`s of a pattern, and what they can stand for.

use opsmith_schema::expr::Expr;
use opsmith_schema::pattern::{Group, Register, Step};

use super::Compiler;
use crate::Mistake;
use crate::model::{Argument, Arity, Attribute, AttributeKind, Node, Op, Place, Text, Value};
use crate::predicate::{Bound, Kind, equal};
use crate::words::count;

/// Something that a pattern has matched or made.
#[derive(Clone)]
pub(super) struct Entity {
    pub register: Register,
    pub kind: Kind,
}

impl Entity {
    pub fn expr(&self) -> Expr {
        Expr::Argument(self.register)
    }

    pub fn bound(&self) -> Bound {
        (self.expr(), self.kind.clone())
    }
}

impl Kind {
    pub(super) fn of_arity(arity: Arity) -> Self {
        match arity {
            Arity::Single => Self::Value,
            Arity::Optional => Self::OptionalValue,
            Arity::Variadic | Arity::VariadicOfVariadic { .. } => Self::Values,
        }
    }

    pub(super) fn is_values(&self) -> bool {
        matches!(self, Self::Value | Self::OptionalValue | Self::Values | Self::Any)
    }

    pub(super) fn is_attribute(&self) -> bool {
        matches!(self, Self::Attribute(_) | Self::Property(_) | Self::Any)
    }

    pub(super) fn noun(&self) -> &'static str {
        match self {
            Self::Value | Self::OptionalValue => "a value",
            Self::Values => "a list of values",
            Self::Op => "an op without results",
            Self::Attribute(_) => "an attribute",
            Self::Property(_) => "a property",
            Self::Type | Self::Types => "a type",
            Self::Any => "anything",
        }
    }
}

/// What an op takes at one position of its dag.
#[derive(Clone, Copy)]
pub(super) enum Slot<'o> {
    Operand(usize, &'o Value),
    Attribute(&'o Attribute),
}

impl<'o> Slot<'o> {
    pub fn of(op: &'o Op, argument: Argument) -> Self {
        match argument {
            Argument::Operand(index) => Self::Operand(index, &op.operands[index]),
            Argument::Attribute(index) => Self::Attribute(&op.attributes[index]),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Operand(index, value) if value.name.is_empty() => format!("operand #{index}"),
            Self::Operand(_, value) => format!("`${}`", value.name),
            Self::Attribute(attr) => format!("`${}`", attr.name),
        }
    }

    /// What a message calls it.
    pub fn label(self, op: &Op) -> String {
        format!("{} of `{}`", self.name(), op.header.record)
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Operand(_, value) => Kind::of_arity(value.arity),
            Self::Attribute(attr) => match &attr.kind {
                AttributeKind::Attr(attr) => Kind::Attribute(Some(attr.clone())),
                AttributeKind::Prop(property) => Kind::Property(property.clone()),
            },
        }
    }
}

pub(super) struct Symbol {
    name: String,
    place: Place,
    /// One entity, or the groups of an op's results, which `$name__N` picks from.
    parts: Vec<Entity>,
    /// Whether it is the op that the pattern replaces.
    is_root: bool,
}

/// `res` and 1 for `res__1`.
pub(super) fn split_index(name: &str) -> (&str, Option<usize>) {
    match name.rsplit_once("__").map(|(stem, index)| (stem, index.parse())) {
        Some((stem, Ok(index))) => (stem, Some(index)),
        _ => (name, None),
    }
}

impl Compiler<'_> {
    /// Takes each group of an op's results.
    pub(super) fn results_of(&mut self, op: &Op, register: Register) -> Vec<Entity> {
        let group = |(index, result): (u32, &Value)| {
            let kind = Kind::of_arity(result.arity);
            let is_list = matches!(kind, Kind::Values);
            let entity =
                self.fill(kind, |to| Step::Results(Group { op: register, index, is_list, to }));
            self.declare(&entity, &result.constraint);
            entity
        };
        (0..).zip(&op.results).map(group).collect()
    }

    /// The parts as one entity: a list, if there are several.
    pub(super) fn pack(&mut self, mut parts: Vec<Entity>) -> Entity {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        self.compute(Expr::List(parts.iter().map(Entity::expr).collect()), Kind::Values)
    }

    /// The part that `name` picks with `__N`, or else all.
    pub(super) fn pick(&mut self, name: &Text, parts: Vec<Entity>) -> Vec<Entity> {
        let (stem, Some(index)) = split_index(name) else { return parts };
        let results =
            if let [Entity { kind: Kind::Op, .. }] = parts[..] { &[] } else { &parts[..] };
        vec![results.get(index).cloned().unwrap_or_else(|| {
            if let [Entity { kind: Kind::Any, .. }] = results {
                return self.unknown();
            }
            let message = format!(
                "`${stem}` has {}, so there is no `${name}`",
                count(results.len(), "result")
            );
            self.fail(Mistake::new(name.place, message).help(format!("the first is `${stem}__0`")))
        })]
    }

    fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    /// Binds a name of the source. One that is bound already must stand for the same.
    pub(super) fn bind_matched(&mut self, name: &Text, parts: Vec<Entity>, is_root: bool) {
        let (stem, place) = (split_index(name).0, name.place);
        let Some(known) = self.symbol(stem) else {
            if stem != "_" {
                self.symbols.push(Symbol { name: stem.to_owned(), place, parts, is_root });
            }
            return;
        };
        let (first, known) = (known.place, known.parts.clone());
        let (old, new) = (self.pack(known), self.pack(parts));
        let is_list = |entity: &Entity| matches!(entity.kind, Kind::Values);
        if old.kind.is_attribute() && new.kind.is_attribute()
            || old.kind.is_values() && new.kind.is_values() && is_list(&old) == is_list(&new)
            || matches!(old.kind, Kind::Any)
        {
            return self.check(equal(old.expr(), new.expr()));
        }
        let (old, new) = (old.kind.noun(), new.kind.noun());
        let mistake = Mistake::new(place, format!("`${stem}` is {new} here, but {old} before"));
        let help = "a name that is repeated asks for equal things; rename one";
        self.fail(mistake.related(first, "first bound here").help(help));
    }

    /// Binds the name of something that the replacement makes.
    pub(super) fn bind_built(&mut self, name: &Text, parts: Vec<Entity>) {
        let (stem, place) = (split_index(name).0, name.place);
        match self.symbol(stem).map(|known| known.place) {
            Some(first) => {
                let mistake = Mistake::new(place, format!("`${stem}` is bound twice"));
                self.fail(mistake.related(first, "first bound here"));
            }
            None if stem == "_" => {}
            None => {
                self.symbols.push(Symbol { name: stem.to_owned(), place, parts, is_root: false })
            }
        }
    }

    /// Binds every name in a part of the source that has a mistake.
    pub(super) fn bind_unknown(&mut self, node: &Node) {
        if let Some(name) =
            node.name.as_ref().filter(|name| self.symbol(split_index(name).0).is_none())
        {
            let unknown = self.unknown();
            self.bind_matched(name, vec![unknown], false);
        }
        node.args.iter().for_each(|arg| self.bind_unknown(arg));
    }

    /// What a name stands for.
    pub(super) fn lookup(&mut self, name: &Text) -> Vec<Entity> {
        if let Some(symbol) = self.symbol(split_index(name).0) {
            return self.pick(name, symbol.parts.clone());
        }
        let known = self.symbols.iter().map(|it| format!("${}", it.name)).collect::<Vec<_>>();
        let mistake = Mistake::new(name.place, format!("`${name}` is not bound"))
            .suggest(&format!("${name}"), known.iter().map(String::as_str))
            .or_help("a name is bound in the source, or by an op that is built earlier");
        vec![self.fail(mistake)]
    }

    /// The same, for a value that outlives the rewrite.
    pub(super) fn lookup_lasting(&mut self, name: &Text) -> Vec<Entity> {
        if self.symbol(split_index(name).0).is_some_and(|symbol| symbol.is_root) {
            let message = format!("`${name}` is the op that this pattern replaces");
            let mistake = Mistake::new(name.place, message);
            return vec![self.fail(mistake.help("its replacement cannot use its results"))];
        }
        self.lookup(name)
    }

    /// What an argument that must be a bare name stands for.
    pub(super) fn named(&mut self, node: &Node, user: &str) -> Entity {
        let Some(name) = node.name.as_ref().filter(|_| !node.is_dag) else {
            let message = format!("{user} takes a `$name` here, not {}", node.description);
            return self.fail(Mistake::new(node.place, message));
        };
        let parts = self.lookup(name);
        self.pack(parts)
    }
}
