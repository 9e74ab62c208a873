//! Finds MLIR's `.td` files. Without them the crate builds with no ported dialect.

use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(mlir)");
    let output = Command::new("llvm-config-22").arg("--includedir").output();
    let folder = output.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    let folder = PathBuf::from(folder.unwrap_or_default());
    let base = folder.join("mlir/IR/OpBase.td");
    // While this file is absent, Cargo runs the script on each build.
    println!("cargo::rerun-if-changed={}", base.display());
    if base.is_file() {
        println!("cargo::rustc-cfg=mlir");
        println!("cargo::rustc-env=MLIR_INCLUDE={}", folder.display());
    }
}
