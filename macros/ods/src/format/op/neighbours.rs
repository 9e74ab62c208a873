//! Finds the elements that cannot follow `attr-dict`, a typed attribute or an `oilist`.

use super::Compiler;
use crate::cpp;
use crate::format::lookahead::Following;
use crate::format::syntax::{Directive, Kind, Node};
use crate::model::{AttributeKind, Element};

/// The outcome of a search among the elements that may come next.
enum Search<'n, 'a> {
    Found(&'n Node<'a>),
    /// An element that always has text came first.
    Blocked,
    /// All the elements may be empty.
    Passed,
}

impl<'a> Compiler<'a> {
    pub(super) fn check_neighbours(&mut self, node: &Node<'a>, following: Following<'_, 'a>) {
        if let Kind::Directive(Directive::AttrDict, _) = node.kind {
            if let Some(next) = self.next_where(following, &|next| self.opens_with_brace(next)) {
                let message =
                    format!("`attr-dict` and {} after it both start with `{{`", next.describe());
                let help = "use `attr-dict-with-keyword`, or put a keyword between them";
                self.session.error_with_help(&node.span, message, help);
            }
        } else if self.takes_trailing_type(node) {
            let is_colon = |next: &Node| matches!(next.kind, Kind::Literal(":"));
            if let Some(colon) = self.next_where(following, &is_colon) {
                let attribute = node.unqualified().describe();
                let message =
                    format!("this `:` would be read as the start of the type of {attribute}");
                let help = "give the attribute a constraint that fixes its type, or put another literal here";
                self.session.error_with_help(&colon.span, message, help);
            }
        }
    }

    /// `next` is the element after the `oilist`.
    pub(super) fn check_clause_keywords(&mut self, clauses: &[Vec<Node>], next: Option<&Node>) {
        let keywords = clauses.iter().map(|clause| &clause[0]);
        let rivals: Vec<&Node> = match next {
            Some(Node { kind: Kind::Clauses(others), .. }) => {
                others.iter().map(|other| &other[0]).collect()
            }
            _ => next.into_iter().collect(),
        };
        for (index, rival) in keywords.clone().chain(rivals).enumerate() {
            let Kind::Literal(text) = rival.kind else { continue };
            let is_same =
                |earlier: &&Node| matches!(earlier.kind, Kind::Literal(found) if found == text);
            if let Some(clause) = keywords.clone().take(index).find(is_same) {
                let message =
                    format!("`{text}` would be read as the start of an earlier `oilist` clause");
                let place = self.session.text.at(clause.span.clone());
                let mistake = self.session.mistake(&rival.span, message);
                self.session.report(mistake.related(place, "that clause is here"));
            }
        }
    }

    fn opens_with_brace(&self, node: &Node) -> bool {
        match node.unqualified().kind {
            Kind::Literal(text) => text == "{",
            Kind::Directive(directive, _) => directive == Directive::Regions,
            Kind::Variable(name) => match self.op.find(name) {
                Some(Element::Region(_)) => true,
                Some(Element::Attribute(slot)) => (self.op.attributes[slot].as_attr())
                    .is_some_and(|attr| cpp::unqualified(&attr.storage_type) == "DictionaryAttr"),
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether it is an attribute of any kind, which `: type` may follow.
    fn takes_trailing_type(&self, node: &Node) -> bool {
        let Kind::Variable(name) = node.unqualified().kind else { return false };
        let Some(Element::Attribute(slot)) = self.op.find(name) else { return false };
        self.op.attributes[slot].as_attr().is_some_and(|attr| {
            attr.value_type.as_ref().is_none_or(|ty| ty.builder_call.is_none())
                && (node.inside(Directive::Qualified).is_some()
                    || cpp::unqualified(&attr.storage_type) == "Attribute")
        })
    }

    /// An element that `wanted` holds for, and whose text may be the next.
    fn next_where<'n>(
        &self,
        following: Following<'n, 'a>,
        wanted: &dyn Fn(&Node) -> bool,
    ) -> Option<&'n Node<'a>> {
        match self.search(following.nodes, wanted) {
            Search::Found(node) => Some(node),
            Search::Blocked => None,
            Search::Passed => self.next_where(*following.outer?, wanted),
        }
    }

    fn search<'n>(&self, nodes: &'n [Node<'a>], wanted: &dyn Fn(&Node) -> bool) -> Search<'n, 'a> {
        for node in nodes {
            if wanted(node) {
                return Search::Found(node);
            }
            if let Kind::Group(group) = &node.kind {
                for branch in [&group.then, &group.otherwise] {
                    if let Search::Found(inner) = self.search(branch, wanted) {
                        return Search::Found(inner);
                    }
                }
            } else if !self.may_be_empty(node) {
                return Search::Blocked;
            }
        }
        Search::Passed
    }

    fn may_be_empty(&self, node: &Node) -> bool {
        let op = self.op;
        match node.unqualified().kind {
            Kind::Whitespace(_)
            | Kind::Clauses(_)
            | Kind::Directive(Directive::AttrDict | Directive::AttrDictWithKeyword, _) => true,
            Kind::Variable(name) => match op.find(name) {
                Some(Element::Operand(index)) => op.operands[index].arity.is_variable(),
                Some(Element::Region(index)) => op.regions[index].is_variadic,
                Some(Element::Successor(index)) => op.successors[index].is_variadic,
                Some(Element::Attribute(slot)) => match &op.attributes[slot].kind {
                    AttributeKind::Attr(attr) => attr.may_be_omitted(),
                    AttributeKind::Prop(property) => {
                        property.default_value.is_some() && property.has_optional_parser
                    }
                },
                Some(Element::Result(_)) | None => false,
            },
            _ => false,
        }
    }
}
