//! GJK, the algorithm of Gilbert, Johnson and Keerthi: the distance between two convex shapes.
//!
//! It keeps a simplex inside their Minkowski difference. Each step asks for the support point
//! towards the origin, adds it, and drops the vertices that are no longer needed. The simplex's
//! closest point bounds the distance from above, and the plane through the support point bounds it
//! from below. See van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game
//! Objects", and Box2D's `b2ShapeDistance`.

use super::{minkowski::MinkowskiDifference, simplex::Simplex};
use crate::filtered::Filtered;
use carom_math::{glam::DVec3, portable::Float};

/// A polytope takes a handful of steps, and a curved shape some dozens.
pub const MAX_STEPS: usize = 200;

/// The state of a run.
#[derive(Default)]
pub struct Gjk {
    pub simplex: Simplex,
    /// The simplex's closest point to the origin.
    pub closest: DVec3,
    /// Whether a separating plane proved the cores further apart than the goal's `reach`.
    pub is_beyond_reach: bool,
    /// Whether the plane square to `closest` proved that nothing is nearer, to the tolerance.
    pub has_converged: bool,
}

/// When a run may end before it has found the closest point.
#[derive(Clone, Copy)]
pub struct Goal {
    /// End once the cores are found to be nearer than this.
    pub reach: f64,
    /// End once they are proved to be further apart than this.
    pub limit: f64,
}

impl Gjk {
    /// Runs to the goal, from the simplex that it has if any; `None` beyond the limit.
    pub fn run(&mut self, difference: &MinkowskiDifference<'_>, goal: Goal) -> Option<()> {
        self.run_watched(difference, goal, |_| ())
    }

    /// Like [`Self::run`], and `watch` sees every step.
    #[inline]
    pub fn run_watched(
        &mut self,
        difference: &MinkowskiDifference<'_>,
        goal: Goal,
        mut watch: impl FnMut(&Self),
    ) -> Option<()> {
        let (slack, tolerance) = (difference.slack(), difference.tolerance());
        let near = (goal.reach - 2.0 * slack).at_least(slack);
        let mut stalls = Stalls::default();
        // A copy of `closest` stays in registers, where the next step need not wait for it.
        let mut is_first = self.simplex.vertices().is_empty();
        let mut direction = if is_first { difference.guess() } else { self.closest };
        for _ in 0..MAX_STEPS {
            // Lengths are compared by their squares, to save a square root.
            let squared = direction.length_squared();

            // The upper bound: the cores are near enough, or overlap.
            if !is_first && squared <= near * near {
                break;
            }

            // The lower bound: all of the difference lies beyond the plane through this point.
            let vertex = difference.support(-direction);
            let height = vertex.point.dot(direction);
            let is_beyond = |gap: f64| height * height.abs() > (gap + slack).squared() * squared;
            self.is_beyond_reach |= is_beyond(goal.reach);
            if is_beyond(goal.limit) {
                return None;
            }

            // The two bounds have met.
            let lead = squared - height;
            if !is_first && lead * lead.abs() <= tolerance * tolerance * squared {
                self.has_converged = true;
                break;
            }

            // Move the simplex towards the origin, unless rounding keeps it from getting closer.
            let closer = self.simplex.closest_with(&vertex, Simplex::NO_SHIFT);
            if !is_first && !stalls.allow(squared, closer.point.length_squared(), slack) {
                break;
            }
            self.simplex.add(&vertex, &closer);
            (self.closest, direction, is_first) = (closer.point, closer.point, false);
            watch(self);
        }
        Some(())
    }

    /// Whether the cores are within `reach`, which must be the goal's.
    #[inline]
    pub fn is_within(&self, difference: &MinkowskiDifference<'_>, reach: f64) -> Filtered<bool> {
        let is_sure = self.is_beyond_reach || self.proves_within(difference, reach);
        Filtered::when(is_sure, !self.is_beyond_reach)
    }

