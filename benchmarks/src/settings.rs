//! What to run, and where things are.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::command;
use crate::measure::{execute, text_of};

pub struct Settings {
    pub only: Vec<String>,
    pub runs: NonZeroUsize,
    pub shrink: NonZeroUsize,
    /// The folder of this crate.
    pub home: &'static Path,
    /// Where LLVM is installed.
    pub llvm: PathBuf,
}

impl Settings {
    pub fn new() -> Result<Self> {
        let settings = Self {
            only: Vec::new(),
            runs: 3.try_into()?,
            shrink: NonZeroUsize::MIN,
            home: Path::new(env!("CARGO_MANIFEST_DIR")),
            llvm: text_of(command!("llvm-config-22", "--prefix"))?.trim().into(),
        };
        fs::create_dir_all(settings.scratch(""))?;
        Ok(settings)
    }

    pub fn wants(&self, row: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|text| row.contains(text))
    }

    pub fn size(&self, full: usize) -> usize {
        full.div_ceil(self.shrink.get())
    }

    pub fn scratch(&self, name: &str) -> PathBuf {
        self.home.join("target/scratch").join(name)
    }

    pub fn llvm_include(&self) -> PathBuf {
        self.llvm.join("include")
    }

    /// Builds the command `name` of the package in `folder`.
    pub fn build(&self, folder: &str, name: &str, options: &[&str]) -> Result<PathBuf> {
        let target = self.home.join("target");
        let mut build = command!("cargo", "build", "--release", "--bin", name);
        build.arg("--target-dir").arg(&target).args(options);
        execute(build.current_dir(self.home.join(folder)))?;
        Ok(target.join("release").join(name))
    }

    /// The file with the output of a shared generator. It is kept for later runs.
    pub fn generate(&self, generator: &str, arguments: &[usize]) -> Result<PathBuf> {
        let arguments: Vec<String> = arguments.iter().map(usize::to_string).collect();
        let path = self.scratch(&format!("{generator}-{}", arguments.join("-")));
        if !path.exists() {
            let script = self.home.join("../../shared/bench").join(generator);
            let unfinished = self.scratch("unfinished");
            execute(command!(script).args(arguments).stdout(File::create(&unfinished)?))?;
            fs::rename(unfinished, &path)?;
        }
        Ok(path)
    }
}
