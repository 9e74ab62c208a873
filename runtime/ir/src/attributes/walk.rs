//! Visits and replaces what is nested in attributes and types, without recursing.

use hashbrown::{HashMap, HashSet};

use super::{
    ArrayAttr, AttrCast, AttrData, Attribute, CallSiteLoc, DialectAttr, DictionaryAttr, Location,
    NameLoc, NamedAttribute, Repr, StringAttr,
};
use crate::context::{Context, InvalidValue};
use crate::ir::List;
use crate::types::{
    ComplexType, DialectType, FunctionType, Shaped, TupleType, Type, TypeCast, TypeData,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Type(Type),
    Attribute(Attribute),
}

impl Attribute {
    /// Calls `visit` for each attribute with the view `T` among this one and all that are nested in
    /// it and in its types. Outer ones come first, and one that occurs twice is visited once.
    pub fn walk<T: AttrCast>(self, ctx: &Context, mut visit: impl FnMut(T)) {
        Part::Attribute(self).walk(ctx, &mut |part| {
            if let Part::Attribute(attr) = part {
                attr.cast(ctx).map(&mut visit);
            }
        });
    }

    /// This attribute with nested ones replaced. `replace` sees outer ones first and each once.
    /// Where it gives `None`, it goes on to see the parts.
    ///
    /// Distinct attributes and the types of literals stay as they are, and the parameters of a
    /// dialect's values are not verified again. Fails if a builtin value cannot hold its new parts.
    pub fn replace(
        self,
        ctx: &Context,
        mut replace: impl FnMut(Self) -> Option<Self>,
    ) -> Result<Self, InvalidValue> {
        let replaced = Part::Attribute(self).replace(ctx, &mut |part| match part {
            Part::Attribute(attr) => replace(attr).map(Part::Attribute),
            Part::Type(_) => None,
        });
        Ok(replaced?.attribute())
    }
}

impl Type {
    /// As [`Attribute::walk`], for the types in a type.
    pub fn walk<T: TypeCast>(self, ctx: &Context, mut visit: impl FnMut(T)) {
        Part::Type(self).walk(ctx, &mut |part| {
            if let Part::Type(ty) = part {
                ty.cast(ctx).map(&mut visit);
            }
        });
    }

    /// As [`Attribute::replace`], for the types in a type.
    pub fn replace(
        self,
        ctx: &Context,
        mut replace: impl FnMut(Self) -> Option<Self>,
    ) -> Result<Self, InvalidValue> {
        let replaced = Part::Type(self).replace(ctx, &mut |part| match part {
            Part::Type(ty) => replace(ty).map(Part::Type),
            Part::Attribute(_) => None,
        });
        Ok(replaced?.ty())
    }
}

impl Part {
    fn walk(self, ctx: &Context, visit: &mut dyn FnMut(Self)) {
        visit(self);
        let (mut pending, mut seen) = (self.parts(ctx), None);
        pending.reverse();
        while let Some(part) = pending.pop() {
            if seen.get_or_insert_with(HashSet::new).insert(part) {
                visit(part);
                pending.extend(part.parts(ctx).into_iter().rev());
            }
        }
    }

    fn replace(
        self,
        ctx: &Context,
        replace: &mut dyn FnMut(Self) -> Option<Self>,
    ) -> Result<Self, InvalidValue> {
        let mut done = HashMap::new();
        // Each value is beside whether its parts are done.
        let mut pending = vec![(self, false)];
        while let Some((value, parts_done)) = pending.pop() {
            if parts_done {
                let old = value.parts(ctx);
                let new: List<_> = old.iter().map(|part| done[part]).collect();
                done.insert(value, if new == old { value } else { value.with_parts(ctx, &new)? });
            } else if done.contains_key(&value) {
            } else if let Some(new) = replace(value) {
                done.insert(value, new);
            } else {
                pending.push((value, true));
                pending.extend(value.parts(ctx).into_iter().rev().map(|part| (part, false)));
            }
        }
        Ok(done[&self])
    }

