//! The bytes of the elements of a dense constant.

use super::{ApInt, ArrayAttr, Attribute};
use crate::context::Context;
use crate::types::{ComplexType, Type};

/// How a numeric element is stored: one or two scalars, each in whole little-endian bytes whose
/// unused bits are zero.
#[derive(Clone, Copy)]
pub(crate) struct ElementLayout {
    pub scalar: Type,
    pub width: u32,
    /// Two for a complex number.
    pub parts: usize,
}

impl ElementLayout {
    /// `None` for elements that are not numbers.
    pub fn of(ctx: &Context, element: Type) -> Option<Self> {
        let complex = element.cast::<ComplexType>(ctx);
        let scalar = complex.map_or(element, |complex| complex.element_type(ctx));
        Some(Self { scalar, width: scalar.bit_width()?, parts: 1 + usize::from(complex.is_some()) })
    }

    pub fn scalar_bytes(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    pub fn element_bytes(self) -> usize {
        self.scalar_bytes() * self.parts
    }

    /// Whether the hex form in text has one bit for each element rather than whole bytes.
    pub fn is_packed_in_hex(self) -> bool {
        self.width == 1 && self.parts == 1
    }

    #[inline]
    pub fn append(self, bits: &ApInt, bytes: &mut Vec<u8>) {
        let end = bytes.len() + self.scalar_bytes();
        bits.write_le_bytes(bytes);
        bytes.resize(end, 0);
    }

    /// Appends scalars of at most 64 bits. Their unused bits are not cleared.
    #[inline]
    pub fn append_words(self, words: impl Iterator<Item = u64>, bytes: &mut Vec<u8>) {
        let spare = size_of::<u64>() - self.scalar_bytes();
        for word in words {
            bytes.extend_from_slice(&word.to_le_bytes());
            bytes.truncate(bytes.len() - spare);
        }
    }

    pub fn attribute(self, ctx: &Context, element: &[u8]) -> Attribute {
        let scalar =
            |bytes| Attribute::number(ctx, self.scalar, ApInt::from_le_bytes(self.width, bytes));
        match self.parts {
            1 => scalar(element),
            _ => ArrayAttr::from_iter(ctx, element.chunks(self.scalar_bytes()).map(scalar)).into(),
        }
    }
}
