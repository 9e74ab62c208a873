//! `custom` directives: those that the runtime supplies, and the signatures of the others.

use std::ops::Range;

use heck::ToUpperCamelCase;
use opsmith_schema::HookId;
use opsmith_schema::format::{
    DefElement, DefFormat, Delimiter, Directive, DirectiveArg, Groups, Handler, OpElement,
    OpFormat, Part, Values,
};

use super::Session;
use crate::cpp;
use crate::model::{Arity, Def, Op, Region, Value};

/// What the hook of a directive takes and gives.
#[derive(Clone, PartialEq, Eq)]
pub struct Signature {
    /// The hook. Its detail is the directive's name.
    pub hook: HookId,
    /// Whether its parser may find nothing.
    pub optional: bool,
    /// Its arguments, in order.
    pub args: Vec<Argument>,
}

/// An argument of a directive.
#[derive(Clone, PartialEq, Eq)]
pub struct Argument {
    /// A name for it, made from the definition's. Two may be equal.
    pub name: String,
    /// Whether the parser gives it or gets it.
    pub mode: Mode,
    /// What it holds.
    pub item: Item,
    /// How many.
    pub shape: Shape,
}

/// Whether the parser of a directive gives an argument or gets it. The printer gets all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// It gives it.
    Bound,
    /// It gets it.
    Ref,
}

/// What an argument of a directive holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// Operands.
    Operand,
    /// Types.
    Type,
    /// The attribute, property or parameter with this index.
    Field(usize),
    /// Named attributes.
    Dictionary,
    /// Regions.
    Region,
    /// Successors.
    Successor,
    /// A string from the format.
    Text,
}

/// How many items an argument of a directive holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// One.
    One,
    /// None or one.
    Optional,
    /// Any number.
    List,
    /// Any number of lists.
    Lists,
}

/// The signature of each hook that an op's directives use.
pub fn op_directives(op: &Op, format: &OpFormat) -> Vec<Signature> {
    fn visit(op: &Op, elements: &[OpElement], found: &mut Vec<Signature>) {
        for element in elements {
            let groups = match element {
                OpElement::Custom(directive) => {
                    add_signature(found, directive, &|part| op_argument(op, part));
                    continue;
                }
                OpElement::Optional(group) => std::slice::from_ref(&**group),
                OpElement::Clauses(clauses) => clauses,
                _ => continue,
            };
            for group in groups {
                visit(op, &group.then, found);
                visit(op, &group.otherwise, found);
            }
        }
    }
    let mut found = Vec::new();
    visit(op, &format.elements, &mut found);
    found
}

