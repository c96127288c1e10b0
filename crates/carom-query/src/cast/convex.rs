//! A cast at any convex shape, as the shape cast of a point.

use super::hit;
use crate::{
    closest::cores::ClosestCores,
    convex::{
        distance::overlaps,
        proxy::{Core, Proxy},
        shape_cast::time_of_impact,
    },
    filtered::Filtered::Sure,
    ray::span::Crossing,
    ray_input::Cast,
    results::{RayHit, Side},
    shape::ShapeRef,
};
use carom_math::portable::Float;

pub fn convex(shape: ShapeRef<'_>, cast: &Cast) -> Option<RayHit> {
    let (proxy, line) = (Proxy::facing(&shape, &cast.path(), 0.0), cast.line().normalized());
    let beyond = line.origin.distance(proxy.bound.center) + 2.0 * proxy.bound.radius;
    let cast_point = |from, motion| time_of_impact(&proxy, &Proxy::sphere(from, 0.0), motion, 1.0);

    // The way out is the way in for a point that comes back from the far side.
    if !cast.is_solid() && shape.is_solid() && hit::holds(shape, cast.origin()) {
        let exit = match cast_point(line.at(beyond), line.direction * -beyond) {
            Some(back) if back.value > 0.0 => {
                Crossing { time: beyond * (1.0 - back.value), normal: back.normal }
            }
            _ => Crossing { time: 0.0, normal: line.direction },
        };
        return hit::at_exit(shape, cast, &line, exit);
    }

    let length = line.end.at_most(beyond);
    // Nearly every ray misses a segment, which a formula can say twice as quickly.
    if let Core::Segment(ends) = proxy.core {
        let cores = ClosestCores::segment_segment([line.origin, line.at(length)], ends);
        if cores.with_radii([0.0, proxy.radius]).is_within(0.0) == Sure(false) {
            return None;
        }
    }
    let hit = cast_point(line.origin, line.direction * length)?;
    // The shape cast also reports a miss that is within rounding, which an exact shape must not.
    if proxy.is_exact && !overlaps(&proxy, &Proxy::facing(&cast.path(), &shape, 0.0)) {
        return None;
    }
    if hit.value == 0.0 {
        let side = if shape.is_solid() { Side::Back } else { Side::Front };
        return cast.hit(0.0, line.origin, -line.direction, side);
    }
    cast.hit(hit.value * length, hit.points[0], hit.normal, Side::Front)
}
