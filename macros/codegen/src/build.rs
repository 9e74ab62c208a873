//! Generates a dialect from a build script.

use std::path::PathBuf;

use opsmith_ods::Root;

use crate::Options;

/// Writes a dialect's Rust into `OUT_DIR`. It takes the options of `include_td!`.
///
/// ```no_run
/// // In build.rs. The crate then has `include!(concat!(env!("OUT_DIR"), "/toy.rs"));`.
/// opsmith_codegen::Build::new("defs/toy.td").include("third_party").write("toy.rs");
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until `write` is called"]
pub struct Build {
    file: PathBuf,
    read: opsmith_ods::Options,
    options: Options,
}

impl Build {
    /// For a file that is relative to the crate's `Cargo.toml`, or else on the include path.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), read: Default::default(), options: Options::default() }
    }

    /// Adds a folder to the include path.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.read.include_dirs.push(folder.into());
        self
    }

    /// Sets a name for `#ifdef`.
    pub fn define(mut self, name: &str) -> Self {
        self.read.defines.push(name.to_owned());
        self
    }

    /// Chooses the dialect, where the file has ops of several.
    pub fn dialect(mut self, name: &str) -> Self {
        self.read.dialect = Some(name.to_owned());
        self
    }

    /// Lets hooks be left unwritten, and shows no warnings about the definitions.
    pub fn optional_hooks(mut self) -> Self {
        self.options.optional_hooks = true;
        self
    }

    /// Takes the definitions of the dialect `name` from the Rust module at `path`.
    pub fn module(mut self, name: &str, path: &str) -> Self {
        self.options.modules.push((name.to_owned(), path.to_owned()));
        self
    }

    /// Writes the file `name` in `OUT_DIR`, and has Cargo run the script again when a `.td` file
    /// changes. Mistakes go to Cargo, and fail the build.
    ///
    /// # Panics
    ///
    /// Outside a build script, or if the file cannot be written.
    pub fn write(mut self, name: &str) {
        // A build script runs in the crate's folder.
        self.read.include_dirs.push(PathBuf::new());
        let mut loaded = opsmith_ods::load(Root::File(self.file), &self.read);
        let source = crate::rust_source(&mut loaded, &self.options);
        for path in &loaded.files_read {
            tell_cargo("rerun-if-changed", &path.to_string_lossy());
        }
        // As in the macros, `hooks = optional` is for definitions that the user cannot change.
        let shows_warnings = !self.options.optional_hooks;
        for diagnostic in loaded.diagnostics.iter().filter(|it| it.is_error() || shows_warnings) {
            let instruction = if diagnostic.is_error() { "error" } else { "warning" };
            tell_cargo(instruction, &diagnostic.render(loaded.sources()));
        }
        if let Some(source) = source {
            let folder =
                std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for a build script");
            std::fs::write(PathBuf::from(folder).join(name), source).expect("OUT_DIR is writable");
        }
    }
}

/// Each line gets the instruction, so that no text can start another.
fn tell_cargo(instruction: &str, text: &str) {
    for line in text.lines() {
        println!("cargo::{instruction}={line}");
    }
}
