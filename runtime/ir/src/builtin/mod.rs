//! The builtin dialect, which every context has.

use crate::{
    Attribute, Block, Fold, FoldResult, Folded, Ir, Location, OpKind, OpState, Region, Result,
    Verify,
};

crate::include_td!("mlir/IR/BuiltinOps.td");

impl ModuleOp {
    /// Makes a module with an empty body, in no block.
    pub fn new(ir: &mut Ir, location: impl Into<Location>) -> Self {
        let region = Region::new(ir);
        region.add_block(ir, &[]);
        let state = OpState::new(Self::op_name(ir), location.into()).with_regions([region]);
        Self { op: state.create(ir) }
    }

    /// The block that holds its ops. Panics if it has none, which a valid module does.
    #[track_caller]
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).entry(ir).expect("the module has no block")
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let mut names = self.discardable_attrs(ir).into_iter().map(|attr| attr.name.as_str(ir));
        match names.find(|name| !name.contains('.')) {
            Some(name) => Err(self.error(
                ir,
                format!("can only contain attributes with dialect-prefixed names, found: '{name}'"),
            )),
            None => Ok(()),
        }
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.num_results(ir) == 0 {
            return Err(self.error(ir, "expected at least one result for cast operation"));
        }
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    /// A cast to the same types is its inputs, and a cast that undoes another is that one's inputs.
    fn fold(self, ir: &mut Ir, _: &[Option<Attribute>]) -> Option<Folded> {
        let (inputs, types) = (self.inputs(ir), self.result_types(ir));
        let earlier = inputs.first().and_then(|input| input.defined_by::<Self>(ir));
        let undone = earlier.filter(|&earlier| earlier != self && earlier.outputs(ir) == inputs);
        let source = [Some(self), undone]
            .into_iter()
            .flatten()
            .find(|cast| cast.operand_types(ir) == types)?;
        Some(Folded::Results(source.iter_operands(ir).map(FoldResult::Value).collect()))
    }
}
