//! The C++ classes and functions that predicates may use.
//!
//! A few are primitives of the runtime. The rest are defined here, in the same C++.

mod attributes;
mod classes;
mod general;
mod ir;
mod types;

use std::sync::LazyLock;

use opsmith_schema::expr::Function;
use rustc_hash::FxHashMap;

pub(crate) use classes::class_names;
pub(super) use classes::{BuiltinClass, Test, class};

/// A signature and its meaning.
///
/// A signature is `Class.method(..)`, `Class::function(..)` or `function(..)`. A parameter or a
/// result is a class, `int`, `bool`, `float`, `str`, `[item]` for a list, `?value` for an optional,
/// `{}` for empty braces, `_` for anything, or `self` or `item` for the type of the receiver or of its items.
pub(super) type Entry = (&'static str, Meaning);

pub(super) enum Meaning {
    /// A function of the runtime, which takes the receiver first, and its result.
    Primitive(Function, &'static str),
    /// An expression of `$_self`, `$0`, `$1` and so on.
    Defined(&'static str),
}

const TABLES: [&[Entry]; 4] = [general::ENTRIES, types::ENTRIES, attributes::ENTRIES, ir::ENTRIES];

/// The overloads of `Class.method`, `Class::function` or `function`.
pub(super) fn overloads(name: &str) -> &'static [Entry] {
    static INDEX: LazyLock<FxHashMap<&str, &[Entry]>> = LazyLock::new(|| {
        let runs = TABLES.iter().flat_map(|table| table.chunk_by(|a, b| split(a).0 == split(b).0));
        runs.map(|run| (split(&run[0]).0, run)).collect()
    });
    INDEX.get(name).copied().unwrap_or_default()
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLES.into_iter().flatten()
}

/// The name of an entry, and its parameters between commas.
pub(super) fn split(&(signature, _): &Entry) -> (&'static str, &'static str) {
    let bytes = signature.as_bytes();
    let mut open = bytes.len() - 1;
    while bytes[open] != b'(' {
        open -= 1;
    }
    (&signature[..open], &signature[open + 1..bytes.len() - 1])
}

/// The methods that `class` itself declares.
pub(super) fn methods_of(class: &str) -> impl Iterator<Item = &'static str> {
    entries().filter_map(move |entry| split(entry).0.strip_prefix(class)?.strip_prefix('.'))
}
