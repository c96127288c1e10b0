//! The closest-point formulas, in `f64`: the square of a very short or very long length does not
//! fit in an `f32`.
//!
//! Most project the point onto the shape's line, plane or axes, and clamp the result to the shape.
//! Box2D's `b2SegmentDistance` treats two segments likewise, after Ericson's "Real-Time Collision
//! Detection", section 5.1.9.

use super::voronoi::{origin_to_triangle, steady_normal};
use crate::tolerance::FORMULA_ERROR;
use carom_math::{Aabb, Cone, Cylinder, Ellipsoid, Obb, Plane, Ray, glam::DVec3, portable::Float};
use std::hint::select_unpredictable;

// ANCHOR: on_segment
#[inline]
pub fn on_segment([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = b - a;
    let projection = along.dot(point - a);
    // Settle both ends before dividing, so that a zero length is never a divisor.
    if projection <= 0.0 {
        return a;
    }
    if projection >= along.length_squared() {
        return b;
    }
    a + along * (projection / along.length_squared())
}
// ANCHOR_END: on_segment

/// Like [`on_segment`], with no branch to mispredict. The end `b` is only good to `f64` rounding.
#[inline]
pub fn project_and_clamp([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    // A segment of no length gives NaN, which `at_least` passes over.
    let share = (b - a).dot(point - a) / (b - a).length_squared();
    a + (b - a) * share.at_least(0.0).at_most(1.0)
}

#[inline]
pub fn on_ray(ray: &Ray, point: DVec3) -> DVec3 {
    let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
    let projection = direction.dot(point - origin).at_least(0.0);
    origin + direction * (projection / direction.length_squared())
}

#[inline(always)] // As `origin_to_triangle`.
pub fn on_triangle([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let [_, of_b, of_c] = origin_to_triangle(a - point, b - point, c - point).weights;
    a + (b - a) * of_b + (c - a) * of_c
}

#[inline]
pub fn on_plane(plane: &Plane, point: DVec3) -> DVec3 {
    let normal = plane.normal.as_dvec3();
    point - normal * ((normal.dot(point) - f64::from(plane.distance)) / normal.length_squared())
}

#[inline]
pub fn on_sphere(center: DVec3, radius: f64, point: DVec3) -> DVec3 {
    let squared = point.distance_squared(center);
    if squared <= radius * radius {
        point
    } else {
        center + (point - center) * (radius / squared.sqrt())
    }
}

#[inline]
pub fn on_aabb(aabb: &Aabb, point: DVec3) -> DVec3 {
    point.max(aabb.min.as_dvec3()).min(aabb.max.as_dvec3())
}

#[inline]
pub fn on_obb(obb: &Obb, point: DVec3) -> DVec3 {
    // In its own frame it is an axis-aligned box. A point inside is moved by exactly nothing.
    let (local, half) = (obb.to_local(point), obb.half_extents().as_dvec3());
    point + *obb.basis() * (local.max(-half).min(half) - local)
}

/// How far `point` is along the axis from `a` to `b`, as a share of it, and the rest of the way,
/// square to the axis.
#[inline]
fn about_axis(a: DVec3, b: DVec3, point: DVec3) -> (f64, DVec3) {
    let share = (b - a).dot(point - a) / (b - a).length_squared();
    (share, point - a - (b - a) * share)
}

#[inline(always)] // Handing the point back through memory adds a fifth to the time.
pub fn on_cylinder(cylinder: &Cylinder, point: DVec3) -> DVec3 {
    // A cylinder is an interval along its axis times a disc across it, and each is clamped by
    // itself.
    let (a, b) = (cylinder.a.as_dvec3(), cylinder.b.as_dvec3());
    let (share, across) = about_axis(a, b, point);
    point
        + (b - a) * (share.clamp(0.0, 1.0) - share)
        + (on_sphere(DVec3::ZERO, cylinder.radius.into(), across) - across)
}

pub fn on_cone(cone: &Cone, point: DVec3) -> DVec3 {
    let (base, apex, radius) = (cone.base.as_dvec3(), cone.apex.as_dvec3(), f64::from(cone.radius));
    let (share, across) = about_axis(base, apex, point);
    let is_within = |width: f64| across.length_squared() <= width * width;
    if (0.0..=1.0).contains(&share) & is_within(radius * (1.0 - share)) {
        return point;
    }
    // The half plane through the axis and the point cuts the cone in a right triangle.
    if share < 0.0 && is_within(radius) {
        return base + across;
    }
    // Next to the axis, `across` is mostly rounding, and may point along it. This cannot.
    let outwards = (apex - base).cross(point - base).cross(apex - base).normalize_or_zero();
    on_segment([base + outwards * radius, apex], point)
}

pub fn on_ellipsoid(ellipsoid: &Ellipsoid, point: DVec3) -> DVec3 {
    const MAX_STEPS: usize = 64;
    // The nearest point is `radii × unit`, where `unit = radii × local / (radii² + t)` has length
    // 1. The reciprocal of that length is concave in t and almost straight, so Newton's method
    // climbs to the root without passing it.
    let (local, radii) = (ellipsoid.to_local(point), ellipsoid.radii().as_dvec3());
    let (stretched, squares) = (radii * local, radii * radii + f64::MIN_POSITIVE);
    let (mut t, mut unit) = ((stretched.abs() - squares).max_element().at_least(0.0), DVec3::ZERO);
    for _ in 0..MAX_STEPS {
        let shares = (squares + t).recip();
        unit = stretched * shares;
        let length = unit.length();
        if length < 1.0 + FORMULA_ERROR / 64.0 {
            break;
        }
        t += (length - 1.0) * length * length / (unit * shares).dot(unit);
    }
    if t == 0.0 && radii.min_element() > 0.0 { point } else { ellipsoid.to_world(radii * unit) }
}

// ANCHOR: between_segments
#[inline(always)] // Handing the points back through memory stalls the query.
pub fn between_segments(first @ [a, b]: [DVec3; 2], second @ [c, d]: [DVec3; 2]) -> [DVec3; 2] {
    // Start where the first line is nearest to the second; if they are parallel, anywhere will do.
    let normal = steady_normal(DVec3::ZERO, b - a, d - c);
    let share = (c - a).cross(d - c).dot(normal) / normal.length_squared();
    let start = a + (b - a) * share.at_least(0.0).at_most(1.0);
    // Clamping to one segment can move the nearest point on the other, but only once.
    let on_second = project_and_clamp(second, start);
    [project_and_clamp(first, on_second), on_second]
}
// ANCHOR_END: between_segments

/// The nearest points of a box and of a segment.
#[inline]
pub fn between_obb_and_segment(obb: &Obb, [a, b]: [DVec3; 2]) -> [DVec3; 2] {
    let (start, half) = (obb.to_local(a), obb.half_extents().as_dvec3());
    let along = obb.basis().transpose().mul_vec3(b - a);
    let outside = |t: f64| (start + along * t) - (start + along * t).max(-half).min(half);
    // The squared distance's slope only rises along the segment, and is straight between the planes
    // of the faces. So find the last of those where it falls and the first where it rises, and the
    // root lies on the line between them.
    let per_unit = along.recip();
    let faces = [-half, half].map(|face| ((face - start) * per_unit).to_array());
    let (mut before, mut after) = ([0.0, outside(0.0).dot(along)], [1.0, outside(1.0).dot(along)]);
    for &t in faces.as_flattened() {
        let here = [t, outside(t).dot(along)];
        let is_between = (t > before[0]) & (t < after[0]);
        before = select_unpredictable(is_between & (here[1] < 0.0), here, before);
        after = select_unpredictable(is_between & (here[1] >= 0.0), here, after);
    }
    let share = if before[1] < 0.0 {
        (before[1] / (before[1] - after[1].at_least(0.0))).at_most(1.0)
    } else {
        0.0
    };
    let t = before[0] + (after[0] - before[0]) * share;
    let on_segment = a + (b - a) * t;
    [on_segment - *obb.basis() * outside(t), on_segment]
}
