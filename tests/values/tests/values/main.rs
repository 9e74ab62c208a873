//! Quick tests, which need no LLVM.

mod api;
mod context;
mod diagnostics;
mod dialects;
mod limits;
mod numbers;
mod round_trip;
