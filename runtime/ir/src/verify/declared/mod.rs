//! Checks what a definition declares.
