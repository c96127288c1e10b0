//! Support functions: all that GJK and the algorithms built on it need to know of a convex shape.
//!
//! A support function gives the shape's furthest point in a direction. A rounded shape is also a
//! core and a margin, so that GJK can work on the core and end in a few steps.

use crate::{
    face::Face,
    moments::Moments,
    point::Point,
    portable::{self, Float},
    shapes::{
        Aabb, Capsule, Cone, Cylinder, Ellipsoid, Obb, Segment, Sphere, Triangle, corner_bits,
    },
    tolerance::MAX_FLAT_TILT,
};
use glam::{DAffine3, DMat3, DVec3, Vec3A};
use std::{f64::consts::PI, fmt::Debug};

/// A bounded convex shape, known by its furthest point in each direction.
///
/// ```
/// # use carom_math::{Convex, glam::DVec3};
/// #[derive(Debug)]
/// struct Disc(f64);
/// impl Convex for Disc {
///     fn support(&self, direction: DVec3) -> DVec3 {
///         direction.with_y(0.0).normalize_or_zero() * self.0
///     }
/// }
/// assert_eq!(Disc(2.0).support(DVec3::new(5.0, 1.0, 0.0)), DVec3::X * 2.0);
/// ```
pub trait Convex: Debug {
    /// A point of the shape that is furthest along `direction`, which has any length but zero.
    fn support(&self, direction: DVec3) -> DVec3;

    /// The shape is everything within this distance of its core.
    ///
    /// A rounded shape that overrides this and [`core_support`](Self::core_support) gets faster,
    /// more accurate answers.
    fn margin(&self) -> f64 {
        0.0
    }

    /// A point of the core that is furthest along `direction`.
    fn core_support(&self, direction: DVec3) -> DVec3 {
        self.support(direction)
    }

    /// Adds to an empty `face` the face or edge of the core that best faces `direction`, of those
    /// at its furthest point. A shape that does not override this gets manifolds of one point.
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        face.push(self.core_support(direction), 0);
    }

    /// How the volume is spread, if a formula says. Without one, a fine mesh stands in.
    fn moments(&self) -> Option<Moments> {
        None
    }
}

impl Convex for Point {
    #[inline]
    fn support(&self, _: DVec3) -> DVec3 {
        self.as_dvec3()
    }
}

impl Convex for Vec3A {
    #[inline]
    fn support(&self, _: DVec3) -> DVec3 {
        self.as_dvec3()
    }
}

impl Convex for Segment {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        further(self.a.as_dvec3(), self.b.as_dvec3(), direction)
    }

    #[inline]
    fn supporting_face(&self, _: DVec3, face: &mut Face) {
        face.push(self.a.as_dvec3(), 0);
        face.push(self.b.as_dvec3(), 1);
    }
}

impl Convex for Triangle {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        further(
            further(self.a.as_dvec3(), self.b.as_dvec3(), direction),
            self.c.as_dvec3(),
            direction,
        )
    }

    #[inline]
    fn supporting_face(&self, _: DVec3, face: &mut Face) {
        face.push(self.a.as_dvec3(), 0);
        face.push(self.b.as_dvec3(), 1);
        face.push(self.c.as_dvec3(), 2);
    }
}

impl Convex for Aabb {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        DVec3::select(direction.cmpgt(DVec3::ZERO), self.max.as_dvec3(), self.min.as_dvec3())
    }

    #[inline]
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let (min, max) = (self.min.as_dvec3(), self.max.as_dvec3());
        for id in box_face(direction) {
            face.push(DVec3::select(corner_bits(id as usize), max, min), id);
        }
    }

    fn moments(&self) -> Option<Moments> {
        let (min, max) = (self.min.as_dvec3(), self.max.as_dvec3());
        Some(CUBE.transformed(&stretch(DMat3::IDENTITY, (max - min) / 2.0, min.midpoint(max))))
    }
}

