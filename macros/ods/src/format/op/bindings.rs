//! Resolves the names in an op's format, and sees that each part is bound exactly once.

use std::mem::discriminant;
use std::ops::Range;

use opsmith_schema::format::{DirectiveArg, Groups, Part, Values};

use super::Compiler;
use crate::Mistake;
use crate::format::syntax::{Directive, Kind, Node};
use crate::model::{Element, Op, Place};

/// The parts that are bound so far, and where.
#[derive(Default)]
pub(super) struct Bindings(Vec<(Part, Range<usize>)>);

impl Bindings {
    pub(super) fn parts(&self) -> impl Iterator<Item = Part> {
        self.0.iter().map(|bound| bound.0)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether exactly this is bound.
    pub(super) fn has(&self, part: Part) -> bool {
        self.0.iter().any(|bound| bound.0 == part)
    }

    /// Where some of `part` is bound.
    pub(super) fn overlap(&self, part: Part) -> Option<&Range<usize>> {
        let overlaps = |other: Part| match (part, other) {
            (Part::Operands(a), Part::Operands(b))
            | (Part::Regions(a), Part::Regions(b))
            | (Part::Successors(a), Part::Successors(b))
            | (Part::Types(Values::Operands(a)), Part::Types(Values::Operands(b)))
            | (Part::Types(Values::Results(a)), Part::Types(Values::Results(b))) => {
                a == b || a == Groups::All || b == Groups::All
            }
            _ => part == other,
        };
        let alike = |bound: &&(Part, _)| discriminant(&bound.0) == discriminant(&part);
        self.0.iter().filter(alike).find(|bound| overlaps(bound.0)).map(|bound| &bound.1)
    }
}

/// The part that a variable or a directive names.
pub(super) fn part_of(compiler: &Compiler, node: &Node) -> Result<Part, Mistake> {
    let misplaced = |place: &str| {
        compiler
            .session
            .mistake(&node.span, format!("{} can only be used {place}", node.describe()))
    };
    let directive = match &node.kind {
        Kind::Variable(name) => {
            let one = |index: usize| Groups::One(index as u32);
            return Ok(match compiler.variable(name, node)? {
                Element::Operand(index) => Part::Operands(one(index)),
                Element::Attribute(index) => Part::Field(index as u32),
                Element::Region(index) => Part::Regions(one(index)),
                Element::Successor(index) => Part::Successors(one(index)),
                Element::Result(_) => {
                    let message =
                        format!("only the type of the result `{name}` can be in the format");
                    let mistake = compiler.session.mistake(&node.span, message);
                    return Err(mistake.help(format!("write `type(${name})`")));
                }
            });
        }
        Kind::Directive(directive, args) => (directive, args),
        Kind::String(_) => return Err(misplaced("as an argument of `custom`")),
        _ => return Err(misplaced("outside the arguments of a directive")),
    };
    match directive {
        (Directive::AttrDict | Directive::AttrDictWithKeyword, _) => Ok(Part::AttrDict),
        (Directive::PropDict, _) => Ok(Part::PropDict),
        (Directive::Operands, _) => Ok(Part::Operands(Groups::All)),
        (Directive::Regions, _) => Ok(Part::Regions(Groups::All)),
        (Directive::Successors, _) => Ok(Part::Successors(Groups::All)),
        (Directive::Type, args) => compiler.values(&args[0]).map(Part::Types),
        (Directive::Qualified, args) => match part_of(compiler, &args[0]) {
            Ok(Part::Field(slot)) if compiler.op.attributes[slot as usize].as_attr().is_some() => {
                Ok(Part::Field(slot))
            }
            Ok(Part::Types(of)) => Ok(Part::Types(of)),
            Err(mistake)
                if !matches!(args[0].kind, Kind::Directive(Directive::FunctionalType, _)) =>
            {
                Err(mistake)
            }
            _ => {
                let message = "`qualified` takes an attribute or a `type` directive";
                Err(compiler.session.mistake(&args[0].span, message))
            }
        },
        (Directive::Results, _) => Err(misplaced("in `type` or `functional-type`")),
        (Directive::Ref, _) => Err(misplaced("as an argument of `custom`")),
        (Directive::FunctionalType, _) => Err(misplaced("outside the arguments of a directive")),
        (Directive::Params | Directive::Struct, _) => {
            Err(misplaced("in the format of a type or an attribute"))
        }
    }
}

impl Compiler<'_> {
    fn variable(&self, name: &str, node: &Node) -> Result<Element, Mistake> {
        self.op.find(name).ok_or_else(|| {
            let message = format!(
                "`{}` has no operand, attribute, result, region or successor named `{name}`",
                self.op.name
            );
            self.session.mistake(&node.span, message).suggest(name, self.op.names())
        })
    }

    /// The argument of `type` or of `functional-type`.
    pub(super) fn values(&self, node: &Node) -> Result<Values, Mistake> {
        let found = match &node.kind {
            Kind::Directive(Directive::Operands, _) => return Ok(Values::Operands(Groups::All)),
            Kind::Directive(Directive::Results, _) => return Ok(Values::Results(Groups::All)),
            Kind::Variable(name) => match self.variable(name, node)? {
                Element::Operand(index) => return Ok(Values::Operands(Groups::One(index as u32))),
                Element::Result(index) => return Ok(Values::Results(Groups::One(index as u32))),
                _ => part_of(self, node).map(|part| describe(self.op, part))?,
            },
            _ => node.describe(),
        };
        let message = format!("expected operands or results, whose types to show, found {found}");
        Err(self.session.mistake(&node.span, message))
    }

