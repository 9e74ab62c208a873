//! The behaviour of the command.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use expect_test::{Expect, expect};
use opsmith_test_support::run;

const EMPTY: &str = "module {\n}\n\n";

fn opt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_text-opt"))
}

/// Standard output, standard error and the exit code.
fn outcome(command: &mut Command, input: &str) -> (String, String, i32) {
    let output = run(command, input);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr), output.status.code().unwrap())
}

fn check(flags: &[&str], input: &str, expected: Expect) {
    let (stdout, stderr, code) = outcome(opt().args(flags), input);
    expected.assert_eq(&format!("{stdout}{stderr}exit {code}\n"));
}

#[test]
fn flags_take_one_dash_or_two() {
    let input = "\"a.b\"() : () -> ()";
    let flags = ["allow-unregistered-dialect", "mlir-print-op-generic", "mlir-disable-threading"];
    let with = |dashes| outcome(opt().args(flags.map(|flag| format!("{dashes}{flag}"))), input);
    assert!(with("-").0.starts_with("\"builtin.module\""));
    assert_eq!(with("-"), with("--"));
    assert_eq!(outcome(opt().arg("-allow-unregistered-dialect=false"), input).2, 1);
}

#[test]
fn an_unknown_flag_is_named() {
    let (_, stderr, code) = outcome(opt().arg("-mlir-print-generic"), "");
    assert!(stderr.contains("'--mlir-print-generic'") && code == 1, "{stderr}");
}

#[test]
fn a_missing_input_is_named() {
    let (_, stderr, code) = outcome(opt().arg("absent.mlir"), "");
    assert!(stderr.starts_with("cannot open input file 'absent.mlir'") && code == 1, "{stderr}");
}

#[test]
fn dialects_are_listed() {
    check(
        &["--show-dialects"],
        "",
        expect![[r#"
        Available Dialects: builtin,func
        exit 0
    "#]],
    );
}

#[test]
fn a_compiled_dialect_can_be_left_out_or_replaced() {
    let input = "func.func private @a()";
    assert_eq!(outcome(&mut opt(), input).2, 0);
    assert!(
        outcome(opt().arg("--no-default-dialects"), input).1.contains("Dialect `func' not found")
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f.td"), YARD.replace("\"yard\"", "\"func\"")).unwrap();
    let replaced = |input| outcome(opt().current_dir(&folder).arg("--load=f.td"), input);
    assert_eq!(replaced("%a = func.seed").2, 0);
    assert!(replaced(input).1.contains("custom op 'func.func' is unknown"));
}

#[test]
fn a_resource_in_one_piece_does_not_rename_that_of_the_next() {
    let piece = "module attributes {t.a = dense_resource<blob> : tensor<1xi8>} {\n}\n\n";
    let input = [piece, piece].join("// -----\n");
    assert_eq!(outcome(opt().arg("--split-input-file"), &input).0, input);
}

#[test]
fn timing_goes_to_standard_error() {
    let (stdout, stderr, _) = outcome(opt().arg("--mlir-timing"), "");
    assert_eq!(stdout, EMPTY);
    assert!(["Parser", "Output", "Total"].iter().all(|stage| stderr.contains(stage)), "{stderr}");
}

#[test]
fn only_a_run_that_succeeds_replaces_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.mlir");
    fs::write(&file, "precious").unwrap();
    let into_file = |input| outcome(opt().args(["--split-input-file", "-o"]).arg(&file), input).2;
    assert_eq!(into_file("module {}\n// -----\nbad"), 1);
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    assert_eq!(into_file(""), 0);
    assert_eq!(fs::read_to_string(&file).unwrap(), EMPTY);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_output_may_be_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("both.mlir");
    fs::write(&file, "builtin.module {}").unwrap();
    assert_eq!(outcome(opt().current_dir(&folder).args(["both.mlir", "--o=both.mlir"]), "").2, 0);
    assert_eq!(fs::read_to_string(&file).unwrap(), EMPTY);
}

