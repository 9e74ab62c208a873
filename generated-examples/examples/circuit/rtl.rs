//! The dialect, and the hooks that its definitions ask for.

use std::collections::HashSet;

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{ArrayAttr, IntegerAttr, StringAttr};
use opsmith::interfaces::{InferTypeOpInterfaceMethods, SymbolUserOpInterfaceMethods};
use opsmith::text::{Delimiter, OpParser, OpPrinter, TokenKind, UnresolvedOperand};
use opsmith::{
    Attribute, Builder, Context, Diagnostic, Fold, Folded, Ir, List, MaterializeConstant, Op,
    OpCast, OpParts, Result, Type, Value, VerifyParameters, VerifyRegions,
};

opsmith::include_td!("examples/circuit/rtl.td");

fn check_width(width: u32) -> Result<(), String> {
    if (1..=64).contains(&width) { Ok(()) } else { Err("a signal has 1 to 64 bits".into()) }
}

impl VerifyParameters for WordType {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        check_width(self.width(ctx))
    }
}

impl VerifyParameters for BusType {
    fn verify(self, ctx: &Context) -> Result<(), String> {
        check_width(self.width(ctx))
    }
}

impl SignalMethods for BusType {
    fn width(self, ctx: &Context) -> u32 {
        self.lanes(ctx).saturating_mul(self.lane(ctx).width(ctx))
    }
}

impl ModuleOp {
    pub fn all<T: OpCast + 'static>(self, ir: &Ir) -> Vec<T> {
        self.body(ir).walker().collect(ir)
    }

    pub fn ports(self, ir: &Ir, direction: Direction) -> Vec<PortOp> {
        let mut ports = self.all::<PortOp>(ir);
        ports.retain(|port| port.direction(ir) == direction);
        ports
    }

    /// What drives each output.
    pub fn outputs(self, ir: &Ir) -> Vec<Value> {
        let drives = self.all::<DriveOp>(ir);
        let drive = |port: PortOp| drives.iter().find(|drive| drive.port(ir) == port.sym_name(ir));
        self.ports(ir, Direction::Out)
            .into_iter()
            .filter_map(drive)
            .map(|it| it.value(ir))
            .collect()
    }
}

impl VerifyRegions for ModuleOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let mut driven = HashSet::new();
        if let Some(again) = self.all::<DriveOp>(ir).iter().find(|it| !driven.insert(it.port(ir))) {
            return Err(again.error(ir, "drives a port that is driven already"));
        }
        match self.ports(ir, Direction::Out).iter().find(|it| !driven.contains(it.sym_name(ir))) {
            Some(port) => Err(port.error(ir, "is never driven")),
            None => Ok(()),
        }
    }
}

impl PortOp {
    fn is_for(self, ir: &Ir, direction: Direction, ty: Signal) -> bool {
        (self.direction(ir), self.r#type(ir)) == (direction, ty)
    }
}

impl SymbolUserOpInterfaceMethods for ReadOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        match tables.lookup_as::<PortOp>(ir, self, self.port_attr(ir)) {
            Some(port) if port.is_for(ir, Direction::In, self.result_type(ir)) => Ok(()),
            _ => Err(self.error(ir, "must name an input of its type")),
        }
    }
}

impl SymbolUserOpInterfaceMethods for DriveOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        match tables.lookup_as::<PortOp>(ir, self, self.port_attr(ir)) {
            Some(port) if port.is_for(ir, Direction::Out, self.value_type(ir)) => Ok(()),
            _ => Err(self.error(ir, "must name an output of its type")),
        }
    }
}

impl InstanceOp {
    /// Its module. That stands before the one that it is in, so no module contains itself.
    pub fn target(self, ir: &Ir, tables: &mut SymbolTables) -> Result<ModuleOp> {
        let mut find = || {
            let around: ModuleOp = self.ancestor(ir)?;
            let found: ModuleOp = tables.lookup_as(ir, around.parent(ir)?, self.module_attr(ir))?;
            (found.block(ir) == around.block(ir) && found.is_before(ir, *around)).then_some(found)
        };
        find().ok_or_else(|| self.error(ir, "must name an earlier module"))
    }
}

impl SymbolUserOpInterfaceMethods for InstanceOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let module = self.target(ir, tables)?;
        let fits = |direction, values: List<Value>| {
            let types = module.ports(ir, direction).into_iter().map(|port| port.r#type(ir));
            types.eq(values.iter().map(|value| value.ty(ir)))
        };
        let names = module.ports(ir, Direction::In).into_iter().map(|port| port.sym_name(ir));
        if names.eq(self.ports(ir))
            && fits(Direction::In, self.inputs(ir))
            && fits(Direction::Out, self.outputs(ir))
        {
            return Ok(());
        }
        let error = self.error(ir, "does not match the ports of its module");
        Err(error.with_note(ir, module.location(ir), "the module is here"))
    }
}

/// `(name: %value, ...)`
impl ConnectionsDirective for RtlDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<(ArrayAttr, List<UnresolvedOperand>)> {
        let (ctx, mut names, mut inputs) = (parser.context(), Vec::new(), List::new());
        parser.parse_list(Delimiter::Paren, " in connections", |parser| {
            names.push(StringAttr::new(ctx, &parser.parse_keyword_or_string()?));
            parser.punct(TokenKind::Colon)?;
            inputs.push(parser.parse_operand()?);
            Ok(())
        })?;
        Ok((ArrayAttr::from_iter(ctx, names), inputs))
    }

    fn print(printer: &mut OpPrinter<'_>, op: Op, _: ArrayAttr, inputs: List<Value>) {
        let ir = printer.ir();
        let names = op.cast::<InstanceOp>(ir).into_iter().flat_map(|op| op.ports(ir));
        printer.str("(");
        for (position, (name, input)) in names.zip(inputs).enumerate() {
            printer.str(if position == 0 { "" } else { ", " });
            printer.print_keyword_or_string(name);
            printer.str(": ");
            printer.print_operand(input);
        }
        printer.str(")");
    }
}

impl InferTypeOpInterfaceMethods for PackOp {
    fn infer_return_types(ir: &Ir, parts: &OpParts<'_>) -> Result<List<Type>> {
        let lane = parts.operands.first().and_then(|lane| lane.ty(ir).cast::<WordType>(ir));
        let lane = lane.ok_or_else(|| Diagnostic::error(ir, parts.location, "expected words"))?;
        let lanes = u32::try_from(parts.operands.len()).unwrap_or(u32::MAX);
        Ok(List::from_slice(&[*BusType::try_new(ir, lanes, lane)?]))
    }
}

fn known(ir: &Ir, constant: Option<Attribute>) -> Option<i64> {
    Some(constant?.cast::<IntegerAttr>(ir)?.as_i64(ir))
}

impl Fold for NotOp {
    fn fold(self, ir: &mut Ir, operands: &[Option<Attribute>]) -> Option<Folded> {
        Some(IntegerAttr::new(ir, Type::I64, !known(ir, operands[0])?).into())
    }
}

impl Fold for AddOp {
    fn fold(self, ir: &mut Ir, terms: &[Option<Attribute>]) -> Option<Folded> {
        let sum =
            terms.iter().try_fold(0, |sum, &term| Some(known(ir, term)?.wrapping_add(sum)))?;
        Some(IntegerAttr::new(ir, Type::I64, sum).into())
    }
}

impl MaterializeConstant for RtlDialect {
    fn materialize_constant(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
        Some(ConstOp::build(b, ty, known(b, Some(value))?).result(b))
    }
}
