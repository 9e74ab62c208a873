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

/// Tells the token of a variable.
pub(super) type Classify<'c> = &'c dyn Fn(&str) -> Option<Token<'static>>;

/// The result of [`decide`].
pub(super) struct Decision<'n, 'a> {
    /// How many elements of the group the parser looks at.
    pub lookahead: u32,
    /// The optional groups that follow, with only whitespace and `attr-dict` between.
    pub passed: Vec<&'n Group<'a>>,
    /// Those of `passed` that no lookahead tells from this one.
    pub twins: Vec<usize>,
    /// Whether none tells it from the text after those, which is always there.
    pub hides_fixed_text: bool,
    /// Whether its else branch starts exactly as it does.
    pub hides_else: bool,
}

/// Compares a group's first branch with its else branch, or with all that may come in its place.
pub(super) fn decide<'n, 'a>(
    group: &Group<'a>,
    following: Following<'n, 'a>,
    classify: Classify,
) -> Decision<'n, 'a> {
    let own = prefix(&group.then, classify);
    let mut decision = Decision {
        lookahead: 1,
        passed: Vec::new(),
        twins: Vec::new(),
        hides_fixed_text: false,
        hides_else: false,
    };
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
        decision.hides_else =
            compare(&group.otherwise) && own == prefix(&group.otherwise, classify);
        return decision;
    }
    let (mut list, mut adjacent) = (Some(following), true);
    while let Some(Following { nodes, outer }) = list {
        for (index, node) in nodes.iter().enumerate() {
            match &node.kind {
                Kind::Group(rival) if rival.otherwise.is_empty() => {
                    if compare(&rival.then) && adjacent {
                        decision.twins.push(decision.passed.len());
                    }
                    decision.passed.extend(adjacent.then_some(rival));
                    // From an equal group on, that group's own twins say the same.
                    adjacent &= own != prefix(&rival.then, classify);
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
                    decision.hides_fixed_text = compare(&nodes[index..]) && adjacent;
                    return decision;
                }
            }
        }
        (list, adjacent) = (outer.copied(), false);
    }
    decision
}

impl Decision<'_, '_> {
    pub(super) fn is_ambiguous(&self) -> bool {
        self.hides_else || self.hides_fixed_text || !self.twins.is_empty()
    }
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
