//! The CPU time to build a dialect, beside melior, pliron and MLIR's C++.
//!
//! Each Rust library gets a crate of its own in the scratch folder, so the peers are fetched and
//! built only for the rows that need them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::measure::execute;
use crate::settings::Settings;
use crate::{command, cpp, table};

#[derive(Clone, Copy, Debug)]
enum Tool {
    Opsmith,
    Melior,
    Pliron,
    Cpp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Build {
    /// A debug build of the dependencies alone, from nothing.
    Clean,
    Check,
    Dev,
    Release,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Dialect {
    Generated(usize),
    /// A dialect's name, and its file in MLIR's include folder.
    Upstream(&'static str, &'static str),
}

use Build::{Check, Clean, Dev, Release};
use Dialect::{Generated, Upstream};
use Tool::{Cpp, Melior, Opsmith, Pliron};

/// A peer, and the ratio to reach against it.
type Rival = Option<(Tool, f64)>;

const ROWS: [(Dialect, Build, Rival); 13] = [
    (Generated(0), Clean, Some((Pliron, 1.0))),
    (Generated(0), Clean, Some((Melior, 1.0))),
    (Generated(500), Check, Some((Melior, 2.0))),
    (Generated(500), Check, Some((Pliron, 15.0))),
    (Generated(500), Dev, Some((Melior, 2.0))),
    (Generated(500), Dev, Some((Pliron, 20.0))),
    (Generated(500), Dev, Some((Cpp, 50.0))),
    (Generated(500), Release, Some((Melior, 2.0))),
    (Generated(500), Release, Some((Pliron, 30.0))),
    (Generated(500), Release, Some((Cpp, 50.0))),
    (Generated(3), Dev, Some((Melior, 1.0))),
    (Upstream("rocdl", "LLVMIR/ROCDLOps.td"), Dev, Some((Melior, 1.0))),
    // melior refuses this file, for a region that has no name.
    (Upstream("spirv", "SPIRV/IR/SPIRVOps.td"), Dev, None),
];

pub fn run(settings: &Settings) -> Result<()> {
    table::heading("Building a dialect, in CPU time", &["Work", "Ours", "Peer", "Ratio", "Target"]);
    let mut known: HashMap<(Dialect, Build), f64> = HashMap::new();
    for (dialect, build, rival) in ROWS {
        let (dialect, subject) = match dialect {
            Generated(0) => (dialect, "dependencies".to_owned()),
            Generated(ops) => {
                (Generated(settings.size(ops)), format!("{} ops", settings.size(ops)))
            }
            Upstream(name, _) => (dialect, name.to_owned()),
        };
        let against = rival.map(|(tool, _)| format!(", {tool:?}")).unwrap_or_default();
        let work = format!("{subject}, {build:?}{against}").to_lowercase();
        if !settings.wants(&work) {
            continue;
        }
        let ours = match known.get(&(dialect, build)) {
            Some(&ours) => ours,
            None => time(settings, Opsmith, dialect, build)?,
        };
        known.insert((dialect, build), ours);
        let mut cells = vec![table::seconds(ours)];
        if let Some((tool, wanted)) = rival {
            let peer = time(settings, tool, dialect, build)?;
            let target = table::target(ours, peer, wanted);
            cells.extend([table::seconds(peer), table::ratio(ours, peer), target]);
        }
        table::row(&work, &cells);
    }
    Ok(())
}

/// A build of over ten seconds is not repeated.
fn time(settings: &Settings, tool: Tool, dialect: Dialect, build: Build) -> Result<f64> {
    let (name, file) = match dialect {
        Generated(ops) => ("syn", settings.generate("gen-dialect", &[ops])?),
        Upstream(name, file) => (name, settings.llvm_include().join("mlir/Dialect").join(file)),
    };
    let include = settings.llvm_include();
    let (folder, dependency, source) = match (tool, dialect) {
        (Cpp, _) => return time_cpp(settings, &file, build),
        (Opsmith, _) => {
            let options = match dialect {
                Generated(_) => String::new(),
                Upstream(..) => format!("include = [{include:?}], hooks = optional"),
            };
            let source = format!("opsmith::include_td!({file:?}, dialect = {name:?}, {options});");
            ("opsmith", format!("{{ path = {:?} }}", settings.home.join("../runtime/ir")), source)
        }
        (Melior, _) => {
            let source = format!("melior::dialect! {{ name: {name:?}, files: [{file:?}] }}");
            // The expansion does not compile without this feature.
            ("melior", r#"{ version = "=0.27.8", features = ["ods-dialects"] }"#.to_owned(), source)
        }
        (Pliron, Generated(ops)) => ("pliron", r#""=0.20.0""#.to_owned(), pliron_source(ops)),
        (Pliron, Upstream(..)) => unreachable!("pliron reads no TableGen"),
    };
    let root = write_manifest(settings, folder, &dependency)?;
    if build == Clean {
        execute(command!("cargo", "clean", "-q", target_option(build)).current_dir(&root))?;
    }
    let dependencies = cargo(settings, &root, build, "")?;
    if build == Clean {
        return Ok(dependencies);
    }
    let mut least = f64::MAX;
    for _ in 0..settings.runs.get() {
        least = least.min(cargo(settings, &root, build, &source)?);
        if least > 10.0 {
            break;
        }
    }
    Ok(least)
}

fn write_manifest(settings: &Settings, library: &str, dependency: &str) -> Result<PathBuf> {
    let root = settings.scratch(library);
    fs::create_dir_all(root.join("src"))?;
    let package = "[package]\nname = \"dialect\"\nedition = \"2024\"\n[workspace]";
    let manifest = format!("{package}\n[dependencies]\n{library} = {dependency}\n");
    fs::write(root.join("Cargo.toml"), manifest)?;
    fs::write(root.join("src/lib.rs"), "")?;
    execute(command!("cargo", "fetch", "-q").current_dir(&root))?;
    Ok(root)
}

/// A clean build has a folder of its own, so that the others keep their dependencies.
fn target_option(build: Build) -> &'static str {
    if build == Clean { "--target-dir=clean" } else { "--target-dir=target" }
}

/// Builds the crate at `root` with this source, and returns the CPU seconds.
fn cargo(settings: &Settings, root: &Path, build: Build, source: &str) -> Result<f64> {
    fs::write(root.join("src/lib.rs"), format!("#![allow(warnings)]\n{source}"))?;
    let mut cargo = command!("cargo", if build == Check { "check" } else { "build" }, "-q");
    cargo.arg(target_option(build)).args((build == Release).then_some("--release"));
    for prefix in ["MLIR_SYS_220_PREFIX", "TABLEGEN_220_PREFIX"] {
        cargo.env(prefix, &settings.llvm);
    }
    Ok(execute(cargo.current_dir(root).env("CARGO_INCREMENTAL", "0"))?.cpu)
}

/// The ops of `gen-dialect`, with the same format and constraints.
fn pliron_source(ops: usize) -> String {
    let imports = "use pliron::builtin::{attributes::IntegerAttr, op_interfaces::*, types::*};\n";
    let op = |n: usize| {
        format!(
            r#"#[pliron::derive::pliron_op(
    name = "syn.o{n}",
    format = "$0 `,` $1 `,` attr($syn_o{n}_k, $IntegerAttr) ` : ` type($0)",
    interfaces = [NOpdsInterface<2>, OneResultInterface, SameOperandsType, SameResultsType,
        SameOperandsAndResultType, AllResultsOfType<IntegerType>],
    attributes = (syn_o{n}_k: IntegerAttr),
    verifier = "succ",
)]
pub struct O{n}Op;
"#
        )
    };
    std::iter::once(imports.to_owned()).chain((0..ops).map(op)).collect()
}

fn time_cpp(settings: &Settings, definitions: &Path, build: Build) -> Result<f64> {
    let generating = cpp::generate(settings, definitions, &["dialect", "op"])?;
    let mut compiler = cpp::compiler(settings, &settings.home.join("src/dialect.cpp"));
    compiler.args(if build == Release { ["-O2", "-DNDEBUG"] } else { ["-O0", "-g"] });
    Ok(generating + execute(compiler.args(["-c", "-o"]).arg(settings.scratch("dialect.o")))?.cpu)
}
