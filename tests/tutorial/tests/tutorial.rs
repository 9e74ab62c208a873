//! Checks `docs/tutorial.md` against this crate. A block whose fence names a file is that file,
//! and a `console` block is a run of the command.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// The info string and the text of each fenced block.
fn blocks() -> Vec<(String, String)> {
    let page = fs::read_to_string("../../docs/tutorial.md").unwrap();
    let events: Vec<_> = pulldown_cmark::TextMergeStream::new(Parser::new(&page)).collect();
    let blocks = events.windows(2).filter_map(|pair| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(text)] => {
            Some((info.to_string(), text.to_string()))
        }
        _ => None,
    });
    blocks.collect()
}

#[test]
fn the_samples_of_each_file_add_up_to_it() {
    let blocks = blocks();
    let samples = blocks.iter().filter(|(info, _)| info != "console" && info != "sh");
    let samples: Vec<_> = samples
        .map(|(info, text)| (info.split_once(' ').expect("a sample names its file").1, text))
        .collect();
    let files: BTreeSet<_> = samples.iter().map(|(file, _)| *file).collect();
    assert_eq!(files.len(), 7);
    for file in files {
        let parts = samples.iter().filter(|(of, _)| *of == file).map(|(_, text)| text.as_str());
        let shown = parts.collect::<Vec<_>>().join("\n");
        assert!(shown.lines().eq(fs::read_to_string(file).unwrap().lines()), "{file} differs");
    }
}

#[test]
fn each_command_prints_what_is_shown() {
    let runs: Vec<_> = blocks().into_iter().filter(|(info, _)| info == "console").collect();
    assert!(!runs.is_empty());
    for (_, text) in runs {
        let (command, shown) = text.split_once('\n').unwrap();
        let arguments = command.strip_prefix("$ cargo run -q -- ").unwrap().split(' ');
        let output = Command::new(env!("CARGO_BIN_EXE_plan-opt")).args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
        assert_eq!(output.status.success(), !shown.contains("error:"));
    }
}
