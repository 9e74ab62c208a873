//! Reads the parameters of a type or an attribute by its format.

use opsmith_schema::format::{
    DefElement, DefFormat, DefGroup, Directive, DirectiveArg, Field, Member, Part, Presence,
};

use crate::attributes::Attribute;
use crate::diagnostic::Result;
use crate::predicate::param_default;
use crate::registry::DefInfo;
use crate::text::format::literal::{self, Probe};
use crate::text::format::{DirectiveArgs, DirectiveHook, value};
use crate::text::{Parser, TokenKind};

pub(super) fn parse(
    parser: &mut Parser,
    info: &DefInfo,
    format: &DefFormat,
    params: &mut [Option<Attribute>],
    end: Option<usize>,
) -> Result<()> {
    Reader { parser, info, params, end: end.unwrap_or(usize::MAX) }.elements(&format.elements)
}

struct Reader<'r, 'a> {
    parser: &'r mut Parser<'a>,
    info: &'r DefInfo,
    params: &'r mut [Option<Attribute>],
    /// What starts from here on is not this definition's, though it may look so.
    end: usize,
}

impl Reader<'_, '_> {
    fn at_end(&self) -> bool {
        self.parser.offset() >= self.end
    }

    fn elements(&mut self, elements: &[DefElement]) -> Result<()> {
        elements.iter().try_for_each(|element| self.element(element).map(drop))
    }

    /// Tells whether an optional field or directive was there.
    fn element(&mut self, element: &DefElement) -> Result<bool> {
        match element {
            DefElement::Literal(text) if self.at_end() => {
                let message = format!("expected '{}'", text.text);
                return Err(self.parser.error_at(self.parser.previous_end(), message));
            }
            DefElement::Literal(text) => literal::expect(self.parser, text)?,
            DefElement::Space | DefElement::Newline => {}
            DefElement::Field(field) => return self.field(field),
            DefElement::Custom(directive) => return self.custom(directive),
            DefElement::Members { members, named: true, .. } => self.pairs(members)?,
            DefElement::Members { members, .. } => self.sequence(members)?,
            DefElement::Optional(group) => self.group(group)?,
        }
        Ok(true)
    }

    fn is_optional(&self, member: &Member) -> bool {
        self.info.desc().params[member.index as usize].optional
    }

    fn field(&mut self, field: &Field) -> Result<bool> {
        let (part, name) = (self.info.part(), &*self.info.desc().params[field.index as usize].name);
        if self.at_end() && field.presence == Presence::Required {
            let message = format!("expected the parameter '{name}' of '{}'", self.info.name());
            return Err(self.parser.error_at(self.parser.previous_end(), message));
        }
        if self.at_end() || !value::is_next(self.parser, part, &field.syntax, field.presence) {
            return Ok(false);
        }
        let reading = value::Reading { part, name, value_type: None };
        self.params[field.index as usize] =
            Some(value::parse(self.parser, &field.syntax, reading)?);
        Ok(true)
    }

    fn custom(&mut self, directive: &Directive) -> Result<bool> {
        let Some(DirectiveHook::Def { parse, .. }) =
            DirectiveHook::find(self.info.part(), directive.handler)
        else {
            return Err(self
                .parser
                .error(format_args!("a directive of '{}' has no parser", self.info.name())));
        };
        let (start, mut args) = (self.parser.offset(), DirectiveArgs::new(directive));
        for (position, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Ref(Part::Field(index)) = *arg {
                let default = param_default(self.parser.context(), self.info, index as usize);
                args.set(position, self.params[index as usize].or(default));
            }
        }
        if directive.optional && self.at_end() || !parse(self.parser, &mut args)? {
            return Ok(false);
        }
        for (position, arg) in directive.args.iter().enumerate() {
            if let DirectiveArg::Bound(Part::Field(index)) = *arg {
                let (value, param) = (
                    args.get::<Option<Attribute>>(position),
                    &self.info.desc().params[index as usize],
                );
                if value.is_none() && !param.optional {
                    let message =
                        format!("custom parser failed to parse parameter '{}'", param.name);
                    return Err(self.parser.error_at(start, message));
                }
                self.params[index as usize] = value;
            }
        }
        Ok(true)
    }

    /// `a, b, c`, of which optional ones may be left out.
    fn sequence(&mut self, members: &[Member]) -> Result<()> {
        let mut after_value = false;
        for (position, member) in members.iter().enumerate() {
            if after_value && (self.at_end() || !self.parser.eat(TokenKind::Comma)) {
                let rest_is_optional =
                    members[position..].iter().all(|rest| self.is_optional(rest));
                return if rest_is_optional {
                    Ok(())
                } else {
                    Err(self.parser.wrong_token("expected ','"))
                };
            }
            after_value = self.element(&member.value)?;
        }
        Ok(())
    }

    /// `b = 1, a = 2`.
    fn pairs(&mut self, members: &[Member]) -> Result<()> {
        let params = &self.info.desc().params;
        let name_of = |member: &Member| &*params[member.index as usize].name;
        let has_optional = members.iter().any(|member| self.is_optional(member));
        let mut unseen: Vec<_> = members.iter().collect();
        let mut more = !has_optional && !members.is_empty()
            || !self.at_end() && self.parser.at(TokenKind::BareIdent);
        while more {
            let key = if self.at_end() { None } else { self.parser.parse_optional_keyword() };
            let key =
                key.ok_or_else(|| self.parser.error("expected a parameter name in struct"))?;
            self.parser.punct(TokenKind::Equal)?;
            let Some(found) = unseen.iter().position(|member| name_of(member) == key) else {
                return Err(self
                    .parser
                    .error(format_args!("duplicate or unknown struct parameter name: {key}")));
            };
            self.element(&unseen.remove(found).value)?;
            // Where all are required, a comma after the last belongs to what follows.
            more = (has_optional || !unseen.is_empty())
                && !self.at_end()
                && self.parser.eat(TokenKind::Comma);
        }
        match unseen.into_iter().find(|member| !self.is_optional(member)) {
            Some(missing) if has_optional => Err(self
                .parser
                .error(format_args!("struct is missing required parameter: {}", name_of(missing)))),
            Some(_) => Err(self.parser.wrong_token("expected ','")),
            None => Ok(()),
        }
    }

    fn group(&mut self, group: &DefGroup) -> Result<()> {
        let is_blank =
            |element: &&DefElement| matches!(element, DefElement::Space | DefElement::Newline);
        let then = &group.then[group.then.iter().take_while(is_blank).count()..];
        let probes = then.iter().filter_map(|element| match element {
            DefElement::Literal(text) => Some(Probe::Literal(text)),
            DefElement::Field(field) => Some(Probe::Value(&field.syntax)),
            _ => None,
        });
        let may_open = !self.at_end()
            && (group.lookahead == 1
                || literal::lies_ahead(
                    self.parser,
                    self.info.part(),
                    probes.take(group.lookahead as usize),
                ));
        let is_open = match then.first() {
            Some(DefElement::Literal(text)) if may_open => literal::eat(self.parser, text),
            Some(opener) if may_open => self.element(opener)?,
            _ => false,
        };
        self.elements(if is_open { &then[1..] } else { &group.otherwise })
    }
}
