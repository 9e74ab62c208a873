//! How definitions are read and checked, against the base library alone.

mod bad_input;
mod command;
mod describe;
mod load;
mod mistakes;

use opsmith_ods::Compiled;
use opsmith_ods_tests::{check, with_prelude};

/// The dialect `yard` with these definitions, which must be sound.
fn compile(body: &str) -> Compiled {
    let mut loaded = check(&with_prelude(body), &[]);
    assert_eq!(loaded.render(), "");
    loaded.dialects.remove(0)
}
