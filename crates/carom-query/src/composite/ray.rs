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
use arrayvec::ArrayVec;
use carom_math::{Aabb, Ray, Sphere, Triangle, portable::Float};
use carom_mesh::{Instance, traverse};

/// How many casts go through a mesh together.
pub const PACKET: usize = 32;

/// Casts that are further apart than this share of a mesh's size open too few of the same nodes for
/// a packet to pay.
const MAX_PACKET_GAP: f64 = 1.0 / 32.0;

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
    let (mut search, mut best) = (Search::new(cast), None);
    traverse::along_ray(
        mesh,
        cast.origin(),
        search.ray.direction,
        search.limit,
        #[inline(always)] // It is part of the traversal's SIMD loop.
        |index, triangle| search.consider(mesh, index, triangle, &counts, &mut best),
    );
    best
}

/// [`first_hit`] for each of at most [`PACKET`] casts.
pub fn first_hits(mesh: Instance<'_>, casts: &[Cast], hits: &mut [Option<RayHit>]) {
    if mesh.is_solid() || !are_coherent(&mesh.loose_bounds(), casts) {
        return casts.iter().zip(hits).for_each(|(cast, hit)| *hit = first_hit(mesh, cast));
    }
    let mut searches: ArrayVec<Search<'_>, PACKET> = casts.iter().map(Search::new).collect();
    traverse::along_rays(
        mesh,
        casts.iter().map(|cast| (cast.origin(), cast.vector(), PreparedRay::new(cast).limit())),
        #[inline(always)] // It is part of the traversal's SIMD loop.
        |ray, index, triangle| {
            searches[ray].consider(mesh, index, triangle, |_| true, &mut hits[ray])
        },
    );
}

/// Whether casts run close to the next where they pass a mesh, to judge by a few.
fn are_coherent(bounds: &Aabb, casts: &[Cast]) -> bool {
    let (center, size) = (bounds.center().as_dvec3(), bounds.size().as_dvec3().length());
    let gaps = casts.windows(2).step_by(PACKET / 4).map(|pair| {
        let (a, b) = (pair[0].origin().as_dvec3(), pair[1].origin().as_dvec3());
        let travel = (a.distance(center) + size / 2.0).at_most(pair[0].reach());
        a.distance(b) + pair[0].direction().distance(pair[1].direction()) * travel
    });
    gaps.filter(|&gap| gap < size * MAX_PACKET_GAP).nth(1).is_some()
}

/// The search for one cast's nearest hit.
struct Search<'a> {
    ray: PreparedRay<'a>,
    limit: f64,
    /// The time and the triangle of the best hit so far.
    nearest: (f64, usize),
}

impl<'a> Search<'a> {
    #[inline]
    fn new(cast: &'a Cast) -> Self {
        let ray = PreparedRay::new(cast);
        Self { limit: ray.limit(), ray, nearest: (f64::INFINITY, 0) }
    }

    /// Makes a triangle's hit the best if it is nearer and counts, and gives the new limit.
    #[inline(always)] // It is part of the traversal's SIMD loop.
    fn consider(
        &mut self,
        mesh: Instance<'_>,
        index: usize,
        triangle: &Triangle,
        counts: impl Fn(&RayHit) -> bool,
        best: &mut Option<RayHit>,
    ) -> f64 {
        if let Some(at) = intersect(&self.ray, triangle)
            && (at.time, index) < self.nearest
            && let Some(hit) = hit(&self.ray, triangle, &at).map(|hit| on_mesh(mesh, index, hit))
            && counts(&hit)
        {
            (*best, self.nearest) = (Some(hit), (at.time, index));
        }
        if self.nearest.0 < self.limit { self.nearest.0 } else { self.limit }
    }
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
