//! Sweeping two spheres or two boxes: one shrinks to a point, and is cast at the other grown by as
//! much. That is several times as quick as the shape cast.
//!
//! Each is unsure of shapes that start or end in touch, and of a graze.

use super::{round, slab};
use crate::{
    filtered::{Filtered, Filtered::Sure, Filtered::Unsure},
    tolerance::{RAY_ERROR, SLACK},
    witness::Witness,
};
use carom_math::{Aabb, glam::DVec3, portable::Float};

#[inline(always)] // Handing a witness back through memory stalls the sweep.
pub fn spheres([a, b]: [DVec3; 2], radii: [f64; 2], motion: DVec3) -> Filtered<Option<Witness>> {
    let (start, reach) = (b - a, radii[0] + radii[1]);
    let size = (start.abs() + motion.abs()).element_sum() + reach;
    let enter = match round::sphere_entry(start, motion, reach, size) {
        Sure(Some(enter)) => enter,
        Sure(None) => return Sure(None),
        Unsure => return Unsure,
    };
    let (time, normal) = (enter.time, enter.normal / reach);
    // A line that entered in the past is no hit if the spheres have since parted.
    if time < 0.0 && start.length_squared() > (reach + size * RAY_ERROR).squared() {
        return Sure(None);
    }
    let margin = time.at_most((time - 1.0).abs()) * motion.abs().max_element();
    let points = [a + normal * radii[0], b - normal * radii[1]];
    Filtered::when(
        margin > size * RAY_ERROR,
        (time < 1.0).then_some(Witness::new(time, normal, points)),
    )
}

#[inline]
pub fn aabbs(a: &Aabb, b: &Aabb, motion: DVec3) -> Filtered<Option<Witness>> {
    let (a_min, a_max) = (a.min.as_dvec3(), a.max.as_dvec3());
    let (b_min, b_max) = (b.min.as_dvec3(), b.max.as_dvec3());
    let Some(span) = slab::aabb(a_min - b_max, a_max - b_min, motion) else { return Sure(None) };
    let (time, exit) = (span.enter.time, span.exit.time.at_most(1.0));
    if (time * (1.0 - SLACK)).at_least(0.0) > exit {
        return Sure(None);
    }
    // They meet in the middle of what their faces then share.
    let (low, high) = (a_min.max(b_min + motion * time), a_max.min(b_max + motion * time));
    let point = low.midpoint(high).max(a_min).min(a_max);
    let witness = Witness::new(time, span.enter.normal, [point, point - motion * time]);
    Filtered::when(time > 0.0 && time * (1.0 + SLACK) < exit, Some(witness))
}
