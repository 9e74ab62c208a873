//! Copies ops and regions.

use rustc_hash::FxHashMap;

use super::{Block, Ir, List, Op, OpState, Region, Value};

/// What stands for which value, block and op in a clone. Cloning reads it and adds to it.
#[derive(Clone, Debug, Default)]
pub struct IrMap {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    ops: FxHashMap<Op, Op>,
}

impl IrMap {
    /// A map in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `to` stand for `from`.
    pub fn map_value(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Makes each of `to` stand for the value at the same position in `from`.
    pub fn map_values(&mut self, from: &[Value], to: &[Value]) {
        assert!(from.len() == to.len(), "the two lists differ in length");
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    /// Makes `to` stand for `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What stands for `value`, which may be itself.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for each of `values`.
    pub fn values(&self, values: &[Value]) -> List<Value> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    /// What stands for `block`, which may be itself.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    /// The clone of `op`, if one was made.
    pub fn op(&self, op: Op) -> Option<Op> {
        self.ops.get(&op).copied()
    }
}

impl Op {
    /// A copy with all that is inside it, in no block. It uses the same outside values.
    #[track_caller]
    pub fn deep_clone(self, ir: &mut Ir) -> Op {
        self.clone_with(ir, &mut IrMap::new())
    }

    /// A copy with all that is inside it, in no block. Outside values and blocks go through `map`.
    #[track_caller]
    pub fn clone_with(self, ir: &mut Ir, map: &mut IrMap) -> Op {
        let ops: Vec<Op> = self.walker().collect(ir);
        let clone = copy_op(ir, self, map);
        copy_into_blocks(ir, &ops[1..], map);
        connect(ir, &ops, map);
        clone
    }

    /// Its name, location, operands, result types, attributes and successors, but no regions.
    #[track_caller]
    pub fn state(self, ir: &Ir) -> OpState {
        let mut discardable: Vec<_> = self.iter_discardable_attrs(ir).collect();
        discardable.reverse();
        OpState {
            name: self.name(ir),
            location: self.location(ir),
            operands: self.operands(ir),
            results: self.result_types(ir),
            slots: self.slots(ir).collect(),
            discardable,
            regions: List::new(),
            successors: self.successors(ir),
        }
    }
}

impl Region {
    /// A detached copy. Outside values and blocks go through `map`.
    ///
    /// An argument of the entry block that `map` already has is left out, so that its stand-in
    /// is used.
    #[track_caller]
    pub fn clone_with(self, ir: &mut Ir, map: &mut IrMap) -> Region {
        let ops: Vec<Op> = self.walker().collect(ir);
        let clone = copy_blocks(ir, self, map, true);
        copy_into_blocks(ir, &ops, map);
        connect(ir, &ops, map);
        clone
    }
}

/// Copies a region with its blocks, but not their ops.
fn copy_blocks(ir: &mut Ir, region: Region, map: &mut IrMap, keep_mapped: bool) -> Region {
    let clone = Region::new(ir);
    for block in region.blocks(ir) {
        let copy = clone.add_block(ir, &[]);
        map.map_block(block, copy);
        for argument in block.arguments(ir) {
            if !(keep_mapped && block.is_entry(ir) && map.values.contains_key(&argument)) {
                let (ty, location) = (argument.ty(ir), argument.location(ir));
                map.map_value(argument, copy.add_argument(ir, ty, location));
            }
        }
    }
    clone
}

/// Copies an op with its blocks. Operands and successors wait, since they may refer forwards.
fn copy_op(ir: &mut Ir, op: Op, map: &mut IrMap) -> Op {
    let mut state = op.state(ir);
    state.operands.clear();
    state.successors.clear();
    state.regions =
        op.regions(ir).iter().map(|&region| copy_blocks(ir, region, map, false)).collect();
    let copy = state.create(ir);
    map.values.extend(op.iter_results(ir).zip(copy.iter_results(ir)));
    map.ops.insert(op, copy);
    copy
}

/// Copies ops, given in pre-order, to the ends of the copies of their blocks.
fn copy_into_blocks(ir: &mut Ir, ops: &[Op], map: &mut IrMap) {
    for &op in ops {
        let copy = copy_op(ir, op, map);
        let block = map.block(op.block(ir).expect("a nested op is in a block"));
        ir.link_op(copy, block.index, super::storage::NONE);
    }
}

#[track_caller]
fn connect(ir: &mut Ir, ops: &[Op], map: &IrMap) {
    for &op in ops {
        let copy = map.ops[&op];
        copy.set_operands(ir, &map.values(&op.operands(ir)));
        if op.num_successors(ir) > 0 {
            let blocks: List<Block> =
                op.successors(ir).iter().map(|&block| map.block(block)).collect();
            copy.set_successors(ir, &blocks);
        }
    }
}
