//! What the context holds for the types that do not fit in a handle.

use std::borrow::Cow;

use super::Type;
use crate::attributes::Attribute;
use crate::context::{Context, Extent, Identifier, Node, Wraps, owned};
use crate::registry::DefId;

/// Borrows while it is a key to look up, and owns once interned.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum TypeData<'a> {
    Complex(Type),
    Tuple(Cow<'a, [Type]>),
    Function { inputs: Cow<'a, [Type]>, results: Cow<'a, [Type]> },
    Shaped(Shaped<'a>),
    Opaque { dialect: Identifier, data: Identifier },
    Dialect { def: DefId, params: Cow<'a, [Option<Attribute>]> },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Container {
    Vector,
    Tensor,
    MemRef,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Shaped<'a> {
    pub container: Container,
    pub ranked: bool,
    pub shape: Cow<'a, [i64]>,
    /// One for each dimension of a vector, and empty otherwise.
    pub scalable: Cow<'a, [bool]>,
    pub element: Type,
    /// A tensor's encoding, or a memref's layout unless that is the identity.
    pub layout: Option<Attribute>,
    pub memory_space: Option<Attribute>,
}

impl TypeData<'_> {
    /// A tuple with more members than this prints through an alias.
    pub const LONGEST_INLINE_TUPLE: usize = 16;

    pub fn intern<View: Wraps<Type>>(self, ctx: &Context) -> View {
        let make = |data: Self| {
            let extent = data.extent(ctx);
            ctx.note_extent(extent);
            Node { extent, data: data.into_owned() }
        };
        let index = ctx.0.types.intern(self, |node, key| node.data == *key, make);
        View::wrap(Type::from_raw(ctx, index + 1))
    }

    fn extent(&self, ctx: &Context) -> Extent {
        let types = |extent: Extent, types: &[Type]| {
            extent.with_children(types.iter().map(|ty| ty.extent(ctx)))
        };
        let attributes = |extent: Extent, attributes: &[Option<Attribute>]| {
            extent.with_children(attributes.iter().flatten().map(|value| value.extent(ctx)))
        };
        let leaf = Extent::LEAF;
        match self {
            Self::Complex(element) => types(leaf, &[*element]),
            Self::Tuple(members) => {
                types(leaf.aliased_if(members.len() > Self::LONGEST_INLINE_TUPLE), members)
            }
            Self::Function { inputs, results } => types(types(leaf, inputs), results),
            Self::Shaped(shaped) => {
                let own = types(leaf.with_bytes(2 * shaped.shape.len()), &[shaped.element]);
                attributes(own, &[shaped.layout, shaped.memory_space])
            }
            Self::Opaque { dialect, data } => {
                leaf.with_bytes(dialect.as_bytes(ctx).len() + data.as_bytes(ctx).len())
            }
            Self::Dialect { def, params } => {
                attributes(leaf.aliased_if(def.alias(ctx).is_some()), params)
            }
        }
    }

    fn into_owned(self) -> TypeData<'static> {
        match self {
            Self::Complex(element) => TypeData::Complex(element),
            Self::Tuple(members) => TypeData::Tuple(owned(members)),
            Self::Function { inputs, results } => {
                TypeData::Function { inputs: owned(inputs), results: owned(results) }
            }
            Self::Shaped(shaped) => {
                let Shaped { container, ranked, element, layout, memory_space, .. } = shaped;
                let (shape, scalable) = (owned(shaped.shape), owned(shaped.scalable));
                TypeData::Shaped(Shaped {
                    container,
                    ranked,
                    shape,
                    scalable,
                    element,
                    layout,
                    memory_space,
                })
            }
            Self::Opaque { dialect, data } => TypeData::Opaque { dialect, data },
            Self::Dialect { def, params } => TypeData::Dialect { def, params: owned(params) },
        }
    }
}
