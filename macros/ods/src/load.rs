//! The one way from a `.td` file to checked dialects.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use opsmith_schema::{DialectDesc, HookId};
use opsmith_tablegen::{Diagnostic, Loader, Note, SourceFile, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::library::{Includes, Library};
use crate::model::{Model, Place, RecordKey};
use crate::{CompiledPatterns, Mistake, check, describe, locate, pattern};

/// The text to start from.
#[derive(Clone, Debug)]
pub enum Root {
    /// A file at this path, or else under this name on the include path.
    File(PathBuf),
    /// TableGen text.
    Text {
        /// What messages call it. Includes are also sought in its folder.
        name: PathBuf,
        /// The text.
        text: String,
    },
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folders to search for includes, before the base library.
    pub include_dirs: Vec<PathBuf>,
    /// The names that `#ifdef` sees.
    pub defines: Vec<String>,
    /// The name of the dialect to compile, if not the one that the file is about.
    pub dialect: Option<String>,
    /// Whether to compile each dialect of a file that is about several. Otherwise that is an error.
    pub every_dialect: bool,
}

/// A dialect, checked and described.
pub struct Compiled {
    /// What its records say.
    pub model: Model,
    /// Its description. Ops, types, attributes and named attributes are in the model's order.
    pub desc: DialectDesc,
    /// For each hook of `desc`, what asks for it.
    pub hook_places: Vec<Place>,
    /// Each definition's full name with each hook that it needs, shared hooks included.
    pub hook_uses: Vec<(String, HookId)>,
}

/// The outcome of [`load`].
pub struct Loaded {
    /// The dialects. Where there are errors, they hold what could be read and must not be run.
    pub dialects: Vec<Compiled>,
    /// The rewrite patterns, if there are any.
    pub patterns: Option<CompiledPatterns>,
    /// Errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read from disk.
    pub files_read: Vec<PathBuf>,
    library: Rc<Library>,
}

/// Evaluates `root`, then reads, checks and describes its dialect.
///
/// A file with interfaces, enums or passes alone gives one model that has no dialect.
pub fn load(root: Root, options: &Options) -> Loaded {
    let includes = Includes::new(options.include_dirs.clone());
    let (file, unreadable) = match root {
        Root::Text { name, text } => (SourceFile::new(name, text), None),
        Root::File(path) => match includes.root(&path) {
            Ok(file) => (file, None),
            Err(error) => {
                let name = path.to_string_lossy();
                let is_missing = error.kind() == ErrorKind::NotFound;
                let near = if is_missing { includes.alternatives(&name, None) } else { Vec::new() };
                let error = Diagnostic::error(Span::NONE, format!("cannot read `{name}`: {error}"))
                    .with_suggestion(&name, near.iter().map(String::as_str));
                (SourceFile::new(&path, ""), Some(error))
            }
        },
    };
    let (library, mut diagnostics) = Library::evaluate(file, &options.defines, &includes);
    diagnostics.iter_mut().for_each(|diagnostic| library.suggest_include(diagnostic));
    diagnostics.extend(unreadable);
    let mut loaded = Loaded {
        dialects: Vec::new(),
        patterns: None,
        diagnostics,
        files_read: includes.files_read.into_inner().expect("no holder of the lock panics"),
        library: Rc::new(library),
    };
    loaded.compile(options);
    loaded
}

impl Loaded {
    fn compile(&mut self, options: &Options) {
        let chosen = (self.library)
            .read(|reader| reader.choose(options.dialect.as_deref(), options.every_dialect));
        let dialects = match chosen {
            Ok(dialects) if dialects.is_empty() => vec![None],
            Ok(dialects) => dialects.into_iter().map(Some).collect(),
            // The dialect may be among the records that an earlier error took away.
            Err(_) if self.has_errors() => return,
            Err(error) => return self.diagnostics.push(error),
        };
        let mut mistakes = Vec::new();
        for dialect in dialects {
            let model = self.model(dialect);
            check::model(&model, &mut mistakes);
            self.dialects.push(describe::dialect(model, &mut mistakes));
        }
        let patterns = self.library.read(|reader| reader.patterns());
        self.patterns = pattern::compile(&self.dialects[0].model, patterns, &mut mistakes);
        self.library.read(|reader| {
            reader.report_strays();
            mistakes.append(&mut reader.mistakes);
        });
        self.report(mistakes);
    }

    fn model(&self, dialect: Option<RecordKey>) -> Model {
        let mut model = Model {
            dialect: None,
            ops: Vec::new(),
            types: Vec::new(),
            attrs: Vec::new(),
            named_attrs: Vec::new(),
            enums: Vec::new(),
            interfaces: Vec::new(),
            passes: Vec::new(),
            is_partial: self.has_errors(),
            library: self.library.clone(),
        };
        self.library.read(|reader| {
            reader.fill(&mut model, dialect);
            if self.dialects.is_empty() {
                model.passes = reader.passes();
            }
        });
        model
    }

    /// Adds mistakes to the diagnostics. One that many definitions inherit is reported once.
    pub fn report(&mut self, mistakes: impl IntoIterator<Item = Mistake>) {
        let known: FxHashSet<_> =
            self.diagnostics.iter().map(|it| (it.span, it.message.clone())).collect();
        // For each place and wording: its diagnostic, and the definitions that have the mistake.
        let mut found = FxHashMap::<_, (usize, FxHashSet<RecordKey>)>::default();
        for mistake in mistakes {
            let diagnostic = self.diagnose(&mistake);
            if known.contains(&(diagnostic.span, diagnostic.message.clone())) {
                continue;
            }
            let owner = mistake.owner.unwrap_or(mistake.place.key());
            let name = self.library.read(|reader| reader.full_name(owner));
            let wording = mistake.message.replace(&format!("`{name}`"), "");
            let (_, owners) = found.entry((diagnostic.span, wording)).or_insert_with(|| {
                self.diagnostics.push(diagnostic);
                (self.diagnostics.len() - 1, FxHashSet::default())
            });
            owners.insert(owner);
        }
        for (index, owners) in found.into_values().filter(|(_, owners)| owners.len() > 1) {
            let message = format!("{} definitions have this mistake", owners.len());
            self.diagnostics[index].notes.push(Note { span: Span::NONE, message });
        }
        let sources = &self.library.sources;
        self.diagnostics.sort_by_cached_key(|diagnostic| diagnostic.primary_span(sources));
    }

    /// Ties a mistake to the user's text, with the chain of classes that led there.
    pub fn diagnose(&self, mistake: &Mistake) -> Diagnostic {
        self.library.read(|reader| locate::diagnose(reader, mistake))
    }

    /// Whether the definitions are refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The files that the diagnostics point into.
    pub fn sources(&self) -> &Sources {
        &self.library.sources
    }

    /// The text of all diagnostics, with an empty line between two.
    pub fn render(&self) -> String {
        let texts = self.diagnostics.iter().map(|diagnostic| diagnostic.render(self.sources()));
        texts.collect::<Vec<_>>().join("\n")
    }

    /// Whether the root file has patterns, and leaves the dialects to the files that it includes.
    /// Those are then compiled only if the options name one or ask for every one.
    pub fn is_about_patterns(&self) -> bool {
        self.library.read(|reader| reader.is_about_patterns())
    }

    /// The full name of every op in the file, whatever its dialect.
    pub fn op_names(&self) -> Vec<String> {
        self.library.read(|reader| reader.op_names())
    }
}
