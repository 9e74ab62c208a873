//! The interfaces of MLIR's core.
