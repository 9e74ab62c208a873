//! Ties `docs/porting.md` to the code that is compiled.

const GUIDE: &str = include_str!("../../../../docs/porting.md");
const SOURCES: [&str; 3] = [
    include_str!("../../src/complex.rs"),
    include_str!("../../src/math.rs"),
    include_str!("graph.rs"),
];

#[test]
fn each_sample_is_from_this_crate() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let samples: Vec<_> = GUIDE.split("```rust").skip(1).collect();
    assert!(!samples.is_empty());
    for sample in samples {
        let sample = words(sample.split_once("```").unwrap().0);
        assert!(SOURCES.iter().any(|source| words(source).contains(&sample)), "{sample}");
    }
}
