//! Tests of predicates and declared checks that need no LLVM.
