//! Data attached to a definition by its Rust type.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

const BUCKETS: usize = 16;

type Link = OnceLock<Box<Entry<dyn Any + Send + Sync>>>;

struct Entry<T: ?Sized> {
    next: Link,
    value: T,
}

/// Holds at most one value of each Rust type: interface tables, and what is derived from a
/// description on first use. A lookup takes constant time and no lock.
#[derive(Default)]
pub struct Extensions([Link; BUCKETS]);

impl Extensions {
    #[inline]
    fn bucket<T: Any>(&self) -> &Link {
        &self.0[FxBuildHasher.hash_one(TypeId::of::<T>()) as usize % BUCKETS]
    }

    /// The value of type `T`.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let mut link = self.bucket::<T>();
        loop {
            let entry = link.get()?;
            if let Some(value) = entry.value.downcast_ref() {
                return Some(value);
            }
            link = &entry.next;
        }
    }

    /// The value of type `T`, made first if there is none. Threads that race may each run `make`.
    #[inline]
    pub fn get_or_init<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.get().unwrap_or_else(|| self.insert(make()))
    }

    /// Adds `value`, unless there already is one of its type, and returns the one that is kept.
    #[cold]
    pub fn insert<T: Any + Send + Sync>(&self, value: T) -> &T {
        let entry = Box::new(Entry { next: Link::new(), value });
        let kept = Self::insert_entry(self.bucket::<T>(), entry);
        kept.downcast_ref().expect("the kept value has the same type")
    }

    fn insert_entry(mut link: &Link, entry: Box<Entry<dyn Any + Send + Sync>>) -> &dyn Any {
        let id = entry.value.type_id();
        let mut entry = Some(entry);
        loop {
            let found = link.get_or_init(|| entry.take().expect("the loop ends once it is taken"));
            if found.value.type_id() == id {
                return &found.value;
            }
            link = &found.next;
        }
    }
}
