//! The separating axis test (SAT), turned into a lower bound for each of eight lanes.
//!
//! Two shapes are at least as far apart as their projections onto any axis, and if one moves they
//! cannot touch before their projections do. So a kernel may pick its axes with any rounding, even
//! for a sliver, and only the few dot products that project onto them have to be trusted.

use super::queue::Candidates;
use crate::{
    simd::{Lanes, Vectors, at_most, splat},
    tolerance::{SAT_ROUNDING, TIE_BREAK, TIME_PADDING, TINY},
};
use carom_math::portable::Float;
use fearless_simd::prelude::*;

/// The units of one traversal, in which its magnitude is 1, and how near counts as touching.
#[derive(Clone, Copy)]
pub struct Units<const MOVING: bool> {
    /// Kernel units in a world unit.
    pub scale: f64,
    /// The probe's radius and the rounding error, in kernel units.
    reach: f32,
}

impl<const MOVING: bool> Units<MOVING> {
    #[inline]
    pub fn new(magnitude: f64, radius: f64) -> Self {
        let scale = magnitude.recip();
        Self { scale, reach: (radius * scale + SAT_ROUNDING) as f32 }
    }

    /// A key is a time if the probe moves, and otherwise the squared distance to its core.
    #[inline]
    pub fn key_limit(&self, limit: f64) -> f32 {
        if MOVING {
            limit as f32 * TIME_PADDING
        } else {
            ((limit * self.scale) as f32 + self.reach).squared()
        }
    }

    #[inline(always)]
    pub fn sat<S: Simd>(&self, simd: S, limit: f32) -> Sat<S, MOVING> {
        Sat { simd, key: splat(simd, 0.0), limit: splat(simd, limit), reach: self.reach }
    }
}

/// What is within this smaller radius touches, whatever the rounding. Both are in kernel units.
#[inline]
pub fn inner_radius(radius: f64) -> f64 {
    (radius - SAT_ROUNDING).at_least(0.0)
}

/// Its square as a kernel compares it: negative for no radius, so that nothing is within that.
#[inline]
pub fn squared_inner(inner: f64) -> f32 {
    (inner * inner) as f32 - f32::MIN_POSITIVE
}

/// Finite, even for no speed at all.
#[inline]
pub fn inverse_speed(speed: f32) -> f32 {
    speed.abs().at_least(TINY).copysign(speed).recip()
}

/// The best bound that the axes tested so far give, for each of eight boxes or triangles.
pub struct Sat<S: Simd, const MOVING: bool> {
    simd: S,
    pub key: Lanes<S>,
    limit: Lanes<S>,
    reach: f32,
}

impl<S: Simd, const MOVING: bool> Sat<S, MOVING> {
    /// Tests an axis no longer than 1, along which the probe touches once moved by anything from
    /// `low` to `high`.
    #[inline(always)]
    pub fn test_axis(&mut self, low: Lanes<S>, high: Lanes<S>, speed: Lanes<S>) {
        let floored = speed.abs().max(splat(self.simd, TINY)).copysign(speed);
        self.test_slab(low, high, splat(self.simd, 1.0) / floored);
    }

    /// Likewise, given the [`inverse_speed`], which is better worked out once if it never changes.
    #[inline(always)]
    pub fn test_slab(&mut self, low: Lanes<S>, high: Lanes<S>, inverse_speed: Lanes<S>) {
        if MOVING {
            // The projections overlap between two times. Keep the last start and the first end.
            let (first, second) =
                ((low - self.reach) * inverse_speed, (high + self.reach) * inverse_speed);
            self.key = self.key.max(first.min(second));
            self.limit = self.limit.min(first.max(second));
        } else {
            // The gap between the projections, or zero if they overlap.
            let gap = low.max(-high).max(splat(self.simd, 0.0));
            self.key = self.key.max(gap * gap);
        }
    }

    /// For a probe that stands still, tests an axis of any length, given its square, along which
    /// the projections are `gap` apart. That spares a square root.
    #[inline(always)]
    pub fn test_scaled_axis(&mut self, gap: Lanes<S>, squared: Lanes<S>) {
        debug_assert!(!MOVING);
        let gap = gap.max(splat(self.simd, 0.0));
        self.key = self.key.max(gap * gap / (squared + TINY * TINY));
    }

    /// Tests three perpendicular axes, whose gaps add up by Pythagoras.
    #[inline(always)]
    pub fn test_frame(&mut self, low: Vectors<S>, high: Vectors<S>, speed: Vectors<S>) {
        if MOVING {
            for axis in 0..3 {
                self.test_axis(low.0[axis], high.0[axis], speed.0[axis]);
            }
        } else {
            let zero = Vectors([splat(self.simd, 0.0); 3]);
            let gap = low.max(zero - high).max(zero);
            self.key = self.key.max(gap.dot(gap));
        }
    }

    #[inline(always)]
    pub fn all_ruled_out(&self) -> bool {
        at_most(self.key, self.limit) == 0
    }

    #[inline(always)]
    pub fn candidates(&self) -> Candidates<S> {
        Candidates { kept: self.key.simd_le(self.limit), keys: self.key }
    }

    /// The candidates, with those that may touch in the order of `offset`'s length: the likeliest
    /// first.
    #[inline(always)]
    pub fn candidates_by(&self, offset: Vectors<S>) -> Candidates<S> {
        let mut candidates = self.candidates();
        if !MOVING {
            candidates.keys += offset.dot(offset) * TIE_BREAK;
        }
        candidates
    }
}
