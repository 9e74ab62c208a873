//! The TableGen base library of opsmith.
