//! The verifier.

mod declared;
