//! How far a shape reaches.

use crate::{
    motion::Motion,
    shape::{AsShape, Parts, PosedRef, ShapeRef, Shared, moved::Transformed},
    witness::narrow,
};
use carom_math::{
    Aabb, Convex, Point, exact,
    glam::{DVec3, Vec3, Vec3Swizzles},
    portable::Float,
};
use carom_mesh::traverse::Probe;

/// The tightest box round a shape, rounded outwards. Where a ray or a plane goes on for ever, it is
/// infinite.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// assert_eq!(bounds(&Sphere::new(Vec3::ONE, 1.0)), Aabb::new(Vec3::ZERO, Vec3::splat(2.0)));
/// assert_eq!(bounds(&Ray::new(Vec3::ONE, Vec3::X)).max, Vec3::new(f32::INFINITY, 1.0, 1.0));
/// ```
#[inline]
pub fn bounds(shape: &impl AsShape) -> Aabb {
    let round = |min: Point, max: Point, reach: DVec3| {
        outwards(min.as_dvec3() - reach, max.as_dvec3() + reach)
    };
    match shape.as_shape() {
        ShapeRef::Point(&point) => Aabb::new(point, point),
        ShapeRef::Segment(segment) => Aabb::from_corners(segment.a, segment.b),
        ShapeRef::Triangle(t) => Aabb::new(t.a.min(t.b).min(t.c), t.a.max(t.b).max(t.c)),
        ShapeRef::Aabb(&aabb) => aabb,
        ShapeRef::Mesh(mesh) => mesh.bounds(),
        ShapeRef::Sphere(sphere) => {
            round(sphere.center, sphere.center, DVec3::splat(sphere.radius.into()))
        }
        ShapeRef::Capsule(c) => round(c.a.min(c.b), c.a.max(c.b), DVec3::splat(c.radius.into())),
        // Each of the box's own half extents adds its projection on each world axis.
        ShapeRef::Obb(obb) => {
            round(obb.center(), obb.center(), obb.basis().abs() * obb.half_extents().as_dvec3())
        }
        ShapeRef::Cylinder(c) => round(c.a.min(c.b), c.a.max(c.b), disc(c.a, c.b, c.radius)),
        ShapeRef::Cone(c) => {
            round(c.base, c.base, disc(c.base, c.apex, c.radius)).union(&Aabb::new(c.apex, c.apex))
        }
        ShapeRef::Hull(hull) if hull.placement().is_none() => hull.loose_bounds(),
        ShapeRef::Hull(hull) => between_extremes(
            #[inline(always)]
            |axis, sign| hull.support(DVec3::AXES[axis] * f64::from(sign))[axis],
        ),
        other if let Some(bounds) = other.with_mesh(|mesh| mesh.bounds()) => bounds,
        other if let Some(parts) = Parts::of(other) => parts.bounds(),
        other => by_support(other),
    }
}

/// A box that holds a shape all through its motion, for a broad phase. It is the tightest if the
/// shape does not turn.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let throw = Motion::new(Vec3::X * 5.0);
/// assert_eq!(swept_bounds(&Sphere::new(Vec3::ZERO, 1.0), throw).max, Vec3::new(6.0, 1.0, 1.0));
/// ```
pub fn swept_bounds(shape: &impl AsShape, motion: Motion) -> Aabb {
    let start = bounds(shape);
    let (axis, angle) = motion.turn().as_dvec3().normalize_and_length();
    // Turning moves a point by no more than its arc, or the width of its circle.
    let arm = |corner: Point| axis.cross(corner.as_dvec3() - motion.pivot().as_dvec3()).length();
    let swing = match angle == 0.0 {
        true => 0.0,
        false => start.corners().map(arm).into_iter().fold(0.0, f64::at_least) * angle.at_most(2.0),
    };
    let translation = motion.translation().as_dvec3();
    outwards(
        start.min.as_dvec3() + translation.min(DVec3::ZERO) - swing,
        start.max.as_dvec3() + translation.max(DVec3::ZERO) + swing,
    )
}

/// How far a disc that is square to the line from `a` to `b` reaches along each world axis.
#[inline]
fn disc(a: Point, b: Point, radius: f32) -> DVec3 {
    let squares = (b.as_dvec3() - a.as_dvec3()).map(|length| length * length);
    ((squares.yzx() + squares.zxy()) / squares.element_sum()).sqrt() * f64::from(radius)
}

