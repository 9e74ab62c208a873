//! Ops that have graph regions beside ordinary ones.

use crate::Op;
use crate::generated::interface;

/// Whether order matters in a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionKind {
    /// Control flows through its blocks, and a definition must dominate its uses.
    SsaCfg,
    /// It has one block, whose ops may use each other in any order.
    Graph,
}

interface! {
    /// An op that says which of its regions are graphs. With `HasOnlyGraphRegion`, all are.
    pub struct RegionKindInterface(Op) for Op = "mlir::RegionKindInterface";

    /// The methods of [`RegionKindInterface`].
    pub trait RegionKindInterfaceMethods {}
    static {
        /// The kind of the region at `position`.
        fn region_kind(position: usize) -> RegionKind;
    }
}

impl RegionKindInterfaceMethods for super::Declared {
    fn region_kind(_: usize) -> RegionKind {
        RegionKind::Graph
    }
}
