//! The opsmith-opt command, and the library to build your own from.
