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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        convex::{proxy::Proxy, shape_cast::cast_ray},
        shape::AsShape,
    };
    use carom_math::{Capsule, Triangle, glam::Vec3};
    use fastrand::Rng;

    /// Checks sure answers against the shape cast. Gives the share of its hits that were sure.
    fn sure_share(draw: fn(&mut Rng) -> f32) -> f64 {
        let (random, mut hits, mut sure) = (&mut Rng::with_seed(1), 0, 0);
        for round in 0..6000 {
            let [a, b, c, p, q, aim] = [(); 6].map(|()| Vec3::from([(); 3].map(|()| draw(random))));
            // Capsules, spheres and segments in turn.
            let (q, radius) = [(q, 0.25), (p, 0.5), (q, 0.0)][round % 3];
            let capsule = Capsule::new(p + Vec3::Y * 3.0, q + Vec3::Y * 3.0, radius);
            let (a, b) = (Proxy::triangle(&Triangle::new(a, b, c)), Proxy::new(capsule.as_shape()));
            let difference = MinkowskiDifference::new(&a, &b, DVec3::ZERO);
            let motion = (aim - Vec3::Y * 3.5).as_dvec3();

            let expected = cast_ray(&difference, DVec3::ZERO, motion, 1.0);
            hits += u32::from(expected.is_some());
            let Sure(hit) = cast(&difference, motion, 1.0) else { continue };
            sure += u32::from(hit.is_some());
            let [time, expected] = [hit, expected].map(|it| it.map_or(2.0, |it| it.value));
            // The time of a graze is only as good as the square root of the slack.
            assert!((time - expected).abs() < 1e-5, "{a:?} {b:?} {motion} {time} {expected}");
        }
        assert!(hits > 1000);
        f64::from(sure) / f64::from(hits)
    }

    #[test]
    fn the_formula_agrees_with_the_shape_cast_and_is_seldom_unsure() {
        assert!(sure_share(|random| random.f32() * 2.0 - 1.0) > 0.99);
        // On a grid, much is parallel, collapsed or only grazed.
        assert!(sure_share(|random| random.i32(-1..=1) as f32) > 0.5);
    }
}
