//! Where a piece of IR came from.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{AttrCast, AttrData, Attribute, Repr};
use crate::context::{Context, Identifier, IntoIdentifier, fields, view};

/// Up to this many parts, a fused location finds a repeated one by looking at each.
const FEW: usize = 8;

view! {
    /// Any location. Each is also an attribute, `loc(...)`.
    Location(Attribute): Attribute, AttrCast, |_, attr| attr.is_location()
}

/// A location as the view of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`, perhaps with an end.
    FileLineCol(FileLineColLoc),
    /// `"name"(child)`.
    Name(NameLoc),
    /// `callsite(callee at caller)`.
    CallSite(CallSiteLoc),
    /// `fused[a, b]`.
    Fused(FusedLoc),
}

impl Location {
    /// `loc(unknown)`.
    pub const UNKNOWN: Self = Self(Attribute::UNKNOWN_LOC);

    /// One location that stands for all of `parts`. Unknown and repeated ones are dropped, those
    /// fused with the same metadata are taken apart, and a lone part without metadata is returned
    /// as it is.
    pub fn fused(ctx: &Context, parts: &[Location], metadata: Option<Attribute>) -> Self {
        let (mut kept, mut seen) = (SmallVec::<[Self; FEW]>::new(), HashSet::new());
        for part in parts {
            let members = match part.kind(ctx) {
                LocationKind::Unknown => &[],
                LocationKind::Fused(fused) if fused.metadata(ctx) == metadata => {
                    fused.locations(ctx)
                }
                _ => std::slice::from_ref(part),
            };
            for &member in members {
                let is_new = !kept[..kept.len().min(FEW)].contains(&member)
                    && (kept.len() < FEW || seen.insert(member));
                kept.extend(is_new.then_some(member));
            }
        }
        if kept.is_empty() {
            kept.push(Self::UNKNOWN);
        }
        match (&kept[..], metadata) {
            (&[only], None) => only,
            _ => AttrData::Fused(kept[..].into(), metadata).intern(ctx),
        }
    }

    /// This location as the view of its kind, for a `match`.
    #[inline]
    #[track_caller]
    pub fn kind(self, ctx: &Context) -> LocationKind {
        match self.data(ctx) {
            None if self == Self::UNKNOWN => LocationKind::Unknown,
            Some(AttrData::NameLoc(..)) => LocationKind::Name(NameLoc(self)),
            Some(AttrData::CallSite { .. }) => LocationKind::CallSite(CallSiteLoc(self)),
            Some(AttrData::Fused(..)) => LocationKind::Fused(FusedLoc(self)),
            _ => LocationKind::FileLineCol(FileLineColLoc(self)),
        }
    }

    /// The first place in a file that it names. A callee comes before its caller.
    pub fn file_position(self, ctx: &Context) -> Option<FileLineColLoc> {
        match self.find(ctx, |kind| matches!(kind, LocationKind::FileLineCol(_)))? {
            LocationKind::FileLineCol(position) => Some(position),
            _ => None,
        }
    }

    /// The first location that passes the test, of this one and those in it, in the order of text.
    pub fn find(self, ctx: &Context, test: impl Fn(LocationKind) -> bool) -> Option<LocationKind> {
        let (mut pending, mut seen) = (Vec::new(), HashSet::new());
        let mut location = self;
        loop {
            match location.kind(ctx) {
                kind if test(kind) => return Some(kind),
                LocationKind::Unknown | LocationKind::FileLineCol(_) => {}
                _ if !seen.insert(location) => {}
                LocationKind::Name(name) => pending.push(name.child(ctx)),
                LocationKind::CallSite(call) => {
                    pending.extend([call.caller(ctx), call.callee(ctx)])
                }
                LocationKind::Fused(fused) => pending.extend(fused.locations(ctx).iter().rev()),
            }
            location = pending.pop()?;
        }
    }

