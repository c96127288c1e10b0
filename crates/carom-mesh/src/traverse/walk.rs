//! The one depth-first walk of a tree that every traversal of a single mesh shares.
//!
//! A [`Kernel`] tests eight boxes or triangles at once. It gives each that it keeps a *key*: a
//! lower bound on its distance or time. The walk opens the child with the least key first and
//! stacks the rest. As the caller finds things its limit shrinks, and what lies beyond is never
//! opened.

use super::queue::{Candidates, Queue};
use crate::{
    bvh::{Leaf, MAX_LEVELS, Node, Order},
    instance::{Instance, model::Model, placement::PreparedPlacement},
    tolerance::MAGNITUDES,
    tree::Tree,
};
use arrayvec::ArrayVec;
use carom_math::{Aabb, Triangle, glam::Vec2};
use fearless_simd::prelude::*;

/// What a closure returns to end the traversal. Any negative number does.
pub const STOP: f64 = -1.0;

/// The tests that make one kind of traversal.
pub trait Kernel<S: Simd> {
    /// How the children of a node that pass are handed out.
    type Children: Queue<S>;
    /// Likewise the triangles of a leaf.
    type Triangles: Queue<S>;

    /// A node's children, in the order to open them if their keys do not decide it.
    #[inline(always)]
    fn order(&self, node: &Node) -> Order {
        node.orders.towards(0)
    }

    /// The least and greatest x and z, in the tree's space, of all within `bounds` and the key
    /// `limit`. With it a height field goes straight to those cells.
    #[inline(always)]
    fn footprint(&self, _bounds: &Aabb, _limit: f32) -> Option<[Vec2; 2]> {
        None
    }

    /// The greatest key that something within the caller's limit can have.
    fn key_limit(&self, limit: f64) -> f32;
    /// The children that may hold something within the key `limit`.
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S>;
    /// Likewise the triangles of a leaf that is in the world.
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S>;

    /// Whether something under the node touches beyond all doubt, if any touch at all is what the
    /// traversal is after.
    #[inline(always)]
    fn node_proves_hit(&self, _: S, _: &Node) -> bool {
        false
    }

    /// As [`Self::triangles`], but in such a traversal `None` if one touches beyond all doubt.
    #[inline(always)]
    fn close_calls(&self, simd: S, leaf: &Leaf, limit: f32) -> Option<Candidates<S>> {
        Some(self.triangles(simd, leaf, limit))
    }
}

/// Gives `true` if the kernel or `visit` ended the traversal.
#[inline(always)]
pub fn walk<S: Simd, K: Kernel<S>>(
    simd: S,
    mesh: Instance<'_>,
    kernel: &K,
    limit: f64,
    visit: impl FnMut(usize, &Triangle) -> f64,
) -> bool {
    // A function for each, since an unoptimised build gives every inlined copy its own stack space.
    match mesh.model {
        Model::Mesh(model) => simd.vectorize(
            #[inline(always)]
            || walk_tree(simd, &model.bvh, mesh.placement, kernel, limit, visit),
        ),
        Model::Grid(grid) => simd.vectorize(
            #[inline(always)]
            || walk_tree(simd, grid, mesh.placement, kernel, limit, visit),
        ),
    }
}

#[inline(always)]
pub fn walk_tree<S: Simd, T: Tree, K: Kernel<S>>(
    simd: S,
    tree: T,
    placement: Option<&PreparedPlacement>,
    kernel: &K,
    limit: f64,
    mut visit: impl FnMut(usize, &Triangle) -> f64,
) -> bool {
    let mut limit = kernel.key_limit(limit);
    let mut at = tree.start(|bounds| kernel.footprint(bounds, limit));
    let mut stack = ArrayVec::<(T::Parent, K::Children), MAX_LEVELS>::new();
    loop {
        if !T::is_leaf(at) {
            // Go down into the nearest child that passes, and stack the others.
            let spare = &mut None;
            let (node, parent) = tree.node(simd, at, spare);
            let candidates = kernel.children(simd, node, limit);
            let mut children = K::Children::new(simd, &candidates, kernel.order(node));
            if !children.is_empty() {
                if kernel.node_proves_hit(simd, node) {
                    return true;
                }
                at = T::child(parent, children.take());
                // Always pushing is faster than a branch that cannot be predicted.
                let length = stack.len() + usize::from(!children.is_empty());
                stack.push((parent, children));
                stack.truncate(length);
                tree.prefetch(simd, parent, candidates.kept.to_bitmask() as u32);
                continue;
            }
        } else {
            // Bring the leaf's triangles to the world, and hand over those that pass.
            let spare = &mut None;
            let (mut leaf, placed);
            leaf = tree.leaf(at, spare);
            if let Some(placement) = placement {
                placed = placement.leaf(simd, leaf);
                leaf = &placed;
            }
            let Some(candidates) = kernel.close_calls(simd, leaf, limit) else { return true };
            let mut triangles = K::Triangles::new(simd, &candidates, Order::RISING.only(leaf.used));
            while !triangles.is_empty() {
                let lane = triangles.take();
                let wanted = visit(leaf.triangles[lane] as usize, &leaf.triangle(lane));
                if wanted < 0.0 {
                    return true;
                }
                let shorter = kernel.key_limit(wanted);
                if shorter == limit {
                    continue;
                }
                limit = shorter;
                triangles.cull(limit);
                for (_, siblings) in &mut stack {
                    siblings.cull(limit);
                }
            }
        }
        // Go back up to the next sibling that is left.
        at = loop {
            let length = stack.len();
            let Some((parent, siblings)) = stack.last_mut() else { return false };
            if !siblings.is_empty() {
                let (next, is_last) = (T::child(*parent, siblings.take()), siblings.is_empty());
                stack.truncate(length - usize::from(is_last));
                break next;
            }
            stack.pop();
        };
    }
}

/// Whether `f32` kernels can be trusted on this mesh, in a query whose coordinates reach
/// `magnitude`.
#[inline]
pub fn is_in_range(mesh: Instance<'_>, magnitude: f64) -> bool {
    MAGNITUDES.contains(&magnitude) && mesh.placement.is_none_or(|placement| placement.is_in_range)
}

/// What stands in for [`walk`] near the limits of `f32`. An invalid query, whose magnitude is not
/// finite, finds nothing.
#[cold]
pub fn every_triangle(
    mesh: Instance<'_>,
    magnitude: f64,
    mut visit: impl FnMut(usize, &Triangle) -> f64,
) -> bool {
    magnitude.is_finite()
        && !mesh.triangles().all(|(index, triangle)| visit(index, &triangle) >= 0.0)
}
