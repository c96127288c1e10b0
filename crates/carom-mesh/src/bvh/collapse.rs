//! Collapsing a binary tree into eight-wide nodes of the least area in all.
//!
//! A ray opens a node in proportion to its area. On the way up, each branch notes the least area
//! that its subtree needs if it is given one lane of a node, two, and so on. The way down hands out
//! the lanes accordingly.
//!
//! Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide
//! BVHs" (2017).

use super::{Child, MAX_LEVELS, Node, order::Orders};
use crate::simd::LANES;

/// Below this level a node shares its lanes evenly, so that it takes up three levels of branches.
const MAX_OPTIMAL_LEVELS: usize = 10;

/// No binary tree may be deeper, or the wide one could have too many levels.
pub const MAX_DEPTH: usize = MAX_OPTIMAL_LEVELS + 3 * (MAX_LEVELS - MAX_OPTIMAL_LEVELS);

pub struct Branch {
    /// The lower along `axis` first.
    pub children: [Child; 2],
    axis: u8,
    /// Given `i + 1` lanes, how many go to the first child; none if the branch is best as one node.
    shares: [u8; LANES],
    /// Likewise for the lanes of that node.
    own_share: u8,
}

/// A branch or a leaf, as its parent sees it.
pub struct Subtree {
    pub child: Child,
    /// Given `i + 1` lanes, the least area of the nodes that it needs.
    costs: [f32; LANES],
}

impl Subtree {
    pub fn leaf(index: usize) -> Self {
        Self { child: Child::new_leaf(index), costs: [0.0; LANES] }
    }
}

impl Branch {
    pub fn new(index: usize, axis: usize, area: f32, [low, high]: [Subtree; 2]) -> (Self, Subtree) {
        // Try each way to share each number of lanes between the children.
        let (mut costs, mut shares) = ([f32::INFINITY; LANES], [0; LANES]);
        for i in 1..LANES {
            for share in 1..=i {
                let cost = low.costs[share - 1] + high.costs[i - share];
                (costs[i], shares[i]) = std::hint::select_unpredictable(
                    cost < costs[i],
                    (cost, share as u8),
                    (costs[i], shares[i]),
                );
            }
        }
        // Or make it a node, which takes one lane and has eight of its own.
        let (as_node, own_share) = (area + costs[LANES - 1], shares[LANES - 1]);
        for (cost, share) in costs.iter_mut().zip(&mut shares) {
            if as_node < *cost {
                (*cost, *share) = (as_node, 0);
            }
        }
        let branch =
            Self { children: [low.child, high.child], axis: axis as u8, shares, own_share };
        (branch, Subtree { child: Child(index as u32), costs })
    }
}

/// The wide nodes, without their boxes.
pub fn collapse(branches: &[Branch], root: Child) -> Vec<Node> {
    let mut collapse = Collapse { branches, nodes: Vec::with_capacity(branches.len() / 4) };
    collapse.add_node(root, 0);
    collapse.nodes.shrink_to_fit();
    collapse.nodes
}

struct Collapse<'a> {
    branches: &'a [Branch],
    nodes: Vec<Node>,
}

impl Collapse<'_> {
    fn add_node(&mut self, top: Child, level: usize) -> Child {
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let mut open = OpenNode { children: [Child::ROOT; LANES], count: 0, level };
        let orders = self.fill(&mut open, top, LANES);
        (self.nodes[index].children, self.nodes[index].orders) = (open.children, orders);
        Child(index as u32)
    }

    /// Puts a subtree in at most so many lanes of a node.
    fn fill(&mut self, node: &mut OpenNode, child: Child, lanes: usize) -> Orders {
        if child.is_leaf() {
            return node.push(child);
        }
        let Branch { children: [low, high], axis, shares, own_share } =
            self.branches[child.index()];
        let share = match lanes {
            _ if node.level >= MAX_OPTIMAL_LEVELS => lanes / 2,
            LANES => own_share.into(),
            _ => shares[lanes - 1].into(),
        };
        if share == 0 {
            return node.push(self.add_node(child, node.level + 1));
        }
        let low = self.fill(node, low, share);
        Orders::split(axis.into(), low, self.fill(node, high, lanes - share))
    }
}

/// A node whose lanes are being filled.
struct OpenNode {
    children: [Child; LANES],
    count: usize,
    level: usize,
}

impl OpenNode {
    fn push(&mut self, child: Child) -> Orders {
        self.children[self.count] = child;
        self.count += 1;
        Orders::of_lane(self.count - 1)
    }
}
