//! Penetration: the shortest move of `b` that leaves two shapes at most touching.
//!
//! If only the radii overlap, GJK's closest points give it. If the cores do too, EPA does.

use super::{
    epa,
    gjk::{Gjk, Goal},
    minkowski::MinkowskiDifference,
    proxy::Proxy,
    shape_cast::cast_ray,
};
use crate::{tolerance::TOUCH, witness::Witness};
use carom_math::{glam::DVec3, portable::Float};

/// The penetration of shapes that are known to overlap or touch.
pub fn penetration(a: &Proxy<'_>, b: &Proxy<'_>) -> Witness {
    let (difference, gjk) = (MinkowskiDifference::new(a, b, DVec3::ZERO), &mut Gjk::default());
    gjk.run(&difference, Goal { reach: 0.0, limit: f64::INFINITY });
    from_gjk(&difference, gjk)
}

/// The penetration, if they overlap. `overlap` settles a close call.
#[inline]
pub fn contact(a: &Proxy<'_>, b: &Proxy<'_>, overlap: impl FnOnce() -> bool) -> Option<Witness> {
    let (difference, gjk) = (MinkowskiDifference::new(a, b, DVec3::ZERO), &mut Gjk::default());
    gjk.run(&difference, Goal { reach: 0.0, limit: difference.radius })?;
    let overlaps = gjk.proves_within(&difference, difference.radius) || overlap();
    overlaps.then(|| from_gjk(&difference, gjk))
}

/// Goes on from a run of GJK whose goal had no reach.
fn from_gjk(difference: &MinkowskiDifference<'_>, gjk: &Gjk) -> Witness {
    let Witness { value, normal, points: [on_a, _], .. } =
        signed(difference, gjk, || epa::expand(difference, &gjk.simplex));
    // Rounding must not turn a touch into a depth.
    Witness::penetration(
        if -value > difference.magnitude * TOUCH { -value } else { 0.0 },
        normal,
        on_a,
    )
}

/// The gap, or minus the depth, after such a run. `expand` is EPA, for cores that overlap.
#[inline]
pub fn signed(
    difference: &MinkowskiDifference<'_>,
    gjk: &Gjk,
    expand: impl FnOnce() -> epa::Exit,
) -> Witness {
    let (core_depth, normal, on_core) = if gjk.is_beyond_reach {
        let (normal, length) = gjk.closest.normalize_and_length();
        (-length, normal, gjk.simplex.witnesses()[0])
    } else {
        let exit = expand();
        let on_core = exit.on_a.unwrap_or_else(|| {
            // Bring `b` back in from beyond the exit, and see where it touches.
            let cores = MinkowskiDifference { radius: 0.0, ..*difference };
            let away = -exit.normal * (exit.height + difference.size());
            let hit = cast_ray(&cores, away, -away, 1.0);
            hit.map_or_else(|| cores.a.support(-exit.normal), |hit| hit.points[0])
        });
        (exit.height, -exit.normal, on_core)
    };
    // The radii add to the depth.
    Witness::signed(-core_depth - difference.radius, normal, on_core + normal * difference.a.radius)
}

/// Whether the shapes are sunk into each other by more than `depth`, if `b` is swept by `motion`.
pub fn is_deeper_than(a: &Proxy<'_>, b: &Proxy<'_>, motion: DVec3, depth: f64) -> bool {
    let (difference, gjk) = (MinkowskiDifference::new(a, b, motion), &mut Gjk::default());
    let reach = (difference.radius - depth).at_least(0.0);
    gjk.run(&difference, Goal { reach, limit: reach }).is_some()
        && (reach > 0.0
            // A face's normal, as a cross product, is under 12 squares of the largest coordinate.
            || gjk.simplex.surely_surrounds_origin(12.0 * (depth + difference.slack()))
            || epa::expand(&difference, &gjk.simplex).height + difference.radius > depth)
}
