//! Each case in `mistakes/*.cases` is refused with the message in the file beside it.
//! `UPDATE_EXPECT=1` rewrites those files.

use expect_test::expect_file;
use opsmith_ods_tests::{cases, check, mistakes_folder};

fn snapshot(area: &str) {
    let folder = mistakes_folder();
    let mut messages = Vec::new();
    for (title, text) in cases(area) {
        let loaded = check(&text, &[]);
        let message = loaded.render().replace(&folder.join("").display().to_string(), "");
        messages.push(format!("--- {title}\n{message}"));
        assert_eq!(loaded.has_errors(), area != "warnings", "{title}");
    }
    expect_file![folder.join(area).with_extension("stderr")].assert_eq(&messages.join("\n"));
}

macro_rules! areas {
    ($($area:ident)*) => {$(
        #[test]
        fn $area() {
            snapshot(stringify!($area));
        }
    )*};
}

areas!(records ops traits defs predicates formats passes patterns warnings);

#[test]
fn definitions_that_only_look_faulty_get_no_message() {
    for (title, text) in cases("sound") {
        assert_eq!(check(&text, &[]).render(), "", "{title}");
    }
}