/// The signature of each hook that the directives of a type or attribute use.
pub fn def_directives(def: &Def, format: &DefFormat) -> Vec<Signature> {
    fn visit(def: &Def, element: &DefElement, found: &mut Vec<Signature>) {
        match element {
            DefElement::Custom(directive) => {
                add_signature(found, directive, &|part| def_argument(def, part));
            }
            DefElement::Members { members, .. } => {
                members.iter().for_each(|member| visit(def, &member.value, found));
            }
            DefElement::Optional(group) => {
                group
                    .then
                    .iter()
                    .chain(&group.otherwise)
                    .for_each(|inner| visit(def, inner, found));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    format.elements.iter().for_each(|element| visit(def, element, &mut found));
    found
}

/// The name, item and shape of a part as an argument.
pub(super) type Describe<'d> = &'d dyn Fn(Part) -> (String, Item, Shape);

fn add_signature(found: &mut Vec<Signature>, directive: &Directive, describe: Describe) {
    if let Handler::Hook(hook) = directive.handler
        && found.iter().all(|signature| signature.hook != hook)
    {
        let args = arguments(&directive.args, describe);
        found.push(Signature { hook, optional: directive.optional, args });
    }
}

fn arguments(args: &[DirectiveArg], describe: Describe) -> Vec<Argument> {
    let argument = |arg: &DirectiveArg| {
        let (mode, (name, item, shape)) = match *arg {
            DirectiveArg::Bound(part) => (Mode::Bound, describe(part)),
            DirectiveArg::Ref(part) => (Mode::Ref, describe(part)),
            DirectiveArg::Text(_) => (Mode::Ref, ("text".to_owned(), Item::Text, Shape::One)),
        };
        Argument { name, mode, item, shape }
    };
    args.iter().map(argument).collect()
}

pub(super) fn op_argument(op: &Op, part: Part) -> (String, Item, Shape) {
    let values = |list: &[Value], groups, all: &str| match groups {
        Groups::All => (all.to_owned(), Shape::List),
        Groups::One(index) => {
            let value = &list[index as usize];
            let shape = match value.arity {
                Arity::Single => Shape::One,
                Arity::Optional => Shape::Optional,
                Arity::Variadic => Shape::List,
                Arity::VariadicOfVariadic { .. } => Shape::Lists,
            };
            (value.name.clone(), shape)
        }
    };
    let regions = |list: &[Region], groups, all: &str, item| match groups {
        Groups::All => (all.to_owned(), item, Shape::List),
        Groups::One(index) => {
            let region = &list[index as usize];
            (region.name.clone(), item, if region.is_variadic { Shape::List } else { Shape::One })
        }
    };
    match part {
        Part::Field(index) => {
            let attribute = &op.attributes[index as usize];
            field(&attribute.name, index, attribute.may_be_omitted())
        }
        Part::Operands(groups) => {
            let (name, shape) = values(&op.operands, groups, "operands");
            (name, Item::Operand, shape)
        }
        Part::Types(of) => {
            let (name, shape) = match of {
                Values::Operands(groups) => values(&op.operands, groups, "operand"),
                Values::Results(groups) => values(&op.results, groups, "result"),
            };
            let suffix =
                if matches!(shape, Shape::One | Shape::Optional) { "type" } else { "types" };
            (format!("{name}_{suffix}"), Item::Type, shape)
        }
        Part::Regions(groups) => regions(&op.regions, groups, "regions", Item::Region),
        Part::Successors(groups) => regions(&op.successors, groups, "successors", Item::Successor),
        Part::AttrDict => ("attributes".to_owned(), Item::Dictionary, Shape::List),
        Part::PropDict => ("properties".to_owned(), Item::Dictionary, Shape::List),
    }
}

pub(super) fn def_argument(def: &Def, part: Part) -> (String, Item, Shape) {
    let Part::Field(index) = part else { unreachable!("a type or attribute has only parameters") };
    let parameter = &def.parameters[index as usize];
    field(&parameter.name, index, parameter.is_optional())
}

fn field(name: &str, index: u32, optional: bool) -> (String, Item, Shape) {
    (
        name.to_owned(),
        Item::Field(index as usize),
        if optional { Shape::Optional } else { Shape::One },
    )
}

/// What makes two uses of one name need different hooks.
#[derive(PartialEq)]
pub(super) struct Overload {
    optional: bool,
    args: Vec<(Mode, Shape, Content)>,
}

/// What the Rust type of an argument's items is chosen by.
#[derive(PartialEq)]
enum Content {
    /// The unqualified C++ type of a field.
    Field(String),
    Other(Item),
}

/// Tells the C++ type of a field.
pub(super) type FieldType<'d> = &'d dyn Fn(usize) -> &'d str;

/// A `custom` directive, or a field with a syntax of its own, before its handler is known.
pub(super) struct Call<'c> {
    pub name: &'c str,
    pub span: &'c Range<usize>,
    pub args: Vec<DirectiveArg>,
    pub optional: bool,
    pub implicit: bool,
}

impl Session<'_> {
    pub(super) fn directive(
        &mut self,
        call: Call,
        describe: Describe,
        field_type: FieldType,
    ) -> Directive {
        let Call { name, span, args, optional, implicit } = call;
        let kind = |argument: Argument| {
            let kind = match argument.item {
                Item::Field(index) => {
                    Content::Field(cpp::unqualified(field_type(index)).to_owned())
                }
                other => Content::Other(other),
            };
            (argument.mode, argument.shape, kind)
        };
        let kinds = arguments(&args, describe).into_iter().map(kind).collect();
        let overload = Overload { optional, args: kinds };
        let handler = core_directive(name, &args, &overload).unwrap_or_else(|| {
            let name = if implicit { name.to_upper_camel_case() } else { name.to_owned() };
            Handler::Hook(self.overload_hook(name, overload, span))
        });
        Directive { handler, args, optional, implicit, spaced: self.spacing.value() }
    }

    /// C++ overloads a name and Rust does not, so later signatures are numbered: `Name2`.
    fn overload_hook(&mut self, name: String, overload: Overload, span: &Range<usize>) -> HookId {
        let namesakes = || self.overloads.iter().filter(|known| known.0 == name);
        let found = namesakes().position(|known| known.1 == overload);
        let number = found.unwrap_or_else(|| namesakes().count()) + 1;
        let detail = if number == 1 { name.clone() } else { format!("{name}{number}") };
        if found.is_none() {
            self.overloads.push((name, overload));
        }
        self.directive_hook(&detail, span)
    }
}

/// The directives of MLIR's core, if the arguments are those that it declares.
fn core_directive(name: &str, args: &[DirectiveArg], overload: &Overload) -> Option<Handler> {
    let is = |index: usize, list: bool, content: Content| {
        overload.args.get(index).is_some_and(|(mode, shape, found)| {
            *mode == Mode::Bound && (*shape == Shape::List) == list && *found == content
        })
    };
    let is_list = |index, item| is(index, true, Content::Other(item));
    let is_field = |index, class: &str| is(index, false, Content::Field(class.to_owned()));
    let text = |index: usize| match args.get(index) {
        Some(DirectiveArg::Text(text)) => Some(text.trim()),
        _ => None,
    };
    match name {
        "DimensionList" if args.len() == 1 && is_field(0, "DenseI64ArrayAttr") => {
            Some(Handler::DimensionList)
        }
        "DynamicIndexList" if is_list(0, Item::Operand) && is_field(1, "DenseI64ArrayAttr") => {
            let mut next = 2 + usize::from(is_field(2, "DenseBoolArrayAttr"));
            next += usize::from(is_list(next, Item::Type) || text(next) == Some("{}"));
            let delimiter = match text(next).map(cpp::unqualified) {
                None => {
                    return (args.len() == next)
                        .then_some(Handler::DynamicIndexList(Delimiter::Square));
                }
                Some("None") => Delimiter::None,
                Some("Paren") => Delimiter::Paren,
                Some("Square") => Delimiter::Square,
                Some("LessGreater") => Delimiter::Angle,
                Some("Braces") => Delimiter::Brace,
                Some(_) => return None,
            };
            (args.len() == next + 1).then_some(Handler::DynamicIndexList(delimiter))
        }
        _ => None,
    }
}
