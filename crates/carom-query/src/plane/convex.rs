//! A convex shape, `a`, against a plane, `b`. All that matters is the shape's projection on the
//! plane's normal: its lowest point and its highest.

use crate::{
    convex::proxy::Proxy,
    filtered::{Filtered, Filtered::Sure, is_positive},
    motion::LinearSweep,
    select::pick,
    shape::ShapeRef,
    tolerance::{SLACK, SLIDING, TOUCH},
    witness::{Distance, Witness},
};
use carom_math::{
    Plane, exact,
    glam::{DVec3, Vec3},
    portable::Float,
};

/// The plane's unit normal, and its height along that.
#[inline]
pub fn unit(plane: &Plane) -> (DVec3, f64) {
    let per_length = plane.normal.as_dvec3().length_recip();
    (plane.normal.as_dvec3() * per_length, f64::from(plane.distance) * per_length)
}

/// The proxy of a convex shape. A ray is cut off so far beyond the plane, even if that comes
/// `reach` nearer, that its end is neither the closest point nor the shortest way out.
#[inline(always)] // Returning a proxy through memory takes longer than the query.
pub fn proxy<'a>(shape: &ShapeRef<'a>, plane: &Plane, reach: f64) -> Proxy<'a> {
    let ShapeRef::Ray(ray) = shape else { return Proxy::of(shape) };
    let ((normal, level), origin) = (unit(plane), ray.origin.as_dvec3());
    let lengths = plane.normal.as_dvec3().length() * ray.direction.as_dvec3().length();
    let slope = exact::dot(plane.normal, [Vec3::ZERO, ray.direction], 0.0).abs() / lengths;
    let spare = origin.abs().element_sum() + f64::from(f32::MIN_POSITIVE);
    let rise = 3.0 * ((normal.dot(origin) - level).abs() + reach) + spare;
    Proxy::ray(ray, if slope > 0.0 { rise / slope } else { 0.0 })
}

struct Projection {
    normal: DVec3,
    /// The shape's lowest and highest points, and their heights above the plane.
    points: [DVec3; 2],
    heights: [f64; 2],
    magnitude: f64,
}

impl Projection {
    #[inline(always)] // Most callers use only a part of it.
    fn new(shape: &Proxy<'_>, plane: &Plane) -> Self {
        let (normal, level) = unit(plane);
        // The normal as given serves as well, and does not have to wait for a square root.
        let [lowest, highest] = shape.extremes(plane.normal.as_dvec3());
        let points = [lowest - normal * shape.radius, highest + normal * shape.radius];
        let heights = [normal.dot(points[0]) - level, normal.dot(points[1]) - level];
        Self { normal, points, heights, magnitude: shape.bound.magnitude() + level.abs() }
    }

    /// The end of the shape that is nearer to the plane, how far that is from crossing it, and the
    /// way to the plane.
    #[inline]
    fn nearer_end(&self) -> (DVec3, f64, DVec3) {
        let [low, high] = self.heights;
        let is_above = low >= -high;
        let point = pick(is_above, self.points[0], self.points[1]);
        (point, low.at_least(-high), pick(is_above, -self.normal, self.normal))
    }

    #[inline]
    fn touches(&self) -> Filtered<bool> {
        is_positive(-self.heights[0].at_least(-self.heights[1]), SLACK * self.magnitude)
    }

    #[inline]
    fn penetration(&self) -> Witness {
        let (point, gap, normal) = self.nearer_end();
        let depth = if -gap > point.abs().element_sum() * TOUCH { -gap } else { 0.0 };
        Witness::penetration(depth, normal, point)
    }

    /// A point of the shape on the plane, or as near it as there is.
    #[inline]
    fn closest(&self) -> DVec3 {
        let ([low, high], [lowest, highest]) = (self.heights, self.points);
        // A shape that lies flat in the plane gives NaN, which `at_least` passes over.
        let share = (low / (low - high).at_most(-0.0)).at_least(0.0).at_most(1.0);
        lowest * (1.0 - share) + highest * share
    }
}

/// Whether the two come within `tolerance` of each other at any time in the sweep.
#[inline(always)] // As `proxy`.
pub fn is_within(a: &Proxy<'_>, b: &Plane, tolerance: f32, sweep: &LinearSweep) -> bool {
    // The plane sweeps out a slab.
    let Projection { normal, heights: [low, high], magnitude, .. } = Projection::new(a, b);
    let rise = normal.dot(sweep.relative);
    let gap = (low - rise.at_least(0.0)).at_least(rise.at_most(0.0) - high) - f64::from(tolerance);
    is_positive(-gap, SLACK * (magnitude + sweep.reach()))
        .unwrap_or_else(|| !a.is_exact || is_exactly_within(a, b, tolerance, sweep))
}

