//! Runs many small files through MLIR and through us.

use opsmith::text::PrintOptions;
use opsmith_test_support::{Llvm, run};
use opsmith_test_values::reprint;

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
    command.args(["--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading"]).args(flags);
    let output = run(command.env("LLVM_DISABLE_SYMBOLIZATION", "1"), files.join(&format!("{SEPARATOR}\n")));
    if output.status.code().is_none() {
        return match files.split_at(files.len() / 2) {
            ([], _) => vec![None],
            (front, back) => [theirs(llvm, front, flags), theirs(llvm, back, flags)].concat(),
        };
    }
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    // Each reads `within split at <stdin>:PIECE offset :LINE:COLUMN: error: MESSAGE`.
    let mut errors: Vec<(&str, &str)> = stderr
        .lines()
        .filter_map(|line| line.strip_prefix("within split at <stdin>:")?.split_once(" offset :"))
        .filter(|(_, error)| error.contains(": error: "))
        .collect();
    errors.dedup_by_key(|(piece, _)| *piece);
    let mut errors = errors.into_iter();
    let outcomes: Vec<_> = stdout
        .split(SEPARATOR)
        .map(|text| match text.trim() {
            "" => {
                let Some((piece, error)) = errors.next() else {
                    let (_, error) = stderr.lines().next().and_then(|line| line.split_once(':')).expect("an error");
                    return Some(Err(error.replacen(" error:", "", 1)));
                };
                // Every piece but the first starts at the end of its separator's line.
                let (line, rest) = error.split_once(':').expect("a line number");
                let line = line.parse::<u32>().expect("a line number") - u32::from(piece != "1");
                Some(Err(format!("{line}:{}", rest.replacen(" error:", "", 1))))
            }
            text => Some(Ok(text.to_owned())),
        })
        .collect();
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
    let shown = differences[..differences.len().min(25)].concat();
    assert!(differences.is_empty(), "{} of {} differ:\n{shown}", differences.len(), files.len());
    agreed
}
