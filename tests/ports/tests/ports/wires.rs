use opsmith::interfaces::{RegionKind, RegionKindInterfaceMethods};
use opsmith::text::{OpParser, OpPrinter, TokenKind, UnresolvedOperand};
use opsmith::{Context, Ir, List, Op, Result, Type, Value};

use crate::{refused, round_trip};

opsmith::include_td!("defs/wires.td", hooks = optional);

impl RegionKindInterfaceMethods for UnitOp {
    fn region_kind(_: usize) -> RegionKind {
        RegionKind::Graph
    }
}

impl IsBitsFunction for WiresDialect {
    fn is_bits(_: &Context, ty: Type) -> bool {
        ty.is_signless_integer()
    }
}

impl AliasIsaBusTypeFunction for WiresDialect {
    fn alias_isa_bus_type(ctx: &Context, ty: Type) -> bool {
        ty.is::<BusType>(ctx)
    }
}

impl AliasCastBusTypeGetLaneFunction for WiresDialect {
    fn alias_cast_bus_type_get_lane(ctx: &Context, ty: Type) -> Option<Type> {
        Some(ty.cast::<BusType>(ctx)?.lane(ctx))
    }
}

impl WithinVerifier for WiresDialect {
    fn verify(op: Op, ir: &Ir) -> Result<()> {
        match op.ancestor::<ProceduralTrait>(ir) {
            Some(_) => Err(op.error(ir, "cannot be in procedural code")),
            None => Ok(()),
        }
    }
}

impl EventsDirective for WiresDialect {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Vec<Edge>, List<UnresolvedOperand>)> {
        let (mut edges, mut signals) = (Vec::new(), List::new());
        while edges.is_empty() || parser.eat(TokenKind::Comma) {
            edges.push(parser.parse_keyword()?.parse().map_err(|error| parser.error(error))?);
            signals.push(parser.parse_operand()?);
        }
        Ok((edges, signals))
    }

    fn print(printer: &mut OpPrinter<'_>, _: Op, edges: Vec<Edge>, signals: List<Value>) {
        printer.print_separated(edges.into_iter().zip(signals), |printer, (edge, signal)| {
            printer.str(&format!("{edge} "));
            printer.print_operand(signal);
        });
    }
}

const SOURCE: &str = r#"
module {
  wires.unit @top attributes {paths = [#wires.path<@top["a", "b"]>]} {
    %0:4 = "test.ports"() : () -> (!wires.clock, !wires.bus<4 x i8>, i1, !wires.port<i8, delay = 2>)
    %1 = wires.reg %3, %0#0 reset %0#2, %2 : i8
    %2 = wires.lane %0#1[%0#2] : !wires.bus<4 x i8>, i1
    %3 = wires.all exact %1, %2 : i8
    wires.on rise %0#2, fall %0#2 {
      "test.step"() : () -> ()
    }
    wires.out %3 : i8
  }
}"#;

#[test]
fn a_circuit_with_a_cycle_round_trips() {
    let (ir, module) = round_trip::<WiresDialect>(SOURCE);
    let [on] = module.walker().collect::<ProceduralTrait>(&ir)[..] else { panic!() };
    assert_eq!(on.cast::<OnOp>(&ir).unwrap().edges(&ir), [Edge::Rise, Edge::Fall]);
    assert_eq!(module.walker().collect::<WithinTrait>(&ir).len(), 1);
}

#[test]
fn its_own_functions_and_traits_are_checked() {
    refused::<WiresDialect>(SOURCE, ["i8", "f32"], "must be variadic of bits");
    let inside = [r#""test.step"() : () -> ()"#, "wires.reg %3, %0#0 : i8"];
    refused::<WiresDialect>(SOURCE, inside, "cannot be in procedural code");
}
