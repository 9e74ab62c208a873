//! Affine expressions whose inputs are values.

use foldhash::HashMap;

use super::{OpParser, UnresolvedOperand};
use crate::attributes::{AffineExpr, AffineMap};
use crate::diagnostic::Result;
use crate::ir::List;
use crate::text::Delimiter;

impl OpParser<'_> {
    /// Reads a list such as `[%i + 1, symbol(%n)]`. Gives a map, and the operands for its
    /// dimensions followed by those for its symbols.
    pub fn parse_affine_map_of_values(
        &mut self,
        delimiter: Delimiter,
    ) -> Result<(AffineMap, List<UnresolvedOperand>)> {
        let ctx = self.context();
        let (mut dims, mut symbols, mut results) = (List::new(), List::new(), List::new());
        let mut known = HashMap::default();
        self.parser.parse_list(delimiter, " in affine map", |parser| {
            results.push(parser.parse_affine_expr_with(&mut |parser, is_symbol| {
                let operand = UnresolvedOperand::read(parser)?;
                Ok(*known.entry(operand.identity(parser.source())).or_insert_with(|| {
                    let inputs = if is_symbol { &mut symbols } else { &mut dims };
                    let position = inputs.len() as u32;
                    inputs.push(operand);
                    if is_symbol {
                        AffineExpr::symbol(ctx, position)
                    } else {
                        AffineExpr::dim(ctx, position)
                    }
                }))
            })?);
            Ok(())
        })?;
        let map = AffineMap::new(ctx, dims.len(), symbols.len(), &results);
        dims.append(&mut symbols);
        Ok((map, dims))
    }
}