/// A point of the shape that is furthest along `direction`; `None` if it goes on for ever that way,
/// or that is zero.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// assert_eq!(furthest_point(&Sphere::new(Vec3::ZERO, 2.0), Vec3::X), Some(Vec3::X * 2.0));
/// assert_eq!(furthest_point(&Ray::new(Vec3::ZERO, Vec3::X), Vec3::ONE), None);
/// ```
pub fn furthest_point(shape: &impl AsShape, direction: Vec3) -> Option<Point> {
    support(shape.as_shape(), direction.as_dvec3()).map(narrow)
}

fn support(shape: ShapeRef<'_>, direction: DVec3) -> Option<DVec3> {
    let unit = direction.try_normalize()?;
    match shape {
        ShapeRef::Ray(ray) => {
            let leads_away =
                exact::dot(direction.as_vec3(), [Vec3::ZERO, ray.direction], 0.0) <= 0.0;
            leads_away.then(|| ray.origin.as_dvec3())
        }
        ShapeRef::Plane(plane) => {
            let normal = plane.normal.as_dvec3();
            let is_square = normal.cross(direction) == DVec3::ZERO;
            is_square.then(|| normal * (f64::from(plane.distance) / normal.length_squared()))
        }
        ShapeRef::Posed(&PosedRef { shape: Shared::Hull(shape), pose }) => {
            Some(Transformed { shape, by: pose, scale: Some(1.0) }.support(unit))
        }
        _ if let Some(parts) = Parts::of(shape) => Some(parts.support(unit)),
        _ if shape.is_mesh() => shape.with_mesh(|mesh| mesh.furthest_point(unit).as_dvec3()),
        _ => shape.as_convex().map(|convex| convex.core_support(unit) + unit * convex.margin()),
    }
}

impl Parts<'_> {
    /// The greatest `height` along a unit `direction` of any part, with what came with it.
    fn highest<T>(&self, direction: DVec3, height: impl Fn(ShapeRef<'_>) -> (f64, T)) -> Option<T> {
        // It is the part that is nearest to a plane beyond them all.
        let (loose, mut best) = (self.loose_bounds(), (f64::NEG_INFINITY, None));
        let beyond = loose.support(direction).dot(direction);
        self.near(&Probe::plane(direction, beyond, &loose, 0.0), f64::INFINITY, |part| {
            let (height, found) = height(part.shape);
            if height > best.0 {
                best = (height, Some(found));
            }
            (beyond - best.0).at_least(0.0)
        });
        best.1
    }

    fn bounds(&self) -> Aabb {
        match self.placement() {
            None => self.model.bounds,
            Some(_) => between_extremes(|axis, sign| self.face(axis, sign).into()),
        }
    }

    /// One coordinate of the bounds. Asking a compound within for all six would multiply the work
    /// at each depth.
    fn face(&self, axis: usize, sign: f32) -> f32 {
        let face = self.highest(DVec3::AXES[axis] * f64::from(sign), |part| {
            let face = match Parts::of(part) {
                Some(inner) => inner.face(axis, sign),
                None if sign > 0.0 => bounds(&part).max[axis],
                None => bounds(&part).min[axis],
            };
            ((face * sign).into(), face)
        });
        face.unwrap_or(f32::NAN)
    }
}

/// The convex hull of all the parts.
impl Convex for Parts<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let direction = direction.normalize_or(DVec3::X);
        let furthest = self.highest(direction, |part| {
            let point = support(part, direction).unwrap_or(DVec3::NAN);
            (point.dot(direction), point)
        });
        furthest.unwrap_or(DVec3::NAN)
    }
}

fn by_support(shape: ShapeRef<'_>) -> Aabb {
    between_extremes(|axis, sign| {
        let endless = f64::INFINITY * f64::from(sign);
        support(shape, DVec3::AXES[axis] * f64::from(sign)).map_or(endless, |point| point[axis])
    })
}

#[inline]
fn between_extremes(extreme: impl Fn(usize, f32) -> f64) -> Aabb {
    let min = DVec3::new(extreme(0, -1.0), extreme(1, -1.0), extreme(2, -1.0));
    let max = DVec3::new(extreme(0, 1.0), extreme(1, 1.0), extreme(2, 1.0));
    outwards(min, max)
}

#[inline]
fn outwards(min: DVec3, max: DVec3) -> Aabb {
    let up = |x: f64| {
        // The next float up is one more in the bits of a positive number, and one less in those of
        // a negative one.
        let bits = (x as f32).to_bits() as i32;
        f32::from_bits((bits + i32::from(f64::from(x as f32) < x) * (bits >> 31 | 1)) as u32)
    };
    Aabb::new(
        Vec3::ZERO - Vec3::from((-min).to_array().map(up)),
        Vec3::from(max.to_array().map(up)),
    )
}