    fn mark_bound(&mut self, part: Part, span: &Range<usize>) {
        if let Some(first) = self.bound.overlap(part) {
            self.session.duplicate(&describe(self.op, part), first, span);
        }
        self.bound.0.push((part, span.clone()));
    }

    pub(super) fn bind(&mut self, node: &Node) -> Option<Part> {
        match part_of(self, node) {
            Ok(part) => {
                self.mark_bound(part, &node.span);
                Some(part)
            }
            Err(mistake) => self.session.reject(mistake),
        }
    }

    /// Binds an argument of `functional-type`.
    pub(super) fn bind_types(&mut self, node: &Node) -> Option<Values> {
        match self.values(node) {
            Ok(of) => {
                self.mark_bound(Part::Types(of), &node.span);
                Some(of)
            }
            Err(mistake) => self.session.reject(mistake),
        }
    }

    /// Binds an argument of `custom`.
    pub(super) fn argument(&mut self, node: &Node) -> Option<DirectiveArg> {
        if let Kind::String(text) = &node.kind {
            return Some(DirectiveArg::Text(text.clone()));
        }
        if let Some(referred) = node.inside(Directive::Ref) {
            return self.reference(referred).map(DirectiveArg::Ref);
        }
        let part = self.bind(node)?;
        if let Part::Operands(Groups::All)
        | Part::Regions(Groups::All)
        | Part::Successors(Groups::All)
        | Part::Types(Values::Operands(Groups::All) | Values::Results(Groups::All)) = part
        {
            let message =
                "a custom directive binds operands, results, regions and successors by name";
            self.session.error_with_help(&node.span, message, "list each as a `$variable`");
        }
        Some(DirectiveArg::Bound(part))
    }

    fn reference(&mut self, node: &Node) -> Option<Part> {
        let part = part_of(self, node).map_err(|mistake| self.session.report(mistake)).ok()?;
        let is_bound = match part {
            Part::Types(of) if self.value(of).is_some() => self.bound.overlap(part).is_some(),
            _ => self.bound.has(part),
        };
        if part == Part::PropDict {
            self.session.error(&node.span, "`ref` cannot take `prop-dict`");
        } else if !is_bound {
            let written = &self.session.text[node.span.clone()];
            let message = format!("`{written}` must be bound before `ref` can use it");
            self.session.error(&node.span, message);
        }
        Some(part)
    }

    pub(super) fn check_all_bound(&mut self) {
        let op = self.op;
        for (index, operand) in op.operands.iter().enumerate() {
            self.require(Part::Operands, index, &operand.name, operand.place, "operands");
        }
        for (index, region) in op.regions.iter().enumerate() {
            self.require(Part::Regions, index, &region.name, region.place, "regions");
        }
        for (index, successor) in op.successors.iter().enumerate() {
            self.require(Part::Successors, index, &successor.name, successor.place, "successors");
        }
        if !self.bound.has(Part::AttrDict) && !self.session.incomplete {
            let mistake = Mistake::new(self.session.text.place, "the format has no `attr-dict`");
            self.session.report(mistake.help("add it, since any op can carry more attributes"));
        }
    }

    fn require(
        &mut self,
        kind: fn(Groups) -> Part,
        index: usize,
        name: &str,
        place: Place,
        all: &str,
    ) {
        let part = kind(Groups::One(index as u32));
        if self.bound.overlap(part).is_none() {
            let help = if name.is_empty() {
                format!("name it, or use `{all}`")
            } else {
                format!("add `${name}`")
            };
            self.session.missing(&describe(self.op, part), place, &help);
        }
    }
}

/// What a message calls `part`.
pub(super) fn describe(op: &Op, part: Part) -> String {
    let (kind, name) = match part {
        Part::Field(slot) => {
            let attribute = &op.attributes[slot as usize];
            (attribute.as_attr().map_or("property", |_| "attribute"), &attribute.name)
        }
        Part::Operands(Groups::One(i)) => ("operand", &op.operands[i as usize].name),
        Part::Regions(Groups::One(i)) => ("region", &op.regions[i as usize].name),
        Part::Successors(Groups::One(i)) => ("successor", &op.successors[i as usize].name),
        Part::Types(Values::Operands(Groups::One(i))) => {
            ("the type of operand", &op.operands[i as usize].name)
        }
        Part::Types(Values::Results(Groups::One(i))) => {
            ("the type of result", &op.results[i as usize].name)
        }
        Part::Operands(_) => return "one of the operands".to_owned(),
        Part::Regions(_) => return "one of the regions".to_owned(),
        Part::Successors(_) => return "one of the successors".to_owned(),
        Part::Types(Values::Operands(_)) => return "the type of an operand".to_owned(),
        Part::Types(Values::Results(_)) => return "the type of a result".to_owned(),
        Part::AttrDict => return "the attribute dictionary".to_owned(),
        Part::PropDict => return "the property dictionary".to_owned(),
    };
    match kind.rsplit_once(' ') {
        _ if !name.is_empty() => format!("{kind} `{name}`"),
        Some((owner, kind)) => format!("{owner} an unnamed {kind}"),
        None => format!("an unnamed {kind}"),
    }
}
