//! Follows declarative assembly formats.
