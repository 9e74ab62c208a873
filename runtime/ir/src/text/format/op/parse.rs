//! Reads an op by its format, into parts that [`super::resolve`] then puts together.

use std::ops::Range;

use opsmith_schema::format::{Class, Field, Groups, OpElement, OpFormat, OpGroup, Syntax, Values};
use opsmith_schema::{Arity, GroupDesc, NativeTrait, OpDesc};
use smallvec::SmallVec;

use super::plan::Plan;
use crate::attributes::{Attribute, DenseI32ArrayAttr, DictionaryAttr, NamedAttribute};
use crate::diagnostic::Result;
use crate::ir::{Block, List, OpState, Region};
use crate::registry::{DialectPart, OpInfo};
use crate::text::format::literal::{self, Probe};
use crate::text::format::value;
use crate::text::{OpParser, TokenKind, UnresolvedOperand};
use crate::types::{FunctionType, Type};

/// What the parser follows.
#[derive(Clone, Copy)]
pub(super) struct Rules<'r> {
    pub info: &'r OpInfo,
    pub part: &'r DialectPart,
    pub desc: &'r OpDesc,
    pub format: &'r OpFormat,
    pub plan: &'r Plan,
}

/// Where the operands and the types of a group are in [`Reader`]'s lists.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    operands: (u32, u32),
    types: (u32, u32),
    /// Where its operands are in the text.
    pub position: usize,
}

impl Run {
    #[inline]
    pub fn operands(self) -> Range<usize> {
        self.operands.0 as usize..self.operands.1 as usize
    }

    #[inline]
    pub fn types(self) -> Range<usize> {
        self.types.0 as usize..self.types.1 as usize
    }

    #[inline]
    pub fn set_types(&mut self, types: Range<usize>) {
        self.types = (types.start as u32, types.end as u32);
    }
}

pub(super) struct Reader<'r, 'a> {
    pub parser: &'r mut OpParser<'a>,
    pub rules: Rules<'r>,
    pub state: &'r mut OpState,
    /// In the order of the text.
    pub operands: SmallVec<[UnresolvedOperand; 6]>,
    /// In the order of the text.
    pub types: SmallVec<[Type; 8]>,
    /// One for each operand group and each result group.
    pub runs: SmallVec<[Run; 6]>,
    /// The `operands` directive, and `type(operands)`.
    pub all_operands: Run,
    /// `type(results)`.
    pub all_results: Run,
    /// Each with its group, in the order of the text.
    pub regions: List<(u32, Region)>,
    /// Each with its group, in the order of the text.
    pub successors: List<(u32, Block)>,
}

#[inline]
pub(super) fn parse(parser: &mut OpParser, rules: Rules, state: &mut OpState) -> Result<()> {
    let groups = rules.desc.operands.len() + rules.desc.results.len();
    let empty = Run { position: parser.name_position(), ..Run::default() };
    let mut reader = Reader {
        parser,
        rules,
        state,
        operands: SmallVec::new(),
        types: SmallVec::new(),
        runs: SmallVec::from_elem(empty, groups),
        all_operands: empty,
        all_results: empty,
        regions: List::new(),
        successors: List::new(),
    };
    reader.elements(&rules.format.elements)?;
    reader.finish()
}

/// The arity of a group. All of them together count as variadic.
#[inline]
pub(super) fn arity(declared: &[GroupDesc], groups: Groups) -> Arity {
    match groups {
        Groups::One(index) => declared[index as usize].arity,
        Groups::All => Arity::Variadic,
    }
}

