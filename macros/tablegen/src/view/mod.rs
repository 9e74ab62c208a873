//! The public, read-only handles on what an evaluation made.

mod origin;
mod record;
mod value;

pub use origin::TextOrigin;
pub use record::{Class, Field, Record, Records};
pub(crate) use record::{expansion_notes, inheritance_notes};
pub use value::{Dag, DagArg, List, Value, ValueKind};
