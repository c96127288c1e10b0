//! Sweeping a capsule or a sphere at a triangle, several times as quickly as the shape cast does.
//!
//! The time at which one point of the core comes within the radius of one point of the triangle is
//! a convex function of the two points. So its least value is found as a least distance is: solve
//! for whole planes and lines, clamp what falls outside, and solve again for the rest.
//!
//! Nothing here bounds its own rounding, so the answer is a guess for the caller to check.

use crate::{
    closest::voronoi::{indices_of, steady_normal},
    witness::Witness,
};
use carom_math::{glam::DVec3, portable::Float};
use std::hint::select_unpredictable;

/// A speed is raised by this, so that a motion along a plane or a line meets it endlessly long ago
/// and not at NaN. Its reciprocal can still be squared.
const MIN_SPEED: f64 = 1e-100;

/// When a capsule first touches the triangle, at any time, past or future. The witness points are
/// on the triangle and on the core.
#[inline]
pub fn at_triangle(
    corners @ [a, b, c]: [DVec3; 3],
    ends @ [start, end]: [DVec3; 2],
    radius: f64,
    motion: DVec3,
) -> Option<Witness> {
    // The plane is met by the end of the core that leads the way to it.
    let area = steady_normal(a, b, c);
    let leader = if area.dot(end - start) * area.dot(motion) > 0.0 { end } else { start };
    let (time, normal) = time_to_plane(area, leader - a, radius, motion);
    let point = leader + motion * time - normal * radius;

    let is_inside = |from: DVec3, to: DVec3| (to - from).cross(point - from).dot(area) > 0.0;
    let is_outside = [!is_inside(a, b), !is_inside(b, c), !is_inside(c, a)];
    if is_outside == [false; 3] {
        // Put it back on the plane, which keeps a coordinate that the corners share exactly.
        let on_face = point - normal * normal.dot(point - a);
        return Some(Witness::new(time, normal, [on_face, leader]));
    }

    // Otherwise the first touch is on an edge that the point is outside of.
    let mut first = (f64::INFINITY, DVec3::ZERO, [a, start]);
    for index in indices_of(is_outside) {
        let edge = [corners[index], corners[(index + 1) % 3]];
        if let Some(hit) = at_edge(edge, ends, radius, motion) {
            first = select_unpredictable(hit.0 < first.0, hit, first);
        }
    }
    let (time, normal, points) = first;
    (normal != DVec3::ZERO).then(|| Witness::new(time, normal / normal.length(), points))
}

/// The time, a normal of any length, and the witness points.
type Hit = (f64, DVec3, [DVec3; 2]);

#[inline]
fn at_edge([a, b]: [DVec3; 2], [c, d]: [DVec3; 2], radius: f64, motion: DVec3) -> Option<Hit> {
    let (edge, core, start) = (b - a, d - c, c - a);
    // Where the two whole lines meet. If they are parallel the shares are NaN, which clamps to 0.
    let across = edge.cross(core);
    let (time, normal) = time_to_plane(across, start, radius, motion);
    let turned = across.cross(start + motion * time) * across.length_squared().recip();
    let (mut of_edge, mut of_core) = (turned.dot(core), turned.dot(edge));
    let is_within = |share: f64| (0.0..=1.0).contains(&share);
    if is_within(of_edge) && is_within(of_core) {
        return Some((time, normal, [a + edge * of_edge, c + core * of_core]));
    }

    // Clamping to one segment can move the point on the other, but only once.
    let clamped = |share: f64| if share > 0.0 { share.at_most(1.0) } else { 0.0 };
    if !is_within(of_core) {
        of_core = clamped(of_core);
        of_edge = share_of_line(edge, start + core * of_core, radius, motion)?;
    }
    if !is_within(of_edge) {
        of_edge = clamped(of_edge);
        of_core = clamped(share_of_line(core, edge * of_edge - start, radius, -motion)?);
    }
    let between = start + core * of_core - edge * of_edge;
    let time = time_to_origin(between, radius, motion)?;
    Some((time, between + motion * time, [a + edge * of_edge, c + core * of_core]))
}

/// When a point comes within `radius` of the plane through the origin that is square to `axis`,
/// and the unit normal on that side.
#[inline]
fn time_to_plane(axis: DVec3, start: DVec3, radius: f64, motion: DVec3) -> (f64, DVec3) {
    let (speed, length) = (axis.dot(motion), axis.length());
    let facing = axis * 1f64.copysign(-speed);
    ((start.dot(facing) - radius * length) / (speed.abs() + MIN_SPEED), facing / length)
}

/// Where a point comes within `radius` of the line through the origin, as a share of `along`.
#[inline]
fn share_of_line(along: DVec3, start: DVec3, radius: f64, motion: DVec3) -> Option<f64> {
    let per_length = along * (along.length_squared() + f64::MIN_POSITIVE).recip();
    let (share, rate) = (start.dot(per_length), motion.dot(per_length));
    Some(share + rate * time_to_origin(start - along * share, radius, motion - along * rate)?)
}

/// When a point comes within `radius` of the origin.
#[inline]
fn time_to_origin(start: DVec3, radius: f64, motion: DVec3) -> Option<f64> {
    let per_squared_speed = (motion.length_squared() + MIN_SPEED * MIN_SPEED).recip();
    let nearest = -start.dot(motion) * per_squared_speed;
    let spare = radius * radius - (start + motion * nearest).length_squared();
    (spare >= 0.0).then(|| nearest - (spare * per_squared_speed).sqrt())
}
