//! Includes, and files as people save them.

use std::fs;
use std::io;

use expect_test::expect;
use opsmith_tablegen::{Loader, SearchPath, SourceFile};

use crate::support::Outcome;

/// The user's files, by name.
pub struct Files<'f>(pub &'f [(&'f str, &'f str)]);

impl Loader for Files<'_> {
    fn load(&self, name: &str, _: Option<&SourceFile>) -> io::Result<Option<SourceFile>> {
        let found = self.0.iter().find(|(path, _)| *path == name);
        Ok(found.map(|&(path, text)| SourceFile::new(path, text)))
    }
}

const CLEAN: &str =
    "// Größe\n#ifndef GUARD\n#define GUARD\ndef X {\n  code c = [{één\n  twee}];\n}\n#endif\n";

#[test]
fn every_way_of_saving_gives_the_same_records() {
    let expected = Outcome::of(CLEAN).defs;
    assert_eq!(expected, "X c=[{één\n  twee}]\n");
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(" GUARD", "\tGUARD\t").replace("  code ", "\tcode\t"),
    ];
    for text in &variants {
        for outcome in
            [Outcome::of(text), Outcome::with("include \"a.td\"", &Files(&[("a.td", text)]))]
        {
            assert_eq!((outcome.messages.as_str(), &outcome.defs), ("", &expected), "{text:?}");
        }
    }
}

