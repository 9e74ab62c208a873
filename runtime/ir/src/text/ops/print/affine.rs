//! Affine expressions whose inputs are values.

use super::OpPrinter;
use crate::attributes::AffineMap;
use crate::ir::Value;
use crate::text::{AffinePiece, affine_pieces};

impl OpPrinter<'_> {
    /// Writes the map's results as `%i + 1, symbol(%n)`. `operands` holds a value for each
    /// dimension, followed by one for each symbol.
    pub fn print_affine_map_of_values(&mut self, map: AffineMap, operands: &[Value]) {
        let ctx = self.context();
        let (dims, symbols) = operands.split_at(map.num_dims(ctx));
        self.print_separated(map.results(ctx), |printer, &expr| {
            for piece in affine_pieces(ctx, expr) {
                match piece {
                    AffinePiece::Text(text) => printer.str(text),
                    AffinePiece::Number(value) => printer.int(value),
                    AffinePiece::Dim(position) => printer.print_operand(dims[position as usize]),
                    AffinePiece::Symbol(position) => {
                        printer.str("symbol(");
                        printer.print_operand(symbols[position as usize]);
                        printer.byte(b')');
                    }
                }
            }
        });
    }
}
