//! Writes an op by its format.

use opsmith_schema::format::{
    Class, Directive, DirectiveArg, Field, Groups, OpElement, OpFormat, Part, Presence, Syntax,
    Values,
};

use super::subject::{Positions, Subject};
use crate::attributes::{Attribute, NamedAttribute};
use crate::ir::Region;
use crate::registry::DialectPart;
use crate::text::format::{DirectiveArgs, DirectiveHook, literal, value};
use crate::text::{NamedAttributes, OpPrinter, RegionStyle};

pub(super) struct Writer<'w, 'a> {
    pub printer: &'w mut OpPrinter<'a>,
    pub subject: Subject<'w>,
    pub part: &'w DialectPart,
    pub format: &'w OpFormat,
}

impl<'w> Writer<'w, '_> {
    pub fn elements(&mut self, elements: &[OpElement]) {
        let subject @ Subject { ir, op, .. } = self.subject;
        for element in elements {
            match element {
                OpElement::Literal(text) => literal::print(self.printer, text),
                OpElement::Space => self.printer.byte(b' '),
                OpElement::Newline => self.printer.newline(),
                OpElement::Flag(_) => {}
                OpElement::Field(field) => self.field(field),
                &OpElement::Operands { groups: Groups::One(index), spaced }
                    if subject.plan.operands.is_exact =>
                {
                    literal::space(self.printer, spaced);
                    self.printer.print_operand(op.operand(ir, index as usize));
                }
                &OpElement::Operands { groups, spaced } => {
                    literal::space(self.printer, spaced);
                    let positions = subject.operands(groups);
                    self.lists(positions, subject.lists(groups), |printer, at| {
                        printer.print_operand(op.operand(ir, at))
                    });
                }
                OpElement::Types { of, class, spaced } => {
                    literal::space(self.printer, *spaced);
                    self.type_list(*of, class);
                }
                &OpElement::FunctionalType { inputs, results, spaced } => {
                    literal::space(self.printer, spaced);
                    let (inputs, results) = (subject.types(inputs), subject.types(results));
                    self.printer.print_function_type(inputs, results);
                }
                OpElement::AttrDict { keyword } => self.attr_dict(*keyword),
                OpElement::Optional(group) => {
                    let branch = if subject.has_any(&group.anchors) != group.inverted {
                        &group.then
                    } else {
                        &group.otherwise
                    };
                    if !branch.is_empty() {
                        self.elements(branch);
                    }
                }
                OpElement::Clauses(clauses) => {
                    for clause in clauses.iter().filter(|clause| subject.has_any(&clause.anchors)) {
                        self.elements(&clause.then);
                    }
                }
                &OpElement::Regions { groups, spaced } => {
                    literal::space(self.printer, spaced);
                    self.regions(groups);
                }
                &OpElement::Successors { groups, spaced } => {
                    literal::space(self.printer, spaced);
                    self.printer.print_separated(subject.successors(groups), |printer, at| {
                        printer.print_successor(op.successor(ir, at));
                    });
                }
                OpElement::PropDict => self.prop_dict(),
                OpElement::Custom(directive) => self.custom(directive),
            }
        }
    }

    #[inline]
    fn field(&mut self, field: &Field) {
        let Subject { ir, op, plan, .. } = self.subject;
        let slot = field.index as usize;
        let stand_in = || match field.syntax {
            _ if field.presence != Presence::Required => None,
            Syntax::Unit => Some(Attribute::FALSE),
            _ => plan.slots[slot].default,
        };
        if let Some(value) = op.slot(ir, slot).or_else(stand_in) {
            literal::space(self.printer, field.spaced);
            value::print(self.printer, self.part, &field.syntax, value);
        }
    }

    /// Writes `a, b`, or `(a, b), (c)` where there are `sizes`.
    #[inline]
    fn lists(
        &mut self,
        mut positions: Positions,
        sizes: Option<&[i32]>,
        print: impl Fn(&mut OpPrinter, usize),
    ) {
        let Some(sizes) = sizes else { return self.printer.print_separated(positions, print) };
        self.printer.print_separated(sizes, |printer, &size| {
            printer.byte(b'(');
            printer.print_separated(positions.by_ref().take(size.max(0) as usize), &print);
            printer.byte(b')');
        });
    }

    #[inline]
    fn type_list(&mut self, of: Values, class: &Class) {
        let subject @ Subject { ir, op, .. } = self.subject;
        match of {
            Values::Operands(groups) => {
                self.lists(subject.operands(groups), subject.lists(groups), |printer, at| {
                    value::print_type(printer, class, op.operand(ir, at).ty(ir));
                })
            }
            Values::Results(groups) => self.lists(subject.results(groups), None, |printer, at| {
                value::print_type(printer, class, op.result(ir, at).ty(ir));
            }),
        }
    }

    fn regions(&mut self, groups: Groups) {
        let subject @ Subject { ir, op, info, plan } = self.subject;
        let terminator = info.desc().and_then(|desc| plan.terminator(ir, desc));
        let is_implicit = |region: Region| {
            let last = region
                .entry(ir)
                .filter(|_| region.has_one_block(ir))
                .and_then(|block| block.last_op(ir));
            last.is_some_and(|last| {
                Some(last.name(ir)) == terminator
                    && last.num_operands(ir) + last.num_results(ir) == 0
                    && last.attrs(ir).is_empty()
            })
        };
        self.printer.print_separated(subject.regions(groups), |printer, at| {
            let region = op.region(ir, at);
            printer.print_region_with(
                region,
                RegionStyle { terminators: !is_implicit(region), ..RegionStyle::default() },
            );
        });
    }

    #[inline]
    fn attr_dict(&mut self, keyword: bool) {
        let subject @ Subject { ir, op, plan, .. } = self.subject;
        let others = if self.format.has_prop_dict { &[] } else { &*plan.other_slots };
        if op.has_discardable_attrs(ir) || others.iter().any(|&slot| subject.has_value(slot)) {
            self.printer.print_attr_dict_where(op, keyword, |slot| {
                others.contains(&slot) && subject.has_value(slot)
            });
        }
    }

    /// The slots that nothing else shows, less those with their default.
    fn other_slots(&self) -> NamedAttributes {
        let subject @ Subject { ir, op, info, plan } = self.subject;
        let named = |&slot: &usize| {
            let value = op.slot(ir, slot).filter(|_| subject.has_value(slot))?;
            Some(NamedAttribute { name: info.slot_names()[slot], value })
        };
        plan.other_slots.iter().filter_map(named).collect()
    }

    fn prop_dict(&mut self) {
        self.printer.byte(b' ');
        let entries = self.other_slots();
        if !entries.is_empty() {
            self.printer.str("<{");
            self.printer
                .print_separated(entries, |printer, entry| printer.print_named_attribute(entry));
            self.printer.str("}>");
        }
    }

    // Its arguments would enlarge the frame that each level of nested regions pays for.
    #[inline(never)]
    fn custom(&mut self, directive: &Directive) {
        let mut args = DirectiveArgs::new(directive);
        for (position, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Bound(part) | DirectiveArg::Ref(part) = *arg {
                self.argument(&mut args, position, part);
            }
        }
        if let Some(hook) = DirectiveHook::find(self.part, directive.handler) {
            literal::space(self.printer, directive.spaced);
            hook.print_in_op(self.printer, self.subject.op, &args);
        }
    }

    fn argument(&self, args: &mut DirectiveArgs, position: usize, part: Part) {
        let subject @ Subject { ir, op, info, plan } = self.subject;
        let sizes = |groups| subject.lists(groups).unwrap_or_default();
        match part {
            Part::Field(slot) => {
                let is_filled = info.desc().is_some_and(|desc| !desc.slots[slot as usize].optional);
                let default = plan.slots[slot as usize].default.filter(|_| is_filled);
                args.set(position, op.slot(ir, slot as usize).or(default));
            }
            Part::Operands(groups) => args.set_lists(
                position,
                op.operands_in(ir, subject.operands(groups)),
                sizes(groups),
            ),
            Part::Types(of @ Values::Operands(groups)) => {
                args.set_lists(position, subject.types(of), sizes(groups))
            }
            Part::Types(of) => args.set_lists(position, subject.types(of), &[]),
            Part::Regions(groups) => {
                args.set_lists(position, subject.regions(groups).map(|at| op.region(ir, at)), &[])
            }
            Part::Successors(groups) => {
                args.set_lists(
                    position,
                    subject.successors(groups).map(|at| op.successor(ir, at)),
                    &[],
                );
            }
            Part::AttrDict => {
                let mut entries = if self.format.has_prop_dict {
                    NamedAttributes::new()
                } else {
                    self.other_slots()
                };
                entries.extend(op.iter_discardable_attrs(ir));
                NamedAttribute::sort(ir, &mut entries);
                args.set(position, entries);
            }
            Part::PropDict => args.set(position, self.other_slots()),
        }
    }
}
