//! Names for values and blocks in printed IR.

use super::Declared;
use crate::generated::interface;
use crate::{Block, Ir, Op, Region, Value};

interface! {
    /// An op that suggests names to the printer, which makes them valid and unique.
    pub struct OpAsmOpInterface(Op) for Op = "mlir::OpAsmOpInterface";

    /// The methods of [`OpAsmOpInterface`]. What they do not name gets a number.
    pub trait OpAsmOpInterfaceMethods {
        /// Names results. Each named result starts a group.
        fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {};
        /// Names the arguments of the blocks in one of its regions.
        fn block_argument_names(self, ir: &Ir, region: Region, name: &mut dyn FnMut(Value, &str)) {};
        /// Names the blocks of its regions.
        fn block_names(self, ir: &Ir, name: &mut dyn FnMut(Block, &str)) {};
    }
}

impl OpAsmOpInterfaceMethods for Declared {
    fn result_names(self, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
        let groups = &self.desc(ir).results;
        if groups.iter().all(|group| group.name.is_empty()) {
            return;
        }
        for (index, group) in groups.iter().enumerate() {
            if let Some(first) = self.result_range(ir, index).next() {
                name(self.result(ir, first), &group.name);
            }
        }
    }
}
