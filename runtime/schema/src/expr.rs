//! Compiled predicates and value expressions.

described! {
    /// An expression over types, attributes and ops.
    pub enum Expr {
        /// A constant truth value.
        Bool(bool),
    }
}
