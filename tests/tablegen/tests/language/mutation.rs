//! Damages text, and evaluates it.

use fastrand::Rng;
use opsmith_tablegen::{Arena, SearchPath, SourceFile, Sources, evaluate};

/// Splits text into words and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '!';
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces
}

fn damaged(text: &str, spares: &[&str], rng: &mut Rng) -> String {
    const ODD: [&str; 10] =
        ["?", "-1", "0", "64", "[]", "{}", "é", "\0", "9223372036854775807", "NAME"];
    let mut pieces = pieces(text);
    for _ in 0..rng.usize(1..4) {
        let [at, other] = [(); 2].map(|()| rng.usize(..pieces.len()));
        match rng.u8(..12) {
            0 => pieces.truncate(at + 1),
            1 | 2 => pieces[at] = "",
            3 => pieces.swap(at, other),
            4 => pieces.insert(at, spares[rng.usize(..spares.len())]),
            5 | 6 => pieces[at] = ODD[rng.usize(..ODD.len())],
            // One word for another of its kind mostly parses, and so reaches the evaluator.
            _ => {
                let kind = |piece: &str| {
                    piece.chars().next().map(|c| (c == '!', c.is_alphabetic(), c.is_numeric()))
                };
                let pool = if rng.bool() { &pieces[..] } else { spares };
                let similar = (0..50)
                    .map(|_| pool[rng.usize(..pool.len())])
                    .find(|piece| kind(piece) == kind(pieces[at]));
                pieces[at] = similar.unwrap_or_default();
            }
        }
    }
    pieces.concat()
}

/// Evaluates `rounds` damaged copies of each text. `DAMAGE_SEED` picks other damage.
pub fn survive(texts: &[String], rounds: usize, loader: &SearchPath<'_>) {
    let seed = std::env::var("DAMAGE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let spares: Vec<_> = texts.iter().flat_map(|text| pieces(text)).collect();
    let mut refused = 0;
    for text in texts.iter().cycle().take(texts.len() * rounds) {
        let text = damaged(text, &spares, &mut rng);
        let check = || {
            let (arena, mut sources) = (Arena::default(), Sources::new());
            let (records, errors) =
                evaluate(&arena, &mut sources, SourceFile::new("test.td", &text), &[], loader);
            for error in &errors {
                let message = error.render(&sources);
                assert!(sources.position(error.span).is_some(), "{message}");
            }
            let is_refused = errors.iter().any(opsmith_tablegen::Diagnostic::is_error);
            assert!(!records.to_string().is_empty());
            is_refused
        };
        let outcome = std::panic::catch_unwind(check);
        refused += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed} gave:\n{text}")));
    }
    assert!(refused > texts.len() * rounds / 10, "only {refused} were refused");
}
