//! The handle of an attribute, and how its bits are used.

use std::fmt;
use std::num::NonZeroU64;

use super::{AttrData, FileId};
use crate::context::{Context, Extent, Identifier, Wraps};
use crate::types::{FloatKind, Type};

/// Any attribute. Two handles from one context are equal exactly when the attributes are.
///
/// `unit`, booleans, and small integers and floats live in the handle and are the same in every
/// context. Using any other with a context that did not make it panics.
// The low two bits choose a layout. Fields are listed from the low end.
//   GENERAL   class: 6, float format: 8, payload: 32, context tag: 16
//   POSITION  file: 11, column: 11, line: 24, context tag: 16
//   INTEGER   type: 9, signed value: 53
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute(NonZeroU64);

/// A view that some attributes have, reached through [`Attribute::cast`].
pub trait AttrCast: Copy {
    /// The view of `attr`, if it has one.
    fn cast_from(ctx: &Context, attr: Attribute) -> Option<Self>;
}

/// A handle's content. Whatever fits one of the inline forms is never interned.
#[derive(Clone, Copy)]
pub(crate) enum Repr<'a> {
    Unit,
    Integer(Type, i64),
    Float(FloatKind, u32),
    /// A string without a type.
    String(Identifier),
    Type(Type),
    FlatSymbol(Identifier),
    UnknownLoc,
    Position {
        file: FileId,
        line: u32,
        column: u32,
    },
    Interned(&'a AttrData<'static>),
}

const LAYOUT_MASK: u64 = 3;
const POSITION: u64 = 1;
const INTEGER: u64 = 2;
const TAG_SHIFT: u32 = 48;

// The low byte of the GENERAL layout.
const UNIT: u8 = 1 << 2;
const FLOAT: u8 = 2 << 2;
const STRING: u8 = 3 << 2;
const TYPE: u8 = 4 << 2;
const FLAT_SYMBOL: u8 = 5 << 2;
const UNKNOWN_LOC: u8 = 6 << 2;
const INTERNED: u8 = 7 << 2;
const INTERNED_LOC: u8 = 8 << 2;

impl Attribute {
    /// `unit`.
    pub const UNIT: Self = Self::general(UNIT, 0, 0);
    /// `true`.
    pub const TRUE: Self = Self::from_raw(u64::MAX << 11 | 1 << 2 | INTEGER);
    /// `false`.
    pub const FALSE: Self = Self::from_raw(1 << 2 | INTEGER);
    pub(super) const UNKNOWN_LOC: Self = Self::general(UNKNOWN_LOC, 0, 0);

    /// The view `T` of this attribute, if it has one.
    #[inline]
    #[track_caller]
    pub fn cast<T: AttrCast>(self, ctx: &Context) -> Option<T> {
        T::cast_from(ctx, self)
    }

    /// Whether this attribute has the view `T`.
    #[inline]
    #[track_caller]
    pub fn is<T: AttrCast>(self, ctx: &Context) -> bool {
        self.cast::<T>(ctx).is_some()
    }

    #[inline]
    const fn general(class: u8, tag: u16, payload: u32) -> Self {
        Self::from_raw((tag as u64) << TAG_SHIFT | (payload as u64) << 16 | class as u64)
    }

    /// `value` is sign-extended from the width of `ty`.
    #[inline]
    pub(super) fn inline_integer(ty: Type, value: i64) -> Option<Self> {
        let code = ty.small_integer_code().filter(|_| value << 11 >> 11 == value)?;
        Some(Self::from_raw((value as u64) << 11 | code << 2 | INTEGER))
    }

    /// The value of an integer that lives in the handle.
    #[inline]
    pub(super) fn inline_value(self) -> Option<i64> {
        (self.0.get() & LAYOUT_MASK == INTEGER).then_some(self.0.get() as i64 >> 11)
    }

    #[inline]
    pub(super) fn inline_float(kind: FloatKind, bits: u32) -> Self {
        Self(Self::general(FLOAT, 0, bits).0 | (kind as u64) << 8)
    }

    #[inline]
    #[track_caller]
    pub(super) fn inline_string(ctx: &Context, text: Identifier) -> Self {
        Self::general(STRING, ctx.tag(), text.to_raw(ctx))
    }

    #[inline]
    #[track_caller]
    pub(super) fn inline_symbol(ctx: &Context, name: Identifier) -> Self {
        Self::general(FLAT_SYMBOL, ctx.tag(), name.to_raw(ctx))
    }

    #[inline]
    pub(super) fn inline_type(ty: Type) -> Self {
        let (tag, raw) = ty.parts();
        Self::general(TYPE, tag, raw)
    }