impl Convex for Obb {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        // The corner whose signs are those of the direction in the box's frame.
        self.to_world(
            self.half_extents().as_dvec3().copysign(self.basis().transpose().mul_vec3(direction)),
        )
    }

    #[inline]
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let half = self.half_extents().as_dvec3();
        for id in box_face(self.basis().transpose().mul_vec3(direction)) {
            face.push(self.to_world(DVec3::select(corner_bits(id as usize), half, -half)), id);
        }
    }

    fn moments(&self) -> Option<Moments> {
        let (half, center) = (self.half_extents().as_dvec3(), self.center().as_dvec3());
        Some(CUBE.transformed(&stretch(*self.basis(), half, center)))
    }
}

impl Convex for Sphere {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        self.core_support(direction) + direction.normalize_or_zero() * self.margin()
    }

    #[inline]
    fn margin(&self) -> f64 {
        self.radius.into()
    }

    #[inline]
    fn core_support(&self, _: DVec3) -> DVec3 {
        self.center.as_dvec3()
    }

    fn moments(&self) -> Option<Moments> {
        let radii = DVec3::splat(self.radius.into());
        Some(BALL.transformed(&stretch(DMat3::IDENTITY, radii, self.center.as_dvec3())))
    }
}

impl Convex for Capsule {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        self.core_support(direction) + direction.normalize_or_zero() * self.margin()
    }

    #[inline]
    fn margin(&self) -> f64 {
        self.radius.into()
    }

    #[inline]
    fn core_support(&self, direction: DVec3) -> DVec3 {
        further(self.a.as_dvec3(), self.b.as_dvec3(), direction)
    }

    #[inline]
    fn supporting_face(&self, _: DVec3, face: &mut Face) {
        face.push(self.a.as_dvec3(), 0);
        face.push(self.b.as_dvec3(), 1);
    }

    fn moments(&self) -> Option<Moments> {
        let (a, b, r) = (self.a.as_dvec3(), self.b.as_dvec3(), f64::from(self.radius));
        // A cylinder, and half a ball at each end, whose centre is 3/8 of a radius out.
        let half = a.distance(b) / 2.0;
        let along = r * r / 5.0 + half * (half + 0.75 * r);
        let ends =
            Moments::round(BALL.volume * r.cubed(), a.midpoint(b), b - a, along, r * r / 5.0);
        Some(ends + Cylinder::new(self.a, self.b, self.radius).moments()?)
    }
}

impl Convex for Cylinder {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        let (a, b) = (self.a.as_dvec3(), self.b.as_dvec3());
        // The further cap, and the furthest point of its rim.
        further(a, b, direction) + spoke(b - a, direction, self.radius.into())
    }

    #[inline]
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let (a, b, radius) = (self.a.as_dvec3(), self.b.as_dvec3(), f64::from(self.radius));
        let (along, outwards) =
            ((b - a).normalize_or_zero().dot(direction), across(b - a, direction));
        if along.abs() > outwards.dot(direction) {
            let (center, first_id) = if along > 0.0 { (b, CAP_CORNERS) } else { (a, 0) };
            cap(center, b - a, radius, direction, first_id, face);
        } else {
            face.push(a + outwards * radius, 0);
            face.push(b + outwards * radius, CAP_CORNERS);
        }
    }

    fn moments(&self) -> Option<Moments> {
        let (a, b, r) = (self.a.as_dvec3(), self.b.as_dvec3(), f64::from(self.radius));
        let h = a.distance(b);
        Some(Moments::round(self.volume(), a.midpoint(b), b - a, h * h / 12.0, r * r / 4.0))
    }
}

impl Convex for Cone {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        let (base, apex) = (self.base.as_dvec3(), self.apex.as_dvec3());
        // The apex, or the furthest point of the base's rim.
        further(apex, base + spoke(apex - base, direction, self.radius.into()), direction)
    }

    #[inline]
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let (base, apex, radius) =
            (self.base.as_dvec3(), self.apex.as_dvec3(), f64::from(self.radius));
        let ((axis, height), outwards) =
            ((apex - base).normalize_and_length(), across(apex - base, direction));
        let side = (outwards * height + axis * radius).normalize_or_zero();
        if -axis.dot(direction) > side.dot(direction) {
            cap(base, axis, radius, direction, 0, face);
        } else {
            face.push(apex, CAP_CORNERS);
            face.push(base + outwards.normalize_or(axis.any_orthonormal_vector()) * radius, 0);
        }
    }

    fn moments(&self) -> Option<Moments> {
        let (base, r) = (self.base.as_dvec3(), f64::from(self.radius));
        let axis = self.apex.as_dvec3() - base;
        let (h, center) = (axis.length(), base + axis / 4.0);
        Some(Moments::round(self.volume(), center, axis, 3.0 / 80.0 * h * h, 0.15 * r * r))
    }
}

