//! Finds the values whose text an earlier element would take for its own, when that one is absent
//! or is a list.

use opsmith_schema::EnumId;
use opsmith_schema::format::{
    DefElement, Field, Groups, OpElement, Part, Presence, Start, Stripped, Syntax, Values,
};

use super::ambiguity::Ambiguity;
use crate::model::{Arity, Op};

/// What the text of a value starts with.
#[derive(Clone, Copy, PartialEq)]
enum Lead<'a> {
    Operand,
    Type,
    Brace,
    Number,
    String,
    Square,
    Symbol,
    Case(EnumId),
    Def(&'a str),
    Attribute { with_brace: bool },
    Unknown,
}

impl<'a> Lead<'a> {
    fn of(syntax: &'a Syntax) -> Self {
        match syntax {
            Syntax::Attribute { class, .. } | Syntax::Type(class)
                if let Some(stripped) = &class.stripped =>
            {
                if let Stripped::Def(name) = stripped {
                    Self::Def(name)
                } else {
                    Self::Square
                }
            }
            Syntax::Attribute { start: Start::String, .. } | Syntax::String => Self::String,
            Syntax::Attribute { start: Start::Array, .. } | Syntax::Array { .. } => Self::Square,
            Syntax::Attribute { start: Start::Symbol, .. } | Syntax::SymbolName => Self::Symbol,
            Syntax::Attribute { start, .. } => Self::Attribute { with_brace: *start == Start::Any },
            Syntax::Type(_) => Self::Type,
            Syntax::Bool | Syntax::Integer { .. } | Syntax::Float => Self::Number,
            Syntax::Enum { id, .. } => Self::Case(*id),
            Syntax::List(element) => Self::of(element),
            _ => Self::Unknown,
        }
    }

    /// Whether a parser that looks for this would take `written`.
    fn takes(self, written: Self) -> bool {
        match (self, written) {
            (Self::Unknown, _) | (_, Self::Unknown) => false,
            (Self::Attribute { with_brace }, Self::Brace) => with_brace,
            (Self::Attribute { .. }, Self::Operand | Self::Case(_) | Self::Def(_)) => false,
            (Self::Attribute { .. }, _) | (Self::Case(_), Self::String) => true,
            _ => self == written,
        }
    }
}

/// An element, as far as it matters to its neighbours.
struct Piece<'a> {
    /// It has text if one of these is present, or always if it is not optional.
    parts: Vec<Part>,
    is_optional: bool,
    lead: Lead<'a>,
    /// Whether a comma comes before the lead. Such a piece may be that comma alone.
    has_comma: bool,
    /// The list that it ends with, which goes on after a comma.
    list: Option<(Part, Lead<'a>)>,
}

impl<'a> Piece<'a> {
    fn fixed(has_comma: bool) -> Self {
        Self { parts: Vec::new(), is_optional: false, lead: Lead::Unknown, has_comma, list: None }
    }

    fn value(part: Part, lead: Lead<'a>, is_optional: bool) -> Self {
        Self { parts: vec![part], is_optional, lead, ..Self::fixed(false) }
    }

    fn field(field: &'a Field) -> Self {
        let is_optional = field.presence != Presence::Required;
        let (part, lead) = (Part::Field(field.index), Lead::of(&field.syntax));
        let list = matches!(field.syntax, Syntax::List(_)).then_some((part, lead));
        Self { list, ..Self::value(part, lead, is_optional) }
    }

    fn values(part: Part, lead: Lead<'a>, arity: Arity) -> Self {
        match arity {
            Arity::Single | Arity::Optional => Self::value(part, lead, arity != Arity::Single),
            Arity::Variadic => Self { list: Some((part, lead)), ..Self::value(part, lead, true) },
            Arity::VariadicOfVariadic { .. } => Self::value(part, Lead::Unknown, true),
        }
    }

    /// An optional group that has no else branch.
    fn group(anchors: Vec<Part>, inner: &[Self]) -> Self {
        let has_comma = inner.first().is_some_and(|first| first.has_comma);
        let lead = inner.get(usize::from(has_comma)).map_or(Lead::Unknown, |first| first.lead);
        let list = inner.last().and_then(|last| last.list);
        Self { parts: anchors, is_optional: true, lead, has_comma, list }
    }
}

