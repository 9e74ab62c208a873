//! How large a value is once its shared parts are written out.

/// An interned value beside its extent.
pub(crate) struct Node<T> {
    pub data: T,
    pub extent: Extent,
}

/// Kept with each value, so that the parser can refuse what aliases have made too deep or too
/// large without walking it. Both counts saturate.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Levels of nesting.
    pub depth: u16,
    /// Whether printing it involves an alias, a resource or anything else that a printer must
    /// have seen beforehand.
    pub needs_survey: bool,
    /// Roughly the bytes of its text without aliases.
    pub size: u32,
}

impl Extent {
    pub const LEAF: Self = Self { depth: 1, needs_survey: false, size: 4 };

    /// Accounts for one more part, nested in this value.
    pub fn add_child(&mut self, child: Self) {
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.needs_survey |= child.needs_survey;
        self.size = self.size.saturating_add(child.size);
    }

    /// Accounts for text of the value's own.
    pub fn with_bytes(self, bytes: usize) -> Self {
        Self { size: self.size.saturating_add(bytes.try_into().unwrap_or(u32::MAX)), ..self }
    }
}
