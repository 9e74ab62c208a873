//! Named blobs, which text keeps in a section after the ops.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::context::{Context, Identifier, IntoIdentifier};

/// The content of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment in bytes that the data asks for: a power of two.
    pub alignment: u32,
    /// The bytes.
    pub data: Vec<u8>,
}

/// A name in the context under which a [`Blob`] may be kept. The bytes are never hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Resource(Identifier);

#[derive(Default)]
pub(crate) struct ResourceTable(Mutex<HashMap<Identifier, Entry>>);

#[derive(Default)]
struct Entry {
    blob: Option<Arc<Blob>>,
    /// How many later resources wanted this name.
    namesakes: usize,
}

impl ResourceTable {
    fn lock(&self) -> MutexGuard<'_, HashMap<Identifier, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }
}

impl Resource {
    /// A new resource. If the context already has one of this name, a number is added: `name_1`.
    pub fn new(ctx: &Context, name: impl IntoIdentifier, blob: Option<Blob>) -> Self {
        let wanted = name.into_identifier(ctx);
        let mut table = ctx.0.resources.lock();
        let mut name = wanted;
        while table.contains_key(&name) {
            let first = table.entry(wanted).or_default();
            first.namesakes += 1;
            let suffix = format!("_{}", first.namesakes);
            name = Identifier::from_bytes(ctx, &[wanted.as_bytes(ctx), suffix.as_bytes()].concat());
        }
        table.insert(name, Entry { blob: blob.map(Arc::new), namesakes: 0 });
        Self(name)
    }

    /// The name, which is unique in the context.
    #[track_caller]
    pub fn name(self, ctx: &Context) -> Identifier {
        self.0.into_identifier(ctx)
    }

    /// The content, unless it was left out.
    #[track_caller]
    pub fn blob(self, ctx: &Context) -> Option<Arc<Blob>> {
        let name = self.name(ctx);
        ctx.0.resources.lock()[&name].blob.clone()
    }

    /// Gives or replaces the content.
    #[track_caller]
    pub fn set_blob(self, ctx: &Context, blob: Blob) {
        let name = self.name(ctx);
        ctx.0.resources.lock().entry(name).or_default().blob = Some(Arc::new(blob));
    }
}
