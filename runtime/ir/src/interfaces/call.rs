//! Calls, and what they call.

use std::ops::Range;

use super::Declared;
use crate::analysis::SymbolTables;
use crate::attributes::{SymbolRefAttr, TypeAttr};
use crate::generated::interface;
use crate::registry::StaticName;
use crate::types::FunctionType;
use crate::{Ir, List, Op, Region, Value};

static CALLEE: StaticName = StaticName::new("callee");
static FUNCTION_TYPE: StaticName = StaticName::new("function_type");

/// What a call calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// A symbol.
    Symbol(SymbolRefAttr),
    /// Whatever a value holds.
    Value(Value),
}

interface! {
    /// An op that calls something. An op meets it if it has an attribute or a first operand named
    /// `callee`, and one variadic group of operands besides.
    pub struct CallOpInterface(Op) for Op = "mlir::CallOpInterface";

    /// The methods of [`CallOpInterface`].
    pub trait CallOpInterfaceMethods {
        /// What it calls. By default that is its `callee` symbol, or else its first operand.
        fn callable(self, ir: &Ir) -> Callee {
            callee_symbol(ir, *self).map_or_else(|| Callee::Value(self.operand(ir, 0)), Callee::Symbol)
        };
        /// The positions of the operands that it passes. By default, all but the callee.
        fn argument_range(self, ir: &Ir) -> Range<usize> {
            usize::from(callee_symbol(ir, *self).is_none())..self.num_operands(ir)
        };
    }
}

fn callee_symbol(ir: &Ir, op: Op) -> Option<SymbolRefAttr> {
    op.attr(ir, CALLEE.identifier(ir))?.cast(ir)
}

impl CallOpInterfaceMethods for Declared {}

impl CallOpInterface {
    /// The values that it passes.
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.operands_in(ir, self.argument_range(ir))
    }

    /// The op that it calls, if that can be found.
    pub fn resolve(self, ir: &Ir, tables: &mut SymbolTables) -> Option<CallableOpInterface> {
        match self.callable(ir) {
            Callee::Symbol(symbol) => tables.lookup(ir, self, symbol)?.cast(ir),
            Callee::Value(value) => value.defined_by(ir),
        }
    }
}

interface! {
    /// An op that can be called. An op with one region and a `function_type` meets it.
    pub struct CallableOpInterface(Op) for Op = "mlir::CallableOpInterface";

    /// The methods of [`CallableOpInterface`].
    pub trait CallableOpInterfaceMethods {
        /// Its body, unless it is defined elsewhere. By default that is its first region.
        fn callable_region(self, ir: &Ir) -> Option<Region> {
            self.regions(ir).first().copied().filter(|region| !region.is_empty(ir))
        };
        /// The types that it takes and gives. By default that is its `function_type`, so an op
        /// with a function type of its own dialect must convert it here.
        fn signature(self, ir: &Ir) -> Option<FunctionType> {
            self.attr(ir, FUNCTION_TYPE.identifier(ir))?.cast::<TypeAttr>(ir)?.value(ir).cast(ir)
        };
    }
}

impl CallableOpInterfaceMethods for Declared {}
