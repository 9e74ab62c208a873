//! Evaluates the constraints, default values and type transforms of definitions.
//!
//! An evaluation never panics: what C++ leaves undefined is a [`Fault`], and so is whatever needs
//! a hook that was not supplied.

mod attributes;
mod builtin;
mod classes;
mod datum;
mod evaluate;
mod fault;
mod functions;
mod hooks;
mod instance;
mod lists;
mod structure;
mod types;
mod values;
mod verdicts;

pub use datum::{Datum, FromDatum};

pub use hooks::{Call, FunctionHook};

pub(crate) use evaluate::Evaluator;
pub(crate) use fault::Fault;
pub(crate) use types::{Shape, broadcast};
pub(crate) use values::{
    can_evaluate, default_attribute, derived, infer_result_types, param_default, slot_default,
    types,
};
pub(crate) use verdicts::{Verdicts, meets};
