//! Chooses the dialects that a file is about.

use std::path::Path;

use opsmith_tablegen::{Diagnostic, Record, Span};

use super::Reader;
use super::catalog::string;
use crate::model::RecordKey;

pub(super) fn dialect_in<'a>(record: Record<'a>, field: &str) -> Option<Record<'a>> {
    record.get(field)?.as_record()
}

impl<'a> Reader<'a> {
    pub(super) fn path_of(&self, record: Record<'a>) -> Option<&Path> {
        let outermost = record.expansions().last().copied().unwrap_or(record.span());
        self.sources.file(outermost).map(|file| &*file.path)
    }

    pub(super) fn root_path(&self) -> Option<&Path> {
        self.sources.files().next().map(|file| &*file.path)
    }

    /// The dialects that `owners` belong to, each name once. Without `field`, they are dialects.
    fn dialects_of(
        &self,
        owners: &[Record<'a>],
        field: Option<&str>,
        in_root: bool,
    ) -> Vec<Record<'a>> {
        let mut dialects = Vec::new();
        for &owner in owners {
            let dialect = field.map_or(Some(owner), |field| dialect_in(owner, field));
            if let Some(dialect) = dialect.filter(|dialect| !dialects.contains(dialect))
                && !self.is_core(owner)
                && (!in_root || self.path_of(owner) == self.root_path())
                && dialects.iter().all(|&known| string(known, "name") != string(dialect, "name"))
            {
                dialects.push(dialect);
            }
        }
        dialects
    }

    /// The dialects that the file is about: those of its ops, or else of its types and attributes,
    /// or else those that it defines. What the root file says goes before what it includes.
    fn candidates(&self) -> Vec<Record<'a>> {
        let catalog = &self.catalog;
        let kinds = [
            (&catalog.ops, Some("opDialect"), true),
            (&catalog.defs, Some("dialect"), true),
            (&catalog.ops, Some("opDialect"), false),
            (&catalog.dialects, None, true),
        ];
        let mut found =
            kinds.iter().map(|&(owners, field, root)| self.dialects_of(owners, field, root));
        found.find(|dialects| !dialects.is_empty()).unwrap_or_else(|| {
            let own = catalog.enums.iter().chain(&catalog.interfaces).chain(&catalog.passes);
            if own.into_iter().any(|&record| self.path_of(record) == self.root_path()) {
                return Vec::new();
            }
            let owners = self.dialects_of(&catalog.defs, Some("dialect"), false);
            if owners.is_empty() {
                self.dialects_of(&catalog.dialects, None, false)
            } else {
                owners
            }
        })
    }

    /// The dialects to compile: the one called `name`, or else those that the file is about.
    pub(crate) fn choose(
        &mut self,
        name: Option<&str>,
        allow_several: bool,
    ) -> Result<Vec<RecordKey>, Diagnostic> {
        let names = |dialects: &[Record<'a>]| -> Vec<&'a str> {
            dialects.iter().map(|&dialect| string(dialect, "name")).collect()
        };
        let chosen = if let Some(name) = name {
            let known = names(&self.catalog.dialects);
            let Some(index) = known.iter().position(|known| *known == name) else {
                let error = Diagnostic::error(Span::NONE, format!("there is no dialect `{name}`"));
                let help = match &known[..] {
                    [] => "the file defines no dialect".to_owned(),
                    _ => format!("the file has `{}`", known.join("`, `")),
                };
                return Err(error.with_help(help).with_suggestion(name, known));
            };
            vec![self.catalog.dialects[index]]
        } else if !allow_several && self.is_about_patterns() {
            Vec::new()
        } else {
            self.candidates()
        };
        if let [first, second, ..] = chosen[..]
            && !allow_several
        {
            let message = format!(
                "the file has definitions of several dialects: `{}`",
                names(&chosen).join("`, `")
            );
            let first = string(first, "name");
            let help = format!(
                "choose one: `dialect = \"{first}\"` in a macro, `--dialect {first}` for a command"
            );
            return Err(Diagnostic::error(second.span(), message).with_help(help));
        }
        Ok(chosen.into_iter().map(|dialect| self.fields(dialect).place.key()).collect())
    }
}