    /// Never 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u64 {
        self.0.checked_bits(ctx)
    }

    #[inline]
    pub(crate) fn from_raw(raw: u64) -> Self {
        Self(Attribute::from_raw(raw))
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

/// The dense number of a file name in its context.
#[derive(Clone, Copy)]
pub(crate) struct FileId(pub(super) u32);

impl FileId {
    pub fn new(ctx: &Context, name: Identifier) -> Self {
        Self(ctx.0.files.intern(name, Identifier::eq, |name| name))
    }

    pub fn name(self, ctx: &Context) -> Identifier {
        *ctx.0.files.get(self.0)
    }

    #[inline]
    pub fn at(self, ctx: &Context, line: u32, column: u32) -> Location {
        match Attribute::inline_position(ctx, self, line, column) {
            Some(attr) => Location(attr),
            None => AttrData::FileRange(self.name(ctx), [line, column], [line, column]).intern(ctx),
        }
    }
}

view! {
    /// A place in a file, `"file":1:2`, or a range, `"file":1:2 to 3:4`.
    FileLineColLoc(Location): Attribute, AttrCast,
    |ctx, attr| matches!(attr.repr(ctx), Repr::Position { .. } | Repr::Interned(AttrData::FileRange(..)))
}

impl FileLineColLoc {
    /// A place.
    pub fn new(ctx: &Context, file: impl IntoIdentifier, line: u32, column: u32) -> Self {
        Self(FileId::new(ctx, file.into_identifier(ctx)).at(ctx, line, column))
    }

    /// A range, from the line and column of each end.
    pub fn range(
        ctx: &Context,
        file: impl IntoIdentifier,
        start: (u32, u32),
        end: (u32, u32),
    ) -> Self {
        if start == end {
            return Self::new(ctx, file, start.0, start.1);
        }
        AttrData::FileRange(file.into_identifier(ctx), start.into(), end.into()).intern(ctx)
    }

    #[inline]
    pub(crate) fn parts(self, ctx: &Context) -> (Identifier, [u32; 2], [u32; 2]) {
        match self.repr(ctx) {
            Repr::Position { file, line, column } => {
                (file.name(ctx), [line, column], [line, column])
            }
            _ => fields!(self, ctx, AttrData::FileRange(file, start, end) => (*file, *start, *end)),
        }
    }

    /// The file's name.
    pub fn file(self, ctx: &Context) -> Identifier {
        self.parts(ctx).0
    }

    /// The line where it starts.
    pub fn line(self, ctx: &Context) -> u32 {
        self.parts(ctx).1[0]
    }

    /// The column where it starts.
    pub fn column(self, ctx: &Context) -> u32 {
        self.parts(ctx).1[1]
    }

    /// The line and column where it ends, which for a place are those where it starts.
    pub fn end(self, ctx: &Context) -> (u32, u32) {
        self.parts(ctx).2.into()
    }
}

view! {
    /// `"name"`, or `"name"(child)`.
    NameLoc(Location): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::NameLoc(..)))
}

impl NameLoc {
    /// Gives `child`, which may be [`Location::UNKNOWN`], a name.
    pub fn new(ctx: &Context, name: impl IntoIdentifier, child: impl Into<Location>) -> Self {
        AttrData::NameLoc(name.into_identifier(ctx), child.into()).intern(ctx)
    }

    /// The name.
    pub fn name(self, ctx: &Context) -> Identifier {
        fields!(self, ctx, AttrData::NameLoc(name, _) => *name)
    }

    /// The location that has the name.
    pub fn child(self, ctx: &Context) -> Location {
        fields!(self, ctx, AttrData::NameLoc(_, child) => *child)
    }
}

view! {
    /// `callsite(callee at caller)`.
    CallSiteLoc(Location): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::CallSite { .. }))
}

impl CallSiteLoc {
    /// `callee`, as reached from `caller`.
    pub fn new(ctx: &Context, callee: impl Into<Location>, caller: impl Into<Location>) -> Self {
        AttrData::CallSite { callee: callee.into(), caller: caller.into() }.intern(ctx)
    }

    /// The place in the function that was called.
    pub fn callee(self, ctx: &Context) -> Location {
        fields!(self, ctx, AttrData::CallSite { callee, .. } => *callee)
    }

    /// The place of the call.
    pub fn caller(self, ctx: &Context) -> Location {
        fields!(self, ctx, AttrData::CallSite { caller, .. } => *caller)
    }
}

view! {
    /// `fused<metadata>[a, b]`. [`Location::fused`] makes one.
    FusedLoc(Location): Attribute, AttrCast, |ctx, attr| matches!(attr.data(ctx), Some(AttrData::Fused(..)))
}

impl FusedLoc {
    /// The parts.
    pub fn locations(self, ctx: &Context) -> &[Location] {
        fields!(self, ctx, AttrData::Fused(parts, _) => parts)
    }

    /// The metadata.
    pub fn metadata(self, ctx: &Context) -> Option<Attribute> {
        fields!(self, ctx, AttrData::Fused(_, metadata) => *metadata)
    }
}

macro_rules! into_location {
    ($($view:ty),*) => {$(
        impl From<$view> for Location {
            #[inline]
            fn from(view: $view) -> Self {
                view.0
            }
        }
    )*};
}

into_location!(FileLineColLoc, NameLoc, CallSiteLoc, FusedLoc);
