//! References to symbols.

use super::{AttrCast, AttrData, Attribute, Repr};
use crate::context::{Context, Identifier, IntoIdentifier, fields, view};

view! {
    /// `@outer::@inner`, or just `@name`.
    SymbolRefAttr(Attribute): Attribute, AttrCast,
    |ctx, attr| matches!(attr.repr(ctx), Repr::FlatSymbol(_) | Repr::Interned(AttrData::SymbolRef(_)))
}

impl SymbolRefAttr {
    /// The symbol reached from `root` through each of `nested` in turn.
    pub fn new(ctx: &Context, root: impl IntoIdentifier, nested: &[Identifier]) -> Self {
        let root = root.into_identifier(ctx);
        match nested {
            [] => Self(Attribute::inline_symbol(ctx, root)),
            _ => AttrData::SymbolRef([&[root], nested].concat().into()).intern(ctx),
        }
    }

    /// The first name.
    #[inline]
    pub fn root(self, ctx: &Context) -> Identifier {
        match self.repr(ctx) {
            Repr::FlatSymbol(name) => name,
            _ => fields!(self, ctx, AttrData::SymbolRef(path) => path[0]),
        }
    }

    /// The names after the first.
    #[inline]
    pub fn nested(self, ctx: &Context) -> &[Identifier] {
        match self.data(ctx) {
            Some(AttrData::SymbolRef(path)) => &path[1..],
            _ => &[],
        }
    }

    /// The last name.
    pub fn leaf(self, ctx: &Context) -> Identifier {
        self.nested(ctx).last().copied().unwrap_or_else(|| self.root(ctx))
    }
}

view! {
    /// `@name`.
    FlatSymbolRefAttr(SymbolRefAttr): Attribute, AttrCast, |ctx, attr| matches!(attr.repr(ctx), Repr::FlatSymbol(_))
}

impl FlatSymbolRefAttr {
    /// A reference to `name`.
    pub fn new(ctx: &Context, name: impl IntoIdentifier) -> Self {
        Self(SymbolRefAttr::new(ctx, name, &[]))
    }

    /// The name.
    #[inline]
    pub fn identifier(self, ctx: &Context) -> Identifier {
        self.root(ctx)
    }

    /// The name as text.
    #[inline]
    pub fn value(self, ctx: &Context) -> &str {
        self.root(ctx).as_str(ctx)
    }
}

impl From<FlatSymbolRefAttr> for SymbolRefAttr {
    fn from(flat: FlatSymbolRefAttr) -> Self {
        flat.0
    }
}
