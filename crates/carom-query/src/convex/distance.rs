//! Overlap and distance, by GJK on the cores.

use super::{
    exact,
    gjk::{Gjk, Goal},
    minkowski::MinkowskiDifference,
    proxy::Proxy,
};
use crate::{
    motion::LinearSweep,
    witness::{Distance, Witness},
};
use carom_math::glam::{DVec3, Vec3};

/// Whether the shapes come within `tolerance` of each other at any time in the sweep.
pub fn is_within(a: &Proxy<'_>, b: &Proxy<'_>, tolerance: f32, sweep: &LinearSweep) -> bool {
    is_within_from(&mut Gjk::default(), a, b, tolerance, sweep)
}

/// Likewise, going on from a run that may be already begun.
#[inline]
pub fn is_within_from(
    gjk: &mut Gjk,
    a: &Proxy<'_>,
    b: &Proxy<'_>,
    tolerance: f32,
    sweep: &LinearSweep,
) -> bool {
    let difference = MinkowskiDifference::new(a, b, sweep.relative);
    let reach = difference.radius + f64::from(tolerance);
    if gjk.run(&difference, Goal { reach, limit: reach }).is_none() {
        return false;
    }
    // What is too close to call counts as touching, unless the shapes are exact.
    if !(a.is_exact && b.is_exact) || gjk.proves_within(&difference, reach) {
        return true;
    }
    let reach = [a.radius as f32, b.radius as f32, tolerance];
    let is_still = sweep.motions[0] == sweep.motions[1];
    (is_still && exact::simplex_is_within(a, b, &gjk.simplex, reach))
        || exact::is_within(a, b, reach, sweep.motions, [Vec3::ZERO; 2])
}

/// Whether the shapes touch where they stand.
pub fn overlaps(a: &Proxy<'_>, b: &Proxy<'_>) -> bool {
    is_within(a, b, 0.0, &LinearSweep::STILL)
}

/// The distance between the shapes, or `None` if it is found to be over `limit`.
#[inline]
pub fn distance(a: &Proxy<'_>, b: &Proxy<'_>, limit: f64) -> Option<Distance> {
    distance_from(&mut Gjk::default(), a, b, limit)
}

/// Likewise, going on from a run that may be already begun.
#[inline]
pub fn distance_from(gjk: &mut Gjk, a: &Proxy<'_>, b: &Proxy<'_>, limit: f64) -> Option<Distance> {
    let difference = MinkowskiDifference::new(a, b, DVec3::ZERO);
    let reach = difference.radius;
    gjk.run(&difference, Goal { reach, limit: limit + reach })?;
    let witness =
        Witness::between_cores(gjk.simplex.witnesses(), gjk.closest, [a.radius, b.radius]);
    Some(Distance { witness, touching: gjk.is_within(&difference, reach) })
}

/// The cores' distance, or less if GJK ends before it is exact; infinity if it is over `limit`.
pub fn lower_bound(a: &Proxy<'_>, b: &Proxy<'_>, limit: f64) -> f64 {
    let (difference, mut gjk) = (MinkowskiDifference::new(a, b, DVec3::ZERO), Gjk::default());
    if gjk.run(&difference, Goal { reach: 0.0, limit }).is_none() {
        return f64::INFINITY;
    }
    // The simplex bounds the distance from above. Only a support plane does so from below.
    let normal = gjk.closest.normalize_or_zero();
    difference.support(-normal).point.dot(normal) - difference.slack()
}
