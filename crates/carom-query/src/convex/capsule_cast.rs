//! The shape cast's short way for a triangle and a capsule or a sphere: a formula, and its proof.

use super::{minkowski::MinkowskiDifference, proxy::Core};
use crate::{
    filtered::{Filtered, Filtered::Sure, Filtered::Unsure},
    ray::swept_capsule,
    tolerance::{SLACK, TOUCH},
    witness::Witness,
};
use carom_math::glam::DVec3;

/// Answers as [`cast_ray`](super::shape_cast::cast_ray) does. It is unsure of any other pair, of
/// shapes that start in touch, and of a path that passes by.
#[inline]
pub fn cast(
    difference: &MinkowskiDifference<'_>,
    motion: DVec3,
    limit: f64,
) -> Filtered<Option<Witness>> {
    let (corners, ends) = match (&difference.a.core, &difference.b.core) {
        (&Core::Triangle(corners), &Core::Segment(ends)) => (corners, ends),
        (&Core::Triangle(corners), &Core::Point(center)) => (corners, [center; 2]),
        _ => return Unsure,
    };
    let radius = difference.radius;
    let Some(hit) = swept_capsule::at_triangle(corners, ends, radius, motion) else {
        return Unsure;
    };

    // The hit's normal separates the shapes until the motion closes their gap along it, so that
    // time is never late. It stops short by the slack, as the shape cast does.
    let magnitude = difference.magnitude + motion.abs().element_sum();
    let nearest = difference.b.support(-hit.normal) - difference.a.support(hit.normal);
    let gap = nearest.dot(hit.normal) - radius - magnitude * SLACK;
    let closing = -motion.dot(hit.normal);
    if gap > 0.0 && gap > closing * limit {
        return Sure(None);
    }
    // Nor is it early, if the two points touch then.
    let (time, [on_a, on_b]) = (gap / closing, hit.points);
    let touch = (on_b + motion * time).distance(on_a) <= radius + magnitude * TOUCH;
    Filtered::when(gap > 0.0 && touch, Some(Witness { value: time, ..hit }))
}
