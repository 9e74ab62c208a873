//! The builtin dialect, which every context has.

use std::ops::Deref;

use opsmith_schema::expr::Expr;
use opsmith_schema::{
    Arity, Constraint, DialectDesc, GroupDesc, NativeTrait, OpDesc, OpSyntax, OpTrait, SlotDesc,
};

use crate::attributes::StringAttr;
use crate::registry::{DialectDef, StaticDialect};
use crate::text::{OpParser, OpPrinter, TokenKind};
use crate::{Context, Dialect, Hook, Ir, Op, OpCast, OpKind, OpName, OpState, Result};

static DIALECT: StaticDialect = StaticDialect::new(define);

/// The builtin dialect.
pub struct BuiltinDialect;

impl Dialect for BuiltinDialect {
    const NAME: &'static str = "builtin";

    fn definition() -> &'static StaticDialect {
        &DIALECT
    }
}

/// `builtin.module`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleOp(Op);

impl OpCast for ModuleOp {
    fn cast(ir: &Ir, op: Op) -> Option<Self> {
        op.info(ir).is_defined_by(&DIALECT, 0).then_some(Self(op))
    }
}

impl OpKind for ModuleOp {
    const NAME: &'static str = "builtin.module";

    fn op_name(ctx: &Context) -> OpName {
        DIALECT.part(ctx).op_name(ctx, 0)
    }
}

impl From<ModuleOp> for Op {
    fn from(op: ModuleOp) -> Op {
        op.0
    }
}

impl Deref for ModuleOp {
    type Target = Op;

    fn deref(&self) -> &Op {
        &self.0
    }
}

fn define() -> DialectDef {
    use NativeTrait::*;
    let group = |name: &str, arity| vec![GroupDesc { name: name.into(), arity, constraint: 0 }];
    let slot = |name: &str| SlotDesc {
        name: name.into(),
        storage: "mlir::StringAttr".into(),
        constraint: 0,
        optional: true,
        is_property: false,
        default: None,
    };
    let module_traits = [
        AffineScope,
        IsolatedFromAbove,
        NoRegionArguments,
        SymbolTable,
        NoTerminator,
        SingleBlock,
        HasOnlyGraphRegion,
    ];
    let module = OpDesc {
        name: "builtin.module".into(),
        class: "mlir::ModuleOp".into(),
        regions: group("bodyRegion", Arity::Single),
        slots: vec![slot("sym_name"), slot("sym_visibility")],
        traits: module_traits.map(OpTrait::Native).into(),
        syntax: OpSyntax::Hook(0),
        default_dialect: Some("builtin".into()),
        ..OpDesc::default()
    };
    let cast = OpDesc {
        name: "builtin.unrealized_conversion_cast".into(),
        class: "mlir::UnrealizedConversionCastOp".into(),
        operands: group("inputs", Arity::Variadic),
        results: group("outputs", Arity::Variadic),
        traits: vec![OpTrait::Native(AlwaysSpeculatable)],
        effects: Some(Vec::new()),
        syntax: OpSyntax::Hook(1),
        ..OpDesc::default()
    };
    let desc = DialectDesc {
        name: "builtin".into(),
        ops: vec![module, cast],
        constraints: vec![Constraint { summary: "anything".into(), predicate: Expr::Bool(true) }],
        ..DialectDesc::default()
    };
    let hooks = vec![
        Some(Hook::OpSyntax { parse: parse_module, print: print_module }),
        Some(Hook::OpSyntax { parse: parse_cast, print: print_cast }),
    ];
    DialectDef { hooks, ..desc.into() }
}

fn parse_module(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    if parser.at(TokenKind::AtIdent) {
        state.set_slot(0, Some(StringAttr::new(parser.context(), parser.symbol_name()?).into()));
    }
    parser.parse_optional_attr_dict_with_keyword(state)?;
    let body = parser.parse_region(&[])?;
    if body.is_empty(parser.ir()) {
        body.add_block(parser.ir_mut(), &[]);
    }
    state.regions.push(body);
    Ok(())
}

fn print_module(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    if let Some(name) = op.slot(ir, 0).and_then(|name| name.cast::<StringAttr>(ir)) {
        printer.byte(b' ');
        printer.print_symbol_name(name.identifier(ir));
    }
    printer.print_attr_dict_with_keyword(op, &["sym_name"]);
    printer.byte(b' ');
    printer.print_region(op.region(ir, 0));
}

fn parse_cast(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    let (position, operands) = (parser.offset(), parser.parse_operand_list()?);
    if !operands.is_empty() {
        parser.punct(TokenKind::Colon)?;
        let types = parser.parse_type_list()?;
        parser.resolve_operands(&operands, &types, position, state)?;
    }
    parser.expect_keyword("to")?;
    state.results = parser.parse_type_list()?;
    parser.parse_optional_attr_dict(state)
}

fn print_cast(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    if op.num_operands(ir) > 0 {
        printer.byte(b' ');
        printer.print_operands(op.iter_operands(ir));
        printer.str(" : ");
        printer.print_types(op.operand_types(ir));
    }
    printer.str(" to ");
    printer.print_types(op.result_types(ir));
    printer.print_attr_dict(op, &[]);
}
