//! The evaluated files, which the models of their dialects keep reading from.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Mutex;

use opsmith_tablegen::{Arena, Diagnostic, Loader, SearchPath, SourceFile, Sources, evaluate};

use crate::cpp;
use crate::read::Reader;

type SharedReader<'a> = RefCell<Reader<'a>>;

self_cell::self_cell!(
    struct Evaluation {
        owner: Arena,
        #[not_covariant]
        dependent: SharedReader,
    }
);

/// The records of a root file and of all that it includes.
pub(crate) struct Library {
    evaluation: Evaluation,
    pub(crate) sources: Rc<Sources>,
}

impl Library {
    pub(crate) fn evaluate(
        root: SourceFile,
        defines: &[String],
        includes: &Includes,
    ) -> (Self, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let evaluation = Evaluation::new(Arena::default(), |arena| {
            let mut sources = Sources::new();
            let records;
            (records, diagnostics) = evaluate(arena, &mut sources, root, defines, includes);
            RefCell::new(Reader::new(records, Rc::new(sources)))
        });
        let sources = evaluation.with_dependent(|_, reader| reader.borrow().sources.clone());
        (Self { evaluation, sources }, diagnostics)
    }

    /// If the error is about a name that a file of the base library would bring, says so.
    pub(crate) fn suggest_include(&self, diagnostic: &mut Diagnostic) {
        let name = self.sources.text(diagnostic.span);
        let is_known = |reader: &mut Reader<'_>| {
            reader.records.def(name).is_some() || reader.records.class(name).is_some()
        };
        if !cpp::is_identifier(name) || self.read(is_known) {
            return;
        }
        let defines = |text: &str| {
            text.match_indices(name).any(|(at, _)| {
                let (before, after) = (&text[..at], &text[at + name.len()..]);
                let keyword = before.rsplit('\n').next().unwrap_or_default().trim_start();
                matches!(keyword, "def " | "class ") && after.starts_with([' ', '<', ';', '\n'])
            })
        };
        let is_included = |path| self.sources.files().any(|file| file.path.ends_with(path));
        let mut files = opsmith_defs::FILES.iter();
        if let Some((path, _)) = files.find(|(path, text)| defines(text) && !is_included(path)) {
            diagnostic.help = Some(format!("add `include \"{path}\"`, which defines it"));
        }
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        self.evaluation.with_dependent(|_, reader| read(&mut reader.borrow_mut()))
    }
}

/// Finds included files, and notes those that it reads from disk.
pub(crate) struct Includes {
    search: SearchPath<'static>,
    pub(crate) files_read: Mutex<Vec<PathBuf>>,
}

impl Includes {
    pub(crate) fn new(folders: Vec<PathBuf>) -> Self {
        let search = SearchPath { folders, embedded: opsmith_defs::FILES };
        Self { search, files_read: Mutex::default() }
    }

    /// The root file: `path` itself or, failing that, what `include` would find for it. Whatever
    /// it is, it counts as the user's own text.
    pub(crate) fn root(&self, path: &Path) -> io::Result<SourceFile> {
        let file = self.search.load_root(path)?;
        self.note(&file);
        Ok(SourceFile { embedded: false, ..file })
    }

    fn note(&self, file: &SourceFile) {
        let mut files = self.files_read.lock().expect("no holder of the lock panics");
        if !file.embedded && !files.iter().any(|path| path.as_os_str() == file.path.as_os_str()) {
            files.push(file.path.clone());
        }
    }
}

impl Loader for Includes {
    /// MLIR's own base library is marked as ours is, so that errors point past it alike. The
    /// bundled dialects are not: their definitions count as a user's.
    fn load(&self, name: &str, includer: Option<&SourceFile>) -> io::Result<Option<SourceFile>> {
        const BASE_FOLDERS: [&str; 5] =
            ["mlir/IR/", "mlir/Interfaces/", "mlir/Pass/", "mlir/Rewrite/", "opsmith/"];
        let Some(file) = self.search.load(name, includer)? else { return Ok(None) };
        self.note(&file);
        let is_base = BASE_FOLDERS.iter().any(|folder| name.starts_with(folder));
        Ok(Some(SourceFile { embedded: is_base, ..file }))
    }

    fn alternatives(&self, name: &str, includer: Option<&SourceFile>) -> Vec<String> {
        self.search.alternatives(name, includer)
    }
}
