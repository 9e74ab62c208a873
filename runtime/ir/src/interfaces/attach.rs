//! Attaches interfaces to what is defined elsewhere, and finds those of types, attributes and
//! dialects.

use std::marker::PhantomData;

use super::{Implementer, Implements, Interface};
use crate::attributes::{AttrCast, DialectAttr};
use crate::registry::{DefId, Extensions};
use crate::types::{DialectType, TypeCast};
use crate::{Attribute, Context, Dialect, Identifier, IntoIdentifier, Ir, Op, OpKind, Type};

impl Context {
    /// Gives `T` the interface `I`, and its bases, though its definition does not list them.
    ///
    /// `T` is an op, registered or not, a type, an attribute or a dialect from any crate, and
    /// implements the trait of `I`. An implementation that it already has is kept.
    pub fn attach_interface<I: Implements<T>, T: Implementer<I::Subject>>(&self) -> &Self {
        I::attach_bases(self);
        T::attach::<I>(self);
        self
    }

    /// The interface `I` of the dialect with this namespace.
    pub fn dialect_interface<I: DialectCast>(&self, dialect: impl IntoIdentifier) -> Option<I> {
        I::cast_from(self, dialect.into_identifier(self))
    }
}

/// The handle of a dialect interface, which [`Context::dialect_interface`] gives.
pub trait DialectCast: Copy {
    /// The handle for the dialect with this namespace, if it has the interface.
    fn cast_from(ctx: &Context, dialect: Identifier) -> Option<Self>;
}

impl DialectCast for Identifier {
    fn cast_from(_: &Context, dialect: Identifier) -> Option<Self> {
        Some(dialect)
    }
}

/// A type, an attribute or a dialect's name.
pub trait Subject: Copy + 'static {
    /// Those of its definition.
    fn extensions(self, ctx: &Context) -> Option<&Extensions>;

    /// Its methods of `I`.
    #[inline]
    fn table<I: Interface<Subject = Self>>(self, ctx: &Context) -> Option<&'static I::Table> {
        let declared = self.extensions(ctx).and_then(Extensions::get).copied();
        declared.or_else(|| {
            let views = ctx.registry().extensions().get::<Views<Self, &'static I::Table>>()?;
            views.matching(ctx, self).next()
        })
    }
}

impl Subject for Type {
    #[inline]
    fn extensions(self, ctx: &Context) -> Option<&Extensions> {
        Some(ctx.registry().def(self.cast::<DialectType>(ctx)?.def(ctx)).extensions())
    }
}

impl Subject for Attribute {
    #[inline]
    fn extensions(self, ctx: &Context) -> Option<&Extensions> {
        Some(ctx.registry().def(self.cast::<DialectAttr>(ctx)?.def(ctx)).extensions())
    }
}

impl Subject for Identifier {
    fn extensions(self, ctx: &Context) -> Option<&Extensions> {
        Some(ctx.registry().dialect(self.as_str(ctx))?.extensions())
    }
}

/// The names of the interfaces that were attached to an op or a dialect.
#[derive(Default)]
struct Attached(boxcar::Vec<&'static str>);

impl Attached {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(_, attached)| *attached == name)
    }
}

/// What was attached to views of types or attributes. A builtin view has no definition to hold it.
struct Views<S, V>(boxcar::Vec<(HasView<S>, V)>);

type HasView<S> = fn(&Context, S) -> bool;

impl<S: Subject, V: Copy + Send + Sync + 'static> Views<S, V> {
    fn add(ctx: &Context, has_view: HasView<S>, value: V) {
        let views = ctx.registry().extensions().get_or_init(|| Self(boxcar::Vec::new()));
        views.0.push((has_view, value));
    }

    fn matching(&self, ctx: &Context, subject: S) -> impl Iterator<Item = V> {
        self.0
            .iter()
            .filter_map(move |(_, (has_view, value))| has_view(ctx, subject).then_some(*value))
    }
}

/// Attaches `I` to the ops with the name of `T`.
pub fn attach_to_op<I: Implements<T>, T: OpKind>(ctx: &Context) {
    attach_to::<I, T>(T::op_name(ctx).info(ctx).extensions());
}

fn attach_to<I: Implements<T>, T>(extensions: &Extensions) {
    extensions.insert(I::TABLE);
    let attached = extensions.get_or_init(Attached::default);
    if !attached.has(I::NAME) {
        attached.0.push(I::NAME);
    }
}

fn attach_to_view<I: Implements<T, Subject: Subject>, T: 'static>(
    ctx: &Context,
    has_view: HasView<I::Subject>,
) {
    // A pass may attach on each run, and every cast would read the repeats.
    let extensions = ctx.registry().extensions();
    if extensions.get::<PhantomData<fn(I, T)>>().is_none() {
        Views::add(ctx, has_view, I::TABLE);
        Views::add(ctx, has_view, I::NAME);
        extensions.insert(PhantomData::<fn(I, T)>);
    }
}

#[diagnostic::do_not_recommend]
impl<T: TypeCast + 'static> Implementer<Type> for T {
    #[inline]
    fn recover(ctx: &Context, ty: Type) -> Self {
        ty.cast(ctx).expect("the table belongs to this view")
    }

    fn attach<I: Implements<T, Subject = Type>>(ctx: &Context) {
        attach_to_view::<I, T>(ctx, |ctx, ty| ty.is::<T>(ctx));
    }
}

#[diagnostic::do_not_recommend]
impl<T: AttrCast + 'static> Implementer<Attribute> for T {
    #[inline]
    fn recover(ctx: &Context, attr: Attribute) -> Self {
        attr.cast(ctx).expect("the table belongs to this view")
    }

    fn attach<I: Implements<T, Subject = Attribute>>(ctx: &Context) {
        attach_to_view::<I, T>(ctx, |ctx, attr| attr.is::<T>(ctx));
    }
}

#[diagnostic::do_not_recommend]
impl<T: Dialect + Copy + Default + 'static> Implementer<Identifier> for T {
    fn recover(_: &Context, _: Identifier) -> Self {
        T::default()
    }

    fn attach<I: Implements<T, Subject = Identifier>>(ctx: &Context) {
        attach_to::<I, T>(T::definition().part(ctx).dialect(ctx).extensions());
    }
}

impl Op {
    /// Whether it lists the interface with this qualified C++ name, or has it attached. Where the
    /// interface has a Rust type, [`Op::is`] is faster.
    #[track_caller]
    pub fn has_interface(self, ir: &Ir, name: &str) -> bool {
        let info = self.info(ir);
        info.declares_interface(name)
            || info.extensions().get().is_some_and(|attached: &Attached| attached.has(name))
    }
}

/// Whether the interface with this qualified C++ name is listed by the type or attached to it.
pub(crate) fn type_has(ctx: &Context, ty: Type, name: &str) -> bool {
    has(ctx, ty, ty.cast::<DialectType>(ctx).map(|ty| ty.def(ctx)), name)
}

/// Whether the interface with this qualified C++ name is listed by the attribute or attached to it.
pub(crate) fn attr_has(ctx: &Context, attr: Attribute, name: &str) -> bool {
    has(ctx, attr, attr.cast::<DialectAttr>(ctx).map(|attr| attr.def(ctx)), name)
}

fn has<S: Subject>(ctx: &Context, subject: S, def: Option<DefId>, name: &str) -> bool {
    let registry = ctx.registry();
    let is_attached =
        |views: &Views<S, &'static str>| views.matching(ctx, subject).any(|found| found == name);
    def.is_some_and(|def| registry.def(def).desc().interfaces.iter().any(|listed| listed == name))
        || registry.extensions().get().is_some_and(is_attached)
}
