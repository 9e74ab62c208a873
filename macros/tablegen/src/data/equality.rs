//! Equality and hashing of terms by structure, whatever their spans.

use std::ptr;

use super::term::{Argument, Kind, Node, Term};

/// Its arithmetic cannot overflow, and so needs no call to `wrapping_mul`.
#[inline(always)]
fn mix(hash: u32, next: u32) -> u32 {
    let product = (hash ^ next) as u64 * 0x9e37_79b1 + 1;
    (product ^ (product >> 32)) as u32
}

pub(super) fn hash_text(text: &str) -> u32 {
    let mut rest = text.as_bytes();
    let mut hash = rest.len() as u32;
    while let [a, b, c, d, tail @ ..] = rest {
        hash = mix(hash, *a as u32 | (*b as u32) << 8 | (*c as u32) << 16 | (*d as u32) << 24);
        rest = tail;
    }
    while let [byte, tail @ ..] = rest {
        hash = mix(hash, *byte as u32);
        rest = tail;
    }
    mix(hash, hash >> 16)
}

fn hash_all(mut hash: u32, mut terms: &[Term<'_>]) -> u32 {
    while let [term, rest @ ..] = terms {
        hash = mix(hash, term.structural_hash());
        terms = rest;
    }
    hash
}

pub(crate) fn hash_arguments(mut hash: u32, mut arguments: &[Argument<'_>]) -> u32 {
    while let [argument, rest @ ..] = arguments {
        hash = mix(mix(hash, argument.index), argument.value.structural_hash());
        arguments = rest;
    }
    hash
}

fn all_equal<'a>(left: &[Term<'a>], right: &[Term<'a>]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left.equals(right))
}

pub(crate) fn arguments_equal<'a>(left: &[Argument<'a>], right: &[Argument<'a>]) -> bool {
    let equal = |(left, right): (&Argument<'a>, &Argument<'a>)| {
        left.index == right.index
            && left.is_named == right.is_named
            && left.value.equals(right.value)
    };
    left.len() == right.len() && left.iter().zip(right).all(equal)
}

impl<'a> Node<'a> {
    fn structural_hash(&self) -> u32 {
        let known = self.hash.get();
        if known != 0 {
            return known;
        }
        let hash = match self.kind {
            Kind::Unset | Kind::Poison => 1,
            Kind::Bit(bit) => 2 + bit as u32,
            Kind::Int(value) => mix(mix(4, value as u32), (value >> 32) as u32),
            Kind::String { text, .. } => hash_text(text),
            Kind::Bits(parts) | Kind::List(parts) | Kind::Operation(_, _, parts) => {
                hash_all(5, parts)
            }
            Kind::Dag { values, names } => hash_all(hash_all(6, values), names),
            Kind::Def(record) => mix(7, record.name.id),
            Kind::Variable(name) => mix(8, name.id),
            Kind::BitOf(bits, index) => mix(bits.structural_hash(), index),
            Kind::FieldOf(record, name) => mix(record.structural_hash(), name.id),
            Kind::Instance(class, arguments) => hash_arguments(class.name.id, arguments),
        };
        self.hash.set(hash);
        hash
    }

    pub fn equals(&self, other: &Node<'a>) -> bool {
        if ptr::eq(self, other) {
            return true;
        }
        match (&self.kind, &other.kind) {
            (Kind::Def(a), Kind::Def(b)) => ptr::eq(*a, *b),
            (Kind::Int(a), Kind::Int(b)) => a == b,
            (Kind::Bit(a), Kind::Bit(b)) => a == b,
            (Kind::Unset, Kind::Unset) => true,
            (
                Kind::String { text: a, is_code: i, .. },
                Kind::String { text: b, is_code: j, .. },
            ) => i == j && a == b,
            (Kind::Bits(a), Kind::Bits(b)) | (Kind::List(a), Kind::List(b)) => {
                ptr::eq(self.ty, other.ty) && all_equal(a, b)
            }
            (Kind::Dag { values: a, names: i }, Kind::Dag { values: b, names: j }) => {
                all_equal(a, b) && all_equal(i, j)
            }
            (Kind::Variable(a), Kind::Variable(b)) => ptr::eq(*a, *b),
            (Kind::BitOf(a, i), Kind::BitOf(b, j)) => i == j && a.equals(b),
            (Kind::FieldOf(a, i), Kind::FieldOf(b, j)) => ptr::eq(*i, *j) && a.equals(b),
            (Kind::Instance(i, a), Kind::Instance(j, b)) => {
                ptr::eq(*i, *j) && arguments_equal(a, b)
            }
            (Kind::Operation(i, s, a), Kind::Operation(j, t, b)) => {
                i == j && ptr::eq(*s, *t) && all_equal(a, b)
            }
            _ => false,
        }
    }
}
