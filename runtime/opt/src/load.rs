//! Reads the files of `--load`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use opsmith::schema::DialectDesc;
use opsmith::schema::expr::{Class, Expr};
use opsmith_ods::{Loaded, Root};

use crate::options::Options;
use crate::patterns::LoadedPatterns;
use crate::report::say;

/// What they define.
#[derive(Default)]
pub(crate) struct Definitions {
    /// Each replaces a compiled dialect of its name.
    pub dialects: Vec<DialectDesc>,
    /// The dialects that files of patterns include, and those whose definitions a file uses. They
    /// replace no other.
    pub included: Vec<DialectDesc>,
    pub patterns: LoadedPatterns,
}

impl Definitions {
    /// `is_compiled` tells whether the command has a dialect already.
    pub fn read(options: &Options, is_compiled: impl Fn(&str) -> bool) -> Result<Self, String> {
        let mut definitions = Self::default();
        // Each dialect that is needed with a file that has it, and those whose ops are needed too.
        let (mut needed, mut rewritten) = (BTreeMap::new(), BTreeSet::new());
        for path in &options.load {
            let file = read_file(path, options, None)?;
            if !file.diagnostics.is_empty() {
                say(file.render());
            }
            needed.extend(used_by(&file).into_iter().map(|name| (name, path)));
            for (name, _) in file.patterns.iter().flat_map(|patterns| &patterns.dialects) {
                needed.insert(name.clone(), path);
                rewritten.insert(name.clone());
            }
            definitions.add(file);
        }
        for (name, path) in needed {
            if definitions.has(&name) || is_compiled(&name) {
                continue;
            }
            for dialect in read_file(path, options, Some(&name))?.dialects {
                let mut desc = DialectDesc { is_partial: true, ..dialect.desc };
                if !rewritten.contains(&name) {
                    desc.ops.clear();
                }
                definitions.included.push(desc);
            }
        }
        Ok(definitions)
    }

    fn add(&mut self, file: Loaded) {
        let list = if file.is_about_patterns() { &mut self.included } else { &mut self.dialects };
        let descs = file.dialects.into_iter().map(|dialect| dialect.desc);
        list.extend(descs.filter(|desc| !desc.name.is_empty()));
        self.patterns.0.extend(file.patterns.map(|patterns| patterns.desc.into()));
    }

    fn has(&self, dialect: &str) -> bool {
        self.dialects.iter().chain(&self.included).any(|desc| desc.name == dialect)
    }
}

/// Reads one dialect of the file, or all.
fn read_file(path: &Path, options: &Options, dialect: Option<&str>) -> Result<Loaded, String> {
    let options = opsmith_ods::Options {
        include_dirs: options.include_dirs.clone(),
        dialect: dialect.map(str::to_owned),
        every_dialect: dialect.is_none(),
        ..Default::default()
    };
    let file = opsmith_ods::load(Root::File(path.to_owned()), &options);
    if file.has_errors() { Err(file.render()) } else { Ok(file) }
}

/// The dialects whose types or attributes the constraints of `file` name.
fn used_by(file: &Loaded) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for constraint in file.dialects.iter().flat_map(|dialect| &dialect.desc.constraints) {
        constraint.predicate.walk(&mut |step| {
            if let Expr::Isa { class: Class::Def(def), .. } | Expr::Make { def, .. } = step {
                names.insert(def.dialect.clone());
            }
        });
    }
    names
}
