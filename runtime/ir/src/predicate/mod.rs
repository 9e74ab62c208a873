//! Evaluates compiled predicates.
