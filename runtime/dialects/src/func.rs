//! The `func` dialect: functions and calls.

use opsmith::analysis::SymbolTables;
use opsmith::attributes::{FlatSymbolRefAttr, StringAttr};
use opsmith::interfaces::{
    CallOpInterface, CallableOpInterface, DialectInlinerInterfaceMethods, OpAsmOpInterfaceMethods,
    SymbolUserOpInterfaceMethods,
};
use opsmith::text::{OpParser, OpPrinter};
use opsmith::types::FunctionType;
use opsmith::{
    Attribute, Builder, Canonicalize, IntoAttr, Ir, List, MaterializeConstant, Op, OpState,
    OpSyntax, Result, Type, Value, Verify,
};

use crate::common::checks::{error_at, first_difference, verify_argument_types};

opsmith::include_td!("mlir/Dialect/Func/IR/FuncOps.td");

impl FuncOp {
    /// Builds a public function. `body` gets its arguments, and gives what it returns.
    pub fn with_body<R: AsRef<[Value]>>(
        b: &mut Builder<'_>,
        name: impl IntoAttr<StringAttr>,
        inputs: &[Type],
        results: &[Type],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    ) -> Self {
        let function = Self::build(b, name, FunctionType::new(b, inputs, results));
        let entry = function.body(b).add_block(b, inputs);
        let arguments = entry.arguments(b);
        let inside = &mut b.in_block(entry);
        let returned = body(inside, &arguments);
        ReturnOp::build(inside, returned.as_ref());
        function
    }
}

impl OpSyntax for FuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
        parser.parse_function_op(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        printer.print_function_op(*self);
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.parent(ir).and_then(|op| op.cast::<FuncOp>(ir)) else {
            return Err(self.error(ir, "expects parent op 'func.func'"));
        };
        let (given, wanted) = (self.operand_types(ir), function.function_type(ir).results(ir));
        if given.len() != wanted.len() {
            let (given, name, wanted) = (given.len(), function.sym_name(ir), wanted.len());
            let message =
                format!("has {given} operands, but enclosing function (@{name}) returns {wanted}");
            return Err(self.error(ir, message));
        }
        let Some(at) = first_difference(&given, wanted) else { return Ok(()) };
        let message = format!(
            "type of return operand {at} ('{}') doesn't match function result type ('{}') in function @{}",
            given[at].display(ir),
            wanted[at].display(ir),
            function.sym_name(ir)
        );
        Err(error_at(ir, self, message))
    }
}

impl CallOp {
    /// Builds a call of `function`.
    pub fn of(b: &mut Builder<'_>, function: FuncOp, arguments: &[Value]) -> Self {
        let results = List::from_slice(function.function_type(b).results(b));
        Self::build(b, &results, function.sym_name_attr(b), arguments)
    }
}

impl SymbolUserOpInterfaceMethods for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let Some(function) = tables.lookup_as::<FuncOp>(ir, self, self.callee_attr(ir)) else {
            let name = self.callee(ir);
            return Err(self.error(ir, format!("'{name}' does not reference a valid function")));
        };
        let signature = function.function_type(ir);
        if self.num_operands(ir) != signature.inputs(ir).len() {
            return Err(self.error(ir, "incorrect number of operands for callee"));
        }
        verify_argument_types(ir, *self, signature.inputs(ir))?;
        let (given, wanted) = (self.result_types(ir), signature.results(ir));
        if given.len() != wanted.len() {
            return Err(self.error(ir, "incorrect number of results for callee"));
        }
        let Some(at) = first_difference(&given, wanted) else { return Ok(()) };
        let listed = |types: &[Type]| {
            Vec::from_iter(types.iter().map(|ty| format!("'{}'", ty.display(ir)))).join(", ")
        };
        let location = self.location(ir);
        Err(self
            .error(ir, format!("result type mismatch at index {at}"))
            .with_note(ir, location, format!("      op result types: {}", listed(&given)))
            .with_note(ir, location, format!("function result types: {}", listed(wanted))))
    }
}

impl Canonicalize for CallIndirectOp {
    /// A call of a known function is direct.
    fn canonicalize(self, b: &mut Builder<'_>) -> bool {
        let Some(function) = self.callee(b).defined_by::<ConstantOp>(b) else { return false };
        let (types, arguments) = (self.result_types(b), self.callee_operands(b));
        let call = CallOp::build(b, &types, function.value_attr(b), &arguments);
        call.set_arg_attrs(b, self.arg_attrs(b).as_deref());
        call.set_res_attrs(b, self.res_attrs(b).as_deref());
        b.replace(self, &call.results(b));
        true
    }
}

impl SymbolUserOpInterfaceMethods for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir, tables: &mut SymbolTables) -> Result<()> {
        let Some(function) = tables.lookup_as::<FuncOp>(ir, self, self.value_attr(ir)) else {
            let name = self.value(ir);
            return Err(self.error(ir, format!("reference to undefined function '{name}'")));
        };
        if *function.function_type(ir) != self.result(ir).ty(ir) {
            return Err(self.error(ir, "reference to function with mismatched type"));
        }
        Ok(())
    }
}

impl OpAsmOpInterfaceMethods for ConstantOp {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(ir), "f");
    }
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let name: FlatSymbolRefAttr = value.cast(b)?;
        ty.is::<FunctionType>(b).then(|| ConstantOp::build(b, ty, name).result(b))
    }
}

impl DialectInlinerInterfaceMethods for FuncDialect {
    fn can_inline_call(ir: &Ir, call: CallOpInterface, callee: CallableOpInterface) -> bool {
        !call.cast::<CallOp>(ir).is_some_and(|call| call.no_inline(ir))
            && !callee.cast::<FuncOp>(ir).is_some_and(|callee| callee.no_inline(ir))
    }

    fn can_add_blocks(_: &Ir, _: Op) -> bool {
        true
    }

    #[cfg(feature = "cf")]
    fn jump_for_return(_: &Ir, _: Op) -> Option<opsmith::interfaces::BuildJump> {
        Some(|b, block, values| _ = crate::cf::BranchOp::build(b, values, block))
    }
}
