//! Compiled assembly formats.

described! {
    /// The declarative syntax of an op.
    pub struct OpFormat {
        /// The hooks of its `custom` directives.
        pub hooks: Vec<crate::HookId>,
    }

    /// The declarative syntax of a type or attribute.
    pub struct DefFormat {
        /// The hooks of its `custom` directives.
        pub hooks: Vec<crate::HookId>,
    }
}
