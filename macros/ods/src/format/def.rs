//! Compiles the format of a type or an attribute.

use std::ops::Range;

use opsmith_schema::ParamDesc;
use opsmith_schema::format::{
    DefElement, DefFormat, DefGroup, DirectiveArg, Field, Member, Part, Presence,
};

use super::ambiguity::Ambiguity;
use super::brackets::unpaired_bracket;
use super::directive::{Call, def_argument};
use super::lookahead::{self, Following, Token};
use super::syntax::{Directive, Group, Kind, Node, Whitespace};
use super::{Session, overlap};
use crate::Tables;
use crate::model::{Def, Model};

/// Compiles the `assemblyFormat` of `def`. `None` if it has none, or after reporting mistakes.
pub(crate) fn def_format(
    model: &Model,
    tables: &mut Tables,
    def: &Def,
    params: &[ParamDesc],
) -> Option<DefFormat> {
    let mut session = Session::new(model, tables, def.assembly_format.as_ref()?);
    let nodes = session.parse()?;
    let mut compiler = Compiler { session, def, params, bound: vec![None; params.len()] };
    let mut elements = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let following = Following { nodes: &nodes[index + 1..], outer: None };
        elements.extend(compiler.element(node, following, false));
    }
    compiler.check_all_bound();
    overlap::of_def(&elements, &mut compiler.session.ambiguities);
    if let Some(bracket) = unpaired_bracket(&nodes) {
        let message = format!("{} has no partner", bracket.describe());
        let help = "a parser finds the end of a type or an attribute by its brackets";
        compiler.session.error_with_help(&bracket.span, message, help);
    }
    compiler.session.settle_ambiguities(
        || def.has_verifier || def.traits.iter().any(|it| it.as_pred().is_some()),
        &|part| {
            let Part::Field(index) = part else { return None };
            let name = format!("parameter `{}`", def.parameters[index as usize].name);
            Some((compiler.bound[index as usize].clone()?, name))
        },
    );
    let Session { hooks, requirements, failed, .. } = compiler.session;
    (!failed).then_some(DefFormat { elements, hooks, requirements })
}

struct Compiler<'a> {
    session: Session<'a>,
    def: &'a Def,
    params: &'a [ParamDesc],
    /// Where each parameter is bound.
    bound: Vec<Option<Range<usize>>>,
}

impl<'a> Compiler<'a> {
    /// `opens` tells whether the parser knows the enclosing group by this element.
    fn element(
        &mut self,
        node: &Node<'a>,
        following: Following<'_, 'a>,
        opens: bool,
    ) -> Option<DefElement> {
        match &node.kind {
            Kind::Literal(text) => Some(DefElement::Literal(self.session.spacing.literal(text))),
            Kind::Whitespace(Whitespace::Nothing) => {
                self.session.spacing.no_space();
                None
            }
            Kind::Whitespace(whitespace) => {
                self.session.spacing.glue();
                let is_space = matches!(whitespace, Whitespace::Space);
                Some(if is_space { DefElement::Space } else { DefElement::Newline })
            }
            Kind::Variable(_) | Kind::Directive(Directive::Qualified, _) => {
                let index = self.bind(node)?;
                let presence =
                    if self.params[index].optional { Presence::Likely } else { Presence::Required };
                Some(self.parameter(index, node, presence, opens))
            }
            Kind::Custom(name, args) => self.custom(name, args, node, opens),
            Kind::Directive(Directive::Params, _) => {
                self.members(std::slice::from_ref(node), false)
            }
            Kind::Directive(Directive::Struct, args) => {
                let element = self.members(args, true)?;
                self.check_after_struct(&element, following.nodes.first());
                Some(element)
            }
            Kind::Group(group) => self.group(group, following),
            Kind::String(_) | Kind::Directive(Directive::Ref, _) => {
                let message = format!("{} can only be an argument of `custom`", node.describe());
                self.session.reject(self.session.mistake(&node.span, message))
            }
            Kind::Directive(..) | Kind::Clauses(_) => {
                let message =
                    format!("{} can only be used in the format of an op", node.describe());
                self.session.reject(self.session.mistake(&node.span, message))
            }
        }
    }

