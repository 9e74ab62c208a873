//! Ops, blocks, regions and values.
//!
//! Every change checks its handles and conditions before it links anything, so a panic leaves the IR
//! whole.

mod attrs;
mod block;
mod builder;
mod cast;
mod clone;
mod confine;
mod create;
mod equality;
mod erase;
mod groups;
mod handles;
mod infos;
mod journal;
mod op;
mod order;
mod placement;
mod region;
mod segments;
mod side_table;
mod state;
pub(crate) mod storage;
mod tasks;
mod value;
mod walk;

use std::fmt;
use std::ops::Deref;

pub use builder::Builder;
pub use cast::{OpCast, OpKind};
pub use clone::IrMap;
pub use equality::Equivalence;
pub use handles::{Block, Handle, Op, Region, Value};
pub use journal::{Change, Recorder};
pub use placement::InsertPoint;
pub(crate) use segments::group_range;
pub use side_table::SideTable;
pub use state::{OpParts, OpState};
pub use value::{Definition, Use};
pub use walk::{Walk, Walker};

use crate::context::Context;
use confine::Task;
use infos::Infos;
use storage::Storage;

/// A short list that borrows nothing, so the IR can change while it is held.
pub type List<T> = smallvec::SmallVec<[T; 4]>;

/// Owns ops, blocks, regions and values, and frees them all when it is dropped.
///
/// It derefs to its [`Context`], so `&ir` serves wherever a context is wanted.
pub struct Ir {
    ctx: Context,
    pub(crate) store: Storage,
    infos: Infos,
    task: Option<Task>,
    journal: Option<Vec<Change>>,
}

impl Ir {
    /// An empty IR.
    pub fn new(ctx: &Context) -> Self {
        let (store, infos) = (Storage::new(), Infos::default());
        Self { ctx: ctx.clone(), store, infos, task: None, journal: None }
    }

    /// Its context.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.ctx
    }
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.ctx
    }
}

/// A call that takes `&mut impl AsMut<Ir>` may read a [`Builder`] in its other arguments. Rust
/// refuses that where the builder has to deref to `&mut Ir`.
impl AsMut<Ir> for Ir {
    #[inline]
    fn as_mut(&mut self) -> &mut Ir {
        self
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ir").finish_non_exhaustive()
    }
}

#[cold]
#[track_caller]
fn out_of_range(what: &str, position: usize, len: usize) -> ! {
    panic!("there is no {what} #{position}: the count is {len}")
}
