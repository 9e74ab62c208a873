//! Jumps between blocks.

use opsmith::attributes::{ApInt, DenseIntElementsAttr};
use opsmith::interfaces::{BranchOpInterfaceMethods, SuccessorOperands};
use opsmith::text::{Delimiter, OpParser, OpPrinter, TokenKind, UnresolvedOperand};
use opsmith::{Block, Ir, List, Op, Result, Type, Value, Verify};

use super::{BrOp, CasesDirective, CondBrOp, LLVMDialect, SwitchOp};
use crate::common::branches::{pack_cases, verify_weights};
use crate::common::checks::error_at;

impl BranchOpInterfaceMethods for BrOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> SuccessorOperands {
        SuccessorOperands::group(ir, self, Self::DEST_OPERANDS_GROUP)
    }
}

impl BranchOpInterfaceMethods for CondBrOp {
    fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands {
        let groups = [Self::TRUE_DEST_OPERANDS_GROUP, Self::FALSE_DEST_OPERANDS_GROUP];
        SuccessorOperands::group(ir, self, groups[position])
    }
}

impl BranchOpInterfaceMethods for SwitchOp {
    fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands {
        match position.checked_sub(1) {
            None => SuccessorOperands::group(ir, self, Self::DEFAULT_OPERANDS_GROUP),
            Some(case) => SuccessorOperands::list(ir, self, Self::CASE_OPERANDS_GROUP, case),
        }
    }
}

impl Verify for CondBrOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_weights(ir, *self, self.branch_weights(ir))?;
        let (values, cases) = (self.case_values(ir), self.num_successors(ir) - 1);
        let counts = [
            (values.map_or(0, |values| values.len(ir)), "values"),
            (self.case_operand_segments(ir).len(), "operand lists"),
        ];
        if let Some((_, what)) = counts.into_iter().find(|&(count, _)| count != cases) {
            let message =
                format!("expects number of case {what} to match number of case destinations");
            return Err(self.error(ir, message));
        }
        if values.is_some_and(|values| values.element_type(ir) != self.value(ir).ty(ir)) {
            return Err(error_at(
                ir,
                self,
                "expects case value type to match condition value type",
            ));
        }
        Ok(())
    }
}

/// Reads `(%a, ... : types)` or `()`.
pub(super) fn parse_typed_operands(
    parser: &mut OpParser<'_>,
) -> Result<(List<UnresolvedOperand>, List<Type>)> {
    parser.punct(TokenKind::LParen)?;
    let (operands, mut types) = (parser.parse_operand_list()?, List::new());
    if !operands.is_empty() {
        parser.punct(TokenKind::Colon)?;
        types = parser.parse_type_list()?;
    }
    parser.punct(TokenKind::RParen)?;
    Ok((operands, types))
}

impl CasesDirective for LLVMDialect {
    fn parse(
        parser: &mut OpParser<'_>,
        ty: Type,
    ) -> Result<(
        Option<DenseIntElementsAttr>,
        List<Block>,
        Vec<List<UnresolvedOperand>>,
        Vec<List<Type>>,
    )> {
        let (mut values, mut blocks) = (Vec::new(), List::new());
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        parser.parse_list(Delimiter::Square, "", |parser| {
            let Some(width) = ty.bit_width().filter(|_| ty.is_integer()) else {
                return Err(parser.error("expected the value to be an integer"));
            };
            values.push(ApInt::from_i128(width, parser.parse_integer()?));
            parser.punct(TokenKind::Colon)?;
            blocks.push(parser.parse_successor()?);
            let has_operands = parser.at(TokenKind::LParen);
            let passed = if has_operands { parse_typed_operands(parser)? } else { <_>::default() };
            operands.push(passed.0);
            types.push(passed.1);
            Ok(())
        })?;
        Ok((pack_cases(parser.context(), ty, values), blocks, operands, types))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _: Op,
        _: Type,
        values: Option<DenseIntElementsAttr>,
        blocks: List<Block>,
        operands: Vec<List<Value>>,
        _: Vec<List<Type>>,
    ) {
        let ir = printer.ir();
        printer.byte(b'[');
        let values = values.into_iter().flat_map(|values| values.ints(ir));
        for (at, ((value, block), operands)) in values.zip(blocks).zip(operands).enumerate() {
            printer.str(if at == 0 { "" } else { "," });
            printer.newline();
            printer.str("  ");
            printer.print_ap_int(&value, true);
            printer.str(": ");
            printer.print_successor_and_operands(block, &operands);
        }
        printer.newline();
        printer.byte(b']');
    }
}
