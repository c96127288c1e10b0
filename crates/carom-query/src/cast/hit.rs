//! The hit that a cast makes of its span in a convex solid. GJK settles what is too close to call.

use crate::{
    closest,
    convex::{distance, exact, proxy::Proxy},
    filtered::{Filtered, Filtered::Sure, Filtered::Unsure, is_positive},
    ray::span::{Crossing, Span},
    ray_input::{Cast, Line},
    results::{RayHit, Side},
    shape::ShapeRef,
    tolerance::{FORMULA_ERROR, RAY_ERROR},
};
use carom_math::{
    Point,
    glam::{DVec3, Vec3},
    portable::Float,
};

/// The hit on a solid. `formula` gives the line's span in it, and a bound on the error of a time.
#[inline(always)] // Lets the exit's normal go uncomputed, which is a third of a cast at a box.
pub fn in_span(
    shape: ShapeRef<'_>,
    cast: Cast,
    formula: impl Fn(&Line) -> Option<(Span, f64)>,
) -> Option<RayHit> {
    let line = cast.line();
    let (span, error) = formula(&line)?;
    match reaches(&line, &span, error) {
        Sure(false) => None,
        Sure(true) if span.enter.time > error => at(&cast, &line, span.enter, Side::Front),
        _ => from_close_call(shape, cast, formula),
    }
}

/// A cast hits unless the span is empty, or behind its start, or beyond its end.
#[inline]
fn reaches(line: &Line, span: &Span, error: f64) -> Filtered<bool> {
    let margins = DVec3::new(span.duration(), span.exit.time, line.end - span.enter.time);
    is_positive(margins.min_element(), error)
}

/// A graze, or a start that is in or near the solid. Keeping the whole span for this would slow
/// every other cast, so it is worked out again.
#[inline(never)]
fn from_close_call(
    shape: ShapeRef<'_>,
    cast: Cast,
    formula: impl Fn(&Line) -> Option<(Span, f64)>,
) -> Option<RayHit> {
    let (cast, line) = (&cast, &cast.line());
    let (span, error) = formula(line)?;
    if !reaches(line, &span, error).unwrap_or_else(|| touches(shape, cast)) {
        return None;
    }
    let hit = match span.enter.time > error {
        true => at(cast, line, span.enter, Side::Front),
        false => from_near_or_inside(shape, cast, line, span, error),
    }?;
    // Rounding must not leave a graze of a box outside it.
    let ShapeRef::Aabb(aabb) = shape else { return Some(hit) };
    Some(RayHit { point: closest::on_aabb(aabb, hit.point), ..hit })
}

/// Likewise for a cast that is known to touch the shape, and may start in it.
pub fn from_near_or_inside(
    shape: ShapeRef<'_>,
    cast: &Cast,
    line: &Line,
    span: Span,
    error: f64,
) -> Option<RayHit> {
    let Span { enter, exit } = span;
    let starts_inside =
        || is_positive(-enter.time, error).unwrap_or_else(|| holds(shape, cast.origin()));
    if !cast.is_solid() && starts_inside() {
        return at_exit(shape, cast, line, exit);
    }
    match (enter.time >= 0.0, exit.time <= 0.0) {
        (true, _) => at(cast, line, enter, Side::Front),
        (_, true) => at(cast, line, Crossing { time: 0.0, ..exit }, Side::Back),
        _ => at(cast, line, Crossing { time: 0.0, normal: -line.direction }, Side::Back),
    }
}

/// The hit where a line enters a solid, unless that is behind the cast's start, or near either end.
#[inline]
pub fn at_entry(
    cast: &Cast,
    line: &Line,
    entry: Filtered<Option<Crossing>>,
    error: f64,
) -> Filtered<Option<RayHit>> {
    match entry {
        Sure(None) => Sure(None),
        Sure(Some(enter)) if enter.time > line.end + error => Sure(None),
        Sure(Some(enter)) if enter.time > error && enter.time < line.end - error => {
            Sure(at(cast, line, enter, Side::Front))
        }
        _ => Unsure,
    }
}

/// The hit of a cast that starts in a solid and leaves it at `exit`.
pub fn at_exit(shape: ShapeRef<'_>, cast: &Cast, line: &Line, exit: Crossing) -> Option<RayHit> {
    if let Some(end) = cast.end().filter(|&end| holds(shape, end)) {
        // An end in the solid counts only if it is the very last point of it.
        let (solid, end) = (Proxy::new(shape), Proxy::sphere(end.as_dvec3(), 0.0));
        let reach = [solid.radius as f32, 0.0, 0.0];
        let goes_on = || exact::is_within(&solid, &end, reach, [Vec3::ZERO; 2], cast.heading());
        let short_by = (exit.time - line.end) * line.direction.length();
        if line.end == 0.0
            || short_by > solid.bound.magnitude() * RAY_ERROR
            || (solid.is_exact && goes_on())
        {
            return None;
        }
    }
    let normal = exit.normal.normalize_or(line.direction);
    at(cast, line, Crossing { time: exit.time.at_least(0.0), normal }, Side::Back)
}

#[inline(always)] // Handing a crossing over through memory stalls the cast.
fn at(cast: &Cast, line: &Line, Crossing { time, normal }: Crossing, side: Side) -> Option<RayHit> {
    let (time, length) = (time.at_most(line.end), line.direction.length());
    let is_unit = (normal.length_squared() - 1.0).abs() < FORMULA_ERROR;
    let normal = if is_unit { normal } else { normal.normalize_or(-line.direction / length) };
    cast.hit(time * length, line.at(time), normal, side)
}

/// Whether a bounded convex shape touches the cast's path.
#[cold]
pub fn touches(shape: ShapeRef<'_>, cast: &Cast) -> bool {
    distance::overlaps(&Proxy::new(shape), &Proxy::facing(&cast.path(), &shape, 0.0))
}

/// Whether a bounded convex shape holds the point.
pub fn holds(shape: ShapeRef<'_>, point: Point) -> bool {
    distance::overlaps(&Proxy::new(shape), &Proxy::sphere(point.as_dvec3(), 0.0))
}
