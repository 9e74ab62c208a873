//! The text of ops, blocks and regions.
