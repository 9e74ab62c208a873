//! Tests of predicates and of the checks that definitions declare. They are under `tests/`.
