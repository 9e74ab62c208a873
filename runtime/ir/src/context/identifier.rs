//! Interned strings.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::OnceLock;

use super::Context;

/// An interned string, such as the name of an attribute or a symbol. Compares in constant time.
///
/// As in MLIR, it may hold any bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identifier(NonZeroU64);

pub(super) enum Text {
    Utf8(Box<str>),
    /// Bytes that are not UTF-8, and how they show once that was asked for.
    Other(Box<(Vec<u8>, OnceLock<String>)>),
}

impl Text {
    fn new(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::Utf8(text.into()),
            Err(_) => Self::Other(Box::new((bytes.into(), OnceLock::new()))),
        }
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Utf8(text) => text.as_bytes(),
            Self::Other(both) => &both.0,
        }
    }
}

impl Identifier {
    /// Interns `text`.
    #[inline]
    pub fn new(ctx: &Context, text: &str) -> Self {
        Self::from_bytes(ctx, text.as_bytes())
    }

    /// Interns `bytes`, which need not be UTF-8.
    pub fn from_bytes(ctx: &Context, bytes: &[u8]) -> Self {
        let raw = ctx.0.identifiers.intern(bytes, |text, &key| text.bytes() == key, Text::new);
        Self::from_raw(ctx, raw)
    }

    /// The identifier for `text` if the context has one. If not, nothing in it has that name.
    pub fn lookup(ctx: &Context, text: impl AsRef<[u8]>) -> Option<Self> {
        let raw = ctx.0.identifiers.find(&text.as_ref(), |text, &key| text.bytes() == key)?;
        Some(Self::from_raw(ctx, raw))
    }

    /// The text. Bytes that are not UTF-8 show as U+FFFD; [`Self::as_bytes`] has them exactly.
    #[inline]
    #[track_caller]
    pub fn as_str(self, ctx: &Context) -> &str {
        match ctx.0.identifiers.get(self.to_raw(ctx)) {
            Text::Utf8(text) => text,
            Text::Other(both) => both.1.get_or_init(|| String::from_utf8_lossy(&both.0).into()),
        }
    }

    /// The exact bytes.
    #[inline]
    #[track_caller]
    pub fn as_bytes(self, ctx: &Context) -> &[u8] {
        ctx.0.identifiers.get(self.to_raw(ctx)).bytes()
    }

    /// A dense index, from 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u32 {
        ctx.check_tag((self.0.get() >> 32) as u16, "identifier");
        self.0.get() as u32
    }

    #[inline]
    pub(crate) fn from_raw(ctx: &Context, raw: u32) -> Self {
        Self(NonZeroU64::new(u64::from(ctx.tag()) << 32 | u64::from(raw)).expect("tags are not 0"))
    }
}

impl fmt::Debug for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Identifier({})", self.0.get() as u32)
    }
}

/// A name given as text or already interned.
pub trait IntoIdentifier {
    /// Interns the name, unless it already is.
    fn into_identifier(self, ctx: &Context) -> Identifier;
}

impl IntoIdentifier for Identifier {
    #[inline]
    #[track_caller]
    fn into_identifier(self, ctx: &Context) -> Identifier {
        self.to_raw(ctx);
        self
    }
}

impl<T: AsRef<[u8]> + ?Sized> IntoIdentifier for &T {
    #[inline]
    fn into_identifier(self, ctx: &Context) -> Identifier {
        Identifier::from_bytes(ctx, self.as_ref())
    }
}

impl IntoIdentifier for String {
    fn into_identifier(self, ctx: &Context) -> Identifier {
        Identifier::new(ctx, &self)
    }
}
