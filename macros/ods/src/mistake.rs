//! A fault in a definition, before it is tied to a line of a file.

use crate::model::{Place, RecordKey};

/// A fault in a definition.
///
/// It names a [`Place`] in the records. The file, the line and the chain of classes that led there
/// are worked out only when it is reported, so that sound definitions pay nothing for them.
#[derive(Clone, PartialEq, Eq)]
pub struct Mistake {
    /// Where the fault is.
    pub place: Place,
    /// What is wrong: lower case, no full stop, names in backticks.
    pub message: String,
    /// Other places that bear on it, each with a label.
    pub related: Vec<(Place, String)>,
    /// How to put it right.
    pub help: Vec<String>,
    /// The definition that was being checked, if `place` may lie outside it.
    pub owner: Option<RecordKey>,
    /// Whether the definition is accepted in spite of it.
    pub is_warning: bool,
}

impl Mistake {
    /// A fault at `place`.
    pub fn new(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
            related: Vec::new(),
            help: Vec::new(),
            owner: None,
            is_warning: false,
        }
    }

    /// Makes it a warning.
    #[must_use]
    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// Adds advice.
    #[must_use]
    pub fn help(mut self, advice: impl Into<String>) -> Self {
        self.help.push(advice.into());
        self
    }

    /// Adds advice unless there is some, such as a suggestion.
    #[must_use]
    pub fn or_help(self, advice: impl Into<String>) -> Self {
        if self.help.is_empty() { self.help(advice) } else { self }
    }

    /// Adds a second place, such as the first of two duplicates.
    #[must_use]
    pub fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.related.push((place, label.into()));
        self
    }

    /// Names the definition that was being checked, unless one is named already.
    #[must_use]
    pub fn within(mut self, owner: Place) -> Self {
        self.owner.get_or_insert(owner.key());
        self
    }

    /// Adds "did you mean" if one of `candidates` is near `name`.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match opsmith_tablegen::did_you_mean(name, candidates) {
            Some(near) => self.help(format!("did you mean `{near}`?")),
            None => self,
        }
    }
}
