//! Builds C++ against MLIR.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::command;
use crate::measure::execute;
use crate::settings::Settings;

/// Writes `PART-decls.inc` and `PART-defs.inc` for each part, and returns the CPU seconds.
pub fn generate(settings: &Settings, definitions: &Path, parts: &[&str]) -> Result<f64> {
    let mut cpu = 0.0;
    for name in parts.iter().flat_map(|part| [format!("{part}-decls"), format!("{part}-defs")]) {
        let mut tblgen = command!("mlir-tblgen-22", "-I", settings.llvm_include(), definitions);
        let output = settings.scratch(&format!("{name}.inc"));
        cpu += execute(tblgen.arg(format!("--gen-{name}")).arg("-o").arg(output))?.cpu;
    }
    Ok(cpu)
}

/// The compiler, set to find MLIR's headers and what [`generate`] wrote.
pub fn compiler(settings: &Settings, source: &Path) -> Command {
    let (generated, include) = (settings.scratch(""), settings.llvm_include());
    command!("g++", "-std=c++17", "-I", generated, "-isystem", include, source)
}
