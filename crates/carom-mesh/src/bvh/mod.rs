//! The bounding volume hierarchy (BVH): eight children a node, eight triangles a leaf.
//!
//! Both are stored axis by axis, so that one SIMD instruction works on all eight, and the tree is a
//! third as deep as a binary one. Dammertz, Hanika and Keller did this with four in "Shallow
//! Bounding Volume Hierarchies for Fast SIMD Ray Tracing of Incoherent Rays" (2008).

mod build;
mod collapse;
mod leaf;
mod order;
mod parallel;
mod prefetch;
mod sah;
mod shuffle;

pub use leaf::{Leaf, MAX_VERTICES};
pub use order::{Order, Orders};

use self::parallel::map_all;
use crate::{
    frame::TreeFrame,
    simd::{LANES, SoaVectors, each_lane},
};
use carom_math::{
    Aabb, Point,
    glam::{DVec3, Vec3},
};

/// A [`Child`] has 28 bits for a leaf's number, and at worst a leaf holds one triangle.
pub const MAX_TRIANGLES: usize = 1 << 28;

/// No path from the root has more nodes than this, so a traversal needs only a fixed stack.
pub const MAX_LEVELS: usize = 28;

/// A node's number or a leaf's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child(pub u32);

impl Child {
    pub const ROOT: Self = Self(0);
    const LEAF: u32 = 1 << 31;
    /// It holds only copies of the one triangle that the child before it holds.
    const COPY: u32 = 1 << 30;

    fn new_leaf(leaf: usize) -> Self {
        Self(Self::LEAF | leaf as u32)
    }

    fn marked_as_copy(self, is_copy: bool) -> Self {
        Self(if is_copy { self.0 | Self::COPY } else { self.0 & !Self::COPY })
    }

    #[inline]
    pub fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// Its place among the nodes, or among the leaves.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize % MAX_TRIANGLES
    }
}

// ANCHOR: node
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Node {
    /// The children's least corners, then their greatest.
    pub boxes: [SoaVectors; 2],
    pub children: [Child; LANES],
    /// The lanes that hold a child, in the order in which a ray should open them.
    pub orders: Orders,
}
// ANCHOR_END: node

/// A child always comes after its parent in `nodes`, and the root is first.
#[derive(Clone, Debug, PartialEq)]
pub struct Bvh {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    /// Like every box here it is in the [`TreeFrame`], if the mesh has one. No triangle is.
    pub bounds: Aabb,
    /// The sum of the sizes of a vertex's coordinates is at most this.
    pub magnitude: f64,
}

impl Node {
    pub const EMPTY: Self = Self {
        boxes: [[[0.0; LANES]; 3]; 2],
        children: [Child::ROOT; LANES],
        orders: Orders::EMPTY,
    };

    /// A bit for each lane that holds a child.
    #[inline]
    pub fn used(&self) -> u32 {
        self.orders.towards(0).lanes()
    }

    /// Likewise, leaving out a child that holds only copies of the one triangle that the child
    /// before it holds.
    #[inline]
    pub fn distinct(&self) -> u32 {
        let copy = |lane: usize| u32::from(self.children[lane].0 & Child::COPY != 0) << lane;
        self.used() & !(0..LANES).map(copy).sum::<u32>()
    }

    #[inline]
    pub fn child_bounds(&self, lane: usize) -> Aabb {
        Aabb::new(vector_in(&self.boxes[0], lane), vector_in(&self.boxes[1], lane))
    }

    pub fn set_child_bounds(&mut self, lane: usize, bounds: &Aabb) {
        put_vector(&mut self.boxes[0], lane, bounds.min);
        put_vector(&mut self.boxes[1], lane, bounds.max);
    }

    /// The box round all the children. With none it is inside out, and adds nothing to a union.
    pub fn bounds(&self) -> Aabb {
        let nothing = Aabb::new(Vec3::INFINITY, Vec3::NEG_INFINITY);
        each_lane(self.used()).fold(nothing, |all, lane| all.union(&self.child_bounds(lane)))
    }
}

impl Bvh {
    /// The same hierarchy round vertices that have moved, or a new one if two that a leaf keeps as
    /// one have parted.
    pub fn refitted(
        &self,
        vertices: &[Point],
        indices: &[[u32; 3]],
        frame: Option<&TreeFrame>,
    ) -> Self {
        let leaves = map_all(&self.leaves, |leaf| leaf.refitted(vertices, indices));
        match leaves.into_iter().collect() {
            Some(leaves) => Self::fitted(self.nodes.clone(), leaves, frame),
            None => Self::new(vertices, indices, frame),
        }
    }

