//! Which method answers for one triangle of a mesh.

use crate::{
    closest::cores::ClosestCores,
    composite::{
        self,
        candidates::{Candidate, Operand},
    },
    convex::{
        self,
        proxy::{Core, Proxy},
    },
    filtered::Filtered::Sure,
    overlap,
    primitive::Primitive,
    tolerance::SLACK,
    witness::{Distance, Witness},
};
use carom_math::{Point, Triangle, exact::ROUNDING, glam::DVec3};
use carom_mesh::Instance;
use std::cell::Cell;

/// Whether a triangle of a mesh is within `tolerance` of the other shape.
#[inline]
pub fn is_within(&Candidate { triangle, other, .. }: &Candidate<'_>, tolerance: f32) -> bool {
    match other {
        Primitive::Convex(Proxy { core: Core::Obb(obb), .. }) if tolerance == 0.0 => {
            overlap::obb_triangle(obb, triangle)
        }
        Primitive::Convex(Proxy { core: Core::Aabb(aabb), .. }) if tolerance == 0.0 => {
            overlap::aabb_triangle(aabb, triangle)
        }
        _ if let Some(Sure(is_within)) =
            cores(triangle, other).map(|it| it.is_within(tolerance)) =>
        {
            is_within
        }
        _ => other.is_within(&Proxy::triangle(triangle), tolerance),
    }
}

/// The penetration of a triangle of a mesh and the other shape, if they overlap.
pub fn contact(candidate @ &Candidate { triangle, other, .. }: &Candidate<'_>) -> Option<Witness> {
    if let Some(Sure(witness)) = cores(triangle, other).map(|it| it.penetration()) {
        return witness;
    }
    let (proxy, overlap) = (Proxy::triangle(triangle), || is_within(candidate, 0.0));
    match other {
        // Only for an exact shape is one run of GJK sure to agree with the test of overlap.
        Primitive::Convex(other) if other.is_exact => {
            convex::penetration::contact(&proxy, other, overlap)
        }
        _ => overlap().then(|| other.penetration(&proxy)),
    }
}

#[inline]
pub fn cores(triangle: &Triangle, other: &Primitive<'_>) -> Option<ClosestCores> {
    let Primitive::Convex(&Proxy { core: Core::Point(center), radius, .. }) = *other else {
        return None;
    };
    Some(ClosestCores::triangle_point(triangle, center).with_radii([0.0, radius]))
}

/// The closest points of a mesh and the other shape, and whether they touch.
pub fn mesh_distance(a: Instance<'_>, b: &Operand<'_>) -> Option<Distance> {
    // A point is as close to all the triangles round an edge or a corner, and one measure does for
    // all. This is the closest point so far, and the way from it, while that is clearly a gap.
    let closest = Cell::new(None);
    composite::distance::distance(a, b, |candidate @ &Candidate { triangle, other, .. }, limit| {
        if closest.get().is_some_and(|(point, offset)| is_behind(triangle, point, offset)) {
            return None;
        }
        let Some(cores) = cores(triangle, other) else { return gjk_distance(candidate, limit) };
        let Distance { witness, touching } = cores.distance();
        if witness.value < limit && touching == Sure(false) {
            closest.set(Some((witness.points[0], witness.normal)));
        }
        Some((witness, touching.unwrap_or_else(|| is_within(candidate, 0.0))))
    })
}

/// The closest points of one triangle and the other shape, and whether they touch; perhaps `None`
/// beyond `limit`.
#[inline]
pub fn gjk_distance(candidate: &Candidate<'_>, limit: f64) -> Option<(Witness, bool)> {
    let triangle = Proxy::triangle(candidate.triangle);
    let Distance { witness, touching } = candidate.other.distance(&triangle, limit)?;
    Some((witness, touching.unwrap_or_else(|| is_within(candidate, 0.0))))
}

/// Whether the triangle is behind the plane through `point` that faces `point + offset`, and so no
/// closer to there by more than rounding.
#[inline]
fn is_behind(&Triangle { a, b, c }: &Triangle, point: DVec3, offset: DVec3) -> bool {
    let slack = offset.length_squared() * (SLACK / 2.0);
    let is_behind = |corner: Point| {
        let terms = (corner.as_dvec3() - point) * offset;
        (terms + terms.abs() * ROUNDING).element_sum() <= slack
    };
    is_behind(a) & is_behind(b) & is_behind(c)
}

pub fn mesh_penetration(a: Instance<'_>, b: &Operand<'_>) -> Witness {
    composite::penetration::penetration(a, b, contact, |along, direction, travelled| {
        along.past_mesh(a, direction, travelled)
    })
    .unwrap_or(Witness::NOTHING)
}
