//! Dialect descriptions as plain data.
