//! Checks that the manual's samples are compiled and that its links lead somewhere.

#[rustfmt::skip] // The samples keep the layout that they have in the manual.
mod samples;

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};

/// The pages whose own crates check their samples.
const CHECKED_ELSEWHERE: [&str; 2] = ["porting.md", "tutorial.md"];

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn pages() -> Vec<PathBuf> {
    ["../..", "../../docs", "../../generated-examples"].map(|folder| files(folder, "md")).concat()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn events(text: &str) -> Vec<Event<'_>> {
    TextMergeStream::new(Parser::new_ext(text, Options::ENABLE_TABLES)).collect()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The names by which a link can refer to the page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |c: char| c.is_alphanumeric() || "-_ ".contains(c);
    let anchor = |title: &str| title.trim().replace(|c| !is_kept(c), "").replace(' ', "-");
    let text = read(page).to_lowercase();
    Parser::new(&text)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })))
        .map(|(_, range)| anchor(text[range].trim_start_matches('#')))
        .collect()
}

#[test]
fn each_rust_sample_is_compiled() {
    let doctests = read("src/lib.rs");
    let compiled = words(&files("tests/docs/samples", "rs").iter().map(read).collect::<String>());
    let mut checked = 0;
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        if CHECKED_ELSEWHERE.contains(&name) {
            continue;
        }
        let is_doctest = doctests.contains(&format!("{}\"", page.display()));
        for pair in events(&read(&page)).windows(2) {
            if let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))), Event::Text(code)] =
                pair
                && kind.starts_with("rust")
                && (!is_doctest || kind.contains("ignore"))
            {
                for part in code.split("\n\n") {
                    assert!(compiled.contains(&words(part)), "{name}: not in `samples`:\n{part}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn each_link_leads_somewhere() {
    let mut dead = Vec::new();
    for page in pages() {
        for event in events(&read(&page)) {
            let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = target.exists()
                && (anchor.is_empty() || anchors(&target).iter().any(|found| found == anchor));
            if !is_found && !file.contains("://") {
                dead.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}