    /// Whether the simplex holds two points that are certainly nearer than `reach`.
    #[inline]
    pub fn proves_within(&self, difference: &MinkowskiDifference<'_>, reach: f64) -> bool {
        let near = reach - difference.slack();
        let is_near = |[on_a, on_b]: [DVec3; 2]| on_a.distance_squared(on_b) < near * near;
        (near > 0.0 && is_near(self.simplex.witnesses()))
            || self.simplex.surely_surrounds_origin(difference.slack())
    }
}

/// Counts the steps that got no closer.
///
/// Close to a face, a step can turn the direction a long way and yet gain less than rounding, so a
/// few are allowed.
#[derive(Default)]
pub struct Stalls(u32);

impl Stalls {
    /// Whether to take a step from one squared distance to another. NaN is never allowed.
    #[inline]
    pub fn allow(&mut self, before: f64, after: f64, slack: f64) -> bool {
        const MAX_STALLS: u32 = 3;
        after < before || {
            self.0 += 1;
            self.0 <= MAX_STALLS && after.sqrt() <= before.sqrt() + slack
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{convex::proxy::Proxy, shape::AsShape};
    use carom_math::{Aabb, Ellipsoid, Segment, glam::*};

    const CUBE: Aabb = Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE };

    /// Where GJK ends, if within the limit, and how many steps it takes.
    fn run(a: &impl AsShape, b: &impl AsShape, limit: f64) -> (Option<Gjk>, usize) {
        let (a, b) = (Proxy::new(a.as_shape()), Proxy::new(b.as_shape()));
        let difference = MinkowskiDifference::new(&a, &b, DVec3::ZERO);
        let (mut gjk, mut steps) = (Gjk::default(), 0);
        let outcome = gjk.run_watched(&difference, Goal { reach: 0.0, limit }, |_| steps += 1);
        (outcome.map(|()| gjk), steps)
    }

    #[test]
    fn a_corner_an_edge_and_a_face_each_take_at_most_three_steps() {
        for (point, closest) in [
            (vec3(2.0, 3.0, 4.0), dvec3(1.0, 1.0, 1.0)),
            (vec3(4.0, 5.0, 0.5), dvec3(1.0, 1.0, 0.5)),
            (vec3(0.25, 5.0, 0.5), dvec3(0.25, 1.0, 0.5)),
        ] {
            let (gjk, steps) = run(&CUBE, &point, f64::INFINITY);
            let gjk = gjk.unwrap();
            assert!(gjk.simplex.witnesses()[0].abs_diff_eq(closest, 1e-15), "{point}");
            assert!(gjk.is_beyond_reach && steps <= 3, "{steps} steps to {point}");
        }
    }

    #[test]
    fn crossed_segments_meet_where_their_lines_do() {
        let low = Segment::new(vec3(-1.0, 0.0, 0.0), vec3(3.0, 0.0, 0.0));
        let high = Segment::new(vec3(1.0, 2.0, -1.0), vec3(1.0, 2.0, 7.0));
        let gjk = run(&low, &high, f64::INFINITY).0.unwrap();
        assert_eq!(gjk.simplex.witnesses(), [dvec3(1.0, 0.0, 0.0), dvec3(1.0, 2.0, 0.0)]);
    }

    #[test]
    fn an_overlap_ends_with_a_tetrahedron_round_the_origin() {
        let gjk = run(&CUBE, &vec3(0.1, 0.2, 0.4), f64::INFINITY).0.unwrap();
        assert!(gjk.simplex.surely_surrounds_origin(1e-9) && !gjk.is_beyond_reach);
    }

    #[test]
    fn the_first_plane_beyond_the_limit_ends_the_run() {
        assert!(matches!(run(&CUBE, &(Vec3::X * 9.0), 7.9), (None, 0)));
        assert!(run(&CUBE, &(Vec3::X * 9.0), 8.0).0.is_some());
    }

    #[test]
    fn a_curved_shape_converges_well_before_the_cap() {
        let ball = Ellipsoid::new(Vec3::ZERO, Vec3::ONE, Quat::IDENTITY);
        let (gjk, steps) =
            run(&ball, &Segment::new(vec3(-1.0, 3.0, 4.0), vec3(9.0, 3.0, 4.0)), 9.0);
        assert!((gjk.unwrap().closest.length() - 4.0).abs() < 1e-8 && steps < 40, "{steps} steps");
    }
}
