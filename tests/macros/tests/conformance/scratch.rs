//! Crates that a test makes. They share one target folder, so opsmith is built once for all.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use opsmith_test_support::workspace_root;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

pub struct Crate {
    pub folder: PathBuf,
}

impl Crate {
    /// A crate that depends only on `opsmith`, with these files.
    pub fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let opsmith = workspace_root().join("runtime/ir");
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[profile.dev]\ndebug = false\n\
             [dependencies]\nopsmith.path = {opsmith:?}\n"
        );
        let made = Self::at(Path::new(SCRATCH).join("crates with spaces").join(name));
        made.write("Cargo.toml", &manifest);
        files.iter().for_each(|(path, text)| made.write(path, text));
        made
    }

    /// The crate in `folder`, with the workspace's versions of its dependencies.
    pub fn at(folder: PathBuf) -> Self {
        fs::create_dir_all(&folder).unwrap();
        fs::copy(workspace_root().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { folder }
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args([subcommand, "--quiet", "--offline"]).current_dir(&self.folder);
        command.env("CARGO_TARGET_DIR", target()).env("CARGO_INCREMENTAL", "0");
        command
    }
}

pub fn target() -> PathBuf {
    Path::new(SCRATCH).join("target")
}

/// The output of a command that must succeed with no warning.
#[track_caller]
pub fn quietly(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    assert!(status.success() && stderr.is_empty(), "{stdout}{stderr}");
    stdout.into_owned()
}