    fn is_optional(&self, index: usize) -> bool {
        self.def.parameters[index].is_optional()
    }

    /// The parameter that `$name` or `qualified($name)` means.
    fn find(&mut self, node: &Node) -> Option<usize> {
        let node = node.unqualified();
        let Kind::Variable(name) = node.kind else {
            let message = format!("expected a parameter, found {}", node.describe());
            return self.session.reject(self.session.mistake(&node.span, message));
        };
        let names = self.def.parameters.iter().map(|parameter| &*parameter.name);
        names.clone().position(|found| found == name).or_else(|| {
            let message = format!("`{}` has no parameter named `{name}`", self.def.name);
            self.session.reject(self.session.mistake(&node.span, message).suggest(name, names))
        })
    }

    fn bind(&mut self, node: &Node) -> Option<usize> {
        let index = self.find(node)?;
        let span = &node.unqualified().span;
        if self.def.parameters[index].is_self_type {
            let message = "the type of the attribute itself cannot be in its format";
            let help = "it is written after the attribute, as in `#a.b<1> : i32`";
            self.session.error_with_help(span, message, help);
            return None;
        }
        self.mark_bound(index, span);
        Some(index)
    }

    fn mark_bound(&mut self, index: usize, span: &Range<usize>) {
        match &self.bound[index] {
            Some(first) => {
                let what = format!("parameter `{}`", self.def.parameters[index].name);
                self.session.duplicate(&what, first, span);
            }
            None => self.bound[index] = Some(span.clone()),
        }
    }

    fn parameter(
        &mut self,
        index: usize,
        node: &Node,
        presence: Presence,
        opens: bool,
    ) -> DefElement {
        let parameter = &self.def.parameters[index];
        let qualified = node.inside(Directive::Qualified).is_some();
        match self.session.parameter_syntax(parameter, &self.params[index].kind, qualified) {
            Some(syntax) => {
                let spaced = self.session.spacing.value();
                DefElement::Field(Field { index: index as u32, syntax, presence, spaced })
            }
            None => {
                let args = vec![DirectiveArg::Bound(Part::Field(index as u32))];
                let (name, span) = (&parameter.name, &node.span);
                self.call(Call { name, span, args, optional: opens, implicit: true })
            }
        }
    }

    fn call(&mut self, call: Call) -> DefElement {
        let def = self.def;
        let field_type = |index: usize| &*def.parameters[index].cpp_type;
        DefElement::Custom(self.session.directive(
            call,
            &|part| def_argument(def, part),
            &field_type,
        ))
    }

    fn custom(
        &mut self,
        name: &str,
        args: &[Node],
        node: &Node,
        opens: bool,
    ) -> Option<DefElement> {
        let compiled: Vec<_> = args.iter().filter_map(|arg| self.argument(arg)).collect();
        let span = &node.span;
        (compiled.len() == args.len()).then(|| {
            self.call(Call { name, span, args: compiled, optional: opens, implicit: false })
        })
    }

    fn argument(&mut self, node: &Node) -> Option<DirectiveArg> {
        if let Kind::String(text) = &node.kind {
            return Some(DirectiveArg::Text(text.clone()));
        }
        let Some(referred) = node.inside(Directive::Ref) else {
            return Some(DirectiveArg::Bound(Part::Field(self.bind(node)? as u32)));
        };
        let index = self.find(referred)?;
        // The attribute's own type is known before any of its text is read.
        if self.bound[index].is_none() && !self.def.parameters[index].is_self_type {
            let message = format!("{} must be bound before `ref` can use it", referred.describe());
            self.session.error(&referred.span, message);
        }
        Some(DirectiveArg::Ref(Part::Field(index as u32)))
    }

