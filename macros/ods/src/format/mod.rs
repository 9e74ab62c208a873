//! Parses and checks assembly formats.
