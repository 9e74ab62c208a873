//! Attributes and locations.