    /// `params`, or the arguments of `struct`.
    fn members(&mut self, nodes: &[Node], named: bool) -> Option<DefElement> {
        let spaced = self.session.spacing.value();
        let mut members = Vec::new();
        for node in nodes {
            if !matches!(node.kind, Kind::Directive(Directive::Params, _)) {
                members.extend(self.member(node));
                continue;
            }
            if nodes.len() > 1 {
                let message = "`params` must be the only argument of `struct`";
                return self.session.reject(self.session.mistake(&node.span, message));
            }
            for index in 0..self.params.len() {
                if !self.def.parameters[index].is_self_type {
                    self.mark_bound(index, &node.span);
                    let likely = !named && self.params[index].optional;
                    let presence = if likely { Presence::Likely } else { Presence::Required };
                    self.session.spacing.no_space();
                    let value = self.parameter(index, node, presence, false);
                    members.push(Member { index: index as u32, value });
                }
            }
        }
        if !named {
            self.require_members_in_order(&members);
        }
        Some(DefElement::Members { members, named, spaced })
    }

    fn member(&mut self, node: &Node) -> Option<Member> {
        self.session.spacing.no_space();
        let Kind::Custom(name, args) = &node.kind else {
            let index = self.bind(node)?;
            let value = self.parameter(index, node, Presence::Required, false);
            return Some(Member { index: index as u32, value });
        };
        let value = self.custom(name, args, node, false)?;
        match parameters_of(&value)[..] {
            [index] if args.len() == 1 => Some(Member { index, value }),
            _ => {
                let message = "`custom` inside `struct` takes one parameter and nothing else";
                self.session.error(&node.span, message);
                None
            }
        }
    }

    fn check_after_struct(&mut self, element: &DefElement, next: Option<&Node>) {
        if let Some(Node { kind: Kind::Literal(","), span }) = next
            && parameters_of(element).iter().any(|&index| self.is_optional(index as usize))
        {
            let message = "a `,` after a `struct` with optional parameters is ambiguous";
            self.session.error_with_help(span, message, "move the `struct` to the end of the list");
        }
    }

    fn group(&mut self, group: &Group<'a>, following: Following<'_, 'a>) -> Option<DefElement> {
        let opener = self.session.group_opener(group);
        // Unlike in an op, the first branch has no bearing on the spacing of what follows it.
        let spacing = self.session.spacing;
        let then = self.branch(&group.then, &following, opener);
        self.session.spacing = spacing;
        let otherwise = self.branch(&group.otherwise, &following, None);
        let anchor = group.anchor();
        let anchored = &(if group.inverted { &otherwise } else { &then })[group.anchor];
        let anchors = anchored.as_ref().map(parameters_of).unwrap_or_default();
        let is_understood = anchored.is_some() || matches!(anchor.kind, Kind::Whitespace(_));
        if is_understood && anchors.is_empty() {
            let message =
                format!("{} cannot be an anchor, as it binds no parameter", anchor.describe());
            self.session.error(&anchor.span, message);
        }
        let anchors: Vec<_> = anchors.into_iter().map(Part::Field).collect();
        for (branch, has_anchor) in [(&then, !group.inverted), (&otherwise, group.inverted)] {
            let mut parts = Vec::new();
            branch.iter().flatten().for_each(|element| collect_parts(element, &mut parts));
            self.session.require(parts, &anchors, has_anchor);
        }
        let decision = lookahead::decide(group, following, &|_| Some(Token::Field));
        if decision.is_ambiguous() {
            let later: Vec<_> =
                decision.passed.iter().map(|it| self.named_parts(it.anchor())).collect();
            self.session.note_twins(group, &anchors, &decision, &later);
        }
        Some(DefElement::Optional(Box::new(DefGroup {
            anchors,
            inverted: group.inverted,
            lookahead: decision.lookahead,
            then: then.into_iter().flatten().collect(),
            otherwise: otherwise.into_iter().flatten().collect(),
        })))
    }

