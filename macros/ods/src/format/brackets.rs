//! Pairs the brackets in a format.

use super::syntax::{Kind, Node};

/// A bracket that is certain to have no partner.
pub(super) fn unpaired_bracket<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<&'n Node<'a>> {
    let mut open: Vec<&Node> = Vec::new();
    for node in nodes {
        let opener = match &node.kind {
            Kind::Literal("<" | "(" | "[" | "{") => {
                open.push(node);
                continue;
            }
            Kind::Literal(">") => "<",
            Kind::Literal(")") => "(",
            Kind::Literal("]") => "[",
            Kind::Literal("}") => "{",
            // These may hold the partner.
            Kind::Custom(..) => return None,
            Kind::Group(group)
                if [&group.then, &group.otherwise].iter().any(|it| may_hold_partner(it)) =>
            {
                return None;
            }
            _ => continue,
        };
        if !matches!(open.pop(), Some(Node { kind: Kind::Literal(found), .. }) if *found == opener)
        {
            return Some(node);
        }
    }
    open.pop()
}

fn may_hold_partner(branch: &[Node]) -> bool {
    unpaired_bracket(branch).is_some()
        || branch.iter().any(|node| matches!(node.kind, Kind::Custom(..) | Kind::Group(_)))
}
