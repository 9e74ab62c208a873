//! `opsmith-tblgen` beside `llvm-tblgen` and `mlir-tblgen`.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Cost, execute, race, text_of};
use crate::settings::Settings;
use crate::{command, table};

const FILES: [&str; 5] = [
    "llvm/IR/Intrinsics.td",
    "llvm/Target/Target.td",
    "mlir/Dialect/SPIRV/IR/SPIRVOps.td",
    "mlir/Dialect/LLVMIR/ROCDLOps.td",
    "mlir/Dialect/Arith/IR/ArithOps.td",
];

/// Each of our actions, and those of `mlir-tblgen` that together do the same job.
const ACTIONS: [(&str, &[&str]); 2] = [
    ("--gen-rust", &["--gen-op-decls", "--gen-op-defs"]),
    ("--gen-dialect-doc", &["--gen-dialect-doc"]),
];

pub fn run(settings: &Settings) -> Result<()> {
    let ours = settings.build("../macros/tblgen", "opsmith-tblgen", &[])?;
    evaluate(settings, &ours)?;
    generate(settings, &ours)
}

fn evaluate(settings: &Settings, ours: &Path) -> Result<()> {
    let programs = [ours, Path::new("llvm-tblgen-22")];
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

/// The outputs are in different languages, so they are only checked to name every op.
fn generate(settings: &Settings, ours: &Path) -> Result<()> {
    let include = settings.llvm_include();
    let output = settings.scratch("generated");
    let dialects = [
        ("syn", "3 ops", settings.generate("gen-dialect", &[3])?),
        ("syn", "500 ops", settings.generate("gen-dialect", &[500])?),
        ("rocdl", "`ROCDLOps.td`", include.join("mlir/Dialect/LLVMIR/ROCDLOps.td")),
        ("spirv", "`SPIRVOps.td`", include.join("mlir/Dialect/SPIRV/IR/SPIRVOps.td")),
    ];
    table::heading("Generating, against mlir-tblgen", &table::COMPARISON);
    for (dialect, subject, file) in &dialects {
        let names = text_of(command!(ours, "-I", include, file, "--list-ops"))?;
        let cost = |mut command: Command, action: &str, must_name_ops: bool| -> Result<Cost> {
            command.args([action, "--dialect", dialect, "-I"]).arg(&include).arg(file);
            command.arg("-o").arg(&output);
            let [cost] = race(settings.runs, [command])?;
            for name in names.lines().filter(|name| must_name_ops && name.starts_with(dialect)) {
                execute(&mut command!("grep", "-qF", name, output))?;
            }
            Ok(cost)
        };
        for (action, peer_actions) in ACTIONS {
            let work = format!("{subject}, `{action}`");
            if !settings.wants(&work) {
                continue;
            }
            let mut peer = Cost::default();
            for (position, action) in peer_actions.iter().enumerate() {
                peer = peer.then(cost(command!("mlir-tblgen-22"), action, position == 0)?);
            }
            let ours = cost(command!(ours, "--hooks=optional"), action, true)?;
            table::row(&work, &table::comparison([ours, peer], 1.0));
        }
    }
    Ok(())
}
