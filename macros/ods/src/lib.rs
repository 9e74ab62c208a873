//! Checks ODS records and turns them into dialect descriptions.

pub mod cpp;
pub mod format;
mod mistake;
pub mod model;
mod param_kind;
pub mod predicate;
mod tables;

pub use mistake::Mistake;
pub use param_kind::param_kind;
pub use tables::Tables;
