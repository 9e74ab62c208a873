//! The dominator or post-dominator tree of one region, by Lengauer and Tarjan's algorithm.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Ir, List, Region};

/// Node 0 stands above the entry block, or above all exits. The others are numbered in the order
/// that a depth-first search finds them, so a node's dominators have smaller numbers.
const ROOT: usize = 0;

/// Which blocks of a region dominate, or post-dominate, which.
#[derive(Clone, Debug)]
pub struct DomTree {
    numbers: FxHashMap<Block, usize>,
    /// The block of each node after the root.
    blocks: Vec<Block>,
    parent: Vec<usize>,
    /// A node's position in the tree's pre-order. Its subtree follows it there.
    position: Vec<usize>,
    size: Vec<usize>,
}

impl DomTree {
    /// The dominator tree. Blocks that the entry does not reach are not in it.
    pub fn new(ir: &Ir, region: Region) -> Self {
        Self::build(region.entry(ir), |block| block.successors(ir))
    }

    /// The post-dominator tree. A loop that never exits counts as exiting at its last block.
    pub fn post(ir: &Ir, region: Region) -> Self {
        let blocks = region.blocks(ir);
        let exits = blocks.iter().filter(|block| block.successors(ir).is_empty());
        Self::build(exits.chain(blocks.iter().rev()).copied(), |block| block.predecessors(ir))
    }

    /// Each of `starts` that no earlier one reaches becomes a child of the root.
    fn build(
        starts: impl IntoIterator<Item = Block>,
        edges: impl Fn(Block) -> List<Block>,
    ) -> Self {
        let (mut numbers, mut blocks) = (FxHashMap::default(), Vec::new());
        let mut search_parent = vec![ROOT];
        let mut sources: Vec<List<usize>> = vec![List::new()];
        for start in starts {
            let mut pending =
                Vec::from_iter((!numbers.contains_key(&start)).then_some((ROOT, start)));
            while let Some((from, block)) = pending.pop() {
                let node = *numbers.entry(block).or_insert(sources.len());
                if node == sources.len() {
                    blocks.push(block);
                    search_parent.push(from);
                    sources.push(List::new());
                    pending.extend(edges(block).into_iter().rev().map(|next| (node, next)));
                }
                sources[node].push(from);
            }
        }
        let parent = immediate_dominators(&search_parent, &sources);

        let count = parent.len();
        let mut size = vec![1; count];
        for node in (1..count).rev() {
            size[parent[node]] += size[node];
        }
        let (mut position, mut next_child) = (vec![0; count], vec![1; count]);
        for node in 1..count {
            position[node] = next_child[parent[node]];
            next_child[parent[node]] += size[node];
            next_child[node] = position[node] + 1;
        }
        Self { numbers, blocks, parent, position, size }
    }

    fn block(&self, node: usize) -> Option<Block> {
        Some(self.blocks[node.checked_sub(1)?])
    }

    fn is_above(&self, upper: usize, lower: usize) -> bool {
        self.position[lower].wrapping_sub(self.position[upper]) < self.size[upper]
    }

    /// Whether the block is in the tree, which for dominators means that the entry reaches it.
    pub fn contains(&self, block: Block) -> bool {
        self.numbers.contains_key(&block)
    }

    /// Whether `a` is `b` or is above it. Every block dominates one that is not in the tree.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        match (self.numbers.get(&a), self.numbers.get(&b)) {
            (Some(&a), Some(&b)) => self.is_above(a, b),
            (_, b) => b.is_none(),
        }
    }

    /// The block just above `block`.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.block(self.parent[*self.numbers.get(&block)?])
    }

    /// The lowest block that dominates both.
    pub fn common_dominator(&self, a: Block, b: Block) -> Option<Block> {
        let (mut a, b) = (*self.numbers.get(&a)?, *self.numbers.get(&b)?);
        while !self.is_above(a, b) {
            a = self.parent[a];
        }
        self.block(a)
    }

    /// The blocks, each directly followed by those below it.
    pub fn pre_order(&self) -> Vec<Block> {
        let mut ordered = self.blocks.clone();
        for (index, &block) in self.blocks.iter().enumerate() {
            ordered[self.position[index + 1] - 1] = block;
        }
        ordered
    }
}

fn immediate_dominators(search_parent: &[usize], sources: &[List<usize>]) -> Vec<usize> {
    let count = sources.len();
    let mut forest = Forest {
        semi: (0..count).collect(),
        best: (0..count).collect(),
        ancestor: vec![None; count],
        path: Vec::new(),
    };
    let mut dominator = vec![ROOT; count];
    let mut waiting: Vec<List<usize>> = vec![List::new(); count];
    for node in (1..count).rev() {
        for &source in &sources[node] {
            let best = forest.best_above(source);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        waiting[forest.semi[node]].push(node);
        let parent = search_parent[node];
        forest.ancestor[node] = Some(parent);
        for waiter in std::mem::take(&mut waiting[parent]) {
            let best = forest.best_above(waiter);
            dominator[waiter] = if forest.semi[best] < forest.semi[waiter] { best } else { parent };
        }
    }
    for node in 1..count {
        if dominator[node] != forest.semi[node] {
            dominator[node] = dominator[dominator[node]];
        }
    }
    dominator
}

/// The part of the search tree that has been processed, with its paths compressed.
struct Forest {
    semi: Vec<usize>,
    best: Vec<usize>,
    ancestor: Vec<Option<usize>>,
    path: Vec<(usize, usize)>,
}

impl Forest {
    /// The node with the smallest semidominator from `node` up to, but without, its tree's top.
    fn best_above(&mut self, node: usize) -> usize {
        let mut lower = node;
        while let Some(upper) = self.ancestor[lower].filter(|&upper| self.ancestor[upper].is_some())
        {
            self.path.push((lower, upper));
            lower = upper;
        }
        while let Some((lower, upper)) = self.path.pop() {
            if self.semi[self.best[upper]] < self.semi[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestor[lower] = self.ancestor[upper];
        }
        self.best[node]
    }
}
