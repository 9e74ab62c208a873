//! Why a text was not translated.

use super::methods::advise_on_method;
use crate::model::Text;
use crate::predicate::syntax::unbalanced_bracket;
use crate::predicate::ty::{Ty, Typed};
use crate::{Mistake, words};

pub(in crate::predicate) type Lowered<T = Typed> = Result<T, Failure>;

pub(in crate::predicate) enum Failure {
    /// It may be sound C++, but not of the part that we know.
    Untranslatable,
    /// No C++ compiler would accept it.
    Wrong(Box<Wrong>),
    /// The same, tied to its text.
    Located(Box<Mistake>),
    /// It passes a limit on depth or size.
    TooLarge,
    /// It uses a variable from outside a `SubstLeaves`.
    Hidden,
}

pub(in crate::predicate) struct Wrong {
    message: String,
    /// What to point at, if the text has it.
    word: String,
    /// What `word` might have been meant to be.
    candidates: Vec<String>,
    help: Option<String>,
    /// The class that has no method `word`. Advice on that is costly, and most failures go unreported.
    receiver: Option<Ty>,
}

impl Failure {
    pub(super) fn wrong(word: &str, message: String) -> Self {
        let word = word.to_owned();
        Self::Wrong(Box::new(Wrong {
            message,
            word,
            candidates: Vec::new(),
            help: None,
            receiver: None,
        }))
    }

    pub(super) fn of_syntax(text: &str) -> Self {
        match unbalanced_bracket(text) {
            Some(bracket) => {
                Self::wrong("", format!("this C++ has a `{bracket}` without a partner"))
            }
            None => Self::Untranslatable,
        }
    }

    pub(super) fn no_such_method(ty: &Ty, name: &str) -> Self {
        let mut failure = Self::wrong(name, format!("`{ty}` has no method `{name}`"));
        if let Self::Wrong(wrong) = &mut failure {
            wrong.receiver = Some(ty.clone());
        }
        failure
    }

    pub(super) fn mismatch(found: &Ty, wanted: &Ty) -> Self {
        Self::wrong("", format!("this C++ has `{found}` where `{wanted}` is needed"))
    }

    pub(super) fn among<'a>(mut self, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        if let Self::Wrong(wrong) = &mut self {
            wrong.candidates = candidates.into_iter().map(str::to_owned).collect();
        }
        self
    }

    pub(super) fn help(mut self, advice: String) -> Self {
        if let Self::Wrong(wrong) = &mut self {
            wrong.help = Some(advice);
        }
        self
    }

    /// Puts `message` first, and the old one as its cause.
    pub(super) fn reword(mut self, message: String) -> Self {
        if let Self::Wrong(wrong) = &mut self {
            let cause = std::mem::replace(&mut wrong.message, message);
            wrong.help = Some(format!("in its `constBuilderCall`, {cause}"));
        }
        self
    }

    /// For where our picture of C++ is too rough to call the text wrong.
    pub fn soften(self) -> Self {
        if matches!(self, Self::Wrong(_)) { Self::Untranslatable } else { self }
    }

    /// Ties a wrong text to its place.
    pub(super) fn locate(self, text: &Text) -> Self {
        if matches!(self, Self::Wrong(_)) {
            Self::Located(Box::new(self.into_mistake(text)))
        } else {
            self
        }
    }

    pub fn into_mistake(self, text: &Text) -> Mistake {
        let wrong = match self {
            Self::Wrong(wrong) => *wrong,
            Self::Located(mistake) => return *mistake,
            _ => {
                return Mistake::new(
                    text.place,
                    "this expression is too large or nested too deeply",
                )
                .help("move the check into a Rust function and name it with `RustPred`");
            }
        };
        let place = words::find(text, &wrong.word).map_or(text.place, |range| text.at(range));
        let mistake = Mistake::new(place, wrong.message)
            .suggest(&wrong.word, wrong.candidates.iter().map(String::as_str));
        let mistake = wrong.help.into_iter().fold(mistake, Mistake::help);
        match &wrong.receiver {
            Some(ty) => advise_on_method(mistake, ty, &wrong.word),
            None => mistake,
        }
    }
}
