//! How far the parser must look to tell an optional group from what may stand in its place.
//!
//! MLIR decides by the first token, and so cannot read ``(`,` `a` $a^)? (`,` `b` $b^)?`` without
//! the first group.

use super::syntax::{Directive, Group, Kind, Node};

/// What an element starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Literal(&'a str),
    Operand,
    Region,
    Type,
    /// The value of an attribute, property or parameter.
    Field,
}

/// The elements that follow one, from the innermost list outwards.
#[derive(Clone, Copy)]
pub(super) struct Following<'n, 'a> {
    pub nodes: &'n [Node<'a>],
    pub outer: Option<&'n Following<'n, 'a>>,
}

impl<'n, 'a> Following<'n, 'a> {
    /// The optional groups in the innermost list, up to and with the one at `last`.
    pub(super) fn groups_up_to(self, last: usize) -> impl Iterator<Item = &'n Group<'a>> {
        self.nodes[..=last].iter().filter_map(|node| match &node.kind {
            Kind::Group(group) => Some(group),
            _ => None,
        })
    }
}

/// Tells the token of a variable.
pub(super) type Classify<'c> = &'c dyn Fn(&str) -> Option<Token<'static>>;

/// The result of [`decide`].
pub(super) struct Decision {
    /// How many elements of the group the parser looks at.
    pub lookahead: u32,
    /// The later optional groups that no lookahead tells from this one, as indexes into the
    /// innermost list. Only optional groups, whitespace and `attr-dict` stand before them.
    pub twins: Vec<usize>,
}

/// Compares a group's first branch with its else branch, or with all that may come in its place.
pub(super) fn decide<'a>(
    group: &Group<'a>,
    following: Following<'_, 'a>,
    classify: Classify,
) -> Decision {
    let own = prefix(&group.then, classify);
    let mut decision = Decision { lookahead: 1, twins: Vec::new() };
    // Gives whether the two cannot be told apart. Two fields can be, by their own syntax.
    let mut compare = |rival: &[Node<'a>]| {
        let rival = prefix(rival, classify);
        let common = own.iter().zip(&rival).take_while(|(own, rival)| own == rival).count();
        if common < own.len() {
            decision.lookahead = decision.lookahead.max(common as u32 + 1);
        }
        common == own.len() && own.first().is_some_and(|first| *first != Token::Field)
    };
    if !group.otherwise.is_empty() {
        compare(&group.otherwise);
        return decision;
    }
    let (mut list, mut adjacent) = (Some(following), true);
    while let Some(Following { nodes, outer }) = list {
        for (index, node) in nodes.iter().enumerate() {
            match &node.kind {
                Kind::Group(rival) if rival.otherwise.is_empty() => {
                    if compare(&rival.then) && adjacent {
                        decision.twins.push(index);
                    }
                }
                Kind::Group(rival) => {
                    compare(&rival.then);
                    compare(&rival.otherwise);
                    return decision;
                }
                Kind::Clauses(clauses) => {
                    adjacent = false;
                    for clause in clauses {
                        compare(clause);
                    }
                }
                Kind::Whitespace(_) | Kind::Directive(Directive::AttrDict, _) => {}
                _ => {
                    compare(&nodes[index..]);
                    return decision;
                }
            }
        }
        (list, adjacent) = (outer.copied(), false);
    }
    decision
}

/// The literals that `nodes` start with, and the token after them if it is known.
fn prefix<'a>(nodes: &[Node<'a>], classify: Classify) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    for node in nodes {
        match &node.unqualified().kind {
            Kind::Whitespace(_) => continue,
            Kind::Literal(text) => {
                tokens.push(Token::Literal(text));
                continue;
            }
            Kind::Variable(name) => tokens.extend(classify(name)),
            Kind::Directive(Directive::Type, _) => tokens.push(Token::Type),
            _ => {}
        }
        break;
    }
    tokens
}
