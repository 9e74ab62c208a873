//! Ops that choose one of two values.

use opsmith_schema::SELECT_OPERANDS;

use super::Declared;
use crate::generated::interface;
use crate::{Ir, Op, Value};

interface! {
    /// An op whose one result is one of two operands, as a third decides.
    ///
    /// | Condition | Result |
    /// |---|---|
    /// | true | `true_value`. Poison in `false_value` does not reach it. |
    /// | false | `false_value`. Poison in `true_value` does not reach it. |
    /// | poison | Poison, whatever the two values are. |
    ///
    /// An op may also take a shaped condition. The table then holds for each element on its own, so
    /// the result can mix elements of both values, and a poison element of the condition spoils
    /// only that element.
    ///
    /// [`control_flow_predecessors`](crate::analysis::control_flow_predecessors) gives both values
    /// for the result, and never the condition.
    pub struct SelectLikeOpInterface(Op) for Op = "mlir::SelectLikeOpInterface";

    /// The methods of [`SelectLikeOpInterface`]. Operands of the same names meet them.
    pub trait SelectLikeOpInterfaceMethods {
        /// The operand that decides.
        fn condition(self, ir: &Ir) -> Value;
        /// The operand that a true condition chooses.
        fn true_value(self, ir: &Ir) -> Value;
        /// The operand that a false condition chooses.
        fn false_value(self, ir: &Ir) -> Value;
    }
}

impl SelectLikeOpInterfaceMethods for Declared {
    fn condition(self, ir: &Ir) -> Value {
        self.named_operand(ir, &SELECT_OPERANDS[0])
    }

    fn true_value(self, ir: &Ir) -> Value {
        self.named_operand(ir, &SELECT_OPERANDS[1])
    }

    fn false_value(self, ir: &Ir) -> Value {
        self.named_operand(ir, &SELECT_OPERANDS[2])
    }
}
