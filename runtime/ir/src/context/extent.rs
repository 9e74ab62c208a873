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
    pub depth: u32,
    /// Roughly the bytes of its text without aliases.
    pub size: u32,
    /// Whether the value or any part of it prints through an alias.
    pub aliased: bool,
}

impl Extent {
    pub const LEAF: Self = Self { depth: 1, size: 4, aliased: false };

    /// Accounts for parts nested in the value.
    pub fn with_children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, |extent, child| Self {
            depth: extent.depth.max(child.depth.saturating_add(1)),
            size: extent.size.saturating_add(child.size),
            aliased: extent.aliased | child.aliased,
        })
    }

    /// Accounts for text of the value's own.
    pub fn with_bytes(self, bytes: usize) -> Self {
        Self { size: self.size.saturating_add(bytes.try_into().unwrap_or(u32::MAX)), ..self }
    }

    pub fn aliased_if(self, aliased: bool) -> Self {
        Self { aliased: self.aliased | aliased, ..self }
    }
}
