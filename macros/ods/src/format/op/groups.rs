//! Optional groups and the clauses of an `oilist`.

use opsmith_schema::format::{Groups, OpElement, OpGroup, Part, Values};

use super::bindings::part_of;
use super::{Compiler, Role};
use crate::format::lookahead::{self, Following, Token};
use crate::format::syntax::{Directive, Group, Kind, Node};
use crate::model::{AttributeKind, Element, PropertyKind};

/// Where an element stands, which decides what it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Anchor,
    Group,
    Clause,
}

impl Position {
    fn describe(self) -> &'static str {
        match self {
            Self::Anchor => "be the anchor of an optional group",
            Self::Group => "be in an optional group",
            Self::Clause => "be in a clause of an `oilist`",
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn group(&mut self, group: &Group<'a>, following: Following<'_, 'a>) -> OpElement {
        let opener = self.session.group_opener(group);
        let anchors = self.anchors(group.anchor());
        let [then, otherwise] = [false, true].map(|is_else| {
            let nodes = if is_else { &group.otherwise } else { &group.then };
            let has_anchor = is_else == group.inverted;
            let first_bound = self.bound.len();
            let mut elements = Vec::with_capacity(nodes.len());
            for (index, node) in nodes.iter().enumerate() {
                let is_anchor = has_anchor && index == group.anchor;
                self.check_position(
                    node,
                    if is_anchor { Position::Anchor } else { Position::Group },
                );
                let role = match is_anchor {
                    _ if !is_else && opener == Some(index) => Role::Opener,
                    true if index > 0 && self.is_unit(node) => Role::Flag,
                    true => Role::Anchor,
                    false => Role::Member,
                };
                let rest = Following { nodes: &nodes[index + 1..], outer: Some(&following) };
                elements.extend(self.element(node, rest, role));
            }
            self.session.require(self.presences(first_bound), &anchors, has_anchor);
            elements
        });
        let decision = lookahead::decide(group, following, &|name| self.token(name));
        if decision.is_ambiguous() {
            let later: Vec<_> =
                decision.passed.iter().map(|it| self.anchors(it.anchor())).collect();
            self.session.note_twins(group, &anchors, &decision, &later);
        }
        let (inverted, lookahead) = (group.inverted, decision.lookahead);
        OpElement::Optional(Box::new(OpGroup { anchors, inverted, lookahead, then, otherwise }))
    }

    pub(super) fn clauses(
        &mut self,
        clauses: &[Vec<Node<'a>>],
        following: Following<'_, 'a>,
    ) -> OpElement {
        let compile = |nodes: &Vec<Node<'a>>| {
            let first_bound = self.bound.len();
            let mut then = Vec::with_capacity(nodes.len());
            for (index, node) in nodes.iter().enumerate() {
                self.check_position(node, Position::Clause);
                let role =
                    if nodes.len() == 2 && self.is_unit(node) { Role::Flag } else { Role::Member };
                // What follows the list need not follow a clause, and MLIR does not look there.
                let rest = Following { nodes: &nodes[index + 1..], outer: None };
                then.extend(self.element(node, rest, role));
            }
            let anchors = self.presences(first_bound);
            OpGroup { anchors, inverted: false, lookahead: 1, then, otherwise: Vec::new() }
        };
        let compiled = clauses.iter().map(compile).collect();
        self.check_clause_keywords(clauses, following.nodes.first());
        OpElement::Clauses(compiled)
    }

    /// The parts from the `first` binding on, each once, with operands in place of their types.
    fn presences(&self, first: usize) -> Vec<Part> {
        let mut parts = Vec::new();
        for part in self.bound.parts().skip(first).filter_map(presence) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    /// The parts whose presence is that of an anchor.
    fn anchors(&self, node: &Node) -> Vec<Part> {
        match &node.kind {
            Kind::Custom(_, args) => args.iter().flat_map(|arg| self.anchors(arg)).collect(),
            Kind::Directive(Directive::FunctionalType, args) => {
                self.values(&args[0]).ok().map(Part::Types).and_then(presence).into_iter().collect()
            }
            _ => part_of(self, node).ok().and_then(presence).into_iter().collect(),
        }
    }

    fn is_unit(&self, node: &Node) -> bool {
        let Kind::Variable(name) = node.kind else { return false };
        let Some(Element::Attribute(slot)) = self.op.find(name) else { return false };
        match &self.op.attributes[slot].kind {
            AttributeKind::Attr(attr) => attr.is_unit(),
            AttributeKind::Prop(property) => matches!(property.kind, PropertyKind::Unit),
        }
    }

    fn token(&self, name: &str) -> Option<Token<'static>> {
        match self.op.find(name)? {
            Element::Operand(_) => Some(Token::Operand),
            Element::Region(_) => Some(Token::Region),
            Element::Attribute(slot) => {
                let node =
                    Node { span: 0..0, kind: Kind::Variable(&self.op.attributes[slot].name) };
                (!self.is_unit(&node)).then_some(Token::Field)
            }
            Element::Result(_) | Element::Successor(_) => None,
        }
    }

    fn check_position(&mut self, node: &Node, position: Position) {
        let is_anchor = position == Position::Anchor;
        let node = node.unqualified();
        match &node.kind {
            Kind::Literal(_) | Kind::Whitespace(_) | Kind::Group(_) if !is_anchor => {}
            Kind::Variable(name) => self.check_variable(name, node, position),
            Kind::Directive(Directive::Type | Directive::FunctionalType, args) => {
                let inner = if is_anchor { Position::Group } else { position };
                args.iter().for_each(|arg| self.check_position(arg, inner));
            }
            Kind::Custom(..) if position == Position::Group => {}
            Kind::Custom(_, args) => {
                let is_bound = |arg: &&Node| {
                    arg.inside(Directive::Ref).is_none() && !matches!(arg.kind, Kind::String(_))
                };
                args.iter().filter(is_bound).for_each(|arg| self.check_position(arg, position));
                if is_anchor && !args.iter().any(|arg| is_bound(&arg)) {
                    let message =
                        format!("{} cannot be an anchor, as it binds nothing", node.describe());
                    self.session.error(&node.span, message);
                }
            }
            _ => {
                let message = format!("{} cannot {}", node.describe(), position.describe());
                self.session.error(&node.span, message);
            }
        }
    }

    fn check_variable(&mut self, name: &str, node: &Node, position: Position) {
        let op = self.op;
        let optional_values = "declare it as `Optional` or `Variadic`";
        let (kind, help) = match op.find(name) {
            Some(Element::Operand(i)) if !op.operands[i].arity.is_variable() => {
                ("operand", optional_values)
            }
            Some(Element::Result(i)) if !op.results[i].arity.is_variable() => {
                ("result", optional_values)
            }
            Some(Element::Successor(_)) => {
                let message = format!("a successor cannot {}", position.describe());
                return self.session.error(&node.span, message);
            }
            Some(Element::Attribute(slot)) if position != Position::Group => {
                match &op.attributes[slot].kind {
                    AttributeKind::Attr(attr) if !attr.may_be_omitted() => {
                        ("attribute", "declare it as an `OptionalAttr` or a `DefaultValuedAttr`")
                    }
                    AttributeKind::Prop(property) if property.default_value.is_none() => {
                        ("property", "declare it as an `OptionalProp` or a `DefaultValuedProp`")
                    }
                    AttributeKind::Prop(property)
                        if position == Position::Anchor && !property.has_optional_parser =>
                    {
                        let message = format!(
                            "property `{name}` has no `optionalParser`, so it cannot be an anchor"
                        );
                        return self.session.error(&node.span, message);
                    }
                    _ => return,
                }
            }
            _ => return,
        };
        let message =
            format!("{kind} `{name}` is always present, so it cannot {}", position.describe());
        self.session.error_with_help(&node.span, message, help);
    }
}

/// The part that is present exactly when `part` has something to print.
fn presence(part: Part) -> Option<Part> {
    match part {
        Part::Types(Values::Operands(groups @ Groups::One(_))) => Some(Part::Operands(groups)),
        Part::AttrDict | Part::PropDict => None,
        _ => Some(part),
    }
}
