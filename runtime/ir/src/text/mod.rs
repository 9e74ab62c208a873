//! MLIR's text, in both directions.

pub mod format;
mod ops;
impl crate::Type {
    pub fn display(self, _: &crate::Context) -> impl std::fmt::Display {
        format!("{self:?}")
    }
}
impl crate::Attribute {
    pub fn display(self, _: &crate::Context) -> impl std::fmt::Display {
        format!("{self:?}")
    }
}