    #[inline]
    pub(super) fn inline_position(
        ctx: &Context,
        file: FileId,
        line: u32,
        column: u32,
    ) -> Option<Self> {
        (file.0 < 1 << 11 && column < 1 << 11 && line < 1 << 24).then(|| {
            let fields = u64::from(line) << 22 | u64::from(column << 11 | file.0);
            Self::from_raw(u64::from(ctx.tag()) << TAG_SHIFT | fields << 2 | POSITION)
        })
    }

    pub(super) fn interned(ctx: &Context, index: u32, is_location: bool) -> Self {
        Self::general(if is_location { INTERNED_LOC } else { INTERNED }, ctx.tag(), index)
    }

    #[inline]
    pub(crate) fn is_location(self) -> bool {
        self.0.get() & LAYOUT_MASK == POSITION
            || matches!(self.0.get() as u8, UNKNOWN_LOC | INTERNED_LOC)
    }

    #[inline]
    #[track_caller]
    pub(super) fn checked_bits(self, ctx: &Context) -> u64 {
        let bits = self.0.get();
        if bits & LAYOUT_MASK != INTEGER {
            ctx.check_tag((bits >> TAG_SHIFT) as u16, "attribute");
        }
        bits
    }

    /// The form in which the IR stores an op's attribute. Never 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u64 {
        // As an attribute, unlike as an op's location, a location always prints through an alias.
        if self.is_location() {
            ctx.note_extent(Extent::LEAF.aliased_if(true));
        }
        self.checked_bits(ctx)
    }

    #[inline]
    pub(crate) const fn from_raw(raw: u64) -> Self {
        Self(NonZeroU64::new(raw).expect("a raw attribute is not 0"))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn repr(self, ctx: &Context) -> Repr<'_> {
        let bits = self.checked_bits(ctx);
        let payload = (bits >> 16) as u32;
        match (bits & LAYOUT_MASK, bits as u8) {
            (INTEGER, _) => {
                Repr::Integer(Type::from_small_integer_code(bits >> 2), bits as i64 >> 11)
            }
            (POSITION, _) => Repr::Position {
                file: FileId((bits >> 2) as u32 & 0x7ff),
                column: (bits >> 13) as u32 & 0x7ff,
                line: (bits >> 24) as u32 & 0xff_ffff,
            },
            (_, UNIT) => Repr::Unit,
            (_, FLOAT) => Repr::Float(FloatKind::ALL[usize::from((bits >> 8) as u8)], payload),
            (_, STRING) => Repr::String(Identifier::from_raw(ctx, payload)),
            (_, TYPE) => Repr::Type(Type::from_raw(ctx, payload)),
            (_, FLAT_SYMBOL) => Repr::FlatSymbol(Identifier::from_raw(ctx, payload)),
            (_, UNKNOWN_LOC) => Repr::UnknownLoc,
            _ => Repr::Interned(&ctx.0.attributes.get(payload).data),
        }
    }

    /// Splits the handle into what it shares with its neighbours, which are the attributes made
    /// about the same time and the places on nearby lines, and a number below 16.
    #[inline]
    pub(crate) fn neighbourhood(self) -> (u64, u64) {
        let bits = self.0.get();
        let shift = if bits & LAYOUT_MASK == POSITION { 24 } else { 16 };
        (bits & !(15 << shift), bits >> shift & 15)
    }

    /// What the context holds for this attribute. `None` if it lives in the handle.
    #[inline]
    #[track_caller]
    pub(crate) fn data(self, ctx: &Context) -> Option<&AttrData<'static>> {
        Some(&ctx.0.attributes.get(self.index(ctx)?).data)
    }

    #[inline]
    #[track_caller]
    fn index(self, ctx: &Context) -> Option<u32> {
        matches!(self.0.get() as u8, INTERNED | INTERNED_LOC)
            .then_some((self.checked_bits(ctx) >> 16) as u32)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn extent(self, ctx: &Context) -> Extent {
        if let Some(index) = self.index(ctx) {
            return ctx.0.attributes.get(index).extent;
        }
        match self.repr(ctx) {
            Repr::Type(ty) => Extent::LEAF.with_children([ty.extent(ctx)]),
            Repr::String(text) | Repr::FlatSymbol(text) => {
                Extent::LEAF.with_bytes(text.as_bytes(ctx).len())
            }
            _ => Extent::LEAF.aliased_if(self.is_location()),
        }
    }
}

impl AttrCast for Attribute {
    #[inline]
    fn cast_from(_: &Context, attr: Attribute) -> Option<Self> {
        Some(attr)
    }
}

impl Wraps<Attribute> for Attribute {
    #[inline]
    fn wrap(attr: Attribute) -> Self {
        attr
    }
}

/// Shows the handle's bits. [`Attribute::display`] shows the value.
impl fmt::Debug for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attribute({:#x})", self.0)
    }
}
