//! The shape cast: the time of impact of two convex shapes that move in straight lines.
//!
//! It is a ray cast at their Minkowski difference, run inside GJK. Whenever GJK finds a plane that
//! separates the shapes, the time advances to where the motion crosses that plane, which is never
//! too late. This is van den Bergen's GJK ray cast, from "Smooth Mesh Contacts with GJK" in "Game
//! Physics Pearls".

use super::{
    capsule_cast,
    gjk::{MAX_STEPS, Stalls},
    minkowski::MinkowskiDifference,
    proxy::Proxy,
    simplex::Simplex,
};
use crate::{tolerance::SLACK, witness::Witness};
use carom_math::{glam::DVec3, portable::Float};

/// When `b` first touches `a` as it moves by `motion`. `None` is a certain miss up to time `limit`.
pub fn time_of_impact(a: &Proxy<'_>, b: &Proxy<'_>, motion: DVec3, limit: f64) -> Option<Witness> {
    let difference = MinkowskiDifference::new(a, b, DVec3::ZERO);
    let Witness { value: time, normal, points: [on_a, on_b], .. } =
        capsule_cast::cast(&difference, motion, limit)
            .unwrap_or_else(|| cast_ray(&difference, DVec3::ZERO, motion, limit))?;
    // At the start they may be sunk into each other, and the point should lie in both.
    let share = ((on_b + motion * time).distance(on_a) / difference.radius).at_most(1.0);
    let points = [on_a + normal * (a.radius * share), on_b - normal * (b.radius * share)];
    Some(Witness::new(time, normal, points))
}

/// When the second shape, moving from `offset` by `motion`, first comes within rounding of the
/// first. The witness points are on the cores.
///
/// Every advance stops short by the slack, so the time is never late and a miss is certain.
pub fn cast_ray(
    difference: &MinkowskiDifference<'_>,
    offset: DVec3,
    motion: DVec3,
    limit: f64,
) -> Option<Witness> {
    let slack = difference.slack() + SLACK * (offset.abs() + motion.abs()).element_sum();
    let (reach, tolerance) = (difference.radius + slack, difference.tolerance() + slack);
    let (mut simplex, mut stalls) = (Simplex::default(), Stalls::default());
    let (mut time, mut normal, mut closest) = (0.0, -motion, difference.guess() + offset);
    let mut length = closest.length();
    for step in 0..MAX_STEPS {
        // The plane through the support point separates the shapes until the motion closes its gap.
        let vertex = difference.support(-closest);
        let gap = (vertex.point + offset + motion * time).dot(closest) - reach * length;
        let closing = -motion.dot(closest);
        if gap > 0.0 {
            if gap > closing * (limit - time) {
                return None;
            }
            (time, normal) = (time + gap / closing, closest);
        }

        // One step of GJK, with the shapes where they are at that time.
        let closer = simplex.closest_with(&vertex, offset + motion * time);
        let (before, after) = (closest.length_squared(), closer.point.length_squared());
        if step > 0 && !(gap > 0.0 || stalls.allow(before, after, slack)) {
            break;
        }
        simplex.add(&vertex, &closer);
        (closest, length) = (closer.point, after.sqrt());

        // They touch.
        if length <= difference.radius + tolerance {
            break;
        }
    }
    // Rounded shapes keep their cores apart, and the line between those is the better normal.
    let cores_are_apart = length > 64.0 * tolerance && difference.radius > length / 2.0;
    let normal = if cores_are_apart { closest } else { normal };
    Some(Witness::new(time, normal.normalize_or(DVec3::Y), simplex.witnesses()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::AsShape;
    use carom_math::{Aabb, Sphere, glam::*};

    fn cast(b: &impl AsShape, motion: DVec3, limit: f64) -> Option<Witness> {
        let cube = Aabb::new(Vec3::NEG_ONE, Vec3::ONE);
        time_of_impact(&Proxy::new(cube.as_shape()), &Proxy::new(b.as_shape()), motion, limit)
    }

    #[test]
    fn a_point_lands_on_a_face_and_never_late() {
        let hit = cast(&vec3(5.0, 0.5, 0.25), DVec3::X * -8.0, 1.0).unwrap();
        assert!((0.5 - 1e-12..=0.5).contains(&hit.value), "{hit:?}");
        assert!(hit.normal.abs_diff_eq(DVec3::X, 1e-12));
        assert!(hit.points[0].abs_diff_eq(dvec3(1.0, 0.5, 0.25), 1e-9));
    }

    #[test]
    fn a_sphere_meets_an_edge_on_a_three_four_five_triangle() {
        let hit = cast(&Sphere::new(vec3(9.0, 4.0, 0.0), 5.0), DVec3::X * -8.0, 1.0).unwrap();
        assert!((hit.value - 0.5).abs() < 1e-12, "{hit:?}");
        assert!(hit.normal.abs_diff_eq(dvec3(0.8, 0.6, 0.0), 1e-9));
    }

    #[test]
    fn passing_by_leaving_and_arriving_after_the_limit_are_misses() {
        assert!(cast(&vec3(5.0, 1.001, 0.0), DVec3::X * -8.0, 1.0).is_none());
        assert!(cast(&vec3(5.0, 0.0, 0.0), DVec3::X, 1.0).is_none());
        assert!(cast(&vec3(5.0, 0.0, 0.0), DVec3::X * -8.0, 0.49).is_none());
        assert_eq!(cast(&Vec3::ZERO, DVec3::X, 1.0).unwrap().value, 0.0);
    }
}
