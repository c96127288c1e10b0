//! Casts at planes and triangles, which have two sides and no inside.

use super::convex::convex;
use crate::{
    closest::{precise, voronoi::origin_to_triangle},
    ray::triangle::{Intersection, PreparedRay},
    ray_input::Cast,
    results::{RayHit, Side},
    shape::ShapeRef,
};
use carom_math::{
    Plane, Point, Triangle, exact,
    glam::{DVec3, Vec3},
    portable::Float,
};

/// A cast at either side of a plane. One that starts on the plane hits at distance 0.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let ray = Ray::new(Vec3::ZERO, vec3(3.0, 4.0, 0.0));
/// let hit = cast::plane(&Plane::new(Vec3::Y, 4.0), ray).unwrap();
/// assert_eq!((hit.distance, hit.normal), (5.0, Vec3::NEG_Y));
/// ```
#[inline]
pub fn plane(plane: &Plane, cast: impl Into<Cast>) -> Option<RayHit> {
    let cast = cast.into();
    // The cast must head for the plane, and reach it.
    let height = exact::dot(plane.normal, [Vec3::ZERO, cast.origin()], plane.distance);
    let slope = exact::dot(plane.normal, cast.heading(), 0.0);
    let falls_short = |end: Point| Some(plane.side(end)) == height.partial_cmp(&0.0);
    if height != 0.0 && (height * slope >= 0.0 || cast.end().is_some_and(falls_short)) {
        return None;
    }
    let way = cast.vector() * if height == 0.0 { 0.0 } else { -height / slope };
    let (normal, side) = facing(plane.normal.as_dvec3().normalize_or_zero(), slope <= 0.0);
    cast.hit(way.length(), precise::on_plane(plane, cast.origin().as_dvec3() + way), normal, side)
}

/// A cast at either side of a triangle, edges included. One that lies in its plane hits where it
/// first touches.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let triangle = Triangle::new(Vec3::ZERO, Vec3::X, Vec3::Y);
/// let hit = cast::triangle(&triangle, Ray::new(vec3(0.25, 0.5, 3.0), Vec3::NEG_Z)).unwrap();
/// assert_eq!((hit.distance, hit.barycentrics), (3.0, Some(vec3(0.25, 0.25, 0.5))));
/// ```
#[inline]
pub fn triangle(triangle: &Triangle, cast: impl Into<Cast>) -> Option<RayHit> {
    let cast = cast.into();
    let ray = PreparedRay::new(&cast);
    hit(&ray, triangle, &intersect(&ray, triangle)?)
}

#[inline(always)] // It is part of the traversal's SIMD loop.
pub(crate) fn intersect(ray: &PreparedRay<'_>, triangle: &Triangle) -> Option<Intersection> {
    if let Some(at) = ray.intersect_corner(triangle) {
        return Some(at);
    }
    ray.intersect_triangle(triangle).unwrap_or_else(|| intersect_carefully(ray, triangle))
}

#[cold]
fn intersect_carefully(ray: &PreparedRay<'_>, triangle: &Triangle) -> Option<Intersection> {
    ray.intersect_exactly(triangle).unwrap_or_else(|| {
        // In the triangle's plane the cast has no crossing, only a first touch.
        let hit = convex(ShapeRef::Triangle(triangle), ray.cast)?;
        let [a, b, c] = triangle.corners().map(|corner| corner.as_dvec3() - hit.point.as_dvec3());
        let [_, u, v] = origin_to_triangle(a, b, c).weights;
        let time = f64::from(hit.distance) / ray.length.at_least(f64::MIN_POSITIVE);
        Some(Intersection { time, weights: [u, v], is_front: true, is_steep: false })
    })
}

/// The hit at an intersection, unless that is beyond the cast's limit.
#[inline(always)] // A call here costs a twentieth of a ray on a mesh.
pub(crate) fn hit(ray: &PreparedRay<'_>, triangle: &Triangle, at: &Intersection) -> Option<RayHit> {
    let (a, b, c) = (triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3());
    let [u, v] = at.weights;
    // A coordinate that the ray keeps, or that all three corners share, comes out with no rounding.
    let is_kept = ray.direction.cmpeq(DVec3::ZERO);
    let point = DVec3::select(is_kept, ray.origin, a + (b - a) * u + (c - a) * v);
    let area = match at.is_steep {
        true => (b - a).cross(c - a),
        false => exact_area(triangle),
    };
    let (normal, side) = match area.try_normalize() {
        Some(normal) => facing(normal, at.is_front),
        None => (-ray.cast.direction(), Side::Front),
    };
    let barycentrics = Some(DVec3::new(1.0 - u - v, u, v).as_vec3().max(Vec3::ZERO));
    Some(RayHit { barycentrics, ..ray.cast.hit(at.time * ray.length, point, normal, side)? })
}

#[cold]
fn exact_area(triangle: &Triangle) -> DVec3 {
    exact::area_vector(triangle.a, triangle.b, triangle.c)
}

#[inline]
fn facing(normal: DVec3, is_front: bool) -> (DVec3, Side) {
    let (sign, side) =
        std::hint::select_unpredictable(is_front, (1_i32, Side::Front), (-1, Side::Back));
    (normal * f64::from(sign), side)
}
