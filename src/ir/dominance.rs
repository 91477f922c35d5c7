//! Which blocks of a region every path to a block goes through.

use foldhash::HashMap;
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{BlockId, Graph, RegionId};

pub struct Dominators {
    /// Each reachable block's span in a depth-first walk of the dominator tree.
    spans: HashMap<BlockId, std::ops::Range<usize>>,
}

impl Dominators {
    pub fn of<Kind>(graph: &Graph<Kind>, region: RegionId) -> Self {
        let blocks = graph.blocks(region);
        let mut flow = DiGraph::<(), ()>::new();
        let nodes: HashMap<_, _> = blocks.iter().map(|&block| (block, flow.add_node(()))).collect();
        for &block in blocks {
            for successor in graph.last_op(block).map_or(&[][..], |last| graph[last].successors()) {
                flow.add_edge(nodes[&block], nodes[successor], ());
            }
        }
        let tree = dominators::simple_fast(&flow, NodeIndex::new(0));
        let mut children = vec![Vec::new(); blocks.len()];
        for node in flow.node_indices() {
            if let Some(parent) = tree.immediate_dominator(node) {
                children[parent.index()].push(node.index());
            }
        }

        let mut spans = HashMap::default();
        let mut path = vec![(0, 0)];
        let mut visited = 1;
        while let Some(&(node, start)) = path.last() {
            if let Some(child) = children[node].pop() {
                path.push((child, visited));
                visited += 1;
            } else {
                spans.insert(blocks[node], start..visited);
                path.pop();
            }
        }
        Self { spans }
    }

    /// `None` if no path reaches `block`.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> Option<bool> {
        let start = self.spans.get(&block)?.start;
        Some(self.spans.get(&dominator).is_some_and(|span| span.contains(&start)))
    }
}