/// Adds the ambiguities between neighbours among `pieces`.
fn compare(pieces: &[Piece<'_>], found: &mut Vec<Ambiguity>) {
    for (index, piece) in pieces.iter().enumerate() {
        let rest = &pieces[index + 1..];
        if let Some((list, item)) = piece.list
            && let [next, after @ ..] = rest
            && let Some(next) = if next.is_optional { Some(next) } else { after.first() }
            && rest[0].has_comma
            && item == next.lead
            && item != Lead::Unknown
        {
            found.push(Ambiguity::of_list(list, next.parts.clone()));
        }
        if !piece.is_optional || piece.has_comma {
            continue;
        }
        let mut anchors = piece.parts.clone();
        for next in rest {
            if !next.has_comma && piece.lead.takes(next.lead) {
                found.push(Ambiguity::of_absence(
                    anchors.clone(),
                    next.parts.clone(),
                    next.is_optional,
                ));
            }
            // From an equal piece on, that piece's own ambiguities say the same.
            if !next.is_optional || next.lead == piece.lead && !next.has_comma {
                break;
            }
            anchors.extend(&next.parts);
        }
    }
}

/// Adds the ambiguities of an op's format to `found`.
pub(super) fn of_op(op: &Op, elements: &[OpElement], found: &mut Vec<Ambiguity>) {
    op_pieces(op, elements, found);
}

fn op_pieces<'a>(op: &Op, elements: &'a [OpElement], found: &mut Vec<Ambiguity>) -> Vec<Piece<'a>> {
    let arity = |of| match of {
        Values::Operands(Groups::One(index)) => op.operands[index as usize].arity,
        Values::Results(Groups::One(index)) => op.results[index as usize].arity,
        _ => Arity::Variadic,
    };
    let piece = |element: &'a OpElement| {
        Some(match element {
            OpElement::Space | OpElement::Newline | OpElement::Flag(_) => return None,
            OpElement::Literal(literal) => Piece::fixed(literal.text == ","),
            OpElement::Field(field) => Piece::field(field),
            &OpElement::Operands { groups, .. } => Piece::values(
                Part::Operands(groups),
                Lead::Operand,
                arity(Values::Operands(groups)),
            ),
            &OpElement::Types { of, ref class, .. } => match &class.stripped {
                Some(Stripped::Def(name)) => Piece::value(Part::Types(of), Lead::Def(name), false),
                _ => Piece::values(Part::Types(of), Lead::Type, arity(of)),
            },
            OpElement::FunctionalType { .. } => Piece { lead: Lead::Type, ..Piece::fixed(false) },
            &OpElement::Regions { groups: groups @ Groups::One(index), .. } => {
                let is_variadic = op.regions[index as usize].is_variadic;
                Piece::value(Part::Regions(groups), Lead::Brace, is_variadic)
            }
            &OpElement::AttrDict { keyword } => Piece::value(
                Part::AttrDict,
                if keyword { Lead::Unknown } else { Lead::Brace },
                true,
            ),
            OpElement::Optional(group) => {
                let then = op_pieces(op, &group.then, found);
                op_pieces(op, &group.otherwise, found);
                match group.otherwise.is_empty() {
                    true => Piece::group(group.anchors.clone(), &then),
                    false => Piece::fixed(false),
                }
            }
            OpElement::Clauses(clauses) => {
                clauses.iter().for_each(|clause| of_op(op, &clause.then, found));
                let anchors = clauses.iter().flat_map(|clause| clause.anchors.iter().copied());
                Piece::group(anchors.collect(), &[])
            }
            _ => Piece::fixed(false),
        })
    };
    let pieces: Vec<_> = elements.iter().filter_map(piece).collect();
    compare(&pieces, found);
    pieces
}

/// Adds the ambiguities of the format of a type or an attribute to `found`.
pub(super) fn of_def(elements: &[DefElement], found: &mut Vec<Ambiguity>) {
    def_pieces(elements, found);
}

fn def_pieces<'a>(elements: &'a [DefElement], found: &mut Vec<Ambiguity>) -> Vec<Piece<'a>> {
    let piece = |element: &'a DefElement| {
        Some(match element {
            DefElement::Space | DefElement::Newline => return None,
            DefElement::Literal(literal) => Piece::fixed(literal.text == ","),
            DefElement::Field(field) => Piece::field(field),
            DefElement::Members { members, named: false, .. } => {
                let pieces = members.iter().map(|member| match &member.value {
                    DefElement::Field(field) => Piece { is_optional: false, ..Piece::field(field) },
                    _ => Piece::fixed(false),
                });
                let listed = pieces.flat_map(|piece| [piece, Piece::fixed(true)]);
                compare(&listed.collect::<Vec<_>>(), found);
                Piece::fixed(false)
            }
            DefElement::Optional(group) => {
                let then = def_pieces(&group.then, found);
                of_def(&group.otherwise, found);
                match group.otherwise.is_empty() {
                    true => Piece::group(group.anchors.clone(), &then),
                    false => Piece::fixed(false),
                }
            }
            _ => Piece::fixed(false),
        })
    };
    let pieces: Vec<_> = elements.iter().filter_map(piece).collect();
    compare(&pieces, found);
    pieces
}
