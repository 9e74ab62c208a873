//! Which callables call which.

use rustc_hash::FxHashMap;

use crate::analysis::SymbolTables;
use crate::interfaces::{CallOpInterface, CallableOpInterface};
use crate::{Ir, Op, Walk};

/// What is in a callable, leaving out what is in the callables that it holds.
#[derive(Default)]
pub(super) struct Contents {
    pub calls: Vec<CallOpInterface>,
    callables: Vec<CallableOpInterface>,
}

pub(super) fn calls_in(ir: &Ir, callable: Op) -> Contents {
    let mut contents = Contents::default();
    callable.walk(ir, |op: Op| {
        if let Some(inner) = op.cast(ir).filter(|_| op != callable) {
            contents.callables.push(inner);
            return Walk::Skip;
        }
        contents.calls.extend(op.cast::<CallOpInterface>(ir));
        Walk::Advance
    });
    contents
}

pub(super) struct Node {
    pub callable: CallableOpInterface,
    pub holds_callables: bool,
    /// The nodes that it calls or holds.
    edges: Vec<usize>,
    is_recursive: bool,
}

/// The callables that have a body.
pub(super) struct CallGraph {
    nodes: Vec<Node>,
    indices: FxHashMap<CallableOpInterface, usize>,
    order: Vec<usize>,
}

impl CallGraph {
    pub fn new(ir: &Ir, root: Op, tables: &mut SymbolTables) -> Self {
        let mut callables = root.walker().collect::<CallableOpInterface>(ir);
        callables.retain(|callable| callable.callable_region(ir).is_some());
        let indices: FxHashMap<_, _> = callables.iter().copied().zip(0..).collect();
        let node = |callable: CallableOpInterface| {
            let Contents { calls, callables: held } = calls_in(ir, callable.into());
            let holds_callables = !held.is_empty();
            let targets = calls.iter().filter_map(|call| call.resolve(ir, tables)).chain(held);
            let edges = targets.filter_map(|target| indices.get(&target).copied()).collect();
            Node { callable, holds_callables, edges, is_recursive: false }
        };
        let nodes = callables.into_iter().map(node).collect();
        let mut graph = Self { nodes, indices, order: Vec::new() };
        graph.find_cycles();
        graph
    }

    /// Each node after those that it reaches, unless they reach it too.
    pub fn callees_first(&self) -> impl Iterator<Item = &Node> {
        self.order.iter().map(|&index| &self.nodes[index])
    }

    /// Whether it is in the graph, and cannot reach itself.
    pub fn is_inlinable(&self, callable: CallableOpInterface) -> bool {
        self.indices.get(&callable).is_some_and(|&index| !self.nodes[index].is_recursive)
    }

    /// Finds the strongly connected components by Gabow's method, without recursion.
    fn find_cycles(&mut self) {
        const ORDERED: usize = usize::MAX;
        // Each node's position in `open`, from when it is first seen until it is ordered.
        let mut positions = vec![None; self.nodes.len()];
        // `starts` cuts `open` into the runs that are known to be strongly connected.
        let (mut open, mut starts) = (Vec::new(), Vec::new());
        let mut path = Vec::new();
        for first in 0..self.nodes.len() {
            let mut target = Some(first);
            loop {
                match target.map(|node| (node, positions[node])) {
                    Some((node, None)) => {
                        positions[node] = Some(open.len());
                        starts.push(open.len());
                        path.push((node, open.len(), 0));
                        open.push(node);
                    }
                    Some((_, Some(position))) => {
                        while starts.pop_if(|start| *start > position).is_some() {}
                    }
                    None => {
                        let (_, position, _) = path.pop().expect("its edges just ran out");
                        if starts.pop_if(|start| *start == position).is_some() {
                            let has_several = open.len() - position > 1;
                            for index in open.drain(position..) {
                                let node = &mut self.nodes[index];
                                node.is_recursive = has_several || node.edges.contains(&index);
                                positions[index] = Some(ORDERED);
                                self.order.push(index);
                            }
                        }
                    }
                }
                let Some((node, _, next_edge)) = path.last_mut() else { break };
                target = self.nodes[*node].edges.get(*next_edge).copied();
                *next_edge += 1;
            }
        }
    }
}
