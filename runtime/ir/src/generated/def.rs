//! What the wrappers of types and attributes call.

use std::marker::PhantomData;
use std::ops::Deref;

use super::codec::{Codec, Optional, View};
use super::{Id, Supply, kinds};
use crate::attributes::{ArrayAttr, DialectAttr};
use crate::context::InvalidValue;
use crate::registry::{DefId, DialectPart};
use crate::types::DialectType;
use crate::{Attribute, Context, Hook, List, Type, VerifyParameters};

/// The wrapper of a `TypeDef` or an `AttrDef`.
pub trait GeneratedDef: Copy + Deref<Target: Instance> + 'static {
    /// Which definition it wraps.
    const OPSMITH_ID: &'static Id;

    /// The wrapper of what is known to be an instance.
    fn wrap(instance: Self::Target) -> Self;
}

/// A type or an attribute.
pub trait Instance: Copy {
    /// The definition at this index among those of its kind.
    fn def_in(part: &DialectPart, index: u32) -> DefId;

    /// The unverified instance with these parameters.
    fn intern(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> Self;

    /// Its definition and parameters, unless it is builtin.
    fn parts(self, ctx: &Context) -> Option<(DefId, &[Option<Attribute>])>;

    /// Runs its verifier.
    fn verify(self, ctx: &Context, hook: &Hook) -> Result<(), String>;
}

macro_rules! instance {
    ($base:ty, $view:ty, $def:ident, $verify:ident) => {
        impl Instance for $base {
            #[inline]
            fn def_in(part: &DialectPart, index: u32) -> DefId {
                part.$def(index)
            }

            fn intern(ctx: &Context, def: DefId, params: &[Option<Attribute>]) -> Self {
                <$view>::new(ctx, def, params).into()
            }

            #[inline]
            fn parts(self, ctx: &Context) -> Option<(DefId, &[Option<Attribute>])> {
                self.cast::<$view>(ctx).map(|view| (view.def(ctx), view.params(ctx)))
            }

            fn verify(self, ctx: &Context, hook: &Hook) -> Result<(), String> {
                if let Hook::$verify(verify) = hook { verify(self, ctx) } else { Ok(()) }
            }
        }

        impl<T: VerifyParameters + GeneratedDef<Target = $base>> VerifiedAs<T> for $base {
            const HOOK: Hook =
                Hook::$verify(|instance, ctx| VerifyParameters::verify(T::wrap(instance), ctx));
        }
    };
}

instance!(Type, DialectType, type_def, VerifyType);
instance!(Attribute, DialectAttr, attr_def, VerifyAttr);

/// Has the hook by which `T`, a wrapper of `Self`, is verified.
pub trait VerifiedAs<T> {
    /// The hook.
    const HOOK: Hook;
}

impl<T: VerifyParameters + GeneratedDef<Target: VerifiedAs<T>>> Supply<T>
    for kinds::VerifyParameters
{
    const HOOK: Hook = <T::Target as VerifiedAs<T>>::HOOK;
}

/// The definition in this context, which registers its dialect on first use.
#[inline]
pub fn def_id<I: Instance>(ctx: &Context, id: &Id) -> DefId {
    I::def_in(id.0.part(ctx), id.1)
}

/// Whether `instance` is one of the definition.
#[inline]
pub fn is_instance<I: Instance>(ctx: &Context, instance: I, id: &Id) -> bool {
    let Some((def, _)) = instance.parts(ctx) else { return false };
    id.0.registered_part(ctx).is_some_and(|part| I::def_in(part, id.1) == def)
}

/// The verified instance with these parameters. An absent one takes its default.
pub fn make<I: Instance>(
    ctx: &Context,
    id: &Id,
    params: &[Option<Attribute>],
) -> Result<I, InvalidValue> {
    let def = def_id::<I>(ctx, id);
    let info = ctx.registry().def(def);
    let mut params = List::from_slice(params);
    for (param, desc) in params.iter_mut().zip(&info.desc().params) {
        if let (None, Some(default)) = (&param, &desc.default) {
            *param = crate::predicate::default_attribute(ctx, info.part(), default)
                .map_err(|fault| InvalidValue(fault.to_string()))?;
        }
    }
    crate::verify::declared::verify_params(ctx, def, &params).map_err(InvalidValue)?;
    let instance = I::intern(ctx, def, &params);
    if let Some(hook) = info.desc().verifier.and_then(|hook| info.part().hook(hook)) {
        instance.verify(ctx, hook).map_err(InvalidValue)?;
    }
    Ok(instance)
}

/// The value from `try_new`, for `new`.
#[track_caller]
pub fn valid<T>(checked: Result<T, InvalidValue>) -> T {
    crate::context::valid(checked)
}

/// The value of a parameter.
#[inline]
#[track_caller]
pub fn param<C: Codec>(ctx: &Context, instance: impl Instance, index: usize) -> C::Get<'_> {
    let (def, params) = instance.parts(ctx).expect("a wrapper holds an instance");
    match C::decode(ctx, params[index]) {
        Some(value) => value,
        None => invalid_param(ctx, def, index, params.len()),
    }
}

