use opsmith::attributes::{CallSiteLoc, FileLineColLoc, NameLoc};
use opsmith::{Attribute, Context, Diagnostic, Location, Type};

#[test]
fn a_parse_error_quotes_its_line() {
    let error = Attribute::parse(&Context::new(), "[1,\r\n\t\"é\", 1 : f32]\r\n").unwrap_err();
    assert_eq!(
        error.to_string(),
        "<attribute>:2:8: error: unexpected decimal integer literal for a floating point value\n        \"é\", 1 : f32]\n             ^\n\
         <attribute>:2:8: note: add a trailing dot to make the literal a float"
    );
}

#[test]
fn callers_notes_and_further_errors_follow_the_first() {
    let ctx = Context::new();
    let at = |line| FileLineColLoc::new(&ctx, "f", line, 2);
    let error = Diagnostic::error(&ctx, CallSiteLoc::new(&ctx, at(2), at(1)), "bad")
        .with_note(&ctx, NameLoc::new(&ctx, "n", Location::UNKNOWN), "here")
        .and(Diagnostic::warning(&ctx, Location::UNKNOWN, "also"))
        .with_source("f", b"one\ntwo");
    drop(ctx);
    assert_eq!(error.iter().count(), 2);
    assert_eq!(
        error.to_string(),
        "f:2:2: error: bad\ntwo\n ^\nf:1:2: note: called from\none\n ^\n<unknown>:0: note: loc(\"n\"): here\n<unknown>:0: warning: also"
    );
}

#[test]
fn an_unregistered_dialect_must_be_allowed() {
    let ctx = Context::new();
    assert!(
        Type::parse(&ctx, "!x.y")
            .unwrap_err()
            .message()
            .starts_with("`!\"x\"<\"y\">` type created with unregistered dialect")
    );
    assert!(
        Attribute::parse(&ctx, "#x.y")
            .unwrap_err()
            .message()
            .contains("attribute created with unregistered dialect")
    );
}

#[test]
fn text_after_the_value_is_an_error() {
    assert_eq!(
        Type::parse(&Context::new(), "i32 x").unwrap_err().message(),
        "found trailing characters: 'x'"
    );
}
