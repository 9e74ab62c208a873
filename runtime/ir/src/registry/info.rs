//! What the registry knows of one op, type or attribute.

use std::sync::Arc;

use opsmith_schema::{DefDesc, HookId, NativeTrait, OpDesc, OpTrait};

use super::{DialectInfo, DialectPart, Extensions, StaticDialect};
use crate::context::{Context, Identifier, IntoIdentifier};
use crate::hooks::Hook;

/// The name of an op, registered or not, within its context. Compares in constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName {
    raw: u32,
    tag: u16,
}

impl OpName {
    /// The op called `name`, such as `arith.addi`. It is unregistered if no dialect defines it.
    pub fn new(ctx: &Context, name: impl IntoIdentifier) -> Self {
        Self::from_raw(ctx, ctx.registry().op_named(ctx, name.into_identifier(ctx)))
    }

    /// The registered op called `name`.
    pub fn lookup(ctx: &Context, name: impl AsRef<[u8]>) -> Option<Self> {
        ctx.registry().load_owner(name.as_ref());
        let name = Identifier::lookup(ctx, name)?;
        let raw = *ctx.registry().names().ops.get(&name)?;
        ctx.registry().op(raw).is_registered().then(|| Self::from_raw(ctx, raw))
    }

    /// What is known of it.
    #[inline]
    #[track_caller]
    pub fn info(self, ctx: &Context) -> &OpInfo {
        ctx.registry().op(self.to_raw(ctx))
    }

    /// The full name.
    #[track_caller]
    pub fn as_str(self, ctx: &Context) -> &str {
        self.info(ctx).name()
    }

    /// A dense index, from 0.
    #[inline]
    #[track_caller]
    pub(crate) fn to_raw(self, ctx: &Context) -> u32 {
        ctx.check_tag(self.tag, "op name");
        self.raw
    }

    #[inline]
    pub(crate) fn from_raw(ctx: &Context, raw: u32) -> Self {
        Self { raw, tag: ctx.tag() }
    }
}

/// What is known of all ops with one name.
pub struct OpInfo {
    /// The address of the [`StaticDialect`] that defines it, or 0.
    origin: usize,
    index: u32,
    slot_count: u32,
    traits: u64,
    op_name: OpName,
    identifier: Identifier,
    name: Box<str>,
    part: Option<Arc<DialectPart>>,
    slot_names: Box<[Identifier]>,
    extensions: Extensions,
}

impl OpInfo {
    pub(super) fn unregistered(ctx: &Context, raw: u32, identifier: Identifier) -> Self {
        Self {
            origin: 0,
            index: 0,
            slot_count: 1,
            traits: 0,
            op_name: OpName::from_raw(ctx, raw),
            identifier,
            name: identifier.as_str(ctx).into(),
            part: None,
            slot_names: Box::default(),
            extensions: Extensions::default(),
        }
    }

    pub(super) fn registered(
        ctx: &Context,
        part: &Arc<DialectPart>,
        index: usize,
        origin: usize,
    ) -> Self {
        let (desc, index) = (&part.desc.ops[index], index as u32);
        let traits = desc.traits.iter().fold(0, |set, op_trait| match op_trait {
            OpTrait::Native(native) => set | 1 << *native as u32,
            _ => set,
        });
        Self {
            origin,
            index,
            slot_count: desc.slots.len() as u32,
            traits,
            part: Some(Arc::clone(part)),
            slot_names: desc.slots.iter().map(|slot| Identifier::new(ctx, &slot.name)).collect(),
            ..Self::unregistered(ctx, part.first_op + index, Identifier::new(ctx, &desc.name))
        }
    }

    /// The full name: `arith.addi`.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The full name, interned.
    #[inline]
    pub fn identifier(&self) -> Identifier {
        self.identifier
    }

    /// The handle that builds such an op.
    #[inline]
    pub fn op_name(&self) -> OpName {
        self.op_name
    }

    /// The name up to its first dot.
    pub fn dialect_name(&self) -> &str {
        self.name.split_once('.').map_or(&self.name, |(dialect, _)| dialect)
    }

