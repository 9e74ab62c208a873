//! Checks ODS records and turns them into dialect descriptions.

pub mod format;
mod mistake;
pub mod model;
pub mod predicate;
mod tables;

pub use mistake::Mistake;
pub use tables::Tables;
