//! `opsmith-opt` beside `mlir-opt`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::measure::{Cost, execute, race};
use crate::settings::Settings;
use crate::{command, table};

pub const MLIR_OPT: &str = "mlir-opt-22";
const GENERIC: &str = "--mlir-print-op-generic";

/// What two outputs must have in common.
#[derive(Clone, Copy)]
pub enum Agreement {
    Bytes,
    /// For passes that are free to choose their rewrites: `mlir-opt` accepts our output, and its
    /// number of lines is within 2% of the peer's.
    Size,
}

pub fn opt(program: impl AsRef<Path>, input: &Path, flags: &[&str]) -> Command {
    let mut command = command!(program.as_ref(), input);
    command.args(flags).stdout(Stdio::null());
    command
}

/// Checks that two commands agree, and then times them with their output discarded.
pub fn compare(
    settings: &Settings,
    agreement: Agreement,
    mut commands: [Command; 2],
) -> Result<[Cost; 2]> {
    let outputs = ["ours.mlir", "peer.mlir"].map(|name| settings.scratch(name));
    for (command, output) in commands.iter_mut().zip(&outputs) {
        execute(command.stdout(File::create(output)?))?;
        command.stdout(Stdio::null());
    }
    check(agreement, &outputs).with_context(|| format!("{commands:?} disagree"))?;
    race(settings.runs, commands)
}

fn check(agreement: Agreement, [ours, peer]: &[PathBuf; 2]) -> Result<()> {
    match agreement {
        Agreement::Bytes => _ = execute(&mut command!("cmp", ours, peer))?,
        Agreement::Size => {
            execute(&mut opt(MLIR_OPT, ours, &[]))?;
            let lines = |path| File::open(path).map(|file| BufReader::new(file).lines().count());
            let (ours, peer) = (lines(ours)?, lines(peer)?);
            ensure!(ours.abs_diff(peer) * 50 <= peer, "{ours} lines against {peer}");
        }
    }
    Ok(())
}

pub fn run(settings: &Settings) -> Result<()> {
    let ours = settings.build("../runtime/opt", "opsmith-opt", &[])?;
    let large = settings.generate("gen-ir", &[settings.size(1_000_000)])?;
    let small = settings.generate("gen-ir", &[200])?;
    let generic = settings.scratch("generic.mlir");
    execute(opt(&ours, &large, &[GENERIC]).stdout(File::create(&generic)?))?;
    let rows: [(&str, &Path, &[&str], Agreement, f64); 4] = [
        ("Parse, verify and print, custom form", &large, &[], Agreement::Bytes, 5.0),
        ("Parse, verify and print, generic form", &generic, &[GENERIC], Agreement::Bytes, 5.0),
        ("`--canonicalize --cse`", &large, &["--canonicalize", "--cse"], Agreement::Size, 4.0),
        ("One function of 200 ops", &small, &[], Agreement::Bytes, 10.0),
    ];
    table::heading("Whole commands, against mlir-opt", &table::COMPARISON);
    for (work, input, flags, agreement, wanted) in rows {
        if settings.wants(work) {
            let commands = [opt(&ours, input, flags), opt(MLIR_OPT, input, flags)];
            table::row(work, &table::comparison(compare(settings, agreement, commands)?, wanted));
        }
    }
    Ok(())
}