    /// What is nested directly in this value.
    fn parts(self, ctx: &Context) -> List<Self> {
        let types = |types: &[Type]| types.iter().copied().map(Self::Type).collect::<List<_>>();
        let present = |attrs: &[Option<Attribute>]| {
            attrs.iter().flatten().copied().map(Self::Attribute).collect::<List<_>>()
        };
        match self {
            Self::Type(ty) => match ty.data(ctx) {
                None | Some(TypeData::Opaque { .. }) => List::new(),
                Some(TypeData::Complex(element)) => types(&[*element]),
                Some(TypeData::Tuple(members)) => types(members),
                Some(TypeData::Function { inputs, results }) => {
                    types(inputs).into_iter().chain(types(results)).collect()
                }
                Some(TypeData::Shaped(shaped)) => types(&[shaped.element])
                    .into_iter()
                    .chain(present(&[shaped.layout, shaped.memory_space]))
                    .collect(),
                Some(TypeData::Dialect { params, .. }) => present(params),
            },
            Self::Attribute(attr) => match attr.repr(ctx) {
                Repr::Type(ty) => types(&[ty]),
                Repr::Interned(AttrData::TypedString(_, ty)) => types(&[*ty]),
                Repr::Interned(AttrData::Array(elements)) => {
                    elements.iter().copied().map(Self::Attribute).collect()
                }
                Repr::Interned(AttrData::Dictionary(entries)) => {
                    entries.iter().map(|entry| Self::Attribute(entry.value)).collect()
                }
                Repr::Interned(AttrData::Dialect { params, .. }) => present(params),
                Repr::Interned(AttrData::NameLoc(_, child)) => present(&[Some(**child)]),
                Repr::Interned(AttrData::CallSite { callee, caller }) => {
                    present(&[Some(**callee), Some(**caller)])
                }
                Repr::Interned(AttrData::Fused(locations, metadata)) => locations
                    .iter()
                    .map(|&location| *location)
                    .chain(*metadata)
                    .map(Self::Attribute)
                    .collect(),
                _ => List::new(),
            },
        }
    }

    /// This value with others in the places of its [`Self::parts`], of which it has some.
    fn with_parts(self, ctx: &Context, parts: &[Self]) -> Result<Self, InvalidValue> {
        match self {
            Self::Type(ty) => type_with_parts(ctx, ty, parts).map(Self::Type),
            Self::Attribute(attr) => attribute_with_parts(ctx, attr, parts).map(Self::Attribute),
        }
    }

    fn ty(self) -> Type {
        let Self::Type(ty) = self else { unreachable!("only a type replaces a type") };
        ty
    }

    fn attribute(self) -> Attribute {
        match self {
            Self::Type(ty) => ty.into(),
            Self::Attribute(attr) => attr,
        }
    }
}

/// `old` with each attribute that is present replaced by the next of `parts`.
fn refill(old: &[Option<Attribute>], parts: &[Part]) -> List<Option<Attribute>> {
    let mut parts = parts.iter().map(|part| part.attribute());
    old.iter().map(|old| old.and_then(|_| parts.next())).collect()
}

fn type_with_parts(ctx: &Context, ty: Type, parts: &[Part]) -> Result<Type, InvalidValue> {
    let types = || parts.iter().map(|part| part.ty()).collect::<List<_>>();
    Ok(match ty.data(ctx) {
        None | Some(TypeData::Opaque { .. }) => ty,
        Some(TypeData::Complex(_)) => *ComplexType::try_new(ctx, parts[0].ty())?,
        Some(TypeData::Tuple(_)) => *TupleType::new(ctx, &types()),
        Some(TypeData::Function { inputs, .. }) => {
            let types = types();
            *FunctionType::new(ctx, &types[..inputs.len()], &types[inputs.len()..])
        }
        Some(TypeData::Shaped(old)) => {
            let attrs = refill(&[old.layout, old.memory_space], &parts[1..]);
            Shaped {
                element: parts[0].ty(),
                layout: attrs[0],
                memory_space: attrs[1],
                ..old.clone()
            }
            .build(ctx)?
        }
        Some(TypeData::Dialect { def, params }) => {
            *DialectType::new(ctx, *def, &refill(params, parts))
        }
    })
}

fn attribute_with_parts(
    ctx: &Context,
    attr: Attribute,
    parts: &[Part],
) -> Result<Attribute, InvalidValue> {
    let location = |part: &Part| {
        let attr = part.attribute();
        attr.cast::<Location>(ctx).ok_or_else(|| {
            InvalidValue(format!("expected location, but found '{}'", attr.display(ctx)))
        })
    };
    Ok(match attr.data(ctx) {
        Some(AttrData::TypedString(text, _)) => *StringAttr::with_type(ctx, *text, parts[0].ty()),
        Some(AttrData::Array(_)) => {
            *ArrayAttr::from_iter(ctx, parts.iter().map(|part| part.attribute()))
        }
        Some(AttrData::Dictionary(old)) => {
            let entries = old
                .iter()
                .zip(parts)
                .map(|(old, part)| NamedAttribute { name: old.name, value: part.attribute() });
            *DictionaryAttr::new(ctx, &entries.collect::<List<_>>())
        }
        Some(AttrData::Dialect { def, params }) => {
            *DialectAttr::new(ctx, *def, &refill(params, parts))
        }
        Some(AttrData::NameLoc(name, _)) => NameLoc::new(ctx, *name, location(&parts[0])?).into(),
        Some(AttrData::CallSite { .. }) => {
            CallSiteLoc::new(ctx, location(&parts[0])?, location(&parts[1])?).into()
        }
        Some(AttrData::Fused(old, _)) => {
            let locations =
                parts[..old.len()].iter().map(location).collect::<Result<List<_>, _>>()?;
            *Location::fused(ctx, &locations, parts.get(old.len()).map(|part| part.attribute()))
        }
        // A type attribute.
        _ => parts[0].attribute(),
    })
}
