//! Calls of the vocabulary.

use std::rc::Rc;

use super::{Failure, Lowered, Lowerer, Scope};
use crate::predicate::build;
use crate::predicate::ty::{Ty, Typed};
use crate::predicate::vocabulary::{self, Entry, Meaning};

impl Lowerer<'_> {
    /// Calls the first of the overloads that takes `args`.
    pub(super) fn invoke(
        &mut self,
        overloads: &'static [Entry],
        receiver: Option<Typed>,
        args: Vec<Typed>,
    ) -> Lowered {
        let receiver_ty = receiver.as_ref().map_or(Ty::Any, |receiver| receiver.ty.clone());
        let mut failure = None;
        for entry in overloads {
            match self.arguments(entry, &receiver_ty, &args) {
                Ok(Some(args)) => return self.expand(&entry.1, receiver, args),
                Ok(None) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(match failure {
            Some(Failure::Wrong(_)) => no_overload(overloads, &args),
            Some(other) => other,
            None if is_root(&receiver_ty) => no_overload(overloads, &args),
            None => Failure::Untranslatable,
        })
    }

    /// `args` as the entry takes them, or `None` if it takes another number.
    fn arguments(
        &mut self,
        entry: &Entry,
        receiver: &Ty,
        args: &[Typed],
    ) -> Lowered<Option<Vec<Typed>>> {
        let params = vocabulary::split(entry).1;
        if params.is_empty() || args.is_empty() {
            return Ok((params.is_empty() && args.is_empty()).then(Vec::new));
        }
        if params.split(',').count() != args.len() {
            return Ok(None);
        }
        let mut converted = Vec::with_capacity(args.len());
        for (param, arg) in params.split(',').zip(args) {
            let arg = arg.clone();
            converted.push(match param {
                "_" => arg,
                "[_]" => self.range(arg).map(|(list, item)| Ty::list(item).of(list))?,
                "{}" if arg.ty.is_empty_braces() => arg,
                "{}" => return Err(Failure::Untranslatable),
                _ => {
                    let ty = spelled(param, receiver);
                    Typed { expr: self.convert(arg, &ty)?, ty }
                }
            });
        }
        Ok(Some(converted))
    }

    fn expand(&mut self, meaning: &Meaning, receiver: Option<Typed>, args: Vec<Typed>) -> Lowered {
        match meaning {
            Meaning::Primitive(function, result) => {
                let ty =
                    spelled(result, receiver.as_ref().map_or(&Ty::Any, |receiver| &receiver.ty));
                let args = receiver.into_iter().chain(args).map(|arg| arg.expr).collect();
                Ok(ty.of(build::call(*function, args)))
            }
            Meaning::Defined(text) => self.core_text(text, receiver, args),
        }
    }

    /// Lowers a text of our own, in which `receiver` is `$_self`.
    pub(super) fn core_text(
        &mut self,
        text: &str,
        receiver: Option<Typed>,
        args: Vec<Typed>,
    ) -> Lowered {
        let args = ["$0", "$1", "$2", "$3"].into_iter().zip(args);
        let names = receiver.map(|value| ("$_self", value)).into_iter().chain(args);
        let names = names.map(|(name, value)| (name.to_owned(), value));
        self.within(Scope::default(), |this| this.with_names(names, |this| this.text(text)))
    }
}

/// Whether the vocabulary has every method of the class.
pub(super) fn is_root(ty: &Ty) -> bool {
    matches!(ty, Ty::Builtin(class) if matches!(class.name, "Type" | "Attribute"))
}

fn no_overload(overloads: &[Entry], args: &[Typed]) -> Failure {
    let name = vocabulary::split(&overloads[0]).0;
    let name = name.rsplit(['.', ':']).next().unwrap_or(name);
    let args: Vec<_> = args.iter().map(|arg| arg.ty.to_string()).collect();
    Failure::wrong(name, format!("`{name}` cannot be called with ({})", args.join(", ")))
}

/// A type as the vocabulary's signatures spell it.
pub(super) fn spelled(spelling: &str, receiver: &Ty) -> Ty {
    match (spelling.as_bytes(), receiver) {
        (b"int", _) => Ty::INT,
        (b"bool", _) => Ty::Bool,
        (b"float", _) => Ty::Float,
        (b"str", _) => Ty::String,
        (b"self", _) => receiver.clone(),
        (b"item", Ty::List(item) | Ty::Optional(item)) if !receiver.is_empty_braces() => {
            (**item).clone()
        }
        ([b'[', .., b']'], _) => Ty::list(spelled(&spelling[1..spelling.len() - 1], receiver)),
        ([b'?', ..], _) => Ty::Optional(Rc::new(spelled(&spelling[1..], receiver))),
        _ => Ty::class(spelling),
    }
}