#[cfg(unix)]
#[test]
fn the_output_keeps_its_link_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(outcome(opt().arg("-o").arg(&link), "").2, 0);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), EMPTY);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut command = opt();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all("module {}\n".repeat(20_000).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

#[test]
fn pieces_are_independent_and_keep_their_lines() {
    let input = "module @a {}\n// -----\nbad\n// ----\n// -----\nmodule @a {}";
    check(
        &["--split-input-file"],
        input,
        expect![[r#"
            module @a {
            }

            // -----
            // -----
            module @a {
            }

            <stdin>:4:7: warning: near miss with file split marker
            // ----
                  ^
            <stdin>:3:1: error: custom op 'bad' is unknown (tried 'builtin.bad' as well)
            bad
            ^
            exit 1
        "#]],
    );
    check(
        &["--split-input-file=;;", "--output-split-marker=next"],
        "module {};; bad",
        expect![[r#"
            module {
            }

            next
            <stdin>:1:13: error: custom op 'bad' is unknown (tried 'builtin.bad' as well)
            module {};; bad
                        ^
            exit 1
        "#]],
    );
}

#[test]
fn a_file_from_windows_reads_as_any_other() {
    let input = "module {\n}\n// -----\n// expected-error@+1 {{unknown}}\nbad\n";
    let flags = ["--split-input-file", "--verify-diagnostics", "--mlir-print-debuginfo"];
    let clean = outcome(opt().args(flags), input);
    assert_eq!(clean.2, 0);
    assert_eq!(
        outcome(opt().args(flags), &format!("\u{feff}{}", input.replace('\n', "\r\n"))),
        clean
    );
}

#[test]
fn expectations_that_are_met() {
    let input = "\
// expected-note @below {{previously defined}}
%a = unrealized_conversion_cast to i1
%a = unrealized_conversion_cast to i1
// expected-error-re @above {{redefinition of {{[A-Z]+}} value '%a'}}
// -----
// expected-error@+1 {{undeclared}}
%a = unrealized_conversion_cast %x : i1 to i1
%b = unrealized_conversion_cast %y : i1 to i1 // expected-error {{undeclared}}
// -----
// expected-error @unknown {{at least one result}}
\"builtin.unrealized_conversion_cast\"() : () -> () loc(unknown)
";
    check(
        &["--split-input-file", "--verify-diagnostics"],
        input,
        expect![[r#"
            // -----
            // -----
            exit 0
        "#]],
    );
}

#[test]
fn expectations_that_fail() {
    let input = "\
bad // expected-warning {{unknown}}
// -----
worse
// expected-remark-re {{a{{b}}
";
    check(
        &["--split-input-file", "--verify-diagnostics"],
        input,
        expect![[r#"
        // -----
        <stdin>:4:4: error: found start of regex with no end '}}'
        // expected-remark-re {{a{{b}}
           ^
        <stdin>:1:8: error: 'error' diagnostic emitted when expecting a 'warning'
        bad // expected-warning {{unknown}}
               ^
        <stdin>:3:1: error: unexpected error: custom op 'worse' is unknown (tried 'builtin.worse' as well)
        worse
        ^
        <stdin>:1:8: error: expected warning "unknown" was not produced
        bad // expected-warning {{unknown}}
               ^
        exit 1
    "#]],
    );
    check(
        &["--verify-diagnostics=only-expected"],
        "bad",
        expect![[r#"
        exit 0
    "#]],
    );
}

const YARD: &str = r#"
include "mlir/IR/OpBase.td"
def Yard : Dialect { let name = "yard"; }
def Yard_SeedOp : Op<Yard, "seed"> {
  let results = (outs I32:$seed);
  let assemblyFormat = "attr-dict";
}
def Yard_MowOp : Op<Yard, "mow"> { let hasVerifier = 1; }
"#;

#[test]
fn a_loaded_dialect_is_read_verified_and_printed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.td"), YARD).unwrap();
    let include = folder.path().to_str().unwrap();
    let flags = ["-I", include, "--load", "yard.td", "--split-input-file"];
    let input = "%a = yard.seed\n// -----\n%a = \"yard.seed\"() : () -> i8\n// -----\n\"yard.mow\"() : () -> ()";
    check(
        &flags,
        input,
        expect![[r#"
            module {
              %0 = yard.seed
            }

            // -----
            // -----
            <stdin>:3:6: error: 'yard.seed' op result #0 must be 32-bit signless integer, but got 'i8'
            %a = "yard.seed"() : () -> i8
                 ^
            <stdin>:5:1: error: 'yard.mow' op cannot be verified without its hook for 'hasVerifier'
            "yard.mow"() : () -> ()
            ^
            exit 1
        "#]],
    );
    check(
        &[&flags[..], &["--hooks=optional"]].concat(),
        "\"yard.mow\"() : () -> ()",
        expect![[r#"
            module {
              "yard.mow"() : () -> ()
            }

            exit 0
        "#]],
    );
}

#[test]
fn a_mistake_in_a_loaded_file_is_located() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.td"), "def A : Absent;\n").unwrap();
    let (stdout, stderr, code) = outcome(opt().current_dir(&folder).arg("--load=bad.td"), "");
    assert!(stdout.is_empty() && stderr.contains("bad.td:1:9") && code == 1, "{stderr}");
}

#[test]
fn a_loaded_file_brings_the_types_that_it_uses() {
    let definitions = r#"
        include "mlir/IR/OpBase.td"
        def Soil : Dialect { let name = "soil"; let cppNamespace = "::soil"; }
        def Clay : TypeDef<Soil, "Clay"> { let mnemonic = "clay"; }
        def Yard : Dialect { let name = "yard"; let cppNamespace = "::yard"; }
        def DigOp : Op<Yard, "dig"> { let results = (outs Clay); let assemblyFormat = "attr-dict"; }
    "#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.td"), definitions).unwrap();
    let flags = ["--load=yard.td", "--mlir-print-op-generic"];
    let (stdout, stderr, _) = outcome(opt().current_dir(&folder).args(flags), "%a = yard.dig");
    assert!(stdout.contains("\"yard.dig\"() : () -> !soil.clay"), "{stderr}");
}

#[cfg(unix)]
#[test]
fn a_file_behind_standard_output_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    fs::write(&log, "earlier\n").unwrap();
    let stream = fs::File::options().append(true).open(&log).unwrap();
    let status = opt().args(["-o", "/dev/stdout"]).stdin(Stdio::null()).stdout(stream).status();
    assert!(status.unwrap().success());
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("earlier\n{EMPTY}"));
}

#[test]
fn help_lists_the_flags_and_the_passes() {
    let (stdout, stderr, code) = outcome(opt().arg("--help"), "");
    let expected = ["--mlir-print-op-generic\n", "--cse", "top-down=<bool>", "Examples:"];
    assert!(expected.iter().all(|part| stdout.contains(part)), "{stdout}");
    assert_eq!((&*stderr, code), ("", 0));
}
