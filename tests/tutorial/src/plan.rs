use opsmith::{Block, Ir, Result, Value, Verify};

opsmith::include_td!("defs/plan.td", modules = { func = opsmith_dialects::func });

impl FilterOp {
    /// The block that tests a row, and the op that ends it.
    pub fn body(self, ir: &Ir) -> (Block, KeepOp) {
        let block = self.test_block(ir);
        (block, block.last_op(ir).and_then(|op| op.cast(ir)).expect("the op is verified"))
    }

    /// The share of rows that it keeps: half, unless the query says otherwise.
    pub fn selectivity(self, ir: &Ir) -> f64 {
        SelectivityAttr::get(ir, self).map_or(0.5, |share| share.as_f64(ir))
    }
}

impl Verify for FilterOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let row = self.input_type(ir).row(ir);
        match self.test(ir).arguments(ir)[..] {
            [argument] if argument.ty(ir) == row => Ok(()),
            _ => Err(self.error(ir, format!("must test one row of type {}", row.display(ir)))),
        }
    }
}

/// How many rows to expect of a stream. One from outside the function counts as 1,000.
pub fn estimate(ir: &Ir, stream: Value) -> f64 {
    stream.defined_by::<Source>(ir).map_or(1000.0, |source| source.expected_rows(ir))
}

impl SourceMethods for ScanOp {
    fn expected_rows(self, ir: &Ir) -> f64 {
        self.table_type(ir).shape(ir)[0] as f64
    }
}

impl SourceMethods for FilterOp {
    fn expected_rows(self, ir: &Ir) -> f64 {
        estimate(ir, self.input(ir)) * self.selectivity(ir)
    }
}
