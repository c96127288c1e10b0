//! Where an instance's triangles are stored.

use crate::{
    bvh::{Bvh, Child, Leaf, Node},
    frame::TreeFrame,
    grid::{Grid, Region},
    topology::Topology,
    tree::Tree,
};
use carom_math::{Aabb, Point};
use fearless_simd::Simd;
use std::sync::{Arc, OnceLock};

/// What all the clones and placements of a mesh share.
pub struct MeshModel {
    pub bvh: Bvh,
    pub frame: Option<TreeFrame>,
    pub vertices: Vec<Point>,
    pub indices: Arc<Vec<[u32; 3]>>,
    pub topology: OnceLock<Topology>,
}

impl MeshModel {
    pub fn topology(&self) -> &Topology {
        self.topology.get_or_init(|| Topology::new(&self.vertices, &self.indices))
    }
}

#[derive(Clone, Copy)]
pub enum Model<'a> {
    Mesh(&'a MeshModel),
    Grid(&'a Grid),
}

impl<'a> Model<'a> {
    /// The tightest box round the stored triangles.
    #[inline]
    pub fn bounds(self) -> &'a Aabb {
        self.frame().map_or(self.root_bounds(), |frame| &frame.stored_bounds)
    }

    /// Likewise, in the tree's frame.
    #[inline]
    pub fn root_bounds(self) -> &'a Aabb {
        match self {
            Self::Mesh(mesh) => &mesh.bvh.bounds,
            Self::Grid(grid) => &grid.bounds,
        }
    }

    #[inline]
    pub fn frame(self) -> Option<&'a TreeFrame> {
        match self {
            Self::Mesh(mesh) => mesh.frame.as_ref(),
            Self::Grid(_) => None,
        }
    }

    /// A box round every box of the tree, which the bounds on rounding error go by.
    #[inline]
    pub fn reach(self) -> &'a Aabb {
        match self {
            Self::Mesh(mesh) => &mesh.bvh.bounds,
            Self::Grid(grid) => &grid.reach,
        }
    }

    /// The sum of the sizes of the coordinates in that box is at most this.
    #[inline]
    pub fn magnitude(self) -> f64 {
        match self {
            Self::Mesh(mesh) => mesh.bvh.magnitude,
            Self::Grid(grid) => grid.magnitude,
        }
    }
}

/// A node or a leaf of either kind of tree.
#[derive(Clone, Copy)]
pub enum Id<'a> {
    Mesh(&'a Bvh, Child),
    Grid(&'a Grid, Region<'a>),
}

/// For a traversal of two trees, which need not be of one kind.
impl<'a> Tree for Model<'a> {
    type Id = Id<'a>;
    type Parent = Id<'a>;

    #[inline]
    fn root(self) -> Id<'a> {
        match self {
            Self::Mesh(mesh) => Id::Mesh(&mesh.bvh, Child::ROOT),
            Self::Grid(grid) => Id::Grid(grid, grid.root()),
        }
    }

    #[inline]
    fn is_leaf(id: Id<'a>) -> bool {
        match id {
            Id::Mesh(_, child) => child.is_leaf(),
            Id::Grid(_, region) => <&Grid>::is_leaf(region),
        }
    }

    #[inline(always)]
    fn node<'s>(
        self,
        simd: impl Simd,
        id: Id<'a>,
        spare: &'s mut Option<Node>,
    ) -> (&'s Node, Id<'a>)
    where
        Self: 's,
    {
        match id {
            Id::Mesh(bvh, child) => (bvh.node(simd, child, spare).0, id),
            Id::Grid(grid, region) => (grid.node(simd, region, spare).0, id),
        }
    }

    #[inline]
    fn child(parent: Id<'a>, lane: usize) -> Id<'a> {
        match parent {
            Id::Mesh(bvh, child) => Id::Mesh(bvh, bvh.nodes[child.index()].children[lane]),
            Id::Grid(grid, region) => Id::Grid(grid, <&Grid>::child(region, lane)),
        }
    }

    #[inline]
    fn leaf<'s>(self, id: Id<'a>, spare: &'s mut Option<Leaf>) -> &'s Leaf
    where
        Self: 's,
    {
        match id {
            Id::Mesh(bvh, child) => bvh.leaf(child, spare),
            Id::Grid(grid, region) => grid.leaf(region, spare),
        }
    }
}
