//! Compiles the format of an op.

mod bindings;
mod groups;
mod neighbours;
mod types;

use opsmith_schema::format::{
    Class, DirectiveArg, Field, Groups, OpElement, OpFormat, Part, Presence, Stripped, Syntax,
    Values,
};

use super::directive::{Call, op_argument};
use super::lookahead::Following;
use super::syntax::{Directive, Kind, Node, Whitespace};
use super::{Session, overlap};
use crate::Tables;
use crate::model::{Arity, AttributeKind, Model, Op, Sizing, TraitKind, Value};
use bindings::{Bindings, describe};

/// Compiles the `assemblyFormat` of `op`. `None` if it has none, or after reporting mistakes.
pub(crate) fn op_format(model: &Model, tables: &mut Tables, op: &Op) -> Option<OpFormat> {
    let mut session = Session::new(model, tables, op.assembly_format.as_ref()?);
    let nodes = session.parse()?;
    let mut compiler =
        Compiler { session, op, bound: Bindings::default(), stripped_slots: Vec::new() };
    let mut format = OpFormat::default();
    for (index, node) in nodes.iter().enumerate() {
        let following = Following { nodes: &nodes[index + 1..], outer: None };
        format.elements.extend(compiler.element(node, following, Role::Plain));
    }
    compiler.check_all_bound();
    compiler.resolve_types(&mut format);
    format.lumps_operands = compiler.bound.has(Part::Operands(Groups::All));
    format.lumps_operand_types = compiler.bound.has(Part::Types(Values::Operands(Groups::All)));
    format.lumps_result_types = compiler.bound.has(Part::Types(Values::Results(Groups::All)));
    format.has_prop_dict = compiler.bound.has(Part::PropDict);
    format.shown_slots = compiler.shown_slots(&format);
    compiler.require_properties_shown(&format);
    overlap::of_op(op, &format.elements, &mut compiler.session.ambiguities);
    compiler.session.settle_ambiguities(|| may_tie_parts(op), &|part| {
        let types = if let Part::Operands(groups) = part {
            Part::Types(Values::Operands(groups))
        } else {
            part
        };
        let span = compiler.bound.overlap(part).or_else(|| compiler.bound.overlap(types))?;
        Some((span.clone(), describe(op, part)))
    });
    format.stripped_slots = compiler.stripped_slots;
    let Session { hooks, requirements, failed, .. } = compiler.session;
    (!failed).then_some(OpFormat { hooks, requirements, ..format })
}

/// Whether anything may tie the presence of one of its parts to that of another.
fn may_tie_parts(op: &Op) -> bool {
    op.has_verifier
        || op.has_region_verifier
        || op.operand_sizing == Sizing::Equal
        || op.result_sizing == Sizing::Equal
        || op.traits.iter().any(|listed| match &listed.kind {
            TraitKind::Pred(condition) => condition.relation.is_none(),
            TraitKind::Native(native) => !native.is_core,
            TraitKind::Interface(used) => {
                !used.interface.is_core && used.interface.verify.is_some()
            }
            TraitKind::Effects { .. } => false,
        })
}

struct Compiler<'a> {
    session: Session<'a>,
    op: &'a Op,
    bound: Bindings,
    stripped_slots: Vec<(u32, String)>,
}

/// What an element is to the optional group or clause that holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is in no optional group.
    Plain,
    /// The parser knows the group by it.
    Opener,
    /// It is the anchor, and not the opener.
    Anchor,
    /// It is a unit anchor that the text around it stands for.
    Flag,
    Member,
}

impl<'a> Compiler<'a> {
    fn element(
        &mut self,
        node: &Node<'a>,
        following: Following<'_, 'a>,
        role: Role,
    ) -> Option<OpElement> {
        self.check_neighbours(node, following);
        match &node.kind {
            Kind::Literal(text) => Some(OpElement::Literal(self.session.spacing.literal(text))),
            Kind::Whitespace(Whitespace::Nothing) => {
                self.session.spacing.no_space();
                None
            }
            Kind::Whitespace(Whitespace::Space) => {
                self.session.spacing.glue();
                self.session.spacing.word();
                Some(OpElement::Space)
            }
            Kind::Whitespace(Whitespace::Newline) => Some(OpElement::Newline),
            Kind::Group(group) => Some(self.group(group, following)),
            Kind::Clauses(clauses) => Some(self.clauses(clauses, following)),
            Kind::Custom(name, args) => self.custom(name, args, node, role),
            Kind::Directive(Directive::FunctionalType, args) => {
                let (inputs, results) = (self.bind_types(&args[0]), self.bind_types(&args[1]));
                let spaced = self.session.spacing.value();
                Some(OpElement::FunctionalType { inputs: inputs?, results: results?, spaced })
            }
            _ => {
                let part = self.bind(node)?;
                Some(self.part(part, node, role))
            }
        }
    }

