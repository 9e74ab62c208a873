//! Keeps a generated file from being compiled against another version of the runtime.

/// Fails, in a constant, unless this crate has `version`. A description is bytes that only the
/// version which wrote them can read.
///
/// ```
/// const _: () = opsmith::generated::require_version(env!("CARGO_PKG_VERSION"));
/// ```
///
/// ```compile_fail,E0080
/// const _: () = opsmith::generated::require_version("0.0.1");
/// ```
pub const fn require_version(version: &str) {
    assert!(
        version.eq_ignore_ascii_case(env!("CARGO_PKG_VERSION")),
        concat!(
            "another version of opsmith generated this file; generate it again with version ",
            env!("CARGO_PKG_VERSION")
        )
    );
}
