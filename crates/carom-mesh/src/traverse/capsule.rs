//! The kernel round a segment: for a capsule that stands or moves, and for a sphere that moves.

use super::{
    closest::Measured,
    point::Origin,
    queue::{Candidates, NearestFirst, Unordered},
    sat::{Sat, Units, inner_radius, inverse_speed, squared_inner},
    triangles::Corners,
    walk::{Kernel, STOP, every_triangle, is_in_range, walk},
};
use crate::{
    bvh::{Leaf, Node},
    instance::Instance,
    simd::{Vectors, at_most, splat},
    tolerance::TINY,
};
use carom_math::{
    Triangle,
    glam::{DVec3, Vec3},
    portable::Float,
};
use fearless_simd::{dispatch, prelude::*};

/// The box round a core will do while the core's half is shorter than this many radii, or this
/// many of the mesh's triangles. Axes across it would cost more than they rule out.
const SLENDER: f64 = 4.0;

/// Whether any triangle touches the capsule: all within `radius` of the segment between the `ends`.
///
/// `touches` is not asked when a triangle is well inside the capsule, so it cannot be used to pass
/// over triangles.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse::any_in_capsule};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// assert!(!any_in_capsule(floor.instance(), [DVec3::Y, DVec3::ONE], 0.5, |_| true));
/// ```
#[inline]
pub fn any_in_capsule(
    mesh: Instance<'_>,
    ends: [DVec3; 2],
    radius: f64,
    touches: impl Fn(&Triangle) -> bool,
) -> bool {
    any_in(mesh, ends, radius, &touches)
}

/// Not generic, so that the kernel is compiled once.
fn any_in(
    mesh: Instance<'_>,
    [a, b]: [DVec3; 2],
    radius: f64,
    touches: &dyn Fn(&Triangle) -> bool,
) -> bool {
    let (center, half) = (a.midpoint(b), (b - a) / 2.0);
    let magnitude = mesh.magnitude() + (center.abs() + half.abs()).element_sum() + radius;
    let visit = |_, it: &Triangle| if touches(it) { STOP } else { 0.0 };
    if !is_in_range(mesh, magnitude) {
        return every_triangle(mesh, magnitude, visit);
    }
    let units = Units::<false>::new(magnitude, radius);
    let capsule = CapsuleKernel::new(mesh, center, half, DVec3::ZERO, radius, units);
    let inner = squared_inner(inner_radius(radius * units.scale));
    let kernel = TouchKernel { capsule, inner };
    dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, 0.0, visit))
}

/// What the core sweeps out, in kernel units from its centre at the start.
#[derive(Clone, Copy)]
struct Parallelogram {
    /// The core reaches this far either way.
    half: Vec3,
    motion: Vec3,
    inverse_motion: [f32; 3],
    /// Two axes square to its longer side, the first of them its normal.
    across: Option<[Axis; 2]>,
}

/// A unit axis, with the core's reach and speed along it.
#[derive(Clone, Copy)]
struct Axis {
    direction: Vec3,
    half: f32,
    inverse_speed: f32,
}

impl Parallelogram {
    /// A `slender` one is far smaller than the box round it, so it gets axes of its own.
    #[inline(always)]
    fn new(half: DVec3, motion: DVec3, scale: f64, is_slender: bool) -> Self {
        let axis = |direction: DVec3| Axis {
            direction: direction.as_vec3(),
            half: (direction.dot(half).abs() * scale) as f32,
            inverse_speed: inverse_speed((direction.dot(motion) * scale) as f32),
        };
        let across = is_slender.then(|| across(half * 2.0, motion).map(axis));
        let (half, motion) = ((half * scale).as_vec3(), (motion * scale).as_vec3());
        Self { half, motion, inverse_motion: motion.to_array().map(inverse_speed), across }
    }

