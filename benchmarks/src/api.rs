//! The IR's API beside MLIR's and pliron's, through the programs in `api/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::measure::{execute, text_of};
use crate::settings::Settings;
use crate::{command, cpp, table};

const MEMORY: &str = "Resident bytes";
const BYTES_PER_OP: f64 = 110.0;

struct Figure {
    work: String,
    per_op: f64,
    checksum: String,
}

pub fn run(settings: &Settings) -> Result<()> {
    let programs =
        [build_rust(settings, "opsmith")?, build_cpp(settings)?, build_rust(settings, "pliron")?];
    compare(settings, &programs, settings.size(1_000_000), 1, target)?;
    // Few enough to stay in cache, and to be allocated in memory that an earlier round freed.
    compare(settings, &programs, 1_000, 200, |_| 1.0)
}

/// The ratio to reach against MLIR.
fn target(work: &str) -> f64 {
    match work {
        "Replace all uses" | "Erase" | "Walk, shuffled" => 1.0,
        _ => 2.0,
    }
}

fn compare(
    settings: &Settings,
    programs: &[PathBuf; 3],
    ops: usize,
    rounds: usize,
    target: fn(&str) -> f64,
) -> Result<()> {
    let [ours, mlir, pliron] = &figures(settings, programs, ops, rounds)?;
    ensure!(ours.len() == mlir.len(), "the programs do different work");
    let title = format!("The API, in CPU nanoseconds for each of {ops} ops");
    table::heading(&title, &["Work", "Ours", "MLIR", "Ratio", "Target", "pliron", "Ratio"]);
    for (ours, mlir) in ours.iter().zip(mlir) {
        let work = ours.work.as_str();
        let pliron = pliron.iter().find(|figure| figure.work == work);
        let agrees = |peer: &Figure| peer.work == work && peer.checksum == ours.checksum;
        ensure!(agrees(mlir) && pliron.is_none_or(agrees), "{work}: the results differ");
        // A later round finds its memory resident already.
        if !settings.wants(work) || work == MEMORY && rounds > 1 {
            continue;
        }
        let ours = ours.per_op;
        let beside = |peer: &Figure| [table::number(peer.per_op), table::ratio(ours, peer.per_op)];
        let mut cells = vec![table::number(ours)];
        cells.extend(beside(mlir));
        cells.push(match work {
            MEMORY => format!("{BYTES_PER_OP}{}", table::verdict(ours <= BYTES_PER_OP)),
            _ => table::target(ours, mlir.per_op, target(work)),
        });
        cells.extend(pliron.map(beside).unwrap_or_default());
        table::row(work, &cells);
    }
    Ok(())
}

fn build_rust(settings: &Settings, library: &str) -> Result<PathBuf> {
    settings.build("api", &format!("api-{library}"), &["--features", library])
}

/// Links MLIR statically, which spares it calls through a table.
fn build_cpp(settings: &Settings) -> Result<PathBuf> {
    let [definitions, source] = ["api/bench.td", "api/peer.cpp"].map(|at| settings.home.join(at));
    let program = settings.scratch("api-peer");
    let modified = |path: &Path| path.metadata().and_then(|data| data.modified()).ok();
    if modified(&program) < modified(&source).max(modified(&definitions)) {
        cpp::generate(settings, &definitions, &["dialect", "op-interface", "op"])?;
        let mut compiler = cpp::compiler(settings, &source);
        compiler.args(["-O2", "-DNDEBUG", "-o"]).arg(&program);
        compiler.arg("-L").arg(settings.llvm.join("lib"));
        execute(compiler.args(["-lMLIRIR", "-lMLIRSupport", "-lLLVM"]))?;
    }
    Ok(program)
}

/// Each program's least figure of each work. Each run is a process, so none inherits a fragmented
/// heap, and the programs take turns, so that a change of load falls on all.
fn figures(
    settings: &Settings,
    programs: &[PathBuf; 3],
    ops: usize,
    rounds: usize,
) -> Result<[Vec<Figure>; 3]> {
    let mut least: [Vec<Figure>; 3] = Default::default();
    for _ in 0..settings.runs.get() {
        for (program, figures) in programs.iter().zip(&mut least) {
            for line in text_of(command!(program, ops.to_string(), rounds.to_string()))?.lines() {
                let figure = read_figure(line).with_context(|| format!("cannot read {line}"))?;
                match figures.iter_mut().find(|known| known.work == figure.work) {
                    Some(known) => known.per_op = known.per_op.min(figure.per_op),
                    None => figures.push(figure),
                }
            }
        }
    }
    Ok(least)
}

fn read_figure(line: &str) -> Option<Figure> {
    let [work, per_op, checksum] = line.split('\t').collect::<Vec<&str>>().try_into().ok()?;
    Some(Figure { work: work.into(), per_op: per_op.parse().ok()?, checksum: checksum.into() })
}
