//! Compiles the C++ expressions of constraints, default values and type transforms.
//!
//! `syntax` parses a text. `lower` checks its types against `vocabulary` and the model, and builds
//! an [`Expr`](opsmith_schema::expr::Expr). What it cannot translate becomes a hook. Each function
//! here reports its mistakes to the tables, and remembers what it has compiled.

mod analysis;
pub(crate) mod build;
mod cache;
mod constraints;
mod hooks;
mod inline;
mod lower;
mod patterns;
mod syntax;
mod ties;
mod ty;
mod values;
mod vocabulary;

pub(crate) use analysis::can_hold;
pub(crate) use build::{equal, integer_type, substitute};
pub(crate) use cache::Cache;
pub(crate) use constraints::{
    Subject, class_constraint, constraint, def_predicate, known_class, op_predicate, parameter,
    property,
};
pub(crate) use inline::without_variables;
pub(crate) use patterns::{Bound, Kind, PatternCpp};
pub(crate) use ties::can_all_hold;
pub(crate) use values::{
    attr_default, built_type, derived_attribute, param_default, property_default, result_type,
    transform,
};
pub(crate) use vocabulary::class_names as builtin_class_names;
