//! Small formulas with an exact sign. Those that return a number also have a relative error below
//! 2⁻³⁰.

use super::number::{Estimate, Exact, Number, Vector};
use crate::{
    point::Point,
    tolerance::{MAX_RELATIVE_ERROR, ROUNDING},
};
use glam::{DVec3, Vec3, Vec3Swizzles};
use std::cmp::Ordering;

/// Evaluates a generic formula as an estimate, and exactly if that is not accurate.
macro_rules! measure {
    ($formula:ident($($argument:expr),*)) => {
        $formula::<Estimate>($($argument),*)
            .accurate()
            .unwrap_or_else(|| $formula::<Exact>($($argument),*).to_f64())
    };
}

/// Likewise for a formula that gives a side, or `None` when it is not certain of it.
macro_rules! decide {
    ($formula:ident($($argument:expr),*)) => {
        $formula::<Estimate>($($argument),*)
            .or_else(|| $formula::<Exact>($($argument),*))
            .unwrap_or(Ordering::Equal)
    };
}

/// Which side of the plane through `a`, `b` and `c` the point `d` is on.
///
/// `Greater` is the side from which they run anticlockwise, and `Equal` means that all four lie in
/// one plane.
///
/// ```
/// # use carom_math::{exact::orientation, glam::Vec3};
/// assert!(orientation(Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_Z).is_lt());
/// ```
// ANCHOR: orientation
#[inline]
pub fn orientation(a: Point, b: Point, c: Point, d: Point) -> Ordering {
    let [u, v, w] = [b, c, d].map(|point| point.as_dvec3() - a.as_dvec3());
    let estimate = u.cross(v).dot(w);
    // Rounding can move the result by no more than a small share of the sizes of its terms.
    let error = ROUNDING * cross_terms(u, v).dot(w.abs());
    let value = if estimate.abs() >= error { estimate } else { orient3d(a, b, c, d) };
    value.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}
// ANCHOR_END: orientation

/// Whether three points lie on one line, as they do when two coincide.
///
/// ```
/// # use carom_math::{exact::are_collinear, glam::Vec3};
/// assert!(are_collinear(Vec3::ZERO, Vec3::splat(0.1), Vec3::splat(1e20)));
/// ```
#[inline]
pub fn are_collinear(a: Point, b: Point, c: Point) -> bool {
    area_vector(a, b, c) == DVec3::ZERO
}

/// `(b - a) × (c - a)`, accurate as a whole even for a sliver, and zero only for points in line.
///
/// ```
/// # use carom_math::{exact::area_vector, glam::{DVec3, Vec3}};
/// assert_eq!(area_vector(Vec3::ZERO, Vec3::X * 2.0, Vec3::Y), DVec3::Z * 2.0);
/// ```
#[inline]
pub fn area_vector(a: Point, b: Point, c: Point) -> DVec3 {
    #[cold]
    fn exactly(a: Point, b: Point, c: Point) -> DVec3 {
        fn part<N: Number>(a: Point, b: Point, c: Point, axis: usize) -> N {
            Vector::<N>::between(a, b).cross(&Vector::between(a, c)).at(axis)
        }
        DVec3::from_array([0, 1, 2].map(|axis| measure!(part(a, b, c, axis))))
    }
    let (u, v) = (b.as_dvec3() - a.as_dvec3(), c.as_dvec3() - a.as_dvec3());
    let estimate = u.cross(v);
    let error = ROUNDING * cross_terms(u, v).element_sum();
    if error <= estimate.abs().element_sum() * MAX_RELATIVE_ERROR {
        estimate
    } else {
        exactly(a, b, c)
    }
}

/// The sizes of the two products in each component of `u × v`, added.
#[inline]
fn cross_terms(u: DVec3, v: DVec3) -> DVec3 {
    (u.yzx() * v.zxy()).abs() + (u.zxy() * v.yzx()).abs()
}

/// `(b - a) × (c - a) · (d - a)`: six times the signed volume of a tetrahedron.
///
/// The sign is exact and the relative error below 2⁻³⁰. It is positive where [`orientation`] is
/// `Greater`, which is the opposite of Shewchuk's function of this name.
///
/// ```
/// # use carom_math::{exact::orient3d, glam::Vec3};
/// assert_eq!(orient3d(Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * 3.0), 3.0);
/// ```
#[inline]
pub fn orient3d(a: Point, b: Point, c: Point, d: Point) -> f64 {
    orient_ray(a, [a, d], b, c)
}

/// `(p - origin) × (q - origin) · (to - from)`: which way round the edge from `p` to `q` a ray
/// passes.
///
/// The direction is given as two points, so that a segment's need not be rounded. The sign is exact
/// and the relative error below 2⁻³⁰.
///
/// ```
/// # use carom_math::{exact::orient_ray, glam::Vec3};
/// let up = [Vec3::ZERO, Vec3::Z];
/// assert_eq!(orient_ray(Vec3::ZERO, up, Vec3::X, Vec3::Y), 1.0);
/// assert_eq!(orient_ray(Vec3::ZERO, up, Vec3::X, Vec3::NEG_X), 0.0); // It meets the edge.
/// ```
#[inline(always)] // Passing the points through memory takes longer than the estimate does.
pub fn orient_ray(origin: Point, [from, to]: [Vec3; 2], p: Point, q: Point) -> f64 {
    fn formula<N: Number>(origin: Point, from: Vec3, to: Vec3, p: Point, q: Point) -> N {
        Vector::<N>::between(origin, p)
            .cross(&Vector::between(origin, q))
            .dot(&Vector::between(from, to))
    }
    #[cold]
    fn exactly(origin: Point, from: Vec3, to: Vec3, p: Point, q: Point) -> f64 {
        measure!(formula(origin, from, to, p, q))
    }
    let between = |from: Point, to: Point| to.as_dvec3() - from.as_dvec3();
    let (u, v, w) = (between(origin, p), between(origin, q), between(from, to));
    let (estimate, error) = (u.cross(v).dot(w), ROUNDING * cross_terms(u, v).dot(w.abs()));
    if error <= estimate.abs() * MAX_RELATIVE_ERROR {
        estimate
    } else {
        exactly(origin, from, to, p, q)
    }
}

