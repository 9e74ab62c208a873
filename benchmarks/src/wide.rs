//! `opsmith-opt` on inputs of many shapes and with each pass, and how its cost grows with size.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::commands::{Agreement, MLIR_OPT, compare, opt};
use crate::inputs::{self, Shape};
use crate::measure::race;
use crate::settings::Settings;
use crate::table;

#[derive(Clone, Copy)]
enum Input {
    Functions,
    OneFunction,
    Shaped(Shape),
}

#[derive(Clone, Copy)]
enum Peer {
    MlirOpt(Agreement),
    /// `opsmith-opt` with these flags instead, and the ratio to reach.
    Ourselves(&'static [&'static str], f64),
    /// `mlir-opt` has no such pass.
    Nobody,
}

use Input::{Functions, OneFunction, Shaped};
const SAME: Peer = Peer::MlirOpt(Agreement::Bytes);
const SIMILAR: Peer = Peer::MlirOpt(Agreement::Size);
const PIPELINE: &str = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))";
const ONE_THREAD: Peer = Peer::Ourselves(&[PIPELINE, "--mlir-disable-threading"], 1.67);
const LOAD: &[&str] = &["--load", "mlir/Dialect/Arith/IR/ArithOps.td", "--hooks=optional"];

const ROWS: &[(&str, usize, Input, &[&str], Peer)] = &[
    ("ops in one function", 200_000, OneFunction, &[], SAME),
    ("tiny functions", 100_000, Shaped(inputs::tiny_functions), &[], SAME),
    ("regions, nested 200 deep", 50_000, Shaped(inputs::nested_regions), &[], SAME),
    ("blocks", 100_000, Shaped(inputs::blocks), &[], SAME),
    ("dense integers", 2_000_000, Shaped(inputs::dense_integers), &[], SAME),
    ("dense floats", 2_000_000, Shaped(inputs::dense_floats), &[], SAME),
    ("distinct types", 200_000, Shaped(inputs::types), &[], SAME),
    ("ops with distinct attributes", 100_000, Shaped(inputs::attributes), &[], SAME),
    ("distinct locations", 100_000, Shaped(inputs::locations), &["--mlir-print-debuginfo"], SAME),
    ("symbols", 100_000, Shaped(inputs::symbols), &[], SAME),
    ("uses of one value", 1_000_000, Shaped(inputs::uses), &[], SAME),
    ("pieces", 2_000, Shaped(inputs::pieces), &["--split-input-file"], SAME),
    ("ops, `--canonicalize`", 200_000, Functions, &["--canonicalize"], SIMILAR),
    ("ops in one function, `--canonicalize`", 200_000, OneFunction, &["--canonicalize"], SIMILAR),
    (
        "`scf.if`s on one condition, `--canonicalize`",
        10_000,
        Shaped(inputs::conditionals),
        &["--canonicalize"],
        SIMILAR,
    ),
    (
        "regions, nested 200 deep, `--cse`",
        50_000,
        Shaped(inputs::nested_regions),
        &["--cse"],
        SIMILAR,
    ),
    ("ops, `--cse`", 200_000, Functions, &["--cse"], SIMILAR),
    ("ops in one function, `--cse`", 200_000, OneFunction, &["--cse"], SIMILAR),
    ("ops, loop-invariant motion", 200_000, Functions, &["--loop-invariant-code-motion"], SIMILAR),
    ("ops, `--hoist-pure-ops`", 200_000, Functions, &["--hoist-pure-ops"], Peer::Nobody),
    ("symbols, `--symbol-dce`", 100_000, Shaped(inputs::symbols), &["--symbol-dce"], SAME),
    ("calls, `--inline`", 10_000, Shaped(inputs::calls), &["--inline"], SIMILAR),
    (
        "calls with `noalias`, `--inline`",
        10_000,
        Shaped(inputs::noalias_calls),
        &["--inline"],
        SIMILAR,
    ),
    (
        "kernels, annotated",
        100_000,
        Shaped(inputs::kernels),
        &["--annotate-rocdl-kernels"],
        Peer::Nobody,
    ),
    (
        "functions, `--transform-interpreter`",
        20_000,
        Shaped(inputs::scripted_functions),
        &["--transform-interpreter"],
        SIMILAR,
    ),
    (
        "uses, `--load` against compiled",
        1_000_000,
        Shaped(inputs::uses),
        LOAD,
        Peer::Ourselves(&[], 0.9),
    ),
    ("ops, all threads against one", 1_000_000, Functions, &[PIPELINE], ONE_THREAD),
];

pub fn run(settings: &Settings) -> Result<()> {
    let program = settings.build("../runtime/opt", "opsmith-opt", &[])?;
    let library = settings.build("api", "round-trip", &["--features", "dialects"])?;
    let further = ["Growth of CPU", "Growth of memory", "Wall, by library"];
    let columns = [&table::COMPARISON[..], &further].concat();
    table::heading("Wide inputs, against mlir-opt; growth is from a tenth of the size", &columns);
    for &(name, size, input, flags, peer) in ROWS.iter().filter(|row| settings.wants(row.0)) {
        let size = settings.size(size);
        let ours = |input: &Path| -> Command { opt(&program, input, flags) };
        let [tenth] = race(settings.runs, [ours(&write(settings, input, size.div_ceil(10))?)])?;
        let input = &write(settings, input, size)?;
        let mut by_library = String::new();
        let (full, mut cells) = match peer {
            Peer::MlirOpt(agreement) => {
                let costs =
                    compare(settings, agreement, [ours(input), opt(MLIR_OPT, input, flags)])?;
                if flags.is_empty() {
                    let commands = [opt(&library, input, &[]), ours(input)];
                    let [cost, _] = compare(settings, Agreement::Bytes, commands)?;
                    by_library = table::ratio(cost.wall, costs[1].wall);
                }
                (costs[0], table::comparison(costs, 1.0))
            }
            Peer::Ourselves(flags, wanted) => {
                let commands = [ours(input), opt(&program, input, flags)];
                let costs = compare(settings, Agreement::Bytes, commands)?;
                (costs[0], table::comparison(costs, wanted))
            }
            Peer::Nobody => {
                let [cost] = race(settings.runs, [ours(input)])?;
                let mut cells = table::comparison([cost; 2], 1.0);
                cells[1..].fill(String::new());
                (cost, cells)
            }
        };
        cells.extend([table::ratio(tenth.cpu, full.cpu), table::ratio(tenth.memory, full.memory)]);
        cells.push(by_library);
        table::row(&format!("{size} {name}"), &cells);
    }
    Ok(())
}

fn write(settings: &Settings, input: Input, size: usize) -> Result<PathBuf> {
    match input {
        Functions => settings.generate("gen-ir", &[size]),
        OneFunction => settings.generate("gen-ir", &[size, 0, size]),
        Shaped(shape) => {
            let path = settings.scratch("shaped.mlir");
            let mut file = BufWriter::new(File::create(&path)?);
            shape(&mut file, size)?;
            file.flush()?;
            Ok(path)
        }
    }
}
