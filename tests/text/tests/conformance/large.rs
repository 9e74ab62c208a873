//! Input on which anything worse than linear time would not finish.

use std::fmt::Write;

use opsmith::{Context, Ir, text};

/// The number of lines that `body` prints as, in a function in a module.
fn printed_lines(body: &str) -> usize {
    let mut ir = Ir::new(Context::new().allow_unregistered_dialects(true));
    let source = format!("\"t.f\"() ({{\n^entry(%v0: i1):\n{body}}}) : () -> ()");
    let module = text::parse(&mut ir, source).unwrap();
    let options = text::PrintOptions::new().assume_verified(true);
    module.display_with(&ir, options).to_string().lines().count() - 5
}

#[test]
fn one_function_of_a_million_ops() {
    let mut body = String::new();
    for op in 0..1_000_000 {
        writeln!(body, "%v{} = \"t.a\"(%v{}) : (i1) -> i1", op + 1, op / 2).unwrap();
    }
    assert_eq!(printed_lines(&body), 1_000_000);
}

#[test]
fn one_function_of_100_000_blocks() {
    let mut body = "\"t.br\"()[^b1] : () -> ()\n".to_owned();
    for block in 1..100_000 {
        writeln!(body, "^b{block}(%v{block}: i1):").unwrap();
        writeln!(body, "\"t.br\"(%v{})[^b{}, ^b1] : (i1) -> ()", block / 2, block + 1).unwrap();
    }
    body += "^b100000:\n\"t.end\"() : () -> ()\n";
    assert_eq!(printed_lines(&body), 200_001);
}
