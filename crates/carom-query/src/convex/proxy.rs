//! A bounded convex shape as GJK sees it: a core, and a radius round it.
//!
//! A sphere's core is a point and a capsule's a segment, so GJK ends in a few steps and is
//! accurate. Box2D's `b2ShapeProxy` is the same idea.

use crate::{
    closest::precise,
    select::{further, in_order},
    shape::{Parts, PosedRef, ShapeRef, Shared, moved::Transformed},
    tolerance::ULP,
};
use carom_math::{
    Aabb, Cone, Convex, Cylinder, Ellipsoid, Face, Hull, Obb, Point, Ray, Triangle,
    glam::{DAffine3, DMat3, DVec3, Vec3},
    portable::Float,
};
use carom_mesh::Instance;

#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    Point(DVec3),
    Segment([DVec3; 2]),
    /// The part of a ray that matters, and the ray's direction.
    Ray([DVec3; 2], Vec3),
    Triangle([DVec3; 3]),
    Aabb(&'a Aabb),
    Obb(&'a Obb),
    Hull(&'a Hull),
    PosedHull(&'a Hull, &'a DAffine3),
    /// The convex hull of a mesh.
    MeshHull(Instance<'a>),
    Cylinder(&'a Cylinder),
    Cone(&'a Cone),
    Ellipsoid(&'a Ellipsoid),
    Custom(&'a dyn Convex),
}

/// A sphere that holds a shape, with room to spare. It sets the scale of every tolerance.
#[derive(Clone, Copy, Debug)]
pub struct BoundingSphere {
    pub center: DVec3,
    pub radius: f64,
}

impl BoundingSphere {
    #[inline(always)] // A query that has no use for it then skips it.
    pub fn around(bounds: &Aabb) -> Self {
        // Loose bounds of a valid shape can round outwards to infinity.
        Self::between(
            bounds.min.max(Vec3::MIN).as_dvec3(),
            bounds.max.min(Vec3::MAX).as_dvec3(),
            0.0,
        )
    }

    fn of_composite(shape: &ShapeRef<'_>) -> Self {
        let bounds = shape.with_mesh(|mesh| mesh.loose_bounds());
        let bounds = bounds.or_else(|| Some(Parts::of(*shape)?.loose_bounds()));
        Self::around(&bounds.expect("the caller matched a mesh or a compound"))
    }

    #[inline]
    fn between(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { center: a.midpoint(b), radius: (b - a).abs().element_sum() / 2.0 + radius }
    }

    #[inline(always)] // As `around`. Even `transform_point3` would be a call, and stall.
    pub fn posed(self, pose: &DAffine3) -> Self {
        let (DMat3 { x_axis, y_axis, z_axis }, DVec3 { x, y, z }) = (pose.matrix3, self.center);
        Self { center: x_axis * x + y_axis * y + z_axis * z + pose.translation, ..self }
    }

    /// No coordinate in the sphere is larger.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        self.center.abs().element_sum() + self.radius
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Proxy<'a> {
    pub core: Core<'a>,
    pub radius: f64,
    pub bound: BoundingSphere,
    /// Whether the core is the hull of `f32` points, or a ray, so that exact arithmetic can have
    /// the last word.
    pub is_exact: bool,
}

impl<'a> Proxy<'a> {
    /// For a mesh this is its convex hull. For an unbounded shape, a compound or a posed mesh it is
    /// only a point.
    #[inline(always)] // Returning a proxy through memory stalls the query that reads it.
    pub fn new(shape: ShapeRef<'a>) -> Self {
        Self::of(&shape)
    }

    /// Like [`Self::new`]. Copying a shape that was only just stored would stall as well.
    #[inline(always)] // Likewise.
    pub fn of(shape: &ShapeRef<'a>) -> Self {
        let inexact = |core, bound| Self { core, radius: 0.0, bound, is_exact: false };
        let along = |a: Point, b: Point, radius: f32| {
            BoundingSphere::between(a.as_dvec3(), b.as_dvec3(), radius.into())
        };
        let about =
            |center: Point, size: f64| BoundingSphere { center: center.as_dvec3(), radius: size };
        match *shape {
            ShapeRef::Point(point) => Self::sphere(point.as_dvec3(), 0.0),
            ShapeRef::Ray(ray) => Self::sphere(ray.origin.as_dvec3(), 0.0),
            ShapeRef::Plane(plane) => Self::sphere(precise::on_plane(plane, DVec3::ZERO), 0.0),
            ShapeRef::Sphere(sphere) => {
                Self::sphere(sphere.center.as_dvec3(), sphere.radius.into())
            }
            ShapeRef::Segment(segment) => Self::capsule(segment.a, segment.b, 0.0),
            ShapeRef::Capsule(capsule) => {
                Self::capsule(capsule.a, capsule.b, capsule.radius.into())
            }
            ShapeRef::Triangle(triangle) => Self::triangle(triangle),
            ShapeRef::Aabb(aabb) => {
                Self { is_exact: true, ..inexact(Core::Aabb(aabb), BoundingSphere::around(aabb)) }
            }
            ShapeRef::Hull(hull) => {
                let bound = BoundingSphere::around(&hull.loose_bounds());
                Self { is_exact: hull.placement().is_none(), ..inexact(Core::Hull(hull), bound) }
            }
            ShapeRef::Posed(PosedRef { shape: Shared::Hull(hull), pose }) => inexact(
                Core::PosedHull(hull, pose),
                BoundingSphere::around(&hull.loose_bounds()).posed(pose),
            ),
            ShapeRef::Mesh(mesh) => Self::mesh_hull(mesh.instance()),
            ShapeRef::HeightField(field) => Self::mesh_hull(field.instance()),
            ShapeRef::Compound(_) | ShapeRef::Posed(_) => {
                let bound = BoundingSphere::of_composite(shape);
                inexact(Core::Point(bound.center), bound)
            }
            ShapeRef::Obb(obb) => inexact(
                Core::Obb(obb),
                about(obb.center(), obb.half_extents().as_dvec3().element_sum()),
            ),
            ShapeRef::Cylinder(tube) => {
                inexact(Core::Cylinder(tube), along(tube.a, tube.b, tube.radius))
            }
            ShapeRef::Cone(cone) => {
                inexact(Core::Cone(cone), along(cone.base, cone.apex, cone.radius))
            }
            ShapeRef::Ellipsoid(egg) => {
                inexact(Core::Ellipsoid(egg), about(egg.center(), egg.radii().max_element().into()))
            }
            ShapeRef::Custom(custom) => Self::custom(custom),
        }
    }

    #[inline]
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self {
            core: Core::Point(center),
            radius,
            bound: BoundingSphere { center, radius },
            is_exact: true,
        }
    }

    #[inline]
    fn capsule(a: Point, b: Point, radius: f64) -> Self {
        let (a, b) = (a.as_dvec3(), b.as_dvec3());
        Self {
            core: Core::Segment([a, b]),
            radius,
            bound: BoundingSphere::between(a, b, radius),
            is_exact: true,
        }
    }

    #[inline(always)] // As `new`.
    pub fn triangle(triangle: &Triangle) -> Self {
        let (a, b, c) = (triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3());
        let bound = BoundingSphere::between(a.min(b).min(c), a.max(b).max(c), 0.0);
        Self { core: Core::Triangle([a, b, c]), radius: 0.0, bound, is_exact: true }
    }

    #[inline]
    pub fn moved_triangle(triangle: &Triangle, offset: DVec3) -> Self {
        let BoundingSphere { center, radius } = Self::triangle(triangle).bound;
        let core = Core::Triangle(triangle.corners().map(|corner| corner.as_dvec3() + offset));
        Self {
            core,
            radius: 0.0,
            bound: BoundingSphere { center: center + offset, radius },
            is_exact: false,
        }
    }

    pub fn custom(shape: &'a dyn Convex) -> Self {
        let corner = |sign: f64| {
            DVec3::from([0, 1, 2].map(|axis| shape.core_support(DVec3::AXES[axis] * sign)[axis]))
        };
        let bound = BoundingSphere::between(corner(-1.0), corner(1.0), shape.margin());
        Self { core: Core::Custom(shape), radius: shape.margin(), bound, is_exact: false }
    }

    pub fn mesh_hull(mesh: Instance<'a>) -> Self {
        let bound = BoundingSphere::around(&mesh.loose_bounds());
        Self { core: Core::MeshHull(mesh), radius: 0.0, bound, is_exact: false }
    }

    /// The proxy for a query against `other`, with a tolerance or a motion of up to `reach`. A ray
    /// is cut off once it is past everything that matters.
    #[inline]
    pub fn facing(shape: &ShapeRef<'a>, other: &ShapeRef<'_>, reach: f64) -> Self {
        match shape {
            ShapeRef::Ray(ray) => Self::ray(ray, Self::ray_length(ray, other, reach)),
            bounded => Self::of(bounded),
        }
    }

    /// The first `length` world units of a ray.
    pub fn ray(ray: &Ray, length: f64) -> Self {
        let ends @ [origin, end] = Self::ray_ends(ray, length);
        let bound = BoundingSphere::between(origin, end, 0.0);
        Self { core: Core::Ray(ends, ray.direction), radius: 0.0, bound, is_exact: true }
    }

    #[inline]
    pub fn ray_ends(ray: &Ray, length: f64) -> [DVec3; 2] {
        // Far beyond the range of an answer, and short enough for a product of four.
        const MAX_LENGTH: f64 = 1e60;
        let (origin, direction) = (ray.origin.as_dvec3(), ray.direction.as_dvec3());
        [origin, origin + direction.normalize_or_zero() * length.at_most(MAX_LENGTH)]
    }

    /// So long that the ray's end is neither the closest point to `other` nor the shortest way out.
    pub fn ray_length(ray: &Ray, other: &ShapeRef<'_>, reach: f64) -> f64 {
        let BoundingSphere { center, radius } = Proxy::of(other).bound;
        let apart = ray.origin.as_dvec3().distance(center) + reach;
        if let ShapeRef::Ray(other) = other {
            // The nearer to parallel two rays are, the further away they can meet.
            let (u, v) = (ray.direction.as_dvec3(), other.direction.as_dvec3());
            let sine = u.cross(v).length() / (u.length() * v.length());
            return 2.0 * apart / if sine > 0.0 { sine } else { 1.0 };
        }
        // Even a ray that starts on a lone point keeps enough length to have a direction.
        let least = f64::from(ray.origin.abs().max_element()) * ULP + f64::from(f32::MIN_POSITIVE);
        2.0 * apart + 4.0 * radius + least
    }

    /// A point of the core that is furthest along `direction`.
    #[inline(always)] // Each loop then has its own branch on the kind of core to predict.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match &self.core {
            Core::Point(point) => *point,
            Core::Segment([a, b]) | Core::Ray([a, b], _) => further(*a, *b, direction),
            Core::Triangle([a, b, c]) => further(further(*a, *b, direction), *c, direction),
            Core::Aabb(aabb) => aabb.support(direction),
            Core::Obb(obb) => obb.support(direction),
            Core::Hull(hull) => hull.support(direction),
            &Core::PosedHull(shape, &by) => {
                Transformed { shape, by, scale: None }.support(direction)
            }
            Core::Cylinder(cylinder) => cylinder.support(direction),
            Core::Cone(cone) => cone.support(direction),
            Core::Ellipsoid(ellipsoid) => ellipsoid.support(direction),
            // Adding zero makes copies for these calls, which would otherwise keep the vectors in
            // memory for every arm.
            Core::MeshHull(mesh) => mesh.furthest_point(direction + 0.0).as_dvec3(),
            Core::Custom(custom) => custom.core_support(direction + 0.0) + 0.0,
        }
    }

    /// The support, and an index that [`Self::vertex`] finds it by.
    #[inline(always)] // As `support`.
    pub fn support_vertex(&self, direction: DVec3) -> (DVec3, u32) {
        let octant = |direction: DVec3| direction.cmpgt(DVec3::ZERO).bitmask();
        match &self.core {
            Core::Hull(hull) => {
                let index = hull.furthest_vertex(direction);
                (hull.vertex(index).unwrap_or_default(), index as u32)
            }
            Core::PosedHull(hull, pose) => {
                let index = hull.furthest_vertex(pose.matrix3.transpose().mul_vec3(direction));
                (pose.transform_point3(hull.vertex(index).unwrap_or_default()), index as u32)
            }
            Core::Obb(obb) => {
                (obb.support(direction), octant(obb.basis().transpose().mul_vec3(direction)))
            }
            Core::Aabb(aabb) => (aabb.support(direction), octant(direction)),
            Core::Segment([a, b]) => {
                (further(*a, *b, direction), u32::from((b - a).dot(direction) > 0.0))
            }
            Core::Triangle([a, b, c]) => {
                let first = further(*a, *b, direction);
                let (is_b, is_c) = ((b - a).dot(direction) > 0.0, (c - first).dot(direction) > 0.0);
                (further(first, *c, direction), u32::from(is_b).max(2 * u32::from(is_c)))
            }
            _ => (self.support(direction), 0),
        }
    }

    /// A vertex of the core, if it has one with that index.
    #[inline]
    pub fn vertex(&self, index: u32) -> Option<DVec3> {
        let sign = |axis: u32| f64::from((index >> axis & 1) * 2) - 1.0;
        let octant = || DVec3::new(sign(0), sign(1), sign(2));
        match &self.core {
            Core::Point(point) => Some(*point),
            Core::Segment(ends) => ends.get(index as usize).copied(),
            Core::Triangle(corners) => corners.get(index as usize).copied(),
            Core::Aabb(aabb) => Some(aabb.support(octant())),
            Core::Obb(obb) => Some(obb.to_world(obb.half_extents().as_dvec3() * octant())),
            Core::Hull(hull) => hull.vertex(index as usize),
            Core::PosedHull(hull, pose) => {
                Some(pose.transform_point3(hull.vertex(index as usize)?))
            }
            _ => None,
        }
    }

    /// Adds to `face` the supporting face of the core along `direction`.
    #[inline]
    pub fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let mut push =
            |corners: &[DVec3]| (0..).zip(corners).for_each(|(id, at)| face.push(*at, id));
        match &self.core {
            Core::Segment(ends) | Core::Ray(ends, _) => push(ends),
            Core::Triangle(corners) => push(corners),
            Core::Aabb(aabb) => aabb.supporting_face(direction, face),
            Core::Obb(obb) => obb.supporting_face(direction, face),
            Core::Hull(hull) => hull.supporting_face(direction, face),
            &Core::PosedHull(shape, &by) => {
                Transformed { shape, by, scale: Some(1.0) }.supporting_face(direction, face);
            }
            Core::Cylinder(cylinder) => cylinder.supporting_face(direction, face),
            Core::Cone(cone) => cone.supporting_face(direction, face),
            Core::Custom(custom) => custom.supporting_face(direction, face),
            _ => push(&[self.support(direction)]),
        }
    }

    /// The supports against and along `direction`. For most shapes, one gives the other.
    #[inline(always)] // Reading the proxy back from memory doubles a query against a plane.
    pub fn extremes(&self, direction: DVec3) -> [DVec3; 2] {
        let with_opposite = |highest: DVec3| [self.bound.center * 2.0 - highest, highest];
        match self.core {
            Core::Point(point) => [point; 2],
            Core::Segment([a, b]) | Core::Ray([a, b], _) => in_order(a, b, direction),
            Core::Triangle([a, b, c]) => {
                let [low, high] = in_order(a, b, direction);
                [further(low, c, -direction), further(high, c, direction)]
            }
            Core::Aabb(aabb) => [aabb.support(-direction), aabb.support(direction)],
            Core::Obb(obb) => with_opposite(obb.support(direction)),
            Core::Cylinder(cylinder) => with_opposite(cylinder.support(direction)),
            Core::Ellipsoid(ellipsoid) => with_opposite(ellipsoid.support(direction)),
            Core::Cone(cone) => {
                let (base, apex) = (cone.base.as_dvec3(), cone.apex.as_dvec3());
                let across = (apex - base).cross(direction).cross(apex - base);
                let spoke = across.normalize_or_zero() * f64::from(cone.radius);
                [further(apex, base - spoke, -direction), further(apex, base + spoke, direction)]
            }
            Core::Hull(hull) => [hull.support(-direction), hull.support(direction)],
            _ => [self.support(-direction), self.support(direction)],
        }
    }

    /// Whether the core may have endless vertices, so that an iteration only ever gets closer.
    #[inline]
    pub fn is_curved(&self) -> bool {
        matches!(
            self.core,
            Core::Cylinder(_) | Core::Cone(_) | Core::Ellipsoid(_) | Core::Custom(_)
        )
    }

    /// Roughly the radius of the largest sphere inside; zero if flat, or not known.
    pub fn thickness(&self) -> f64 {
        let round = |a: Point, b: Point, radius: f32| {
            (a.as_dvec3().distance(b.as_dvec3()) / 2.0).at_most(radius.into())
        };
        match self.core {
            Core::Aabb(aabb) => aabb.half_extents().min_element().into(),
            Core::Obb(obb) => obb.half_extents().min_element().into(),
            Core::Ellipsoid(ellipsoid) => ellipsoid.radii().min_element().into(),
            Core::Cylinder(cylinder) => round(cylinder.a, cylinder.b, cylinder.radius),
            Core::Cone(cone) => round(cone.base, cone.apex, cone.radius) / 2.0,
            Core::Hull(hull) | Core::PosedHull(hull, _) => {
                hull.volume() / (8.0 * self.bound.radius.squared()).at_least(f64::MIN_POSITIVE)
            }
            _ => self.radius,
        }
    }

    /// A point of the shape with no rounding in it, if the shape is exact.
    pub fn exact_point(&self) -> DVec3 {
        match self.core {
            Core::Ray([origin, _], _) => origin,
            _ if self.is_exact => self.support(DVec3::X),
            _ => self.middle(),
        }
    }

    /// A point well inside the shape, if it has an inside.
    pub fn middle(&self) -> DVec3 {
        match self.core {
            Core::Hull(hull) => hull.center().as_dvec3(),
            Core::PosedHull(hull, pose) => pose.transform_point3(hull.center().as_dvec3()),
            Core::Triangle([a, b, c]) => (a + b + c) / 3.0,
            Core::Custom(_) | Core::MeshHull(_) => {
                DVec3::AXES
                    .iter()
                    .map(|&axis| self.support(axis) + self.support(-axis))
                    .sum::<DVec3>()
                    / 6.0
            }
            _ => self.bound.center,
        }
    }

    /// The `f32` points whose hull is the core of an exact body, and the direction in which a ray
    /// goes on.
    pub fn exact_core<'b>(&'b self, spare: &'b mut [Point; 8]) -> (&'b [Point], Option<Vec3>) {
        let wide: &[DVec3] = match &self.core {
            Core::Hull(hull) => return (hull.stored_vertices(), None),
            Core::Aabb(aabb) => {
                *spare = aabb.corners();
                return (spare, None);
            }
            Core::Point(point) | Core::Ray([point, _], _) => std::slice::from_ref(point),
            Core::Segment(ends) => ends,
            Core::Triangle(corners) => corners,
            _ => &[],
        };
        spare.iter_mut().zip(wide).for_each(|(narrow, point)| *narrow = point.as_vec3());
        (
            &spare[..wide.len()],
            if let Core::Ray(_, direction) = self.core { Some(direction) } else { None },
        )
    }
}

impl Convex for Proxy<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        self.core_support(direction) + direction.normalize_or_zero() * self.radius
    }

    fn margin(&self) -> f64 {
        self.radius
    }

    fn core_support(&self, direction: DVec3) -> DVec3 {
        Proxy::support(self, direction)
    }
}