/// `a · (to - from) - offset`, with an exact sign and a relative error below 2⁻³⁰.
///
/// ```
/// # use carom_math::{exact::dot, glam::{Vec3, vec3}};
/// assert_eq!(dot(Vec3::ONE, [Vec3::ZERO, vec3(1e30, 3.0, -1e30)], 1.0), 2.0);
/// ```
#[inline]
pub fn dot(a: Vec3, [from, to]: [Vec3; 2], offset: f32) -> f64 {
    fn formula<N: Number>(a: Vec3, from: Vec3, to: Vec3, offset: f32) -> N {
        Vector::<N>::of(a).dot(&Vector::between(from, to)) - N::of(offset)
    }
    #[cold]
    fn exactly(a: Vec3, from: Vec3, to: Vec3, offset: f32) -> f64 {
        measure!(formula(a, from, to, offset))
    }
    let terms = a.as_dvec3() * (to.as_dvec3() - from.as_dvec3());
    let (estimate, error) =
        (terms.element_sum() - f64::from(offset), ROUNDING * terms.abs().element_sum());
    if error <= estimate.abs() * MAX_RELATIVE_ERROR {
        estimate
    } else {
        exactly(a, from, to, offset)
    }
}

/// Which side of `plane` a point is on once moved by `shift[1] - shift[0]`; `Equal` within the sum
/// of `reach`.
///
/// The plane is a [`&Plane`](crate::Plane), or its normal and distance.
///
/// ```
/// # use carom_math::{Plane, exact::side_of_slab, glam::Vec3};
/// let (floor, still) = (Plane::new(Vec3::Y, 0.0), [Vec3::ZERO; 2]);
/// assert!(side_of_slab(&floor, Vec3::Y, still, [0.5, 0.5]).is_eq());
/// assert!(side_of_slab(&floor, Vec3::Y, still, [0.5, 0.25]).is_gt());
/// ```
pub fn side_of_slab(
    plane: impl Into<(Vec3, f32)>,
    point: Point,
    shift: [Vec3; 2],
    reach: [f32; 2],
) -> Ordering {
    fn formula<N: Number>(
        (normal, distance): (Vec3, f32),
        point: Point,
        shift: [Vec3; 2],
        reach: [f32; 2],
    ) -> Option<Ordering> {
        let normal = Vector::<N>::of(normal);
        let mut point = Vector::of(point);
        if shift[0] != shift[1] {
            point = point.plus(&Vector::between(shift[0], shift[1]));
        }
        beyond(normal.dot(&point) - N::of(distance), &normal, N::of(reach[0]) + N::of(reach[1]))
    }
    let plane = plane.into();
    decide!(formula(plane, point, shift, reach))
}

/// [`side_of_slab`] for a whole plane, `other`, which must be parallel to `plane`.
///
/// ```
/// # use carom_math::{Plane, exact::parallel_side_of_slab, glam::Vec3};
/// let (floor, ceiling) = (Plane::new(Vec3::Y, 0.0), Plane::new(Vec3::NEG_Y, -3.0));
/// assert!(parallel_side_of_slab(&floor, &ceiling, [Vec3::ZERO; 2], 2.0).is_gt());
/// ```
pub fn parallel_side_of_slab(
    plane: impl Into<(Vec3, f32)>,
    other: impl Into<(Vec3, f32)>,
    shift: [Vec3; 2],
    reach: f32,
) -> Ordering {
    fn formula<N: Number>(
        (normal, distance): (Vec3, f32),
        (other_normal, other_distance): (Vec3, f32),
        shift: [Vec3; 2],
        reach: f32,
    ) -> Option<Ordering> {
        // `other` crosses its steepest axis at distance / slope. Everything is multiplied by
        // |slope| instead.
        let axis = other_normal.abs().max_position();
        let slope = other_normal[axis];
        let normal = Vector::<N>::of(normal);
        let rest = normal.dot(&Vector::between(shift[0], shift[1])) - N::of(distance);
        let height =
            normal.at(axis) * N::of(other_distance * slope.signum()) + rest * N::of(slope.abs());
        beyond(height, &normal, N::of(reach) * N::of(slope.abs()))
    }
    let (plane, other) = (plane.into(), other.into());
    decide!(formula(plane, other, shift, reach))
}

/// The sign of `height`, or `Equal` if `|height| ≤ reach × |normal|`.
#[inline]
fn beyond<N: Number>(height: N, normal: &Vector<N>, reach: N) -> Option<Ordering> {
    if reach.sign()?.is_eq() {
        return height.sign();
    }
    // Comparing squares needs no square root, so it can be exact.
    let excess = height.clone().squared() - reach.squared() * normal.dot(normal);
    if excess.sign()?.is_gt() { height.sign() } else { Some(Ordering::Equal) }
}
