//! Ops that choose one of two values.

use opsmith_schema::SELECT_OPERANDS;

use super::Declared;
use crate::generated::interface;
use crate::{Ir, Op, Value};

interface! {
    /// An op whose result is one of two operands, as a third decides. A shaped condition decides
    /// for each element.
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
