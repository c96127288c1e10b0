//! What a traversal needs of a tree: eight boxes to a node, and eight triangles to a leaf.
//!
//! A mesh stores both. A height field works them out from its heights as they are opened.

use crate::bvh::{Bvh, Child, Leaf, Node};
use carom_math::{Aabb, glam::Vec2};
use fearless_simd::Simd;

pub trait Tree: Copy {
    /// Names a node or a leaf.
    type Id: Copy;
    /// What is kept of an opened node, to find its children by.
    type Parent: Copy;

    /// The root is a node.
    fn root(self) -> Self::Id;
    /// Where to start a traversal. `footprint` takes the tree's bounds, and may give the least and
    /// greatest x and z that the traversal can reach within them.
    #[inline(always)]
    fn start(self, _footprint: impl FnOnce(&Aabb) -> Option<[Vec2; 2]>) -> Self::Id {
        self.root()
    }
    fn is_leaf(id: Self::Id) -> bool;
    /// A node that is not stored is put in `spare`.
    fn node<'s>(
        self,
        simd: impl Simd,
        id: Self::Id,
        spare: &'s mut Option<Node>,
    ) -> (&'s Node, Self::Parent)
    where
        Self: 's;
    /// A lane that is not in use may give anything.
    fn child(parent: Self::Parent, lane: usize) -> Self::Id;
    /// Likewise a leaf.
    fn leaf<'s>(self, id: Self::Id, spare: &'s mut Option<Leaf>) -> &'s Leaf
    where
        Self: 's;

    /// A hint that the children whose bits are set will be opened.
    #[inline(always)]
    fn prefetch(self, _: impl Simd, _: Self::Parent, _lanes: u32) {}
}

impl<'a> Tree for &'a Bvh {
    type Id = Child;
    type Parent = &'a Node;

    #[inline(always)]
    fn root(self) -> Child {
        Child::ROOT
    }

    #[inline(always)]
    fn is_leaf(id: Child) -> bool {
        id.is_leaf()
    }

    #[inline(always)]
    fn node<'s>(self, _: impl Simd, id: Child, _: &'s mut Option<Node>) -> (&'s Node, &'a Node)
    where
        Self: 's,
    {
        let node = &self.nodes[id.index()];
        (node, node)
    }

    #[inline(always)]
    fn child(parent: &Node, lane: usize) -> Child {
        parent.children[lane]
    }

    #[inline(always)]
    fn leaf<'s>(self, id: Child, _: &'s mut Option<Leaf>) -> &'s Leaf
    where
        Self: 's,
    {
        &self.leaves[id.index()]
    }

    #[inline(always)]
    fn prefetch(self, simd: impl Simd, parent: &Node, lanes: u32) {
        Bvh::prefetch(self, simd, parent, lanes);
    }
}
