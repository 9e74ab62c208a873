//! Runs the commands that the manual shows. This program stands in for each of ours, so that no
//! other has to be built.

use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::{env, fs};

use libtest_mimic::Failed;
use opsmith_test_support::{llvm, run};
use tempfile::TempDir;

use crate::manual::{self, Frame, read, root};

mod my_opt {
    include!(concat!(env!("OUT_DIR"), "/frames/my_opt.rs"));
}

/// The variable that tells this program which command to be.
const COMMAND: &str = "OPSMITH_DOCS_COMMAND";

type Main = fn() -> ExitCode;

const OURS: [(&str, Main); 3] = [
    ("opsmith-tblgen", opsmith_tblgen::main),
    ("opsmith-opt", || opsmith_opt::bundled("opsmith-opt").main()),
    ("my-opt", my_opt::run),
];

/// These install packages, lead to the benchmarks, or wait for an editor.
const NOT_RUN: [&str; 3] = ["apt-get", "cd", "tblgen-lsp-server"];

const LLVM_INCLUDES: &str = "$(llvm-config-22 --includedir)";

/// Runs a command, if this process was started to be one.
pub fn act_as_command() -> Option<ExitCode> {
    let wanted = env::var(COMMAND).ok()?;
    OURS.iter().find(|(name, _)| *name == wanted).map(|(_, main)| main())
}

/// A new copy of the frames, to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new(frames: &[Frame]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        manual::write(frames, folder.path());
        Self(folder)
    }

    pub fn check_text(&self, file: &str, text: &str) -> Result<(), Failed> {
        fs::write(self.0.path().join(file), text)?;
        self.check_file(Path::new(file))
    }

    /// Checks a `.td` file, or reads and verifies any other as IR.
    pub fn check_file(&self, file: &Path) -> Result<(), Failed> {
        let command = match file.extension().unwrap() == "td" {
            true => "opsmith-tblgen --check",
            false => "opsmith-opt --allow-unregistered-dialect --verify-diagnostics",
        };
        self.run_script(&format!("{command} '{}'", file.display()))
    }

    /// Runs each line, which must succeed.
    pub fn run_script(&self, script: &str) -> Result<(), Failed> {
        for line in script.replace("\\\n", "").lines() {
            if let Some(output) = self.run(line)?.filter(|output| !output.status.success()) {
                return Err(format!("{line}\n{}", String::from_utf8_lossy(&output.stderr)).into());
            }
        }
        Ok(())
    }

    /// Runs the first line, after its `$`. It must print the others.
    pub fn replay(&self, session: &str) -> Result<(), Failed> {
        let parts = session.strip_prefix("$ ").and_then(|rest| rest.split_once('\n'));
        let (line, shown) = parts.ok_or("it must start with `$ `")?;
        let output = self.run(line)?.ok_or("the command cannot be run")?;
        let printed = String::from_utf8([output.stderr, output.stdout].concat())?;
        if printed.trim_end() != shown.trim_end() {
            return Err(format!("it prints:\n{printed}").into());
        }
        Ok(())
    }

    /// What a line gives, unless it is not to be run or needs an LLVM that is absent.
    fn run(&self, line: &str) -> Result<Option<Output>, Failed> {
        let mut line = line.to_owned();
        if line.contains(LLVM_INCLUDES) {
            let Some(llvm) = llvm() else { return Ok(None) };
            line = line.replace(LLVM_INCLUDES, &llvm.include_dir.to_string_lossy());
        }
        let words = shlex::split(&line).ok_or("a quote is not closed")?;
        let mut words = words.iter().map(String::as_str).skip_while(|word| word.contains('='));
        match words.next() {
            None => Ok(None),
            Some(name) if NOT_RUN.contains(&name) => Ok(None),
            Some("cargo") => check_cargo(&words.collect::<Vec<_>>()).map(|()| None),
            Some(name) if OURS.iter().any(|ours| ours.0 == name) => {
                let mut command = Command::new(env::current_exe()?);
                Ok(Some(run(command.env(COMMAND, name).args(words).current_dir(&self.0), "")))
            }
            Some(name) => Err(format!("the test does not know the command `{name}`").into()),
        }
    }
}

/// Cargo would build the project again inside its own test, so this only checks that what the
/// arguments name exists. `.ci/run` runs those examples, tests and installations.
fn check_cargo(arguments: &[&str]) -> Result<(), Failed> {
    let examples = root().join("generated-examples/examples");
    for pair in arguments.windows(2) {
        let exists = match *pair {
            ["--path", path] => root().join(path.trim_start_matches("$OPSMITH/")).is_dir(),
            ["--example", name] => {
                examples.join(name).is_dir() || examples.join(name).with_extension("rs").is_file()
            }
            ["-p", name] => read(&root().join("Cargo.lock")).contains(&format!("= \"{name}\"")),
            _ => true,
        };
        if !exists {
            return Err(format!("there is no `{}`", pair[1]).into());
        }
    }
    Ok(())
}
