//! Warm starting: GJK and EPA begin with the vertices that they ended on last time.
//!
//! Only the vertices' indices are kept, as in Box2D's `b2SimplexCache`. Whatever the indices are,
//! they name points of today's shapes, and any such points are a sound start. So a stale start can
//! cost steps, but cannot change the answer.

use super::{
    distance, epa,
    gjk::{Gjk, Goal},
    minkowski::{MinkowskiDifference, SupportPoint},
    penetration,
    proxy::Proxy,
    simplex::Simplex,
};
use crate::{
    motion::LinearSweep,
    witness::{Distance, Witness},
};
use arrayvec::ArrayVec;
use carom_math::glam::DVec3;

#[derive(Clone, Debug, Default)]
pub struct WarmStart {
    indices: ArrayVec<[u32; 2], 4>,
    /// From `a` towards `b`. A curved shape has no vertices, and starts from this.
    direction: DVec3,
}

impl WarmStart {
    pub fn overlaps(&mut self, a: &Proxy<'_>, b: &Proxy<'_>) -> bool {
        self.run(a, b, |gjk| distance::is_within_from(gjk, a, b, 0.0, &LinearSweep::STILL))
    }

    #[inline]
    pub fn distance(&mut self, a: &Proxy<'_>, b: &Proxy<'_>) -> Option<Distance> {
        self.run(a, b, |gjk| distance::distance_from(gjk, a, b, f64::INFINITY))
    }

    /// The distance, and how far apart the shapes certainly are along its normal.
    #[inline]
    pub fn distance_and_gap(&mut self, a: &Proxy<'_>, b: &Proxy<'_>) -> Option<(Witness, f64)> {
        self.run(a, b, |gjk| {
            let witness = distance::distance_from(gjk, a, b, f64::INFINITY)?.witness;
            let difference = MinkowskiDifference::new(a, b, DVec3::ZERO);
            let between_cores = if gjk.has_converged {
                gjk.closest.length() - difference.tolerance()
            } else {
                let normal = gjk.closest.normalize_or(DVec3::Y);
                (b.support(-normal) - a.support(normal)).dot(normal)
            };
            Some((witness, between_cores - difference.radius))
        })
    }

    /// The gap, or minus the depth; `None` if it is found to be over `limit`.
    pub fn signed_distance(&mut self, a: &Proxy<'_>, b: &Proxy<'_>, limit: f64) -> Option<Witness> {
        let (difference, mut tetrahedron) = (&MinkowskiDifference::new(a, b, DVec3::ZERO), None);
        let witness = self.run(a, b, |gjk| {
            gjk.run(difference, Goal { reach: 0.0, limit: limit + difference.radius })?;
            let keep =
                |polytope: &epa::Polytope, face: &_| tetrahedron = Some(polytope.under(face));
            Some(penetration::signed(difference, gjk, || {
                epa::expand_watched(difference, &gjk.simplex, keep)
            }))
        })?;
        self.indices = tetrahedron.map_or_else(|| self.indices.take(), ArrayVec::from);
        self.direction = witness.normal;
        Some(witness)
    }

    /// Hands `query` a run that is already begun, and remembers where it ends.
    #[inline]
    fn run<T>(&mut self, a: &Proxy<'_>, b: &Proxy<'_>, query: impl FnOnce(&mut Gjk) -> T) -> T {
        let gjk = &mut Gjk::default();
        self.begin(a, b, gjk);
        let answer = query(gjk);
        self.indices = gjk.simplex.vertices().iter().map(|vertex| vertex.indices).collect();
        self.direction = gjk.closest;
        answer
    }

    #[inline]
    fn begin(&self, a: &Proxy<'_>, b: &Proxy<'_>, gjk: &mut Gjk) {
        let vertex = |&indices @ [of_a, of_b]: &[u32; 2]| {
            let (on_a, on_b) = (a.vertex(of_a)?, b.vertex(of_b)?);
            Some(SupportPoint { point: on_b - on_a, witnesses: [on_a, on_b], indices })
        };
        let simplex: &mut Simplex = &mut gjk.simplex;
        if let Some(closest) = simplex.restart(self.indices.iter().map_while(vertex)) {
            gjk.closest = closest;
        } else if !self.indices.is_empty()
            && let Some(direction) = self.direction.try_normalize()
        {
            let vertex = MinkowskiDifference::new(a, b, DVec3::ZERO).support(-direction);
            gjk.closest = simplex.restart([vertex].into_iter()).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::AsShape;
    use carom_math::{Aabb, Hull, Obb, glam::*};

    #[test]
    fn a_pair_that_has_barely_moved_takes_no_steps() {
        let turn = Quat::from_scaled_axis(vec3(0.3, 0.5, 0.7));
        let cube = Hull::new(Aabb::new(Vec3::NEG_ONE, Vec3::ONE).corners()).unwrap();
        let (floor, warm) =
            (Obb::new(Vec3::ZERO, Vec3::ONE, turn.inverse()), &mut WarmStart::default());
        let steps = [0.0, 0.01].map(|shift| {
            let (cube, mut steps) = (cube.posed(vec3(shift, 5.0, 0.0), turn), 0);
            let (a, b) = (&Proxy::new(floor.as_shape()), &Proxy::new(cube.as_shape()));
            let (difference, goal) =
                (MinkowskiDifference::new(a, b, DVec3::ZERO), Goal { reach: 0.0, limit: 9.0 });
            warm.run(a, b, |gjk| gjk.run_watched(&difference, goal, |_| steps += 1));
            steps
        });
        assert!(steps[0] > 0 && steps[1] == 0, "{steps:?}");
    }
}
