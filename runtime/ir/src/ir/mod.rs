//! Ops, blocks, regions and values.