    fn part(&mut self, part: Part, node: &Node, role: Role) -> OpElement {
        let qualified = node.inside(Directive::Qualified).is_some();
        let spacing = &mut self.session.spacing;
        match part {
            Part::Field(slot) if role == Role::Flag => OpElement::Flag(slot),
            Part::Field(slot) => self.field(slot, node, role, qualified),
            Part::Operands(groups) => OpElement::Operands { groups, spaced: spacing.value() },
            Part::Regions(groups) => OpElement::Regions { groups, spaced: spacing.value() },
            Part::Successors(groups) => OpElement::Successors { groups, spaced: spacing.value() },
            Part::Types(of) => {
                let spaced = spacing.value();
                let class = match self.value(of) {
                    Some(Value { arity: Arity::Single, constraint, .. }) => {
                        self.session.class(&constraint.cpp_type, &self.op.cpp_namespace, qualified)
                    }
                    _ => Class::default(),
                };
                OpElement::Types { of, class, spaced }
            }
            Part::AttrDict => {
                spacing.word();
                let keyword =
                    matches!(node.kind, Kind::Directive(Directive::AttrDictWithKeyword, _));
                OpElement::AttrDict { keyword }
            }
            Part::PropDict => {
                spacing.word();
                OpElement::PropDict
            }
        }
    }

    /// The declaration of one group of operands or results.
    fn value(&self, of: Values) -> Option<&'a Value> {
        match of {
            Values::Operands(Groups::One(index)) => Some(&self.op.operands[index as usize]),
            Values::Results(Groups::One(index)) => Some(&self.op.results[index as usize]),
            _ => None,
        }
    }

    fn field(&mut self, slot: u32, node: &Node, role: Role, qualified: bool) -> OpElement {
        let attribute = &self.op.attributes[slot as usize];
        let (syntax, may_be_absent) = match &attribute.kind {
            AttributeKind::Attr(attr) => {
                let syntax = self.session.attribute_syntax(attr, &self.op.cpp_namespace, qualified);
                (Some(syntax), attr.is_optional)
            }
            AttributeKind::Prop(property) => (self.session.property_syntax(property), false),
        };
        let Some(syntax) = syntax else {
            let (name, span) = (&attribute.name, &node.span);
            let args = vec![DirectiveArg::Bound(Part::Field(slot))];
            let optional = role == Role::Opener;
            return self.call(Call { name, span, args, optional, implicit: true });
        };
        match &syntax {
            Syntax::Attribute { value_type: Some(value_type), .. } => {
                value_type.hooks().into_iter().for_each(|hook| self.session.need_hook(hook));
            }
            Syntax::Attribute {
                class: Class { stripped: Some(Stripped::Def(class)), .. }, ..
            } => {
                self.stripped_slots.push((slot, class.clone()));
            }
            _ => {}
        }
        let presence = match role {
            Role::Opener => Presence::Optional,
            Role::Plain if may_be_absent => Presence::Optional,
            Role::Member if may_be_absent => Presence::Likely,
            _ => Presence::Required,
        };
        OpElement::Field(Field {
            index: slot,
            syntax,
            presence,
            spaced: self.session.spacing.value(),
        })
    }

    fn custom(&mut self, name: &str, args: &[Node], node: &Node, role: Role) -> Option<OpElement> {
        let compiled: Vec<_> = args.iter().filter_map(|arg| self.argument(arg)).collect();
        let (span, optional) = (&node.span, role == Role::Opener);
        (compiled.len() == args.len())
            .then(|| self.call(Call { name, span, args: compiled, optional, implicit: false }))
    }

    fn call(&mut self, call: Call) -> OpElement {
        let op = self.op;
        let field_type = |slot: usize| match &op.attributes[slot].kind {
            AttributeKind::Attr(attr) => &*attr.storage_type,
            AttributeKind::Prop(property) => &*property.storage_type,
        };
        OpElement::Custom(self.session.directive(call, &|part| op_argument(op, part), &field_type))
    }

    /// The `attr-dict` has no place for a property.
    fn require_properties_shown(&mut self, format: &OpFormat) {
        let hidden = (0..).zip(&self.op.attributes).filter(|(slot, attribute)| {
            !format.has_prop_dict
                && attribute.as_attr().is_none()
                && !format.shown_slots.contains(slot)
        });
        let mut parts = Vec::new();
        for (slot, property) in hidden {
            parts.push(Part::Field(slot));
            if !property.may_be_omitted() {
                let (what, name) = (describe(self.op, Part::Field(slot)), &property.name);
                let help = format!(
                    "add `${name}` or `prop-dict`; `attr-dict` has no place for a property"
                );
                self.session.missing(&what, property.place, &help);
            }
        }
        self.session.require(parts, &[], true);
    }

    /// The slots that the text shows, or that follow from it.
    fn shown_slots(&self, format: &OpFormat) -> Vec<u32> {
        let op = self.op;
        let field = |part| if let Part::Field(slot) = part { Some(slot) } else { None };
        let mut slots: Vec<_> = self.bound.parts().filter_map(field).collect();
        let mut next = op.attributes.len() as u32;
        let operands_apart = !format.lumps_operands;
        if op.operand_sizing == Sizing::Segments {
            slots.extend(operands_apart.then_some(next));
            next += 1;
        }
        if op.result_sizing == Sizing::Segments
            && !format.lumps_result_types
            && !format.infers_results
        {
            slots.push(next);
        }
        for operand in op.operands.iter().filter(|_| operands_apart) {
            if let Arity::VariadicOfVariadic { sizes } = operand.arity {
                slots.push(sizes as u32);
            }
        }
        slots
    }
}
