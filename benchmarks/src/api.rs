//! The IR's API beside MLIR's, through the two programs in `api/`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::measure::{execute, text_of};
use crate::settings::Settings;
use crate::{command, cpp, table};

const BYTES_PER_OP: f64 = 110.0;

struct Figure {
    work: String,
    per_op: f64,
    checksum: String,
}

pub fn run(settings: &Settings) -> Result<()> {
    let programs = [settings.build(".", "opsmith-api-benchmark")?, build_peer(settings)?];
    let (ops, rounds) = (settings.size(1_000_000), settings.runs.get());
    let (ours, peer) = (figures(&programs[0], ops, rounds)?, figures(&programs[1], ops, rounds)?);
    ensure!(ours.len() == peer.len(), "the programs do different work");
    let title = format!("The API against MLIR's, in CPU nanoseconds for each of {ops} ops");
    table::heading(&title, &["Work", "Ours", "Peer", "Ratio", "Target"]);
    for (ours, peer) in ours.iter().zip(&peer).filter(|(ours, _)| settings.wants(&ours.work)) {
        let work = ours.work.as_str();
        ensure!(work == peer.work && ours.checksum == peer.checksum, "{work}: the results differ");
        let (ours, peer) = (ours.per_op, peer.per_op);
        let target = match work {
            "Resident bytes" => format!("{BYTES_PER_OP}{}", table::verdict(ours <= BYTES_PER_OP)),
            "Replace all uses" | "Erase" => table::target(ours, peer, 1.0),
            _ => table::target(ours, peer, 2.0),
        };
        let ratio = table::ratio(ours, peer);
        table::row(work, &[table::number(ours), table::number(peer), ratio, target]);
    }
    Ok(())
}

/// Links MLIR statically, which spares it calls through a table.
fn build_peer(settings: &Settings) -> Result<PathBuf> {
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

/// The least figure of each work. Each round is a process, so none inherits a fragmented heap.
fn figures(program: &Path, ops: usize, rounds: usize) -> Result<Vec<Figure>> {
    let mut figures: Vec<Figure> = Vec::new();
    for _ in 0..rounds {
        for line in text_of(command!(program, ops.to_string()))?.lines() {
            let fields: Option<[&str; 3]> = line.split('\t').collect::<Vec<_>>().try_into().ok();
            let [work, per_op, checksum] = fields.with_context(|| format!("cannot read {line}"))?;
            let per_op: f64 = per_op.parse()?;
            match figures.iter_mut().find(|figure| figure.work == work) {
                Some(figure) => figure.per_op = figure.per_op.min(per_op),
                None => {
                    figures.push(Figure { work: work.into(), per_op, checksum: checksum.into() })
                }
            }
        }
    }
    Ok(figures)
}