    /// The dialect, which may be registered even where the op is not.
    pub fn dialect<'c>(&self, ctx: &'c Context) -> Option<&'c DialectInfo> {
        match &self.part {
            Some(part) => Some(part.dialect(ctx)),
            None if self.name.contains('.') => ctx.registry().dialect(self.dialect_name()),
            None => None,
        }
    }

    /// Whether a dialect defines it.
    #[inline]
    pub fn is_registered(&self) -> bool {
        self.part.is_some()
    }

    /// Whether it is the op at this index of a generated dialect.
    #[inline]
    pub(crate) fn is_defined_by(&self, dialect: &'static StaticDialect, index: u32) -> bool {
        self.origin == dialect.address() && self.index == index
    }

    /// The description that it is part of.
    #[inline]
    #[doc(hidden)]
    pub fn part(&self) -> Option<&DialectPart> {
        self.part.as_deref()
    }

    /// Its description.
    #[inline]
    #[doc(hidden)]
    pub fn desc(&self) -> Option<&OpDesc> {
        self.part().map(|part| &part.desc.ops[self.index as usize])
    }

    /// One of its hooks, if it was supplied.
    #[inline]
    #[doc(hidden)]
    pub fn hook(&self, id: HookId) -> Option<&Hook> {
        self.part()?.hook(id)
    }

    /// Whether it is known to have a trait.
    #[inline]
    pub fn has_trait(&self, native: NativeTrait) -> bool {
        self.traits >> native as u32 & 1 != 0
    }

    /// Whether it has a trait, or is unregistered and so might.
    #[inline]
    pub fn might_have_trait(&self, native: NativeTrait) -> bool {
        self.has_trait(native) || !self.is_registered()
    }

    /// Whether its definition lists the interface with this qualified C++ name. This compares
    /// strings, so keep the answer.
    #[doc(hidden)]
    pub fn declares_interface(&self, name: &str) -> bool {
        self.desc().is_some_and(|desc| desc.interfaces.iter().any(|declared| declared == name))
    }

    /// The names of its inherent attributes and properties, by slot.
    #[inline]
    #[doc(hidden)]
    pub fn slot_names(&self) -> &[Identifier] {
        &self.slot_names
    }

    /// The slot with this name.
    #[inline]
    #[doc(hidden)]
    pub fn slot_named(&self, name: Identifier) -> Option<usize> {
        self.slot_names.iter().position(|&slot| slot == name)
    }

    /// How many slots an op has. An unregistered op has one, for its properties as a whole.
    #[inline]
    #[doc(hidden)]
    pub fn slot_count(&self) -> usize {
        self.slot_count as usize
    }

    /// Its interface tables, and what is derived from its description.
    #[inline]
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }
}

/// Identifies a registered `TypeDef` or `AttrDef` within its context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(pub(crate) u32);

/// What is known of a `TypeDef` or `AttrDef`.
pub struct DefInfo {
    part: Arc<DialectPart>,
    /// Counts through the part's types, then its attributes.
    index: usize,
    extensions: Extensions,
}

impl DefInfo {
    pub(super) fn new(part: &Arc<DialectPart>, index: usize) -> Self {
        Self { part: Arc::clone(part), index, extensions: Extensions::default() }
    }

    /// The full name: `toy.struct`.
    pub fn name(&self) -> &str {
        &self.desc().name
    }

    /// The namespace of its dialect.
    pub fn dialect_name(&self) -> &str {
        &self.part.desc.name
    }

    /// Whether it is a type, and not an attribute.
    pub fn is_type(&self) -> bool {
        self.index < self.part.desc.types.len()
    }

    /// Its description.
    #[inline]
    #[doc(hidden)]
    pub fn desc(&self) -> &DefDesc {
        let (types, attrs) = (&self.part.desc.types, &self.part.desc.attrs);
        types.get(self.index).unwrap_or_else(|| &attrs[self.index - types.len()])
    }

    /// The description that it is part of.
    #[inline]
    #[doc(hidden)]
    pub fn part(&self) -> &DialectPart {
        &self.part
    }

    /// Its interface tables, and what is derived from its description.
    #[inline]
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }
}
