//! Compares the records that one text gives under the two libraries.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use opsmith_defs_tests::Library;
use opsmith_tablegen::{Arena, Class, Record, Value, ValueKind};

/// Prose, and C++ that opsmith never reads. These fields must exist, with any value.
#[rustfmt::skip]
const FREE_FIELDS: &[&str] = &[
    "description", "odsDeprecated", "builders", "skipDefaultBuilders", "genAccessors",
    "genStorageClass", "storageClass", "allocator", "comparator", "hashProperty", "assignToStorage",
    "readFromMlirBytecode", "writeToMlirBytecode", "extraClassDeclaration", "extraClassDefinition",
    "extraSharedClassDeclaration", "extraTraitClassDeclaration", "extraConcreteClassDeclaration",
    "extraConcreteClassDefinition",
];

/// C++ that we word differently. Only the gist must agree.
#[rustfmt::skip]
const REWORDED_FIELDS: &[&str] = &[
    "builderCall", "constBuilderCall", "convertFromStorage", "convertToAttribute",
    "convertFromAttribute", "parser", "optionalParser", "printer", "parameterParser", "body",
    "defaultBody", "verify", "extraClassOf",
];

/// Names that begin with `_` are a library's own business.
pub fn is_public(name: &str) -> bool {
    !name.starts_with('_') && !name.starts_with("anonymous_")
}

pub fn public_names<'a>(classes: impl Iterator<Item = Class<'a>>) -> Vec<&'a str> {
    classes.map(Class::name).filter(|name| is_public(name)).collect()
}

/// Checks that each def of `text` under MLIR's library is the same under ours. Gives the number
/// of ops.
pub fn assert_same_records(include_dir: &Path, text: &str) -> usize {
    let arenas = (Arena::default(), Arena::default());
    let theirs = Library::Mlir(include_dir).evaluate(&arenas.0, text);
    let ours = Library::OursWithDialects(include_dir).evaluate(&arenas.1, text);
    let mut comparison = Comparison::default();
    for def in theirs.defs().filter(|def| is_public(def.name())) {
        comparison.path = vec![def.name()];
        match ours.def(def.name()) {
            Some(our_def) => comparison.records(def, our_def),
            None => comparison.differ("a def", "nothing"),
        }
    }
    let differences = comparison.differences;
    assert!(differences.is_empty(), "{}", Vec::from_iter(differences).join("\n"));
    ours.derived_from("Op").count()
}

#[derive(Default)]
struct Comparison<'a> {
    path: Vec<&'a str>,
    seen: HashSet<(Record<'a>, Record<'a>)>,
    differences: BTreeSet<String>,
}

impl<'a> Comparison<'a> {
    fn differ(&mut self, theirs: impl std::fmt::Debug, ours: impl std::fmt::Debug) {
        let path = self.path.join(".");
        self.differences.insert(format!("{path}: MLIR has {theirs:?}, we have {ours:?}"));
    }

    fn expect_equal<T: PartialEq + std::fmt::Debug>(&mut self, theirs: T, ours: T) {
        if theirs != ours {
            self.differ(theirs, ours);
        }
    }

    fn records(&mut self, theirs: Record<'a>, ours: Record<'a>) {
        // Predicates are built differently, and are compared by their verdicts.
        if !self.seen.insert((theirs, ours)) || (theirs.is_a("Pred") && ours.is_a("Pred")) {
            return;
        }
        self.expect_equal(public_names(theirs.superclasses()), public_names(ours.superclasses()));
        for field in theirs.fields() {
            self.path.push(field.name());
            match ours.field(field.name()).map(|field| field.value()) {
                _ if is_builtin_prose(theirs, field.name()) => {}
                None => self.differ("a field", "nothing"),
                Some(_) if FREE_FIELDS.contains(&field.name()) => {}
                Some(value) if REWORDED_FIELDS.contains(&field.name()) => {
                    self.expect_equal(gist(field.value()), gist(value));
                }
                Some(value) => self.values(field.value(), value),
            }
            self.path.pop();
        }
    }

    fn values(&mut self, theirs: Value<'a>, ours: Value<'a>) {
        match (theirs.kind(), ours.kind()) {
            (ValueKind::Record(theirs), ValueKind::Record(ours)) => {
                if !theirs.is_anonymous() && !theirs.is_a("Pred") {
                    self.expect_equal(theirs.name(), ours.name());
                }
                self.records(theirs, ours);
            }
            (ValueKind::List(theirs), ValueKind::List(ours)) => {
                self.expect_equal(theirs.len(), ours.len());
                theirs.iter().zip(ours.iter()).for_each(|(a, b)| self.values(a, b));
            }
            (ValueKind::Dag(theirs), ValueKind::Dag(ours)) => {
                self.values(theirs.operator().value, ours.operator().value);
                self.expect_equal(theirs.args().len(), ours.args().len());
                for (theirs, ours) in theirs.args().zip(ours.args()) {
                    self.expect_equal(theirs.name, ours.name);
                    self.values(theirs.value, ours.value);
                }
            }
            (ValueKind::String(theirs), ValueKind::String(ours)) => {
                // A summary is quoted in error messages, byte for byte.
                let exact = self.path.last() == Some(&"summary");
                if theirs != ours && (exact || plain_cpp(theirs) != plain_cpp(ours)) {
                    self.differ(theirs, ours);
                }
            }
            _ => self.expect_equal(theirs.to_string(), ours.to_string()),
        }
    }
}

/// Text in MLIR's base library that no error message shows and no dialect builds on.
fn is_builtin_prose(record: Record, field: &str) -> bool {
    match field {
        "summary" => record.is_a("Builtin_Op") || record.name() == "Builtin_Dialect",
        _ => field == "ElementsAttrInterfaceAccessors",
    }
}

/// Whether C++ text is there at all, and whether it writes an optional as `some<..>`.
fn gist(value: Value) -> Option<(bool, bool)> {
    value.as_str().map(|text| (!text.trim().is_empty(), text.contains("some<")))
}

fn plain_cpp(text: &str) -> String {
    text.replace("::mlir::", "")
        .replace("mlir::", "")
        .replace("::llvm::", "")
        .replace("llvm::", "")
        .split_whitespace()
        .collect()
}