    /// Fills in the nodes' boxes, children before parents.
    fn fitted(mut nodes: Vec<Node>, leaves: Vec<Leaf>, frame: Option<&TreeFrame>) -> Self {
        let summaries = map_all(&leaves, |leaf| (bounds_in(frame, leaf), leaf.is_one_triangle()));
        // For a node that holds only copies of one triangle, a leaf of them.
        let mut only_triangles = vec![None; nodes.len()];
        for index in (0..nodes.len()).rev() {
            let mut before = None;
            for lane in each_lane(nodes[index].used()) {
                let child = nodes[index].children[lane];
                let (bounds, only) = match (child.is_leaf(), child.index()) {
                    (true, leaf) => (summaries[leaf].0, summaries[leaf].1.then_some(leaf)),
                    (false, node) => (nodes[node].bounds(), only_triangles[node]),
                };
                let triangle = |leaf: usize| leaves[leaf].triangle(0);
                let is_copy = only.zip(before).is_some_and(|(p, q)| triangle(p) == triangle(q));
                nodes[index].children[lane] = child.marked_as_copy(is_copy);
                nodes[index].set_child_bounds(lane, &bounds);
                before = only;
            }
            only_triangles[index] = before.filter(|_| nodes[index].distinct() == 1);
        }
        let bounds = nodes[0].bounds();
        let bvh = Self { nodes, leaves, bounds, magnitude: extent(&bounds).element_sum() };
        debug_assert!(bvh.is_valid(frame));
        bvh
    }

    /// Whether children follow their parents, each box holds what is under it, no path is too long
    /// for a traversal's stack, and each triangle is in exactly one leaf.
    fn is_valid(&self, frame: Option<&TreeFrame>) -> bool {
        let (mut triangles, mut stack) = (Vec::new(), vec![(Child::ROOT, self.bounds, 0)]);
        while let Some((child, bounds, level)) = stack.pop() {
            let contents = if child.is_leaf() {
                let leaf = &self.leaves[child.index()];
                triangles.extend(each_lane(leaf.used).map(|lane| leaf.triangles[lane]));
                bounds_in(frame, leaf)
            } else {
                let node = &self.nodes[child.index()];
                for lane in each_lane(node.used()) {
                    let next = node.children[lane];
                    if !next.is_leaf() && next.index() <= child.index() || level >= MAX_LEVELS {
                        return false;
                    }
                    stack.push((next, node.child_bounds(lane), level + 1));
                }
                node.bounds()
            };
            if bounds.union(&contents) != bounds {
                return false;
            }
        }
        triangles.sort_unstable();
        triangles.into_iter().zip(0..).all(|(triangle, expected)| triangle == expected)
    }

    /// The boxes `depth` levels below the root, with those of the leaves that end sooner.
    pub fn boxes(&self, depth: usize) -> Vec<Aabb> {
        let mut level = vec![(Child::ROOT, self.bounds)];
        for _ in 0..depth.min(MAX_LEVELS) {
            for (child, bounds) in std::mem::take(&mut level) {
                if child.is_leaf() {
                    level.push((child, bounds));
                } else {
                    let node = &self.nodes[child.index()];
                    level.extend(
                        each_lane(node.used())
                            .map(|lane| (node.children[lane], node.child_bounds(lane))),
                    );
                }
            }
        }
        level.into_iter().map(|(_, bounds)| bounds).collect()
    }
}

fn bounds_in(frame: Option<&TreeFrame>, leaf: &Leaf) -> Aabb {
    let corners = each_lane(leaf.used).flat_map(|lane| leaf.triangle(lane).corners());
    frame.map_or_else(|| leaf.bounds(), |frame| frame.bounds(corners))
}

#[inline]
fn vector_in([x, y, z]: &SoaVectors, lane: usize) -> Vec3 {
    Vec3::new(x[lane], y[lane], z[lane])
}

#[inline]
fn put_vector([x, y, z]: &mut SoaVectors, lane: usize, vector: Vec3) {
    (x[lane], y[lane], z[lane]) = vector.into();
}

/// The largest size of each coordinate in a box.
#[inline]
pub fn extent(bounds: &Aabb) -> DVec3 {
    bounds.max.max(-bounds.min).as_dvec3()
}
