//! `opsmith-tblgen` beside `llvm-tblgen`.

use anyhow::Result;

use crate::measure::{execute, race};
use crate::settings::Settings;
use crate::{command, table};

const FILES: [&str; 5] = [
    "llvm/IR/Intrinsics.td",
    "llvm/Target/Target.td",
    "mlir/Dialect/SPIRV/IR/SPIRVOps.td",
    "mlir/Dialect/LLVMIR/ROCDLOps.td",
    "mlir/Dialect/Arith/IR/ArithOps.td",
];

pub fn run(settings: &Settings) -> Result<()> {
    let programs =
        [settings.build("../macros/tblgen", "opsmith-tblgen", &[])?, "llvm-tblgen-22".into()];
    let include = settings.llvm_include();
    let dumps = ["ours.json", "peer.json"].map(|name| settings.scratch(name));
    let same_records = settings.home.join("../../shared/tools/same-records");
    table::heading("`--null-backend`, against llvm-tblgen", &table::COMPARISON);
    for file in FILES.into_iter().filter(|file| settings.wants(file)) {
        let tblgen = |program, action| command!(program, "-I", include, include.join(file), action);
        for (program, dump) in programs.iter().zip(&dumps) {
            execute(tblgen(program, "--dump-json").arg("-o").arg(dump))?;
        }
        execute(&mut command!(same_records, dumps[1], dumps[0]))?;
        let commands = programs.each_ref().map(|program| tblgen(program, "--null-backend"));
        table::row(&format!("`{file}`"), &table::comparison(race(settings.runs, commands)?, 2.0));
    }
    Ok(())
}
