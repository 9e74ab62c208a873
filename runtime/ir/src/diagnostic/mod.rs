//! Errors, warnings and remarks.