#[test]
fn a_caret_stands_right_after_tabs_and_wide_characters() {
    expect![[r#"
        test.td:2:20: error: expected a record before `.`, but `1` has type `int`
          |
        2 |     string s = "é漢" # 1.x;
          |                        ^
    "#]]
    .assert_eq(&Outcome::of("\u{feff}def X {\r\n\tstring s = \"é漢\" # 1.x;\r\n}").messages);
}

#[test]
fn conditionals_nest_in_a_skipped_region_at_the_end_of_a_file() {
    let text = "#ifdef ABSENT\n#ifdef OTHER\ndef A;\n#else\ndef B;\n#endif\n#else\ndef C;\n#endif";
    let outcome = Outcome::of(text);
    assert_eq!((outcome.messages.as_str(), outcome.defs.as_str()), ("", "C\n"));
}

#[test]
fn an_include_can_stand_anywhere() {
    let files = Files(&[("items.td", "1, 2"), ("def.td", "def Y : C;")]);
    let text = "class C { list<int> l = [include \"items.td\"]; } let l = [3] in { include \"def.td\" } def X : C;";
    assert_eq!(Outcome::with(text, &files).defs, "Y l=[3]\nX l=[1, 2]\n");
}

#[test]
fn a_file_is_read_anew_each_time() {
    let twice = "#ifndef FIRST\n#define FIRST\ndef A;\n#else\n#ifndef SECOND\n#define SECOND\ndef B;\n#endif\n#endif";
    let outcome = Outcome::with(&"include \"a.td\"\n".repeat(4), &Files(&[("a.td", twice)]));
    assert_eq!((outcome.messages.as_str(), outcome.defs.as_str()), ("", "A\nB\n"));
}

#[test]
fn guarded_files_may_include_each_other() {
    let files = Files(&[
        ("a.td", "#ifndef A\n#define A\ninclude \"b.td\"\ndef A;\n#endif"),
        ("b.td", "#ifndef B\n#define B\ninclude \"a.td\"\ndef B;\n#endif"),
    ]);
    let outcome = Outcome::with("include \"a.td\"", &files);
    assert_eq!((outcome.messages.as_str(), outcome.defs.as_str()), ("", "B\nA\n"));
}

#[test]
fn an_include_cycle_is_an_error_with_its_chain() {
    let files = Files(&[("a.td", "include \"b.td\""), ("b.td", "\ninclude \"a.td\"")]);
    expect![[r#"
        b.td:2:9: error: `a.td` includes itself
          |
        2 | include "a.td"
          |         ^^^^^^
        help: guard its text with `#ifndef NAME`, `#define NAME` and `#endif`
        a.td:1:9: note: included from here
        test.td:1:9: note: included from here
    "#]]
    .assert_eq(&Outcome::with("include \"a.td\"", &files).messages);
}

#[test]
fn a_misspelt_include_gets_a_suggestion() {
    expect![[r#"
        test.td:1:9: error: could not find include file `mlir/IR/OpBas.td`
          |
        1 | include "mlir/IR/OpBas.td"
          |         ^^^^^^^^^^^^^^^^^^
        help: did you mean `mlir/IR/OpBase.td`?
    "#]]
    .assert_eq(&Outcome::of("include \"mlir/IR/OpBas.td\"").messages);
}

#[test]
fn an_error_in_the_library_is_shown_in_the_users_text() {
    let embedded =
        &[("lib.td", "class Ratio<int n> { int r = !div(1, n); }\nclass Wrap<int n> : Ratio<n>;")];
    let text = "include \"lib.td\"\ndef X : Wrap<0>;\ndef Y { Wrap w = Wrap<0>; }";
    expect![[r#"
        test.td:2:9: error: division of 1 by zero
          |
        2 | def X : Wrap<0>;
          |         ^^^^
        lib.td:1:30: note: found here, in the base library
        lib.td:2:21: note: in this use of class `Ratio`
        test.td:2:9: note: in this use of class `Wrap`
        test.td:3:18: error: division of 1 by zero
          |
        3 | def Y { Wrap w = Wrap<0>; }
          |                  ^^^^^^^
        lib.td:1:30: note: found here, in the base library
        lib.td:2:21: note: in this use of class `Ratio`
        test.td:3:18: note: in this use of class `Wrap`
    "#]]
    .assert_eq(&Outcome::with(text, &SearchPath { folders: Vec::new(), embedded }).messages);
}

#[test]
fn folders_come_before_neighbours_and_neighbours_before_the_library() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("with space");
    fs::create_dir_all(folder.join("sub")).unwrap();
    for (name, text) in [
        ("sub/top.td", "include \"a.td\" include \"b.td\" include \"c.td\""),
        ("a.td", "def FolderA;"),
        ("sub/a.td", "def NeighbourA;"),
        ("sub/b.td", "def NeighbourB;"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let embedded =
        &[("a.td", "def LibraryA;"), ("b.td", "def LibraryB;"), ("c.td", "def LibraryC;")];
    let outcome =
        Outcome::with("include \"sub/top.td\"", &SearchPath { folders: vec![folder], embedded });
    assert_eq!(outcome.defs, "FolderA\nNeighbourB\nLibraryC\n");
}

#[test]
fn only_a_comment_may_hold_bytes_that_are_not_utf8() {
    let folder = tempfile::tempdir().unwrap();
    let loader = SearchPath { folders: vec![folder.path().to_owned()], embedded: &[] };
    let read = |bytes: &[u8]| {
        fs::write(folder.path().join("a.td"), bytes).unwrap();
        Outcome::with("include \"a.td\"", &loader)
    };
    let commented = read(b"// Gr\xf6\xdfe\ndef /* \xe9 */ X;");
    assert_eq!((&*commented.defs, &*commented.messages), ("X\n", ""));
    for (bytes, place) in [
        (&b"\xff\xfed\0e\0f\0"[..], "a.td:1:1"),
        (b"def X { string s = \"\xe9\"; }", "a.td:1:20"),
        (b"def X { code c = [{\xe9}]; }", "a.td:1:18"),
    ] {
        let messages = read(bytes).messages;
        assert!(messages.contains("not valid UTF-8") && messages.contains(place), "{messages}");
    }
}

#[test]
fn backslashes_separate_folders_on_disk_and_in_the_library() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("sub/a.td"), "def A;").unwrap();
    let embedded = &[("lib/b.td", "def B;")];
    let loader = SearchPath { folders: vec![folder.path().to_owned()], embedded };
    let outcome = Outcome::with(r#"include "sub\\a.td" include "lib\\b.td""#, &loader);
    assert_eq!((&*outcome.defs, &*outcome.messages), ("A\nB\n", ""));
}

#[test]
fn utf16_is_named_once() {
    for start in [&[0xff, 0xfe][..], &[]] {
        let text = "def X { int $; }".encode_utf16().flat_map(u16::to_le_bytes);
        let file = SourceFile::from_bytes("a.td", start.iter().copied().chain(text).collect());
        let messages = Outcome::of(&file.text).messages;
        assert!(
            messages.contains("UTF-16") && messages.matches("error").count() == 1,
            "{messages}"
        );
    }
}

#[test]
fn a_no_break_space_is_explained() {
    expect![[r#"
        test.td:1:4: error: unexpected character `\u{a0}`
          |
        1 | def X;
          |    ^
        help: it only looks like a space; replace it by one
    "#]]
    .assert_eq(&Outcome::of("def\u{a0}X;").messages);
}
