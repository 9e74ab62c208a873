//! Checks each code block of the manual that rustc does not, and each link.

mod commands;
mod links;
#[path = "../../manual.rs"]
mod manual;

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed, Trial};

use commands::Folder;
use manual::{Frame, Sample};

fn check(sample: &Sample, frames: &[Frame]) -> Result<(), Failed> {
    let (folder, code) = (Folder::new(frames), &sample.code);
    match &*sample.language {
        "tablegen" => folder.check_text("sample.td", code),
        "mlir" => folder.check_text("sample.mlir", code),
        "sh" => folder.run_script(code),
        "console" => folder.replay(code),
        _ => Err("fence it as `rust`, `tablegen`, `mlir`, `sh` or `console`".into()),
    }
}

fn main() -> ExitCode {
    if let Some(code) = commands::act_as_command() {
        return code;
    }
    let (samples, frames) = manual::load();
    let frames = Arc::new(frames);
    let mut trials = Vec::new();
    for sample in samples.into_iter().filter(|it| it.language != "rust" && !it.is_fragment) {
        let (name, frames) = (format!("{}:{}", sample.page, sample.line), frames.clone());
        trials.push(Trial::test(name, move || check(&sample, &frames)));
    }
    for frame in frames.iter().filter(|it| it.has_sample && it.path.extension().unwrap() != "rs") {
        let (path, frames) = (frame.path.clone(), frames.clone());
        let name = format!("frames/{}", path.display());
        trials.push(Trial::test(name, move || Folder::new(&frames).check_file(&path)));
    }
    for page in manual::pages() {
        trials.push(Trial::test(format!("links of {page}"), move || links::check(&page)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
