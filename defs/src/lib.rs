//! The TableGen base library of opsmith.

/// Every file of the library: its include path and its text.
pub const FILES: &[(&str, &str)] =
    &[("opsmith/Extensions.td", include_str!("../td/opsmith/Extensions.td"))];
