//! The cases of `cf.switch`.

use opsmith::attributes::{ApInt, DenseIntElementsAttr, IntegerAttr};
use opsmith::interfaces::{BranchOpInterfaceMethods, SuccessorOperands};
use opsmith::text::{OpParser, OpPrinter, TokenKind, UnresolvedOperand};
use opsmith::{Attribute, Block, Builder, Ir, List, Op, Result, Type, Value, Verify};

use super::{ControlFlowDialect, SwitchOp, SwitchOpCasesDirective};
use crate::common::branches::pack_cases;

/// One case of a [`SwitchOp`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The value of the flag that it is for.
    pub value: ApInt,
    /// Where it jumps.
    pub destination: Block,
    /// What it passes.
    pub operands: List<Value>,
}

impl SwitchOp {
    /// Builds a switch from its cases, whose values are as wide as `flag`.
    pub fn with_cases(
        b: &mut Builder<'_>,
        flag: Value,
        default: Block,
        default_operands: &[Value],
        cases: &[Case],
    ) -> Self {
        let values =
            pack_cases(b, flag.ty(b), cases.iter().map(|case| case.value.clone()).collect());
        let operands = Vec::from_iter(cases.iter().map(|case| &case.operands[..]));
        let destinations = Vec::from_iter(cases.iter().map(|case| case.destination));
        Self::build_with(b, flag, default_operands, &operands, values, default, &destinations)
    }

    /// Its cases, in order and without the default.
    pub fn cases(self, ir: &Ir) -> Vec<Case> {
        let targets = self.case_destinations(ir).into_iter().zip(self.case_operands(ir));
        let case = |(value, (destination, operands))| Case { value, destination, operands };
        self.values(ir).zip(targets).map(case).collect()
    }

    pub(super) fn values(self, ir: &Ir) -> impl Iterator<Item = ApInt> {
        self.case_values(ir).into_iter().flat_map(|values| values.ints(ir))
    }

    pub(super) fn case_value(self, ir: &Ir, case: usize) -> Option<ApInt> {
        Some(self.case_values(ir)?.get(ir, case)?.cast::<IntegerAttr>(ir)?.value(ir))
    }

    /// The position of the successor that it takes when its flag is `flag`.
    pub(super) fn position_for(self, ir: &Ir, flag: &ApInt) -> usize {
        self.values(ir).position(|value| value == *flag).map_or(0, |case| case + 1)
    }
}

impl BranchOpInterfaceMethods for SwitchOp {
    fn successor_operands(self, ir: &Ir, position: usize) -> SuccessorOperands {
        match position.checked_sub(1) {
            None => SuccessorOperands::group(ir, self, Self::DEFAULT_OPERANDS_GROUP),
            Some(case) => SuccessorOperands::list(ir, self, Self::CASE_OPERANDS_GROUP, case),
        }
    }

    fn successor_for_operands(self, ir: &Ir, operands: &[Option<Attribute>]) -> Option<Block> {
        if self.num_successors(ir) == 1 {
            return Some(self.default_destination(ir));
        }
        let flag = (*operands.first()?)?.cast::<IntegerAttr>(ir)?.value(ir);
        Some(self.successor(ir, self.position_for(ir, &flag)))
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let flag = self.flag(ir).ty(ir);
        let values = self.case_values(ir);
        if let Some(ty) = values.map(|values| values.element_type(ir)).filter(|&ty| ty != flag) {
            let (flag, ty) = (flag.display(ir), ty.display(ir));
            let message = format!("'flag' type ('{flag}') should match case value type ('{ty}')");
            return Err(self.error(ir, message));
        }
        let destinations = self.num_successors(ir) - 1;
        let values = values.map_or(0, |values| values.len(ir));
        let lists = self.case_operand_segments(ir).len();
        for (count, what) in [(values, "values"), (lists, "operand lists")] {
            if count != destinations {
                return Err(self.error(ir, format!(
                    "number of case {what} ({count}) should match number of case destinations ({destinations})"
                )));
            }
        }
        Ok(())
    }
}

/// Reads `: ^block`, and `(%a, ... : types)` if that follows.
fn parse_target(parser: &mut OpParser<'_>) -> Result<(Block, List<UnresolvedOperand>, List<Type>)> {
    parser.punct(TokenKind::Colon)?;
    let (block, mut operands, mut types) = (parser.parse_successor()?, List::new(), List::new());
    if parser.eat(TokenKind::LParen) {
        operands = parser.parse_operand_list()?;
        parser.punct(TokenKind::Colon)?;
        types = parser.parse_type_list()?;
        parser.punct(TokenKind::RParen)?;
    }
    Ok((block, operands, types))
}

impl SwitchOpCasesDirective for ControlFlowDialect {
    fn parse(
        parser: &mut OpParser<'_>,
        flag: Type,
    ) -> Result<(
        Block,
        List<UnresolvedOperand>,
        List<Type>,
        Option<DenseIntElementsAttr>,
        List<Block>,
        Vec<List<UnresolvedOperand>>,
        Vec<List<Type>>,
    )> {
        parser.expect_keyword("default")?;
        let (default, default_operands, default_types) = parse_target(parser)?;
        let (mut values, mut blocks) = (Vec::new(), List::new());
        let (mut operands, mut types) = (Vec::new(), Vec::new());
        while parser.eat(TokenKind::Comma) {
            let Some(width) = flag.bit_width().filter(|_| flag.is_integer()) else {
                return Err(parser.error("expected the flag to be an integer"));
            };
            values.push(ApInt::from_i128(width, parser.parse_integer()?));
            let target = parse_target(parser)?;
            blocks.push(target.0);
            operands.push(target.1);
            types.push(target.2);
        }
        let values = pack_cases(parser.context(), flag, values);
        Ok((default, default_operands, default_types, values, blocks, operands, types))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _: Op,
        _: Type,
        default: Block,
        default_operands: List<Value>,
        _: List<Type>,
        values: Option<DenseIntElementsAttr>,
        blocks: List<Block>,
        operands: Vec<List<Value>>,
        _: Vec<List<Type>>,
    ) {
        printer.str("  default: ");
        printer.print_successor_and_operands(default, &default_operands);
        let Some(values) = values else { return };
        for ((value, block), operands) in values.ints(printer.ir()).zip(blocks).zip(operands) {
            printer.byte(b',');
            printer.newline();
            printer.str("  ");
            // MLIR prints no sign. It cuts wider values short, which would change them.
            printer.print_ap_int(&value, value.width() > 64);
            printer.str(": ");
            printer.print_successor_and_operands(block, &operands);
        }
        printer.newline();
    }
}
