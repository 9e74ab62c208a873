//! What the tests of definitions share.

use std::path::{Path, PathBuf};

use opsmith_ods::{Loaded, Options, Root};

/// The files in `mistakes`, without `.cases`.
pub const AREAS: [&str; 7] =
    ["records", "ops", "traits", "defs", "predicates", "formats", "patterns"];

/// The folder of the cases and of the files that they include.
pub fn mistakes_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("mistakes")
}

/// The title and the text of each case in an area. The text includes `yard.td` on its first line.
pub fn cases(area: &str) -> Vec<(String, String)> {
    let path = mistakes_folder().join(area).with_extension("cases");
    let text = std::fs::read_to_string(path).expect("the area exists");
    let cases = text.split("//--- ").filter_map(|case| case.split_once('\n'));
    cases.map(|(title, body)| (title.to_owned(), with_prelude(body))).collect()
}

/// `body` after a line that includes the dialect `yard`.
pub fn with_prelude(body: &str) -> String {
    format!("include \"yard.td\"\n{body}")
}

/// Runs every check on `text`, as the macro does. `include_dirs` come before the base library.
pub fn check(text: &str, include_dirs: &[PathBuf]) -> Loaded {
    let include_dirs = [&[mistakes_folder()], include_dirs].concat();
    let root = Root::Text { name: "case.td".into(), text: text.to_owned() };
    check_root(root, &Options { include_dirs, ..Options::default() })
}

/// Runs every check on `root`.
pub fn check_root(root: Root, options: &Options) -> Loaded {
    let mut loaded = opsmith_ods::load(root, options);
    opsmith_codegen::check(&mut loaded, &opsmith_codegen::Options::default());
    loaded
}

/// `text` after one to three random edits of its words and punctuation.
pub fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    const STRAYS: [&str; 12] =
        ["?", "\"\"", "[]", "(ins)", "-1", "0", "$", "^", "`", "é", ",", " "];
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            _ if rest.starts_with("//") => rest.find('\n'),
            _ if is_word(first) => rest.find(|c| !is_word(c)),
            _ => Some(first.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length.unwrap_or(rest.len()));
        pieces.push(piece);
    }
    let places = live_places(&pieces);
    for _ in 0..random.usize(1..=3) {
        let chosen = random.usize(..places.len());
        let at = places[chosen];
        // A word in the place of a like one mostly gets past TableGen, and so reaches further.
        let is_like = |&other: &usize| {
            let kind = |index: usize| {
                let first = pieces[index].chars().next().unwrap_or(' ');
                (is_word(first), first.is_uppercase(), pieces[index.saturating_sub(1)] == "$")
            };
            kind(other) == kind(at)
        };
        let like: Vec<_> = places.iter().copied().filter(is_like).collect();
        pieces[at] = match random.u32(..8) {
            0 => "",
            1 => STRAYS[random.usize(..STRAYS.len())],
            _ => pieces[like[random.usize(..like.len())]],
        };
    }
    pieces.concat()
}

/// The pieces where damage can matter: not white space, comments or descriptions.
fn live_places(pieces: &[&str]) -> Vec<usize> {
    let mut in_description = false;
    let is_live = |&index: &usize| {
        let piece = pieces[index];
        in_description |= piece == "description";
        in_description &= !pieces[..index].ends_with(&["}", "]"]);
        !in_description && !piece.trim().is_empty() && !piece.starts_with("//")
    };
    (0..pieces.len()).filter(is_live).collect()
}
