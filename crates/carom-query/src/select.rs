//! Choosing between two points with no branch.

use carom_math::glam::DVec3;

/// `if condition { a } else { b }`, for finite points. Any plainer choice between `f64`s
/// compiles to a branch.
#[inline]
pub fn pick(condition: bool, a: DVec3, b: DVec3) -> DVec3 {
    let share = f64::from(condition);
    a * share + b * (1.0 - share)
}

/// Whichever of two points is further along `direction`.
#[inline]
pub fn further(a: DVec3, b: DVec3, direction: DVec3) -> DVec3 {
    pick((b - a).dot(direction) > 0.0, b, a)
}

/// Two points, with the one that is further along `direction` last.
#[inline]
pub fn in_order(a: DVec3, b: DVec3, direction: DVec3) -> [DVec3; 2] {
    let rises = (b - a).dot(direction) > 0.0;
    [pick(rises, a, b), pick(rises, b, a)]
}
