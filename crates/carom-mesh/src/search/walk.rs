//! The one descent of the tree that every search on a single mesh shares.

use crate::{
    Mesh, Triangle,
    lanes::{LANES, Lanes, Stored, at_most, each_lane, splat},
    tree::{Child, MOST_LEVELS, Node, triangle_in},
};
use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

/// The lanes that a test could not rule out, and for each a key: a lower bound on its distance or time, zero or more.
pub struct Candidates<S: Simd> {
    pub mask: u32,
    pub keys: Lanes<S>,
}

impl<S: Simd> Candidates<S> {
    /// Removes and gives the lane with the least key, unless that is beyond `limit`.
    #[inline(always)]
    pub fn take_nearest(&mut self, limit: f32) -> Option<usize> {
        let keys = self.keys.to_array();
        let mut nearest = u64::MAX;
        for lane in each_lane(self.mask) {
            nearest = nearest.min(u64::from(keys[lane].to_bits()) << 32 | lane as u64);
        }
        let lane = (self.mask != 0).then_some(nearest as usize % LANES)?;
        self.mask ^= 1 << lane;
        (keys[lane] <= limit).then_some(lane)
    }
}

// ANCHOR: kernel
pub trait Kernel<S: Simd> {
    /// The greatest key that something within the caller's limit can have.
    fn key_limit(&self, limit: f64) -> f32;
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S>;
    fn triangles(&self, simd: S, corners: &[Stored; 3], limit: f32) -> Candidates<S>;
}
// ANCHOR_END: kernel

// ANCHOR: walk
#[inline(always)]
pub fn walk<S: Simd>(
    simd: S,
    mesh: &Mesh,
    kernel: &impl Kernel<S>,
    limit: f64,
    mut visit: impl FnMut(usize, &Triangle) -> f64,
) {
    let (nodes, packets) = (&mesh.tree().nodes[..], &mesh.tree().packets[..]);
    let (mut at, mut limit, mut waiting) = (Child::ROOT, kernel.key_limit(limit), Waiting(ArrayVec::new()));
    loop {
        if !at.is_leaf() {
            let node = &nodes[at.node()];
            let Candidates { mask, keys } = kernel.children(simd, node, limit);
            if mask & node.used != 0 {
                at = waiting.all_but_nearest(mask & node.used, &keys.to_array(), &node.children);
                continue;
            }
        } else {
            let packet = &packets[at.packet()];
            let placed;
            let corners = match &mesh.space {
                None => &packet.corners,
                Some(space) => {
                    placed = space.corners(simd, &packet.corners);
                    &placed
                }
            };
            let mut candidates = kernel.triangles(simd, corners, limit);
            candidates.mask &= at.used();
            while let Some(lane) = candidates.take_nearest(limit) {
                let wanted = visit(packet.triangles[lane] as usize, &triangle_in(corners, lane));
                if wanted < 0.0 {
                    return;
                }
                limit = kernel.key_limit(wanted);
                candidates.mask &= at_most(candidates.keys, splat(simd, limit));
            }
        }
        let Some(next) = waiting.next_within(limit) else { return };
        at = next;
    }
}
// ANCHOR_END: walk

/// Children still to visit, the nearest of each node's on top.
///
/// An entry is a key's bits above the child's: floats that are not negative sort as their bits do.
struct Waiting(ArrayVec<u64, { (LANES - 1) * MOST_LEVELS }>);

impl Waiting {
    /// Stacks the children in `mask`, which is not empty, except for the nearest, which it gives.
    #[inline(always)]
    fn all_but_nearest(&mut self, mask: u32, keys: &[f32; LANES], children: &[Child; LANES]) -> Child {
        let entry = |lane: usize| u64::from(keys[lane].to_bits()) << 32 | u64::from(children[lane].0);
        let (first, others) = (mask.trailing_zeros() as usize % LANES, mask & (mask - 1));
        if others == 0 {
            return children[first];
        }
        let (mut nearest, siblings) = (entry(first), self.0.len());
        for lane in each_lane(others) {
            // An insertion sort out of `min` and `max`, which has no branch to mispredict.
            let mut carried = entry(lane).max(nearest);
            nearest = entry(lane).min(nearest);
            for stacked in &mut self.0[siblings..] {
                (*stacked, carried) = (carried.max(*stacked), carried.min(*stacked));
            }
            self.0.push(carried);
        }
        Child(nearest as u32)
    }

    #[inline(always)]
    fn next_within(&mut self, limit: f32) -> Option<Child> {
        loop {
            let entry = self.0.pop()?;
            if f32::from_bits((entry >> 32) as u32) <= limit {
                return Some(Child(entry as u32));
            }
        }
    }
}
