//! The short way for a cast that starts well outside a round shape, and clearly hits or clearly misses it.
//!
//! Each function gives `None` for any other cast, and `Some(None)` for a miss.

use super::{path::Cast, span::DOUBT};
use crate::{
    Capsule, Cone, RayHit, Side, Sphere,
    closest::precise::{ERROR, verdict},
    glam::DVec3,
};

/// A line at less than this squared sine to a straight side crosses it at a distance that cannot be trusted.
const SHALLOW: f64 = 1e-4;

/// The `t` at which `origin + t × direction` comes within `radius` of the world's origin. A length may be out by `error`.
#[inline(always)]
pub fn entry(origin: DVec3, direction: DVec3, radius: f64, error: f64) -> Option<Option<f64>> {
    let per_squared = direction.length_squared().recip();
    let middle = -origin.dot(direction) * per_squared;
    let squared = (origin + direction * middle).length_squared();
    Some(verdict(squared, radius, error)?.then(|| middle - ((radius * radius - squared) * per_squared).sqrt()))
}

/// Nothing here waits for the direction to be normalised.
#[inline(always)]
pub fn sphere(sphere: &Sphere, cast: &Cast) -> Option<Option<RayHit>> {
    let ([from, to], radius) = (cast.heading(), f64::from(sphere.radius));
    let (center, direction) = (sphere.center.as_dvec3(), to.as_dvec3() - from.as_dvec3());
    let (origin, length) = (cast.origin().as_dvec3() - center, direction.length());
    let size = origin.abs().element_sum() + radius;
    let Some(time) = entry(origin, direction, radius, size * ERROR)? else { return Some(None) };
    let (end, outwards) = (if cast.end().is_some() { length } else { f64::INFINITY }, origin + direction * time);
    let point = cast.origin().as_dvec3() + direction * time;
    hit(cast, [time * length, end], size, point, outwards * radius.recip())
}

/// A line enters a capsule where it enters the endless tube round it, or else by the ball at that end.
#[inline]
pub fn capsule(capsule: &Capsule, cast: &Cast) -> Option<Option<RayHit>> {
    let (line, a, radius) = (cast.line(), capsule.a.as_dvec3(), f64::from(capsule.radius));
    let (origin, axis) = (line.origin - a, capsule.b.as_dvec3() - a);
    let size = (origin.abs() + axis.abs()).element_sum() + radius;
    let per_squared = axis.length_squared().recip();
    let (height, climb) = (origin.dot(axis) * per_squared, line.direction.dot(axis) * per_squared);
    let across = line.direction - axis * climb;
    (across.length_squared() > SHALLOW).then_some(())?;
    let Some(mut distance) = entry(origin - axis * height, across, radius, size * ERROR)? else { return Some(None) };
    let share = (height + climb * distance).clamp(0.0, 1.0);
    let origin = origin - axis * share;
    if share == 0.0 || share == 1.0 {
        let Some(on_ball) = entry(origin, line.direction, radius, size * ERROR)? else { return Some(None) };
        distance = on_ball;
    }
    hit(cast, [distance, line.length], size, line.at(distance), (origin + line.direction * distance) * radius.recip())
}

/// A line enters a cone through its base, or through its side where the width there equals the line's own.
pub fn cone(cone: &Cone, cast: &Cast) -> Option<Option<RayHit>> {
    let (line, apex, radius) = (cast.line(), cone.apex.as_dvec3(), f64::from(cone.radius));
    let (axis, length) = (cone.base.as_dvec3() - apex).normalize_and_length();
    let size = (line.origin - apex).abs().element_sum() + length + radius;
    // Go to the nearest point to the apex first, which keeps the squares small.
    let middle = (apex - line.origin).dot(line.direction);
    let origin = line.at(middle) - apex;
    let (height, climb, slope) = (origin.dot(axis), line.direction.dot(axis), radius / length);
    let (offset, across) = (origin - axis * height, line.direction - axis * climb);

    // The line is in the endless double cone where a t² + 2 b t + c is at most zero.
    let a = across.length_squared() - (slope * climb).powi(2);
    let b = offset.dot(across) - slope * slope * height * climb;
    let c = offset.length_squared() - (slope * height).powi(2);
    let (discriminant, scale) = (b * b - a * c, 1.0 + slope * slope);
    let doubt = scale * scale * size * (length + radius + origin.abs().element_sum()) * ERROR;
    (a.abs() > SHALLOW * scale && discriminant.abs() > doubt).then_some(())?;
    if discriminant < 0.0 {
        return Some(None);
    }
    let on_side = (-b - discriminant.sqrt()) / a;
    let (depth, on_base) = (height + climb * on_side, (length - height) / climb);
    (depth.abs().min((length - depth).abs()) > size * DOUBT).then_some(())?;
    let enter = |t: f64, normal| hit(cast, [middle + t, line.length], size, line.at(middle + t), normal);
    if (0.0..length).contains(&depth) {
        return enter(on_side, (offset + across * on_side - axis * (slope * slope * depth)).normalize());
    }
    (climb * climb > SHALLOW).then_some(())?;
    let is_through_base = verdict((offset + across * on_base).length_squared(), radius, size * DOUBT)?;
    if is_through_base { enter(on_base, axis).filter(|_| climb < 0.0) } else { Some(None) }
}

/// The hit where the line enters, unless that is behind the cast's start or close to it or to its `end`.
#[inline(always)]
fn hit(cast: &Cast, [distance, end]: [f64; 2], size: f64, point: DVec3, normal: DVec3) -> Option<Option<RayHit>> {
    (distance > size * DOUBT && (end - distance).abs() > size * DOUBT)
        .then(|| cast.hit(distance, point, normal, Side::Front).filter(|_| distance < end))
}