impl<'a> Reader<'_, 'a> {
    #[inline]
    pub fn run(&mut self, of: Values) -> &mut Run {
        match of {
            Values::Operands(Groups::One(index)) => &mut self.runs[index as usize],
            Values::Results(Groups::One(index)) => {
                &mut self.runs[self.rules.desc.operands.len() + index as usize]
            }
            Values::Operands(Groups::All) => &mut self.all_operands,
            Values::Results(Groups::All) => &mut self.all_results,
        }
    }

    fn elements(&mut self, elements: &[OpElement]) -> Result<()> {
        let is_exact = self.rules.plan.operands.is_exact;
        for element in elements {
            match element {
                OpElement::Literal(text) => literal::expect(self.parser, text)?,
                OpElement::Space | OpElement::Newline => {}
                OpElement::Field(field) => drop(self.field(field)?),
                OpElement::Flag(slot) => self.state.set_slot(*slot as usize, Some(Attribute::UNIT)),
                &OpElement::Operands { groups: Groups::One(index), .. } if is_exact => {
                    let (first, operand) =
                        (self.operands.len() as u32, self.parser.parse_operand()?);
                    self.operands.push(operand);
                    let run = &mut self.runs[index as usize];
                    (run.operands, run.position) = ((first, first + 1), operand.position);
                }
                OpElement::Operands { groups, .. } => drop(self.operand_group(*groups)?),
                OpElement::Types { of, class, .. } => self.type_group(*of, class)?,
                OpElement::FunctionalType { inputs, results, .. } => {
                    self.functional_type(*inputs, *results)?
                }
                OpElement::AttrDict { keyword: false } => {
                    self.parser.parse_optional_attr_dict(self.state)?
                }
                OpElement::AttrDict { .. } => {
                    self.parser.parse_optional_attr_dict_with_keyword(self.state)?
                }
                OpElement::PropDict => self.prop_dict()?,
                OpElement::Regions { groups, .. } => drop(self.region_group(*groups, false)?),
                OpElement::Successors { groups, .. } => self.successor_group(*groups)?,
                OpElement::Custom(directive) => drop(self.custom(directive)?),
                OpElement::Optional(group) => self.group(group)?,
                OpElement::Clauses(clauses) => self.clauses(clauses)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn group(&mut self, group: &OpGroup) -> Result<()> {
        let is_blank =
            |element: &&OpElement| matches!(element, OpElement::Space | OpElement::Newline);
        let then = &group.then[group.then.iter().take_while(is_blank).count()..];
        let is_open = match then.first() {
            Some(OpElement::Literal(text)) => {
                literal::at(self.parser, text)
                    && (group.lookahead == 1 || self.lies_ahead(then, group.lookahead))
                    && literal::eat(self.parser, text)
            }
            Some(OpElement::Field(field)) => self.field(field)?,
            Some(OpElement::Operands { groups, .. }) => self.operand_group(*groups)?,
            Some(OpElement::Regions { groups, .. }) => self.region_group(*groups, true)?,
            Some(OpElement::Custom(directive)) => self.custom(directive)?,
            _ => false,
        };
        let rest = if is_open { &then[1..] } else { &group.otherwise };
        if rest.is_empty() { Ok(()) } else { self.elements(rest) }
    }

    fn lies_ahead(&mut self, elements: &[OpElement], count: u32) -> bool {
        let probes = elements.iter().filter_map(|element| match element {
            OpElement::Literal(text) => Some(Probe::Literal(text)),
            OpElement::Field(field) => Some(Probe::Value(&field.syntax)),
            OpElement::Operands { .. } => Some(Probe::Token(TokenKind::PercentIdent)),
            OpElement::Regions { .. } => Some(Probe::Token(TokenKind::LBrace)),
            OpElement::Types { .. } => Some(Probe::Type),
            _ => None,
        });
        literal::lies_ahead(self.parser, self.rules.part, probes.take(count as usize))
    }

    fn clauses(&mut self, clauses: &[OpGroup]) -> Result<()> {
        let mut seen = List::new();
        loop {
            let next = clauses.iter().enumerate().find_map(|(index, clause)| {
                match clause.then.split_first() {
                    Some((OpElement::Literal(text), rest)) if literal::eat(self.parser, text) => {
                        Some((index, text, rest))
                    }
                    _ => None,
                }
            });
            let Some((index, keyword, rest)) = next else { return Ok(()) };
            if seen.contains(&index) {
                let message = format!(
                    "`{}` clause can appear at most once in the expansion of the oilist directive",
                    keyword.text
                );
                return Err(self.parser.error_at(self.parser.name_position(), message));
            }
            seen.push(index);
            self.elements(rest)?;
        }
    }

    /// Tells whether it was there.
    #[inline]
    fn field(&mut self, field: &Field) -> Result<bool> {
        let Rules { part, desc, plan, .. } = self.rules;
        let slot = field.index as usize;
        if !value::is_next(self.parser, part, &field.syntax, field.presence) {
            return Ok(false);
        }
        let value_type = match &field.syntax {
            Syntax::Attribute { value_type: Some(expr), .. } => {
                Some(self.built_type(&plan.slots[slot].value_type, expr)?)
            }
            _ => None,
        };
        let reading = value::Reading { part, name: &desc.slots[slot].name, value_type };
        let value = value::parse(self.parser, &field.syntax, reading)?;
        let is_off = matches!(field.syntax, Syntax::Unit) && value == Attribute::FALSE;
        self.state.set_slot(slot, (!is_off).then_some(value));
        Ok(true)
    }

    /// Reads `a, b`, or nothing unless `is_next`.
    #[inline]
    fn list(&mut self, is_next: bool, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut more = is_next;
        while more {
            item(self)?;
            more = self.parser.eat(TokenKind::Comma);
        }
        Ok(())
    }

    /// Reads `(a, b), (), (c)`, and gives the sizes.
    fn lists(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<List<i32>> {
        let mut sizes = List::new();
        let mut more = self.parser.eat(TokenKind::LParen);
        while more {
            let mut size = 0;
            self.list(!self.parser.at(TokenKind::RParen), |reader| {
                item(reader).map(|()| size += 1)
            })?;
            self.parser.punct(TokenKind::RParen)?;
            sizes.push(size);
            more = self.parser.at(TokenKind::Comma)
                && self.parser.lookahead().kind == TokenKind::LParen
                && self.parser.eat(TokenKind::Comma)
                && self.parser.eat(TokenKind::LParen);
        }
        Ok(sizes)
    }

    #[inline]
    fn operand(&mut self) -> Result<()> {
        self.operands.push(self.parser.parse_operand()?);
        Ok(())
    }

    /// Tells whether there was any text.
    #[inline]
    fn operand_group(&mut self, groups: Groups) -> Result<bool> {
        let (first, position) = (self.operands.len(), self.parser.offset());
        let is_next = self.parser.at(TokenKind::PercentIdent) && !self.at_next_op();
        match arity(&self.rules.desc.operands, groups) {
            Arity::Optional if !is_next => {}
            Arity::Single | Arity::Optional => self.operand()?,
            Arity::Variadic => self.operand_list(is_next)?,
            Arity::VariadicOfVariadic(slot) => {
                let sizes = self.lists(Self::operand)?;
                self.set_sizes(slot, &sizes);
            }
        }
        self.close_operands(groups, first, position);
        Ok(self.parser.offset() != position)
    }

    /// Whether the names that are next are the results of the op on the next line.
    #[inline]
    fn at_next_op(&mut self) -> bool {
        use TokenKind::{Colon, Comma, Equal, Integer, PercentIdent};
        if !literal::is_first_on_line(self.parser) {
            return false;
        }
        let start = self.parser.previous_end();
        while matches!(self.parser.peek(), PercentIdent | Colon | Integer | Comma) {
            self.parser.bump();
        }
        let is_assigned = self.parser.at(Equal);
        self.parser.reset(start);
        is_assigned
    }

    /// A comma before anything but an operand is left for what follows in the format.
    #[inline]
    fn operand_list(&mut self, mut more: bool) -> Result<()> {
        while more {
            self.operand()?;
            let end = self.parser.previous_end();
            more = self.parser.eat(TokenKind::Comma);
            if more && !self.parser.at(TokenKind::PercentIdent) {
                self.parser.reset(end);
                break;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn close_operands(&mut self, groups: Groups, first: usize, position: usize) {
        let operands = (first as u32, self.operands.len() as u32);
        let run = self.run(Values::Operands(groups));
        (run.operands, run.position) = (operands, position);
    }

    /// The sizes that a slot holds so far.
    pub fn sizes(&self, slot: u32) -> &'a [i32] {
        super::subject::sizes_in(self.parser.context(), self.state.slot(slot as usize))
    }

    pub fn set_sizes(&mut self, slot: u32, sizes: &[i32]) {
        let sizes = DenseI32ArrayAttr::new(self.parser.context(), sizes);
        self.state.set_slot(slot as usize, Some(sizes.into()));
    }

    fn ty(&mut self) -> Result<()> {
        self.types.push(self.parser.parse_type()?);
        Ok(())
    }

    #[inline]
    fn type_group(&mut self, of: Values, class: &Class) -> Result<()> {
        let (first, desc) = (self.types.len(), self.rules.desc);
        let arity = match of {
            Values::Operands(groups) => arity(&desc.operands, groups),
            Values::Results(groups) => arity(&desc.results, groups),
        };
        match arity {
            Arity::Single => {
                self.types.push(value::parse_type(self.parser, self.rules.part, class)?)
            }
            Arity::Optional => self.types.extend(self.parser.parse_optional_type()?),
            Arity::Variadic => {
                let is_next = !self.run(of).operands().is_empty() || self.parser.has_type();
                self.list(is_next, Self::ty)?;
            }
            Arity::VariadicOfVariadic(_) => drop(self.lists(Self::ty)?),
        }
        self.close_types(of, first);
        Ok(())
    }

    #[inline]
    fn close_types(&mut self, of: Values, first: usize) {
        let types = first..self.types.len();
        self.run(of).set_types(types);
    }

    pub fn add_types(&mut self, of: Values, types: &[Type]) {
        let first = self.types.len();
        self.types.extend_from_slice(types);
        self.close_types(of, first);
    }

    fn functional_type(&mut self, inputs: Values, results: Values) -> Result<()> {
        let (mut input_types, mut result_types) = (List::new(), List::new());
        if self.parser.at(TokenKind::LParen) {
            self.parser.parse_function_type_into(&mut input_types, &mut result_types)?;
        } else {
            let (ctx, start) = (self.parser.context(), self.parser.offset());
            let ty = self.parser.parse_type()?;
            let Some(aliased) = ty.cast::<FunctionType>(ctx) else {
                return Err(value::wrong_type(self.parser, start, Some("builtin.function"), ty));
            };
            input_types.extend_from_slice(aliased.inputs(ctx));
            result_types.extend_from_slice(aliased.results(ctx));
        }
        self.add_types(inputs, &input_types);
        self.add_types(results, &result_types);
        Ok(())
    }

    /// Tells whether there was any. One that `opens` a group counts only if it has a block.
    fn region_group(&mut self, groups: Groups, opens: bool) -> Result<bool> {
        let is_next = self.parser.at(TokenKind::LBrace);
        if arity(&self.rules.desc.regions, groups) != Arity::Single {
            return self
                .list(is_next, |reader| reader.region(groups, false).map(drop))
                .map(|()| is_next);
        }
        if opens && !is_next { Ok(false) } else { self.region(groups, opens) }
    }

    fn region(&mut self, groups: Groups, may_stay_empty: bool) -> Result<bool> {
        let Rules { info, desc, plan, .. } = self.rules;
        let region = self.parser.parse_region(&[])?;
        self.regions.push((group_index(groups), region));
        let (ctx, is_empty) = (self.parser.context(), region.is_empty(self.parser.ir()));
        if is_empty && may_stay_empty {
            return Ok(false);
        }
        if let Some(terminator) = plan.terminator(ctx, desc) {
            self.parser.ensure_terminator(region, terminator.as_str(ctx), self.state.location);
        } else if is_empty && info.has_trait(NativeTrait::SingleBlock) {
            region.add_block(self.parser.ir_mut(), &[]);
        }
        Ok(true)
    }

    fn successor_group(&mut self, groups: Groups) -> Result<()> {
        let successor = |reader: &mut Self| {
            reader.successors.push((group_index(groups), reader.parser.parse_successor()?));
            Ok(())
        };
        match arity(&self.rules.desc.successors, groups) {
            Arity::Single => successor(self),
            _ => self.list(self.parser.at(TokenKind::CaretIdent), successor),
        }
    }

    fn prop_dict(&mut self) -> Result<()> {
        let start = self.parser.offset();
        if !self.parser.eat(TokenKind::Less) {
            return Ok(());
        }
        let (ctx, properties) = (self.parser.context(), self.parser.parse_attribute()?);
        self.parser.punct(TokenKind::Greater)?;
        match properties.cast::<DictionaryAttr>(ctx) {
            Some(dictionary) => self.set_properties(dictionary.entries(ctx), start),
            None => Err(self.parser.error_at(start, "expected DictionaryAttr to set properties")),
        }
    }

    pub fn set_properties(&mut self, entries: &[NamedAttribute], position: usize) -> Result<()> {
        let Rules { info, plan, .. } = self.rules;
        for entry in entries {
            let Some(slot) = info.slot_named(entry.name).filter(|&slot| !plan.slots[slot].is_shown)
            else {
                let name = entry.name.as_str(self.parser.context());
                let message =
                    format!("unknown key '\"{name}\"' when parsing properties dictionary");
                return Err(self.parser.error_at(position, message));
            };
            self.state.set_slot(slot, Some(entry.value));
        }
        Ok(())
    }
}

/// Stands for [`Groups::All`] among the groups of regions and successors.
pub(super) const ALL: u32 = u32::MAX;

pub(super) fn group_index(groups: Groups) -> u32 {
    match groups {
        Groups::One(index) => index,
        Groups::All => ALL,
    }
}