impl Convex for Ellipsoid {
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        // Ask the unit ball about the stretched direction, and stretch its answer.
        let radii = self.radii().as_dvec3();
        self.to_world(
            (self.basis().transpose().mul_vec3(direction) * radii).normalize_or_zero() * radii,
        )
    }

    fn moments(&self) -> Option<Moments> {
        let (radii, center) = (self.radii().as_dvec3(), self.center().as_dvec3());
        Some(BALL.transformed(&stretch(*self.basis(), radii, center)))
    }
}

/// The cube and the ball that reach 1 from the origin.
const CUBE: Moments = centered(8.0, 1.0 / 3.0);
const BALL: Moments = centered(4.0 / 3.0 * PI, 1.0 / 5.0);

const fn centered(volume: f64, variance: f64) -> Moments {
    Moments {
        volume,
        center: DVec3::ZERO,
        covariance: DMat3::from_diagonal(DVec3::splat(variance)),
    }
}

fn stretch(basis: DMat3, size: DVec3, center: DVec3) -> DAffine3 {
    DAffine3::from_mat3_translation(basis * DMat3::from_diagonal(size), center)
}

/// The corners of the side of a box that best faces `direction`, numbered as [`Aabb::corners`].
#[inline]
fn box_face(direction: DVec3) -> [u32; 4] {
    const LOW_SIDES: [[u32; 4]; 3] = [[0, 2, 6, 4], [0, 4, 5, 1], [0, 1, 3, 2]];
    let axis = direction.abs().max_position();
    LOW_SIDES[axis].map(|corner| corner | u32::from(direction[axis] > 0.0) << axis)
}

/// A round cap is stood in for by a polygon of this many corners on its rim.
const CAP_CORNERS: u32 = 16;

/// Adds the corners of a cap. If it is tilted, the first is its furthest point along `direction`.
fn cap(center: DVec3, axis: DVec3, radius: f64, direction: DVec3, first_id: u32, face: &mut Face) {
    // No fixed rule gives every axis a first corner smoothly. This one fails only for an axis that
    // nothing is likely to have.
    const ASKEW: DVec3 = DVec3::new(0.8, 0.36, 0.48);
    let (axis, lowest) = (axis.normalize_or(DVec3::Y), across(axis, direction));
    let is_tilted = lowest.dot(direction) > MAX_FLAT_TILT * direction.length();
    let first = if is_tilted { lowest } else { across(axis, ASKEW) };
    let mut arm = first.normalize_or(axis.any_orthonormal_vector()) * radius;
    let (sin, cos) = portable::sincos(std::f64::consts::TAU / f64::from(CAP_CORNERS));
    for id in first_id..first_id + CAP_CORNERS {
        face.push(center + arm, id);
        arm = arm * cos + axis.cross(arm) * sin;
    }
}

/// Whichever of two points is further along `direction`.
#[inline]
fn further(a: DVec3, b: DVec3, direction: DVec3) -> DVec3 {
    // A choice between `f64`s compiles to a branch, which cannot be predicted here.
    let share = f64::from((b - a).dot(direction) > 0.0);
    b * share + a * (1.0 - share)
}

/// The unit vector square to `axis` that is nearest to `direction`, or zero if they are parallel.
#[inline]
fn across(axis: DVec3, direction: DVec3) -> DVec3 {
    spoke(axis, direction, 1.0)
}

/// Like [`across`], with this `length`.
#[inline]
fn spoke(axis: DVec3, direction: DVec3, length: f64) -> DVec3 {
    // Subtracting the projection would leave noise that points along the axis; a cross product
    // cannot.
    let across = axis.cross(direction).cross(axis);
    let scale = length / across.length();
    if scale < f64::MAX { across * scale } else { DVec3::ZERO }
}
