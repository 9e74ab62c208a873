//! The actions of `opsmith-tblgen` that read dialects.

use std::process::{Command, Output};

use expect_test::expect_file;
use opsmith_ods_tests::{mistakes_folder, with_prelude};
use opsmith_test_support::run;

fn tblgen(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-tblgen"));
    run(command.current_dir(mistakes_folder()).args(arguments), input)
}

fn garden(arguments: &[&str]) -> String {
    let output = tblgen(&[arguments, &["garden.td"]].concat(), "");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn check_is_silent_on_a_sound_file() {
    assert_eq!(garden(&["--check"]), "");
}

#[test]
fn lists() {
    assert_eq!(garden(&["--list-ops"]), "yard.sow\nyard.pick\nyard.rest\nyard.plot\n");
    let hooks = "yard.sow\tverifier\thasVerifier\nyard.pick\tfolder\thasFolder\n\
                 yard.plot\tassembly\thasCustomAssemblyFormat\n";
    assert_eq!(garden(&["--list-hooks"]), hooks);
}

#[test]
fn ops_are_listed_for_every_dialect_unless_one_is_chosen() {
    let text = with_prelude(
        r#"def Shed_Dialect : Dialect { let name = "shed"; }
           def Shed_LockOp : Op<Shed_Dialect, "lock">;
           def Yard_DigOp : Yard_Op<"dig">;"#,
    );
    assert_eq!(tblgen(&["--list-ops"], &text).stdout, b"shed.lock\nyard.dig\n");
    assert_eq!(tblgen(&["--list-ops", "--dialect", "yard"], &text).stdout, b"yard.dig\n");
    assert!(!tblgen(&["--gen-rust"], &text).status.success());
}

#[test]
fn rust_and_hooks() {
    let required = garden(&["--gen-rust"]);
    assert!(required.contains("pub struct SowOp"));
    assert_ne!(garden(&["--gen-rust", "--hooks=optional"]), required);
    assert!(garden(&["--gen-hooks"]).contains("Verify for SowOp"));
}

#[test]
fn reference() {
    expect_file![mistakes_folder().join("garden.md")].assert_eq(&garden(&["--gen-dialect-doc"]));
}

#[test]
fn an_error_leaves_the_output_alone_and_success_writes_a_depfile() {
    let folder = tempfile::tempdir().unwrap();
    let [out, rule] = ["out", "out.d"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&out, "earlier").unwrap();
    let arguments = ["--list-ops", "-o", &out, "-d", &rule];
    let failed = tblgen(&arguments, &with_prelude("def Yard_DigOp : Yard_Op<\"\">;"));
    assert_eq!(failed.status.code(), Some(1));
    assert!(failed.stderr.starts_with(b"<stdin>:2:26: error: "));
    assert_eq!(std::fs::read_to_string(&out).unwrap(), "earlier");
    garden(&arguments);
    assert_eq!(std::fs::read_to_string(&rule).unwrap(), format!("{out}: yard.td\n"));
}
