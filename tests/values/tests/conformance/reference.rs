//! Runs many small files through MLIR and through us.

use opsmith::text::PrintOptions;
use opsmith_test_support::{Llvm, run};
use opsmith_values_tests::reprint;

const SEPARATOR: &str = "// -----";

/// The printed file, or `line:column: message` of the first error.
pub type Outcome = Result<String, String>;

pub fn ours(file: &str, options: PrintOptions) -> Outcome {
    match reprint(file, options) {
        Ok(text) => Ok(text.trim().to_owned()),
        Err(error) => {
            let position = error.position().expect("an error has a position");
            let message = error.message().lines().next().unwrap_or_default();
            Err(format!("{}:{}: {message}", position.line, position.column))
        }
    }
}

/// The outcome for each file, which must end in a newline. `None` where MLIR crashes.
pub fn theirs(llvm: &Llvm, files: &[String], flags: &[&str]) -> Vec<Option<Outcome>> {
    let mut command = llvm.tool("mlir-minimal-opt");
    command
        .args(["--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading"])
        .args(flags);
    let output =
        run(command.env("LLVM_DISABLE_SYMBOLIZATION", "1"), files.join(&format!("{SEPARATOR}\n")));
    if output.status.code().is_none() {
        return match files.split_at(files.len() / 2) {
            ([], _) => vec![None],
            (front, back) => [theirs(llvm, front, flags), theirs(llvm, back, flags)].concat(),
        };
    }
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let errors: Vec<(usize, String)> = stderr
        .lines()
        .filter_map(|line| {
            let (line, rest) = line.strip_prefix("<stdin>:")?.split_once(':')?;
            let (column, message) = rest.split_once(": error: ")?;
            Some((line.parse().ok()?, format!("{column}: {message}")))
        })
        .collect();
    let mut lines_before = 0;
    let outcome = |(text, file): (&str, &String)| {
        let start = lines_before;
        lines_before += file.lines().count() + 1;
        match errors.iter().find(|(line, _)| (start + 1..=lines_before).contains(line)) {
            Some((line, error)) => Some(Err(format!("{}:{error}", line - start))),
            None => Some(Ok(text.trim().to_owned())),
        }
    };
    let outcomes: Vec<_> = stdout.split(SEPARATOR).zip(files).map(outcome).collect();
    assert_eq!(outcomes.len(), files.len());
    outcomes
}

/// Fails with the shortest files on which the two differ, but for those that `excused` accepts.
pub fn compare(
    llvm: &Llvm,
    files: &[String],
    flags: &[&str],
    options: PrintOptions,
    excused: impl Fn(&str, &Outcome, &Outcome) -> bool,
) -> Vec<Outcome> {
    let expected = files.chunks(250).flat_map(|files| theirs(llvm, files, flags));
    let (mut differences, mut agreed) = (Vec::new(), Vec::new());
    for (file, expected) in files.iter().zip(expected) {
        let found = ours(file, options);
        match expected {
            Some(expected) if expected == found => agreed.push(found),
            Some(expected) if !excused(file, &expected, &found) => {
                differences.push(format!("{file}  MLIR: {expected:?}\n  ours: {found:?}\n"));
            }
            _ => {}
        }
    }
    differences.sort_by_key(String::len);
    let shown = differences[..differences.len().min(45)].concat();
    assert!(differences.is_empty(), "{} of {} differ:\n{shown}", differences.len(), files.len());
    agreed
}