    /// The parameters that a later element will bind.
    fn named_parts(&self, node: &Node) -> Vec<Part> {
        match &node.kind {
            Kind::Variable(name) => {
                let index =
                    self.def.parameters.iter().position(|parameter| parameter.name == *name);
                index.map(|index| Part::Field(index as u32)).into_iter().collect()
            }
            Kind::Directive(Directive::Qualified | Directive::Struct, args)
            | Kind::Custom(_, args) => args.iter().flat_map(|arg| self.named_parts(arg)).collect(),
            _ => Vec::new(),
        }
    }

    /// Without names, a member that has no default to show in its place must be present before one
    /// that is written the same way.
    fn require_members_in_order(&mut self, members: &[Member]) {
        let syntax = |member: &'_ Member| match &member.value {
            DefElement::Field(field) => Some(field.syntax.clone()),
            _ => None,
        };
        for (position, member) in members.iter().enumerate() {
            let param = &self.params[member.index as usize];
            if param.optional && param.default.is_none() {
                let alike =
                    members[position + 1..].iter().filter(|later| syntax(later) == syntax(member));
                let parts: Vec<_> = alike.map(|later| Part::Field(later.index)).collect();
                if !parts.is_empty() {
                    let absent = vec![Part::Field(member.index)];
                    self.session.ambiguities.push(Ambiguity::of_absence(absent, parts, true));
                }
            }
        }
    }

    /// One entry for each of `nodes`.
    fn branch(
        &mut self,
        nodes: &[Node<'a>],
        outer: &Following<'_, 'a>,
        opener: Option<usize>,
    ) -> Vec<Option<DefElement>> {
        let mut elements = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let following = Following { nodes: &nodes[index + 1..], outer: Some(outer) };
            let element = self.element(node, following, opener == Some(index));
            for parameter in element.iter().flat_map(parameters_of) {
                if !self.is_optional(parameter as usize) {
                    let name = &self.def.parameters[parameter as usize].name;
                    let message =
                        format!("parameter `{name}` is in an optional group, but is not optional");
                    let help = "declare it as an `OptionalParameter` or a `DefaultValuedParameter`";
                    self.session.error_with_help(&node.span, message, help);
                }
            }
            elements.push(element);
        }
        elements
    }

    fn check_all_bound(&mut self) {
        for (index, (parameter, bound)) in (0..).zip(self.def.parameters.iter().zip(&self.bound)) {
            if bound.is_some() || parameter.is_self_type {
                continue;
            }
            if parameter.is_optional() {
                self.session.require(vec![Part::Field(index)], &[], true);
            } else {
                let what = format!("parameter `{}`", parameter.name);
                self.session.missing(&what, parameter.place, &format!("add `${}`", parameter.name));
            }
        }
    }
}

/// The parameters that an element binds, outside any optional group.
fn parameters_of(element: &DefElement) -> Vec<u32> {
    match element {
        DefElement::Field(field) => vec![field.index],
        DefElement::Custom(directive) => {
            let bound = |arg: &DirectiveArg| match *arg {
                DirectiveArg::Bound(Part::Field(index)) => Some(index),
                _ => None,
            };
            directive.args.iter().filter_map(bound).collect()
        }
        DefElement::Members { members, .. } => members.iter().map(|member| member.index).collect(),
        _ => Vec::new(),
    }
}

/// Adds the parameters that an element binds, in its optional groups too.
fn collect_parts(element: &DefElement, parts: &mut Vec<Part>) {
    parts.extend(parameters_of(element).into_iter().map(Part::Field));
    if let DefElement::Optional(group) = element {
        group.then.iter().chain(&group.otherwise).for_each(|inner| collect_parts(inner, parts));
    }
}
