//! Turns each module into a function that runs one cycle. It takes the inputs and the registers,
//! and gives the outputs and the registers' next values. Each signal becomes an integer.

use std::collections::HashMap;

use opsmith::analysis::SymbolTables;
use opsmith::types::IntegerType;
use opsmith::{Builder, Context, Ir, IrMap, Pass, PassContext, Result, Type, Value, builtin};
use opsmith_dialects::arith::{AddIOp, ExtUIOp, OrIOp, SelectOp, ShLIOp, XOrIOp, constant_int};
use opsmith_dialects::{func::FuncOp, scf::IfOp};

use crate::passes::schedule;
use crate::rtl::*;

fn integer(ctx: &Context, signal: impl Into<Signal>) -> Type {
    *IntegerType::new(signal.into().width(ctx))
}

impl GateMethods for ConstOp {
    fn delay(self, _: &Ir) -> u32 {
        0
    }

    fn lower(self, b: &mut Builder, _: &[Value]) -> Value {
        constant_int(b, integer(b, self.result_type(b)), self.value(b))
    }
}

impl GateMethods for NotOp {
    fn lower(self, b: &mut Builder, inputs: &[Value]) -> Value {
        let ones = constant_int(b, inputs[0].ty(b), -1);
        XOrIOp::build(b, inputs[0], ones).result(b)
    }
}

impl GateMethods for AddOp {
    fn delay(self, ir: &Ir) -> u32 {
        5 * self.result_type(ir).width(ir)
    }

    fn lower(self, b: &mut Builder, inputs: &[Value]) -> Value {
        inputs[1..].iter().fold(inputs[0], |sum, &term| AddIOp::build(b, sum, term).result(b))
    }
}

impl GateMethods for MuxOp {
    fn lower(self, b: &mut Builder, inputs: &[Value]) -> Value {
        SelectOp::build(b, inputs[0], inputs[1], inputs[2]).result(b)
    }
}

impl GateMethods for PackOp {
    fn lower(self, b: &mut Builder, lanes: &[Value]) -> Value {
        let (bus, &[first, ref rest @ ..]) = (self.result_type(b), lanes) else { unreachable!() };
        let (ty, width) = (integer(b, bus), bus.lane(b).width(b));
        if rest.is_empty() {
            return first;
        }
        let (high, shift) =
            (ExtUIOp::build(b, ty, first).out(b), constant_int(b, ty, width.into()));
        rest.iter().fold(high, |high, &lane| {
            let (high, low) = (ShLIOp::build(b, high, shift), ExtUIOp::build(b, ty, lane));
            OrIOp::build(b, high.result(b), low.out(b)).result(b)
        })
    }
}

/// Replaces an instance by a copy of its module's gates and registers.
fn flatten(ir: &mut Ir, instance: InstanceOp, tables: &mut SymbolTables) -> Result<()> {
    let copy = instance.target(ir, tables)?.deep_clone(ir);
    let copy: ModuleOp = copy.cast(ir).expect("a copy is the same op");
    instance.replace_all_uses_with(ir, &copy.outputs(ir));
    for read in copy.all::<ReadOp>(ir) {
        let port = instance.ports(ir).iter().position(|&port| port == read.port(ir));
        let input = instance.inputs(ir)[port.expect("the instance is verified")];
        if input == read.result(ir) {
            return Err(instance.error(ir, "is in a loop that has no register"));
        }
        read.replace_with(ir, &[input]);
    }
    for op in copy.body_block(ir).ops(ir) {
        if !op.is::<PortOp>(ir) && !op.is::<DriveOp>(ir) {
            op.move_before(ir, instance);
        }
    }
    copy.erase(ir);
    instance.erase(ir);
    Ok(())
}

fn build_function(b: &mut Builder, module: ModuleOp) -> Result<()> {
    let (gates, regs) = (schedule(b, module)?, module.all::<RegOp>(b));
    let inputs = module.ports(b, Direction::In);
    let [argument_types, result_types] = [Direction::In, Direction::Out].map(|direction| {
        let ports = module.ports(b, direction).into_iter().map(|port| integer(b, port.r#type(b)));
        ports.chain(regs.iter().map(|reg| integer(b, reg.value_type(b)))).collect::<Vec<_>>()
    });
    let name = module.sym_name_attr(b);
    FuncOp::with_body(b, name, &argument_types, &result_types, |b, arguments| {
        let mut map = IrMap::new();
        let ports: HashMap<_, _> = inputs.iter().map(|it| it.sym_name(b)).zip(arguments).collect();
        for read in module.all::<ReadOp>(b) {
            map.map_value(read.result(b), *ports[read.port(b)]);
        }
        for (reg, &state) in regs.iter().zip(&arguments[inputs.len()..]) {
            map.map_value(reg.value(b), state);
        }
        for gate in gates {
            let inputs = map.values(&gate.operands(b));
            map.map_value(gate.result(b, 0), gate.lower(b, &inputs));
        }
        let mut results = map.values(&module.outputs(b));
        results.extend(regs.iter().map(|reg| {
            let (next, now) = (map.value(reg.next(b)), map.value(reg.value(b)));
            let Some(enable) = reg.enable(b) else { return next };
            IfOp::with_branches(b, &[now.ty(b)], map.value(enable), |_| [next], |_| [now])
                .result(b, 0)
        }));
        results
    });
    Ok(())
}

impl Pass for Lower {
    fn run(&self, top: builtin::ModuleOp, ir: &mut Ir, _: &mut PassContext) -> Result<()> {
        let (modules, mut tables) = (top.walker().collect::<ModuleOp>(ir), SymbolTables::new());
        for instance in top.walker().collect::<InstanceOp>(ir) {
            flatten(ir, instance, &mut tables)?;
        }
        for module in modules {
            build_function(&mut Builder::before(ir, module), module)?;
            module.erase(ir);
        }
        Ok(())
    }
}
