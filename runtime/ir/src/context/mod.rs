//! The context and its interners.