    /// Tests boxes along their own axes, each grown by the box round the core.
    #[inline(always)]
    fn test_boxes<S: Simd, const MOVING: bool>(
        &self,
        simd: S,
        (low, high): (Vectors<S>, Vectors<S>),
        sat: &mut Sat<S, MOVING>,
    ) {
        let extent = Vectors::splat(simd, self.half.abs());
        let (low, high) = (low - extent, high + extent);
        if MOVING {
            for axis in 0..3 {
                sat.test_slab(low.0[axis], high.0[axis], splat(simd, self.inverse_motion[axis]));
            }
        } else {
            sat.test_frame(low, high, Vectors::splat(simd, Vec3::ZERO));
        }
    }
}

/// Two unit axes square to the longer of two sides, with the first square to both. Any axis gives
/// a true bound, so rounding does no harm.
#[inline(always)]
fn across(a: DVec3, b: DVec3) -> [DVec3; 2] {
    let longer = if a.length_squared() > b.length_squared() { a } else { b };
    let normal = a.cross(b);
    let normal = if normal == DVec3::ZERO { longer.any_orthogonal_vector() } else { normal };
    let unit = |axis: DVec3| axis * (axis.length_squared() + f64::MIN_POSITIVE).sqrt().recip();
    [unit(normal), unit(normal.cross(longer))]
}

/// Roughly, as a surface of even triangles that spans the mesh's box would have it.
fn squared_triangle_width(mesh: Instance<'_>) -> f64 {
    let metric = mesh.placement.map_or(DVec3::ONE, |placement| placement.metric);
    let diagonal = mesh.model.bounds().size().as_dvec3() * metric;
    4.0 * diagonal.length_squared() / mesh.triangle_count() as f64
}

pub struct CapsuleKernel<const MOVING: bool> {
    units: Units<MOVING>,
    origin: Origin,
    in_world: Parallelogram,
    /// Along the tree's axes, scaled so that no length is greater than in the world.
    in_tree: Parallelogram,
}

impl<const MOVING: bool> CapsuleKernel<MOVING> {
    /// The core reaches `half` either way from `center`.
    #[inline(always)] // Copying the kernel costs as much as making it.
    pub fn new(
        mesh: Instance<'_>,
        center: DVec3,
        half: DVec3,
        motion: DVec3,
        radius: f64,
        units: Units<MOVING>,
    ) -> Self {
        let is_slender = MOVING || {
            let squared = half.length_squared() / SLENDER.squared();
            squared > radius * radius && squared > squared_triangle_width(mesh)
        };
        let in_world = Parallelogram::new(half, motion, units.scale, is_slender);
        let in_tree = match mesh.placement {
            None => in_world,
            Some(placement) => {
                let to_tree = |vector| placement.to_local.matrix3 * vector * placement.metric;
                Parallelogram::new(to_tree(half), to_tree(motion), units.scale, is_slender)
            }
        };
        let origin = Origin::new(mesh, center, units.scale);
        Self { units, origin, in_world, in_tree }
    }

    /// Loads a leaf. Most that a traversal opens have no triangle that passes these tests.
    #[inline(always)]
    fn cheap_tests<S: Simd>(
        &self,
        simd: S,
        leaf: &Leaf,
        limit: f32,
    ) -> (Corners<S>, Sat<S, MOVING>) {
        let mut sat = self.units.sat(simd, limit);
        let corners =
            Corners::load(simd, &leaf.corners(simd), self.origin.world, self.units.scale as f32);
        self.in_world.test_boxes(simd, corners.bounds(), &mut sat);
        if let Some(across) = &self.in_world.across {
            for axis in across {
                let (low, high) = corners.project(Vectors::splat(simd, axis.direction));
                sat.test_slab(low - axis.half, high + axis.half, splat(simd, axis.inverse_speed));
            }
        }
        (corners, sat)
    }

    /// Tests the way from the core to each triangle, which is the axis that gives its distance.
    #[inline(always)]
    fn test_way<S: Simd>(
        &self,
        corners: &Corners<S>,
        (way, squared): Measured<S>,
        sat: &mut Sat<S, MOVING>,
    ) {
        let half = Vectors::splat(corners.0, self.in_world.half);
        sat.test_scaled_axis(corners.project(way).0 - way.dot(half).abs(), squared);
    }

