//! Writes dense arrays and the constants of shaped types.

use super::Printer;
use crate::attributes::{
    ApFloat, ApInt, AttrData, DenseArrayAttr, DenseElementsAttr, ElementLayout, SparseElementsAttr,
};
use crate::context::fields;
use crate::types::Type;

/// A constant of more numbers than this prints in hex, unless it is a splat.
const MOST_LISTED_ELEMENTS: usize = 100;

impl Printer<'_> {
    /// Writes the elements of a dense array as `[1, 2]`.
    pub fn print_dense_array_body(&mut self, attr: DenseArrayAttr) {
        self.byte(b'[');
        self.print_array_elements(attr);
        self.byte(b']');
    }

    pub(super) fn print_dense_array(&mut self, attr: DenseArrayAttr) {
        self.str("array<");
        self.print_type(attr.element_type(self.ctx));
        if !attr.is_empty(self.ctx) {
            self.str(": ");
            self.print_array_elements(attr);
        }
        self.byte(b'>');
    }

    fn print_array_elements(&mut self, attr: DenseArrayAttr) {
        let element = attr.element_type(self.ctx);
        self.print_separated(attr.bits(self.ctx), |printer, bits| {
            printer.print_scalar(&bits, element)
        });
    }

    #[inline]
    fn print_scalar(&mut self, bits: &ApInt, ty: Type) {
        match ty.float_kind() {
            Some(kind) => self.print_float(ApFloat::bitcast_from_int(kind, bits)),
            None if bits.width() == 1 => self.print_bool(!bits.is_zero()),
            None => self.print_ap_int(bits, !ty.is_unsigned_integer()),
        }
    }

    pub(super) fn print_dense_elements(&mut self, attr: DenseElementsAttr) {
        self.str("dense<");
        self.print_literal(attr, true);
        self.byte(b'>');
    }

    pub(super) fn print_sparse_elements(&mut self, attr: SparseElementsAttr) {
        self.str("sparse<");
        let (indices, values) = (attr.indices(self.ctx), attr.values(self.ctx));
        if !indices.is_empty(self.ctx) {
            self.print_literal(*indices, false);
            self.str(", ");
            self.print_literal(values, true);
        }
        self.byte(b'>');
    }

    fn print_literal(&mut self, attr: DenseElementsAttr, allow_hex: bool) {
        let ctx = self.ctx;
        let (shape, count) = (attr.ty(ctx).shape(ctx), attr.stored_len(ctx));
        match attr.numbers(ctx) {
            Some((layout, bytes)) if allow_hex && count > MOST_LISTED_ELEMENTS => {
                self.print_hex_literal(layout, bytes)
            }
            Some((layout, bytes)) => {
                let size = layout.element_bytes();
                self.print_nested_lists(shape, count, |printer, index| {
                    printer.print_element(layout, &bytes[index * size..][..size])
                });
            }
            None => {
                let strings = fields!(attr, ctx, AttrData::DenseStrings(_, strings) => strings);
                self.print_nested_lists(shape, count, |printer, index| {
                    printer.print_string(strings.get(index))
                });
            }
        }
    }

    fn print_hex_literal(&mut self, layout: ElementLayout, bytes: &[u8]) {
        self.str("\"0x");
        if layout.is_packed_in_hex() {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            self.print_hex(&bytes.chunks(8).map(pack).collect::<Vec<u8>>());
        } else {
            self.print_hex(bytes);
        }
        self.byte(b'"');
    }

    fn print_element(&mut self, layout: ElementLayout, bytes: &[u8]) {
        let bits = |bytes| ApInt::from_le_bytes(layout.width, bytes);
        if layout.parts == 1 {
            return self.print_scalar(&bits(bytes), layout.scalar);
        }
        for (opening, part) in [b'(', b','].into_iter().zip(bytes.chunks(layout.scalar_bytes())) {
            self.byte(opening);
            self.print_scalar(&bits(part), layout.scalar);
        }
        self.byte(b')');
    }

    /// Writes the `count` stored elements. A lone one is a splat, and has no brackets.
    fn print_nested_lists(
        &mut self,
        shape: &[i64],
        count: usize,
        mut print: impl FnMut(&mut Self, usize),
    ) {
        if count == 1 {
            return print(self, 0);
        }
        // How many of the innermost lists begin at an index, which is how many end before it.
        let boundaries = |index: usize| {
            let spans = shape.iter().rev().scan(1, |span, &size| {
                *span *= size as usize;
                Some(*span)
            });
            spans.take_while(|&span| index.is_multiple_of(span)).count()
        };
        self.print_separated(0..count, |printer, index| {
            printer.out.resize(printer.out.len() + boundaries(index), b'[');
            print(printer, index);
            printer.out.resize(printer.out.len() + boundaries(index + 1), b']');
        });
    }
}
