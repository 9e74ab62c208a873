//! The attributes of the `rocdl` dialect, which mark kernels for AMD GPUs.

use opsmith::attributes::{DenseI32ArrayAttr, StringAttr, UnitAttr};
use opsmith::{Ir, NamedAttribute, Op, Pass, PassContext, Result, VerifyOpAttribute};

use crate::common::checks::error_at;
use crate::gpu;
use crate::llvm::LLVMFuncOp;

opsmith::include_td!("mlir/Dialect/LLVMIR/ROCDLOps.td");
opsmith::include_td!("td/ROCDLPasses.td");

impl VerifyOpAttribute for ROCDLDialect {
    fn verify_op_attribute(ir: &Ir, op: Op, attribute: NamedAttribute) -> Result<()> {
        if KernelAttr::is(ir, attribute) && !op.is::<LLVMFuncOp>(ir) {
            let message =
                format!("'\"{}\"' attribute attached to unexpected op", attribute.name.as_str(ir));
            return Err(error_at(ir, op, message));
        }
        Ok(())
    }
}

impl Pass for AnnotateROCDLKernels {
    fn run(&self, op: Op, ir: &mut Ir, cx: &mut PassContext<'_>) -> Result<()> {
        for function in op.walker().collect::<LLVMFuncOp>(ir) {
            if gpu::KernelAttr::has(ir, function) {
                match annotate(ir, function) {
                    Ok(()) => self.num_kernels.add(1),
                    Err(error) => cx.emit(error),
                }
            }
        }
        Ok(())
    }
}

fn annotate(ir: &mut Ir, kernel: LLVMFuncOp) -> Result<()> {
    let known = gpu::KnownBlockSizeAttr::get(ir, kernel);
    if let Some(sizes) = known.and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(ir)) {
        let flat = flat_size(sizes.values(ir)).map_err(|fault| {
            kernel.error(ir, format!("has the block size {:?}, {fault}", sizes.values(ir)))
        })?;
        let range = StringAttr::new(ir, format!("{flat},{flat}").as_str());
        ReqdWorkGroupSizeAttr::set(ir, kernel, sizes);
        FlatWorkGroupSizeAttr::set(ir, kernel, range);
    }
    KernelAttr::set(ir, kernel, UnitAttr::default());
    Ok(())
}

/// How many threads a block has. LLVM reads that as a 32-bit number without a sign.
fn flat_size(sizes: &[i32]) -> Result<u32, &'static str> {
    if sizes.iter().any(|&size| size <= 0) {
        return Err("which is not positive");
    }
    let product = sizes.iter().try_fold(1_u32, |flat, size| flat.checked_mul(size.cast_unsigned()));
    product.ok_or("whose product overflows 32 bits")
}
