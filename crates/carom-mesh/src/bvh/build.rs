//! Building the BVH: a binary tree from the top down, which is then collapsed into a wide one.
//!
//! The boxes are filled in afterwards, by the same pass that refits them.

use super::{
    Bvh,
    collapse::{Branch, MAX_DEPTH, Subtree, collapse},
    leaf::{Leaf, SeenVertices},
    sah::{Group, Primitive},
};
use crate::{frame::TreeFrame, simd::LANES};
use carom_math::Point;

/// Below this depth groups are simply halved, until a leaf is sure to hold them: 26 times at most.
const MAX_SAH_DEPTH: usize = MAX_DEPTH - 27;

struct Builder<'a> {
    vertices: &'a [Point],
    indices: &'a [[u32; 3]],
    seen: SeenVertices,
    /// Children come before their parents.
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
}

impl Bvh {
    /// There must be a triangle, and every index must be in range.
    pub fn new(vertices: &[Point], indices: &[[u32; 3]], frame: Option<&TreeFrame>) -> Self {
        let turned = frame.map(|frame| frame.turned(vertices));
        let mut primitives =
            Primitive::of_triangles(turned.as_deref().unwrap_or(vertices), indices);
        let mut builder = Builder::new(vertices, indices, indices.len());
        let root = builder.add(Group::new(&mut primitives), 0).child;
        drop(primitives);
        builder.leaves.shrink_to_fit();
        Self::fitted(collapse(&builder.branches, root), builder.leaves, frame)
    }
}

impl<'a> Builder<'a> {
    fn new(vertices: &'a [Point], indices: &'a [[u32; 3]], triangles: usize) -> Self {
        // Most leaves are nearly full.
        let room = triangles / (LANES - 2);
        let (branches, leaves) = (Vec::with_capacity(room), Vec::with_capacity(room));
        Self { vertices, indices, seen: SeenVertices::new(), branches, leaves }
    }

    fn add(&mut self, group: Group<'_>, depth: usize) -> Subtree {
        if group.len() <= LANES
            && let Some(leaf) =
                Leaf::new(&group.triangles(), self.vertices, self.indices, &mut self.seen)
        {
            self.leaves.push(leaf);
            return Subtree::leaf(self.leaves.len() - 1);
        }
        let area = group.area();
        let (axis, halves) =
            if depth < MAX_SAH_DEPTH { group.split_by_sah() } else { group.halve() };
        let halves = self.add_both(halves, depth + 1);
        let (branch, subtree) = Branch::new(self.branches.len(), axis, area, halves);
        self.branches.push(branch);
        subtree
    }

    /// On two threads it gives the very tree that one would.
    fn add_both(&mut self, [low, high]: [Group<'_>; 2], depth: usize) -> [Subtree; 2] {
        #[cfg(feature = "rayon")]
        if super::parallel::is_worth_forking(high.len(), depth) {
            let mut other = Self::new(self.vertices, self.indices, high.len());
            let (low, mut high) = rayon::join(|| self.add(low, depth), || other.add(high, depth));
            let children = other.branches.iter_mut().flat_map(|branch| &mut branch.children);
            for child in children.chain([&mut high.child]) {
                let before = if child.is_leaf() { self.leaves.len() } else { self.branches.len() };
                child.0 += before as u32;
            }
            self.branches.append(&mut other.branches);
            self.leaves.append(&mut other.leaves);
            return [low, high];
        }
        [self.add(low, depth), self.add(high, depth)]
    }
}
