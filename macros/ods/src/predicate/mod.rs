//! Compiles the C++ expressions of constraints, default values and type transforms.
//!
//! `syntax` parses a text. `lower` checks its types against `vocabulary` and the model, and builds
//! an [`Expr`](opsmith_schema::expr::Expr). What it cannot translate becomes a hook. Each function
//! here reports its mistakes to the tables, and remembers what it has compiled.

mod analysis;
mod build;
mod cache;
mod constraints;
mod hooks;
mod lower;
mod patterns;
mod syntax;
mod ty;
mod values;
mod vocabulary;

pub use analysis::can_hold;
pub(crate) use build::{integer_type, substitute};
pub use cache::Cache;
pub use constraints::{
    Subject, class_constraint, constraint, def_predicate, known_class, op_predicate, parameter,
    property,
};
pub(crate) use patterns::{Bound, Kind, PatternCpp};
pub use values::{
    attr_default, built_type, derived_attributes, param_default, property_default, result_type,
    transform,
};