    /// A step of conservative advancement: move on to the bound so far, and take the shortest way
    /// from there as the next axis. A second step costs as much as it spares the caller.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, corners: &Corners<S>, sat: &mut Sat<S, MOVING>) {
        let Parallelogram { half, motion, .. } = self.in_world;
        let (half, motion) = (Vectors::splat(simd, half), Vectors::splat(simd, motion));
        let normal = corners.normal();
        corners.test_axis(normal, normal.dot(half).abs(), motion, sat);
        if sat.all_ruled_out() {
            return;
        }
        let then = corners.minus(motion * sat.key.min(splat(simd, 1.0)));
        let (axis, squared) = then.closest_to_segment(half);
        // Projecting first need not wait for the square root.
        let ((low, high), width) = (corners.project(axis), axis.dot(half).abs());
        let per_length = splat(simd, 1.0) / (squared.sqrt() + TINY);
        let (low, high) = ((low - width) * per_length, (high + width) * per_length);
        sat.test_axis(low, high, axis.dot(motion) * per_length);
    }
}

impl<S: Simd, const MOVING: bool> Kernel<S> for CapsuleKernel<MOVING> {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.units.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        let (mut sat, (low, high)) = (self.units.sat(simd, limit), self.origin.boxes(simd, node));
        self.in_tree.test_boxes(simd, (low, high), &mut sat);
        if let Some(across) = &self.in_tree.across {
            for axis in across {
                let halved = Vectors::splat(simd, axis.direction * 0.5);
                let center = (low + high).dot(halved);
                let width = (high - low).dot(halved.abs()) + axis.half;
                sat.test_slab(center - width, center + width, splat(simd, axis.inverse_speed));
            }
        }
        sat.candidates_by(low + high)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        let (corners, mut sat) = self.cheap_tests(simd, leaf, limit);
        if sat.all_ruled_out() {
            return sat.candidates();
        }
        if MOVING {
            self.advance(simd, &corners, &mut sat);
        } else {
            let half = Vectors::splat(simd, self.in_world.half);
            self.test_way(&corners, corners.closest_to_segment(half), &mut sat);
        }
        sat.candidates()
    }
}

/// A traversal for any touch, which a point of a triangle well inside the capsule settles.
struct TouchKernel {
    capsule: CapsuleKernel<false>,
    /// The squared radius less the rounding error, in kernel units.
    inner: f32,
}

impl TouchKernel {
    /// Tests the ways from the core to the triangles, unless one proves a hit.
    #[inline(always)]
    fn test_way<S: Simd>(
        &self,
        corners: &Corners<S>,
        way: Measured<S>,
        sat: &mut Sat<S, false>,
    ) -> Option<()> {
        if at_most(way.1, splat(corners.0, self.inner)) != 0 {
            return None;
        }
        self.capsule.test_way(corners, way, sat);
        Some(())
    }
}

impl<S: Simd> Kernel<S> for TouchKernel {
    type Children = NearestFirst<S>;
    type Triangles = Unordered;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.capsule.units.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        self.capsule.children(simd, node, limit)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        self.capsule.triangles(simd, leaf, limit)
    }

    #[inline(always)]
    fn close_calls(&self, simd: S, leaf: &Leaf, limit: f32) -> Option<Candidates<S>> {
        let (corners, mut sat) = self.capsule.cheap_tests(simd, leaf, limit);
        let half = Vectors::splat(simd, self.capsule.in_world.half);
        // A guess at the closest points costs half as much, and settles nearly every leaf.
        if !sat.all_ruled_out() {
            self.test_way(&corners, corners.roughly_closest_to_segment(half), &mut sat)?;
            if !sat.all_ruled_out() {
                self.test_way(&corners, corners.closest_to_segment(half), &mut sat)?;
            }
        }
        Some(sat.candidates())
    }
}