/// The items of a parameter that is a list. An absent one has none.
#[inline]
#[track_caller]
pub fn items<C: Codec>(ctx: &Context, instance: impl Instance, index: usize) -> Items<'_, C> {
    let (def, params) = instance.parts(ctx).expect("a wrapper holds an instance");
    if params.len() != ctx.registry().def(def).desc().params.len() {
        invalid_param(ctx, def, index, params.len());
    }
    let array = param::<Optional<View<ArrayAttr>>>(ctx, instance, index);
    let held = array.map_or(&[][..], |array| array.elements(ctx)).iter();
    Items { ctx, held, codec: PhantomData }
}

/// Decodes only the items that are asked for, so `nth` takes constant time.
pub struct Items<'a, C> {
    ctx: &'a Context,
    held: std::slice::Iter<'a, Attribute>,
    codec: PhantomData<C>,
}

impl<'a, C: Codec> Iterator for Items<'a, C> {
    type Item = C::Get<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        Iterator::nth(self, 0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let item = C::decode(self.ctx, Some(*self.held.nth(skipped)?));
        Some(item.expect("the items of a parameter meet its definition"))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.held.size_hint()
    }
}

impl<C: Codec> ExactSizeIterator for Items<'_, C> {}

#[cold]
#[track_caller]
fn invalid_param(ctx: &Context, def: DefId, index: usize, held: usize) -> ! {
    let desc = ctx.registry().def(def).desc();
    // Text that could not be taken apart is held after the parameters.
    assert!(held == desc.params.len(), "this `{}` was read without its syntax hook", desc.name);
    panic!("`{}` of this `{}` does not meet its definition", desc.params[index].name, desc.name)
}

/// Gives a tuple struct of `$base` the traits of a typed view.
#[doc(hidden)]
#[macro_export]
macro_rules! __def_view {
    ($name:ident, $base:ty, $cast:path, $id:expr) => {
        impl $crate::generated::GeneratedDef for $name {
            const OPSMITH_ID: &'static $crate::generated::Id = &$id;

            #[inline]
            fn wrap(instance: $base) -> Self {
                Self(instance)
            }
        }

        impl $cast for $name {
            #[inline]
            fn cast_from(ctx: &$crate::Context, instance: $base) -> ::core::option::Option<Self> {
                let id = <Self as $crate::generated::GeneratedDef>::OPSMITH_ID;
                $crate::generated::is_instance(ctx, instance, id).then_some(Self(instance))
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = $base;

            #[inline]
            fn deref(&self) -> &$base {
                &self.0
            }
        }

        impl ::core::convert::From<$name> for $base {
            #[inline]
            fn from(view: $name) -> Self {
                view.0
            }
        }

        impl ::core::cmp::PartialEq<$base> for $name {
            #[inline]
            fn eq(&self, other: &$base) -> bool {
                self.0 == *other
            }
        }
    };
}
