//! The options that `opsmith-tblgen` shares with llvm-tblgen.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use expect_test::expect;
use opsmith_test_support::run;

/// Whether it succeeded, its output and its errors.
fn tblgen(folder: &Path, arguments: &[&str], input: &str) -> (bool, String, String) {
    let output = run(
        Command::new(env!("CARGO_BIN_EXE_tblgen-for-records")).current_dir(folder).args(arguments),
        input,
    );
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

const SAMPLE: &str =
    "class C<int n> { int v = n; }\ndef X : C<1> { field bits<1> b; dag d = (X \"\\t\":$a); }";

#[test]
fn actions() {
    let output = |action: &str| tblgen(Path::new("."), &[action], SAMPLE).1;
    expect![[r#"
        ------------- Classes -----------------
        class C<int C:n = ?> {
          int v = C:n;
        }
        ------------- Defs -----------------
        def X {<tab>// C
          field bits<1> b = { ? };
          int v = 1;
          dag d = (X "<tab>":$a);
        }
    "#]]
    .assert_eq(&output("--print-records").replace('\t', "<tab>"));
    expect![[r#"
        {"!instanceof":{"C":["X"]},"!tablegen_json_version":1,"X":{"!anonymous":false,"!fields":["b"],"!locs":["<stdin>:2"],"!name":"X","!superclasses":["C"],"b":[null],"d":{"args":[["\t","a"]],"kind":"dag","operator":{"def":"X","kind":"def","printable":"X"},"printable":"(X \"\t\":$a)"},"v":1}}
    "#]].assert_eq(&output("-dump-json"));
    assert_eq!(
        tblgen(Path::new("."), &["--null-backend"], SAMPLE),
        (true, String::new(), String::new())
    );
}

#[test]
fn includes_defines_output_and_depfile() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("my $dir#")).unwrap();
    fs::write(path("my $dir#/a.td"), "#ifdef WANTED\ndef A;\n#endif").unwrap();
    fs::write(path("top.td"), "include \"mlir/IR/OpBase.td\"\ninclude \"a.td\"").unwrap();
    let arguments = ["-I", "my $dir#", "-DWANTED", "-o", "out.txt", "-d", "out.d", "top.td"];
    assert_eq!(tblgen(folder.path(), &arguments, ""), (true, String::new(), String::new()));
    assert!(fs::read_to_string(path("out.txt")).unwrap().contains("\ndef A {"));
    assert_eq!(fs::read_to_string(path("out.d")).unwrap(), "out.txt: my\\ $$dir\\#/a.td\n");
}

#[test]
fn an_error_leaves_the_output_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "earlier").unwrap();
    let (succeeded, _, errors) = tblgen(folder.path(), &["-o", "out.txt"], "def X : C;");
    assert!(!succeeded && errors.starts_with("<stdin>:1:9: error: "), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "earlier");
}

#[test]
fn a_missing_input_is_named() {
    let (succeeded, _, errors) = tblgen(Path::new("."), &["absent.td"], "");
    assert!(!succeeded && errors.contains("absent.td"), "{errors}");
}

#[test]
fn emit_defs_writes_the_whole_library() {
    let folder = tempfile::tempdir().unwrap();
    assert!(tblgen(folder.path(), &["--emit-defs", "defs"], "").0);
    for (name, text) in opsmith_defs::FILES {
        assert_eq!(fs::read_to_string(folder.path().join("defs").join(name)).unwrap(), *text);
    }
}

fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_tblgen-for-records"))
}

#[test]
fn exit_codes() {
    let code = |arguments: &[&str]| run(command().args(arguments), "").status.code();
    for arguments in [["--help"], ["-help"], ["--version"], ["--null-backend"]] {
        assert_eq!(code(&arguments), Some(0), "{arguments:?}");
    }
    for arguments in [&["--no-such-flag"][..], &["--check", "--gen-rust"], &["absent.td"]] {
        assert_eq!(code(arguments), Some(1), "{arguments:?}");
    }
}

#[test]
fn closed_pipes_cause_no_panic() {
    for arguments in
        [&["mlir/IR/OpBase.td"][..], &["absent.td"], &["--check", "absent.td"], &["-x"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command();
        command.args(arguments).stdin(Stdio::null()).stdout(writer.try_clone().unwrap());
        assert_eq!(command.stderr(writer).status().unwrap().code(), Some(1), "{arguments:?}");
    }
}

#[test]
fn a_comment_on_standard_input_may_hold_any_bytes() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, b"// Gr\xf6\xdfe\ndef X;").unwrap();
    let output = command().stdin(file.reopen().unwrap()).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("def X {"));
}
