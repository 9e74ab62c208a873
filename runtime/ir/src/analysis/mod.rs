//! Facts derived from the IR. Each holds until the IR that it describes changes.

mod dom_tree;
mod dominance;
mod effects;
mod slice;
mod symbols;

pub use dom_tree::DomTree;
pub use dominance::Dominance;
pub(crate) use effects::EffectCache;
pub use slice::{SliceStep, control_flow_predecessors, walk_slice};
pub use symbols::{SymbolTable, SymbolTables, SymbolUse, Visibility};
