//! The builtin dialect.
