//! The lanes that a test could not rule out, handed out one at a time with no sort and no branch.

use crate::{
    bvh::Order,
    simd::{LANES, Lanes, at_most, each_lane, splat},
};
use arrayvec::ArrayVec;
use fearless_simd::{mask32x8, prelude::*, u32x8};

/// The result of a test on eight boxes or triangles.
pub struct Candidates<S: Simd> {
    pub kept: mask32x8<S>,
    /// A lower bound on each lane's distance or time, zero or more.
    pub keys: Lanes<S>,
}

pub trait Queue<S: Simd>: Copy {
    /// The candidates that are in `order`.
    fn new(simd: S, candidates: &Candidates<S>, order: Order) -> Self;
    fn is_empty(&self) -> bool;
    /// Removes the next lane. The queue must not be empty.
    fn take(&mut self) -> usize;
    /// Removes the lanes whose keys are beyond `limit`.
    fn cull(&mut self, limit: f32);
}

/// Hands out every lane, from the first, whatever the limit.
#[derive(Clone, Copy)]
pub struct Unordered(u32);

impl<S: Simd> Queue<S> for Unordered {
    #[inline(always)]
    fn new(_: S, candidates: &Candidates<S>, order: Order) -> Self {
        Self(candidates.kept.to_bitmask() as u32 & order.lanes())
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn take(&mut self) -> usize {
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0.wrapping_sub(1);
        lane
    }

    #[inline(always)]
    fn cull(&mut self, _: f32) {}
}

/// Hands out the lanes in the order that it was given.
#[derive(Clone, Copy)]
pub struct InOrder<S: Simd> {
    order: Order,
    keys: Lanes<S>,
}

impl<S: Simd> Queue<S> for InOrder<S> {
    #[inline(always)]
    fn new(_: S, candidates: &Candidates<S>, order: Order) -> Self {
        Self { order: order.only(candidates.kept.to_bitmask() as u32), keys: candidates.keys }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    #[inline(always)]
    fn take(&mut self) -> usize {
        self.order.take()
    }

    #[inline(always)]
    fn cull(&mut self, limit: f32) {
        self.order = self.order.only(at_most(self.keys, splat(self.keys.simd, limit)));
    }
}

/// Hands out the lane with the least key first.
#[derive(Clone, Copy)]
pub struct NearestFirst<S: Simd> {
    /// A key's bits above its lane's number, or all ones: floats that are not negative sort as
    /// their bits do.
    ranks: u32x8<S>,
    /// The least of them, found ahead of time so that going back up a tree does not wait for it.
    next: u32,
    /// A bit for each lane at first. After that only their count is right.
    left: u32,
}

/// The bits of a key that a rank keeps: all but the sign, and the last three, which only rounds the
/// key down.
const KEY_BITS: u32 = i32::MAX as u32 & !(LANES as u32 - 1);

impl<S: Simd> Queue<S> for NearestFirst<S> {
    #[inline(always)]
    fn new(simd: S, candidates: &Candidates<S>, order: Order) -> Self {
        let (used, lanes) = (order.lanes(), u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
        // `used` is known long before the test is done, so it is kept out of the wait for that.
        let unused = (u32x8::splat(simd, !used) >> lanes & 1) * u32::MAX;
        let ranks = candidates.keys.to_bits() & KEY_BITS | (lanes | unused);
        let ranks = candidates.kept.select(ranks, u32x8::splat(simd, u32::MAX));
        Self { ranks, next: ranks.reduce_min(), left: candidates.kept.to_bitmask() as u32 & used }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.left == 0
    }

    #[inline(always)]
    fn take(&mut self) -> usize {
        let rank = self.next;
        self.ranks |= self.ranks.simd_eq(rank).to_vector().cast_unsigned();
        self.next = self.ranks.reduce_min();
        self.left &= self.left.wrapping_sub(1);
        rank as usize % LANES
    }

    #[inline(always)]
    fn cull(&mut self, limit: f32) {
        self.left = self.ranks.simd_le(limit.to_bits() | (LANES as u32 - 1)).to_bitmask() as u32;
    }
}

impl<S: Simd> Candidates<S> {
    /// Those whose bits are set in `used`, sorted by their whole keys.
    ///
    /// A queue drops a key's last bits. Between two meshes that would change which of two equally
    /// near pairs of triangles is met first, and so named in the answer.
    #[inline(always)]
    pub fn sorted(&self, used: u32) -> impl DoubleEndedIterator<Item = usize> {
        let mut ranks = ArrayVec::<u64, LANES>::new();
        for lane in each_lane(self.kept.to_bitmask() as u32 & used) {
            ranks.push(u64::from(self.keys[lane].abs().to_bits()) << 32 | lane as u64);
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|rank| rank as usize % LANES)
    }
}
