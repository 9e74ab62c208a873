//! One test for each file below `files`.

use libtest_mimic::{Arguments, Trial};
use opsmith_lit_tests::{Shell, file_check, test_files};

fn main() -> std::process::ExitCode {
    let trials = test_files().into_iter().map(|(name, path)| {
        Trial::test(name, move || {
            let shell = Shell { opt: env!("CARGO_BIN_EXE_lit-opt"), file_check: &file_check };
            Ok(shell.run_file(&path)?)
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
