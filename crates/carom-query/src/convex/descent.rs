//! GJK: walking a simplex over the difference, down to its nearest point to the origin.

use super::{difference::Difference, simplex::Simplex};
use crate::glam::DVec3;

/// A polytope takes a handful of steps, and a curved shape some dozens.
pub const MOST_STEPS: usize = 200;

#[derive(Default)]
pub struct Descent {
    pub simplex: Simplex,
    /// The nearest point found: its length bounds the distance between the cores from above.
    pub nearest: DVec3,
    /// Whether a plane was found that proves the cores further apart than `reach`.
    pub is_beyond_reach: bool,
}

/// When a descent may end before it has found the nearest point.
#[derive(Clone, Copy)]
pub struct Goal {
    /// End once the cores are found to be nearer than this, and note if they are proved to be further.
    pub reach: f64,
    /// End once they are proved to be further apart than this.
    pub limit: f64,
}

/// Fills in a new descent, which is too big to hand back cheaply; `None` beyond the limit. `watch` sees every step.
// ANCHOR: descend
#[inline(always)]
pub fn descend(
    descent: &mut Descent,
    difference: &Difference<'_>,
    goal: Goal,
    mut watch: impl FnMut(&Descent),
) -> Option<()> {
    let (slack, tolerance) = (difference.slack(), difference.tolerance());
    let (near, reach, limit) = ((goal.reach - 2.0 * slack).max(0.0), goal.reach + slack, goal.limit + slack);
    descent.nearest = difference.guess();
    let mut patience = Patience::default();
    for step in 0..MOST_STEPS {
        // Lengths are compared by their squares, scaled by that of `nearest`, to save a square root.
        let (corner, squared) = (difference.support(-descent.nearest), descent.nearest.length_squared());
        // All of the difference lies beyond the plane through this corner, so the plane bounds the distance from below.
        let height = corner.at.dot(descent.nearest);
        if height * height.abs() > limit * limit * squared {
            return None;
        }
        descent.is_beyond_reach |= height * height.abs() > reach * reach * squared;
        if step > 0 && (squared - height) * (squared - height).abs() <= tolerance * tolerance * squared {
            break;
        }
        let nearer = descent.simplex.nearest_with(&corner, DVec3::ZERO);
        if step > 0 && !patience.allows(squared, nearer.point.length_squared(), slack) {
            break;
        }
        descent.simplex.add(&corner, &nearer);
        descent.nearest = nearer.point;
        watch(descent);
        if nearer.point.length_squared() <= near.max(slack).powi(2) {
            break;
        }
    }
    Some(())
}
// ANCHOR_END: descend

/// Counts the steps that got no nearer.
///
/// Close to a face, a step can turn the direction a long way and yet gain less than rounding, so a few are allowed.
#[derive(Default)]
pub struct Patience(u32);

impl Patience {
    /// Whether to take a step from one squared distance to another. NaN is never allowed.
    #[inline]
    pub fn allows(&mut self, before: f64, after: f64, slack: f64) -> bool {
        const MOST_STALLS: u32 = 3;
        after < before || {
            self.0 += 1;
            self.0 <= MOST_STALLS && after.sqrt() <= before.sqrt() + slack
        }
    }
}

impl Descent {
    /// Whether the cores are within `reach` of each other, unless that is too close to call.
    #[inline]
    pub fn verdict(&self, difference: &Difference<'_>, reach: f64) -> Option<bool> {
        if self.is_beyond_reach { Some(false) } else { self.proves_within(difference, reach).then_some(true) }
    }

    /// Whether the simplex holds two points that are certainly nearer than `reach`.
    #[inline]
    pub fn proves_within(&self, difference: &Difference<'_>, reach: f64) -> bool {
        let near = reach - difference.slack();
        let is_near = |[on_a, on_b]: [DVec3; 2]| on_a.distance_squared(on_b) < near * near;
        (near > 0.0 && is_near(self.simplex.ends())) || self.simplex.certainly_surrounds_origin(difference.slack())
    }
}