/// The shape is clear only if every vertex is on the same side, at both ends of the sweep, and no
/// ray leads back.
#[cold]
fn is_exactly_within(a: &Proxy<'_>, b: &Plane, tolerance: f32, sweep: &LinearSweep) -> bool {
    let mut spare = [Vec3::ZERO; 8];
    let (points, ray) = a.exact_core(&mut spare);
    let shifts = [[Vec3::ZERO; 2], [sweep.motions[1], sweep.motions[0]]];
    let side_of = |point, shift| exact::side_of_slab(b, point, shift, [a.radius as f32, tolerance]);
    let mut sides =
        shifts.into_iter().flat_map(|shift| points.iter().map(move |&point| side_of(point, shift)));
    let Some(side) = sides.next().filter(|side| side.is_ne()) else { return true };
    let leads_back = |direction| {
        exact::dot(b.normal, [Vec3::ZERO, direction], 0.0).partial_cmp(&0.0) == Some(side.reverse())
    };
    sides.any(|other| other != side) || ray.is_some_and(leads_back)
}

#[inline(always)] // As `proxy`.
pub fn distance(a: &Proxy<'_>, b: &Plane) -> Distance {
    let projection = Projection::new(a, b);
    let ((_, gap, normal), point) = (projection.nearer_end(), projection.closest());
    let witness =
        Witness::new(gap.at_least(0.0), normal, [point, point + normal * gap.at_least(0.0)]);
    Distance { witness, touching: projection.touches() }
}

/// The gap, or minus the depth.
#[inline]
pub fn signed(a: &Proxy<'_>, b: &Plane) -> Witness {
    let (point, gap, normal) = Projection::new(a, b).nearer_end();
    Witness::signed(gap, normal, point)
}

/// The penetration of a shape that is known to touch the plane.
pub fn penetration(a: &Proxy<'_>, b: &Plane) -> Witness {
    Projection::new(a, b).penetration()
}

/// The penetration, if they overlap. `overlap` settles a close call.
#[inline(always)] // As `proxy`.
pub fn contact(a: &Proxy<'_>, b: &Plane, overlap: impl FnOnce() -> bool) -> Option<Witness> {
    let projection = Projection::new(a, b);
    projection.touches().unwrap_or_else(overlap).then(|| projection.penetration())
}

/// When `b` first touches `a` as it moves by `motion`. `None` is a certain miss up to time `limit`.
#[inline(always)] // As `proxy`.
pub fn time_of_impact(a: &Proxy<'_>, b: &Plane, motion: DVec3, limit: f64) -> Option<Witness> {
    first_touch(&Projection::new(a, b), motion, limit)
}

/// When the plane first touches the shape as it moves by `motion`.
#[inline(always)] // As `proxy`.
fn first_touch(projection: &Projection, motion: DVec3, limit: f64) -> Option<Witness> {
    let (point, gap, normal) = projection.nearer_end();
    let slack = SLACK * (projection.magnitude + motion.abs().element_sum());
    if gap <= slack {
        return Some(Witness::new(0.0, normal, [projection.closest(); 2]));
    }
    // A time is a gap over a speed.
    let closing = -normal.dot(motion);
    let time = (gap / closing).at_most(limit);
    let hits = gap - slack <= closing * limit;
    hits.then(|| Witness::new(time, normal, [point, point - motion * time]))
}

/// Like [`time_of_impact`], with a near miss ruled out, and a slide too if the sweep asks.
#[inline(always)] // As `proxy`.
pub fn sweep(a: &Proxy<'_>, b: &Plane, sweep: &LinearSweep, limit: f64) -> Option<Witness> {
    let projection = &Projection::new(a, b);
    let hit = first_touch(projection, sweep.relative, limit)?;
    let closing = -hit.normal.dot(sweep.relative);
    let counts = if sweep.closing_only {
        closing > SLIDING * sweep.relative.length()
    } else {
        // A plane that goes on into the shape by more than rounding certainly hits it.
        let rounding = (a.bound.magnitude() + sweep.reach()) * TOUCH;
        let goes_in = hit.value > 0.0 && closing * (1.0 - hit.value) > rounding;
        !a.is_exact || goes_in || projection.touches() == Sure(true) || touches_in(a, b, sweep)
    };
    counts.then_some(hit)
}

/// [`is_within`], out of line, for a close call.
#[inline(never)]
fn touches_in(a: &Proxy<'_>, b: &Plane, sweep: &LinearSweep) -> bool {
    is_within(a, b, 0.0, sweep)
}
