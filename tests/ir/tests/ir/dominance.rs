//! Dominance, compared with petgraph's.

use fastrand::Rng;
use opsmith::analysis::{DomTree, Dominance};
use opsmith::{Block, Builder, Ir, Region};
use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{holder, new_ir, push, state};

fn region_of(ir: &mut Ir, edges: &[Vec<usize>]) -> (Region, Vec<Block>) {
    let region = Region::new(ir);
    let blocks: Vec<Block> = edges.iter().map(|_| region.add_block(ir, &[])).collect();
    for (&block, targets) in blocks.iter().zip(edges) {
        let branch = state(ir, "t.br").with_successors(targets.iter().map(|&at| blocks[at]));
        Builder::at_end(ir, block).create(&branch);
    }
    (region, blocks)
}

#[test]
fn trees_of_random_graphs_match() {
    for seed in 0..300 {
        let (mut rng, mut ir) = (Rng::with_seed(seed), new_ir());
        let count = rng.usize(1..24);
        let edges: Vec<Vec<usize>> =
            (0..count).map(|_| (0..rng.usize(..4)).map(|_| rng.usize(..count)).collect()).collect();
        let (region, blocks) = region_of(&mut ir, &edges);
        for post in [false, true] {
            let mut graph = DiGraph::<(), ()>::new();
            let nodes: Vec<NodeIndex> = (0..=count).map(|_| graph.add_node(())).collect();
            for (from, targets) in edges.iter().enumerate() {
                for &to in targets {
                    let (from, to) = if post { (to, from) } else { (from, to) };
                    graph.add_edge(nodes[from], nodes[to], ());
                }
                if if post { targets.is_empty() } else { from == 0 } {
                    graph.add_edge(nodes[count], nodes[from], ());
                }
            }
            let expected = simple_fast(&graph, nodes[count]);
            let above = |at: usize| expected.dominators(nodes[at]).map(Vec::from_iter);
            if post && (0..count).any(|at| above(at).is_none()) {
                continue;
            }
            let tree = if post { DomTree::post(&ir, region) } else { DomTree::new(&ir, region) };
            for b in 0..count {
                let parent = expected.immediate_dominator(nodes[b]);
                assert_eq!(
                    tree.immediate_dominator(blocks[b]),
                    parent.and_then(|node| blocks.get(node.index()).copied())
                );
                for a in 0..count {
                    let dominates = above(b).is_none_or(|above| above.contains(&nodes[a]));
                    assert_eq!(tree.dominates(blocks[a], blocks[b]), dominates, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let mut ir = new_ir();
    let count = 50_000;
    let edges: Vec<Vec<usize>> = (0..count).map(|at| vec![(at + 1).min(count - 1), 1]).collect();
    let (region, blocks) = region_of(&mut ir, &edges);
    let tree = DomTree::new(&ir, region);
    assert_eq!(tree.immediate_dominator(blocks[count - 1]), Some(blocks[count - 2]));
    assert_eq!(tree.pre_order(), blocks);
}

#[test]
fn ops_and_values_dominate_across_regions() {
    let mut ir = new_ir();
    let (_, blocks) = region_of(&mut ir, &[vec![1], vec![]]);
    let early = push(&mut ir, blocks[1], "t.early", &[]);
    let (outer, body) = holder(&mut ir, "t.outer");
    blocks[1].push(&mut ir, outer);
    let inner = push(&mut ir, body, "t.inner", &[]);
    let late = push(&mut ir, blocks[1], "t.late", &[]);

    let (dominance, post) = (Dominance::new(), Dominance::post());
    assert!(dominance.value_dominates(&ir, early.result(&ir, 0), inner));
    assert!(!dominance.value_dominates(&ir, late.result(&ir, 0), inner));
    assert!(!dominance.value_dominates(&ir, body.argument(&ir, 0), late));
    assert!(
        dominance.op_dominates(&ir, outer, inner)
            && !dominance.op_properly_dominates(&ir, outer, inner)
    );
    assert!(dominance.block_dominates(&ir, blocks[0], body));
    assert!(post.op_dominates(&ir, late, inner) && !post.op_dominates(&ir, early, late));
    assert!(post.block_dominates(&ir, blocks[1], blocks[0]));
}
