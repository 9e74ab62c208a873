//! Finds the reference tools and data that the conformance tests compare with.
//!
//! Each lookup gives `None` where the thing is absent, after saying that the test is skipped.
//! When `CI` is set it panics instead, so that no comparison is skipped there.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

/// The root of the checkout.
pub fn workspace_root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("the package is two levels below the root")
}

/// The folder of outside test data, `shared`, beside the checkout.
pub fn shared() -> Option<PathBuf> {
    let path = workspace_root().with_file_name("shared");
    required(path.is_dir().then_some(path), "../shared")
}

/// An installation of LLVM and MLIR 22.
pub struct Llvm {
    /// The folder that holds `llvm/` and `mlir/` with their `.td` files.
    pub include_dir: PathBuf,
}

impl Llvm {
    /// A command for one of the tools, named without its version: `mlir-opt`.
    pub fn tool(&self, name: &str) -> Command {
        Command::new(format!("{name}-22"))
    }
}

/// The installed LLVM and MLIR 22.
pub fn llvm() -> Option<&'static Llvm> {
    static LLVM: OnceLock<Option<Llvm>> = OnceLock::new();
    let found = LLVM.get_or_init(|| {
        Command::new("mlir-opt-22").arg("--version").output().ok()?;
        let output = Command::new("llvm-config-22").arg("--includedir").output().ok()?;
        let include_dir = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
        include_dir.join("mlir").is_dir().then_some(Llvm { include_dir })
    });
    required(found.as_ref(), "MLIR 22")
}

fn required<T>(found: Option<T>, what: &str) -> Option<T> {
    if found.is_none() {
        assert!(
            std::env::var_os("CI").is_none(),
            "{what} is absent, and CI may not skip this test"
        );
        // Written past the test harness, which hides what a passing test prints.
        let test = std::thread::current().name().unwrap_or("test").to_owned();
        writeln!(std::io::stderr(), "SKIPPED {test}: {what} is absent").expect("stderr is open");
    }
    found
}

/// Runs `command` to its end with `input` on standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().expect("the command starts");
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let input = input.as_ref();
    std::thread::scope(|scope| {
        // A command may exit without reading everything; its status tells.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().expect("the command ends")
    })
}

/// Every file below `folder` with the given extension, sorted.
pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the folder is readable").into_path());
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}
