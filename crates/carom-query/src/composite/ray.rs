//! Rays and segments against a mesh.

use super::distance::overlaps_sphere;
use crate::{
    cast::surfaces::{hit, intersect},
    filter::{Filter, TriangleCandidate},
    ray::triangle::PreparedRay,
    ray_input::Cast,
    results::{RayHit, Side},
    tolerance::SAME_PLACE,
};
use carom_math::{Ray, Sphere, Triangle};
use carom_mesh::{Instance, traverse};

/// Whether the cast touches the mesh at all.
pub fn any_hit(mesh: Instance<'_>, cast: &Cast) -> bool {
    let ray = PreparedRay::new(cast);
    // Few rays get this far, so they prepare again and the rest keep nothing for it.
    let touches = |triangle: &Triangle| intersect(&PreparedRay::new(cast), triangle).is_some();
    traverse::any_along_ray(mesh, cast.origin(), ray.direction, ray.limit(), touches)
        || (mesh.is_solid() && mesh.encloses(cast.origin()))
}

#[inline]
pub fn first_hit(mesh: Instance<'_>, cast: &Cast) -> Option<RayHit> {
    if mesh.is_solid() {
        first_hit_on_solid(mesh, cast)
    } else {
        next_hit(mesh, cast, f32::NEG_INFINITY)
    }
}

/// The nearest hit on a triangle that is further than `after`. Of equally near triangles, the first
/// is named.
pub fn next_hit(mesh: Instance<'_>, cast: &Cast, after: f32) -> Option<RayHit> {
    nearest_hit(mesh, cast, |hit| hit.distance > after)
}

/// Likewise on a triangle that the filter keeps. The mesh counts as a surface.
pub fn filtered_hit(mesh: Instance<'_>, cast: &Cast, filter: Filter<'_>) -> Option<RayHit> {
    nearest_hit(mesh, cast, |&RayHit { triangle, side, .. }| {
        triangle.is_some_and(|triangle| {
            filter(TriangleCandidate { triangle, part: None, is_of_b: false, side })
        })
    })
}

#[inline]
fn nearest_hit(
    mesh: Instance<'_>,
    cast: &Cast,
    counts: impl Fn(&RayHit) -> bool,
) -> Option<RayHit> {
    let ray = PreparedRay::new(cast);
    let (mut best, mut nearest) = (None, (f64::INFINITY, 0));
    let limit = ray.limit();
    traverse::along_ray(
        mesh,
        cast.origin(),
        ray.direction,
        limit,
        #[inline(always)] // It is part of the traversal's SIMD loop.
        |index, triangle| {
            if let Some(at) = intersect(&ray, triangle)
                && (at.time, index) < nearest
                && let Some(hit) = hit(&ray, triangle, &at).map(|hit| on_mesh(mesh, index, hit))
                && counts(&hit)
            {
                (best, nearest) = (Some(hit), (at.time, index));
            }
            if nearest.0 < limit { nearest.0 } else { limit }
        },
    );
    best
}

/// A hit for each triangle that the cast touches, nearest first.
pub fn all_hits(mesh: Instance<'_>, cast: &Cast) -> Vec<RayHit> {
    let (ray, mut hits) = (PreparedRay::new(cast), Vec::new());
    traverse::along_ray(mesh, cast.origin(), ray.direction, ray.limit(), |index, triangle| {
        let hit = intersect(&ray, triangle).and_then(|at| hit(&ray, triangle, &at));
        hits.extend(hit.map(|hit| on_mesh(mesh, index, hit)));
        ray.limit()
    });
    // A solid's normals point out of it.
    for hit in hits.iter_mut().filter(|hit| mesh.is_solid() && hit.side == Side::Back) {
        hit.normal = -hit.normal;
    }
    hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.triangle.cmp(&b.triangle)));
    hits
}

#[inline]
fn on_mesh(mesh: Instance<'_>, index: usize, hit: RayHit) -> RayHit {
    // A mirror reverses the order of the corners, but must not turn the mesh inside out.
    let is_front = (hit.side == Side::Front) != mesh.is_mirrored();
    RayHit { triangle: Some(index), side: if is_front { Side::Front } else { Side::Back }, ..hit }
}

fn first_hit_on_solid(mesh: Instance<'_>, cast: &Cast) -> Option<RayHit> {
    let (line, first) = (cast.line().normalized(), next_hit(mesh, cast, f32::NEG_INFINITY));
    let starts_on_surface = first.is_some_and(|hit| hit.distance == 0.0);
    if !starts_on_surface && !mesh.encloses(cast.origin()) {
        return first;
    }
    if cast.is_solid() {
        return match first.filter(|_| starts_on_surface) {
            Some(hit) if hit.side == Side::Back => Some(RayHit { normal: -hit.normal, ..hit }),
            Some(hit) => Some(hit),
            None => cast.hit(0.0, line.origin, -line.direction, Side::Back),
        };
    }
    // Pieces can overlap and a ray can touch a ridge from inside, so go on until the solid ends.
    let endless = Cast::from(Ray::new(cast.origin(), cast.vector().as_vec3()));
    let mut hit = first?;
    for _ in 0..mesh.triangle_count() {
        let after = hit.distance * (1.0 + SAME_PLACE);
        let Some(beyond) = next_hit(mesh, &endless, after) else { break };
        let between = line.at(hit.distance.midpoint(beyond.distance).into()).as_vec3();
        if !overlaps_sphere(mesh, &Sphere::new(between, 0.0)) {
            break;
        }
        hit = next_hit(mesh, cast, after)?;
    }
    Some(RayHit { normal: -hit.normal, ..hit })
}
