//! Writes the parameters of a type or an attribute by its format.

use opsmith_schema::format::{DefElement, DefFormat, Directive, DirectiveArg, Member, Part};

use crate::attributes::Attribute;
use crate::predicate::param_default;
use crate::registry::DefInfo;
use crate::text::Printer;
use crate::text::format::{DirectiveArgs, DirectiveHook, literal, value};

pub(super) fn print(
    printer: &mut Printer,
    info: &DefInfo,
    format: &DefFormat,
    params: &[Option<Attribute>],
) {
    let mut writer = Writer { printer, info, params };
    if format.requirements.iter().all(|required| required.is_met(|parts| writer.shows_any(parts))) {
        writer.elements(&format.elements);
    } else {
        super::generic::print(printer, info, params);
    }
}

struct Writer<'w, 'a> {
    printer: &'w mut Printer<'a>,
    info: &'w DefInfo,
    params: &'w [Option<Attribute>],
}

impl Writer<'_, '_> {
    fn is_shown(&self, index: u32) -> bool {
        let index = index as usize;
        !self.info.desc().params[index].optional
            || self.params[index].is_some_and(|value| {
                Some(value) != param_default(self.printer.context(), self.info, index)
            })
    }

    fn shows_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|part| matches!(*part, Part::Field(index) if self.is_shown(index)))
    }

    fn elements(&mut self, elements: &[DefElement]) {
        elements.iter().for_each(|element| self.element(element));
    }

    fn element(&mut self, element: &DefElement) {
        match element {
            DefElement::Literal(text) => literal::print(self.printer, text),
            DefElement::Space => self.printer.byte(b' '),
            DefElement::Newline => self.printer.newline(),
            DefElement::Field(field) => {
                if let Some(value) =
                    self.params[field.index as usize].filter(|_| self.is_shown(field.index))
                {
                    literal::space(self.printer, field.spaced);
                    value::print(self.printer, self.info.part(), &field.syntax, value);
                }
            }
            DefElement::Custom(directive) => self.custom(directive),
            DefElement::Members { members, named, spaced } => {
                literal::space(self.printer, *spaced);
                self.members(members, *named);
            }
            DefElement::Optional(group) => {
                let is_present = self.shows_any(&group.anchors);
                self.elements(if is_present != group.inverted {
                    &group.then
                } else {
                    &group.otherwise
                });
            }
        }
    }

    fn custom(&mut self, directive: &Directive) {
        let mut args = DirectiveArgs::new(directive);
        for (position, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Bound(Part::Field(index)) | DirectiveArg::Ref(Part::Field(index)) =
                *arg
            {
                if directive.implicit && !self.is_shown(index) {
                    return;
                }
                args.set(position, self.params[index as usize]);
            }
        }
        if let Some(DirectiveHook::Def { print, .. }) =
            DirectiveHook::find(self.info.part(), directive.handler)
        {
            literal::space(self.printer, directive.spaced);
            print(self.printer, &args);
        }
    }

    fn members(&mut self, members: &[Member], named: bool) {
        // Without names, a default before a later value must be written, or that would take its place.
        let last_shown = members.iter().rposition(|member| self.is_shown(member.index));
        let mut separator = "";
        for member in &members[..last_shown.map_or(0, |last| last + 1)] {
            let value = self.params[member.index as usize];
            let stand_in = match &member.value {
                _ if self.is_shown(member.index) => None,
                DefElement::Field(field) if !named && value.is_some() => {
                    value.zip(Some(&field.syntax))
                }
                _ => continue,
            };
            self.printer.str(std::mem::replace(&mut separator, ", "));
            if named {
                self.printer.str(&self.info.desc().params[member.index as usize].name);
                self.printer.str(" = ");
            }
            match stand_in {
                Some((value, syntax)) => {
                    value::print(self.printer, self.info.part(), syntax, value)
                }
                None => self.element(&member.value),
            }
        }
    }
}
