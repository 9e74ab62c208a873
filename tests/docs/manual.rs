//! The code blocks of the manual, and the frames that complete those that are fragments.
//!
//! A frame is a file below `frames`. Its line `// sample: PAGE: TEXT` stands for the one block of
//! that page which contains the text.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A code block.
#[derive(Clone)]
pub struct Sample {
    /// The page's path below the root of the checkout.
    pub page: String,
    /// The line that it starts on.
    pub line: usize,
    /// The first word after the fence, or empty.
    pub language: String,
    pub code: String,
    /// Whether a frame or another crate has it.
    pub is_fragment: bool,
}

/// A frame with its samples in place.
pub struct Frame {
    /// Its path below `frames`.
    pub path: PathBuf,
    pub text: String,
    pub has_sample: bool,
}

/// Tests and build scripts run in their package's folder.
pub fn root() -> &'static Path {
    Path::new("../..")
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The path of each page below the root.
pub fn pages() -> Vec<String> {
    let mut pages = Vec::new();
    for folder in ["", "docs/", "generated-examples/"] {
        let names = fs::read_dir(root().join(folder)).unwrap().map(|it| it.unwrap().file_name());
        pages.extend(names.map(|name| format!("{folder}{}", name.display())));
    }
    pages.retain(|page| page.ends_with(".md"));
    pages.sort();
    pages
}

/// `tests/tutorial` is the crate that the tutorial shows, and the Rust in the porting guide is
/// quoted from `tests/ports`. Each compares the page with its own files.
fn belongs_to_a_crate(page: &str, language: &str) -> bool {
    match page {
        "docs/tutorial.md" => ["console", "mlir", "rust", "tablegen"].contains(&language),
        "docs/porting.md" => language == "rust",
        _ => false,
    }
}

fn samples_of(page: &str) -> Vec<Sample> {
    let text = read(&root().join(page));
    let (mut samples, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind { &**info } else { "" };
                let language = info.split(' ').next().unwrap_or_default().to_owned();
                open = Some(Sample {
                    page: page.to_owned(),
                    line: text[..range.start].matches('\n').count() + 1,
                    is_fragment: belongs_to_a_crate(page, &language),
                    language,
                    code: String::new(),
                });
            }
            (Event::Text(code), Some(sample)) => sample.code += &code,
            (Event::End(TagEnd::CodeBlock), _) => samples.extend(open.take()),
            _ => {}
        }
    }
    samples
}

/// Every code block, and every frame.
pub fn load() -> (Vec<Sample>, Vec<Frame>) {
    let mut samples: Vec<_> = pages().iter().flat_map(|page| samples_of(page)).collect();
    let entries = walkdir::WalkDir::new("frames").sort_by_file_name().into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let frames = files.map(|path| fill(&path, &mut samples)).collect();
    (samples, frames)
}

fn fill(file: &Path, samples: &mut [Sample]) -> Frame {
    let path = file.strip_prefix("frames").unwrap().to_owned();
    let mut frame = Frame { path, text: String::new(), has_sample: false };
    for line in read(file).lines() {
        let marker = line.trim().strip_prefix("// sample: ").and_then(|it| it.split_once(": "));
        let Some((page, text)) = marker else {
            frame.text.extend([line, "\n"]);
            continue;
        };
        let is_it = |it: &&mut Sample| it.page.ends_with(page) && it.code.contains(text);
        let [sample] = &mut samples.iter_mut().filter(is_it).collect::<Vec<_>>()[..] else {
            panic!("tests/docs/{}: exactly one block of {page} must have `{text}`", file.display());
        };
        sample.is_fragment = true;
        frame.text += &sample.code;
        frame.has_sample = true;
    }
    frame
}

/// Writes the frames below `folder`.
pub fn write(frames: &[Frame], folder: &Path) {
    for frame in frames {
        let path = folder.join(&frame.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &frame.text).unwrap();
    }
}
