//! The kernels round a point, which has no axes of its own and so leaves much less to do than a
//! shape.

use super::{
    queue::{Candidates, NearestFirst},
    sat::{Units, inner_radius, squared_inner},
    triangles::Corners,
    walk::{Kernel, STOP, every_triangle, is_in_range, walk},
};
use crate::{
    bvh::{Leaf, Node},
    instance::Instance,
    simd::{Vectors, at_most, splat},
};
use carom_math::{
    Triangle,
    glam::{DVec3, Vec3},
};
use fearless_simd::{Simd, dispatch};

/// Whether any triangle touches the ball.
///
/// `touches` is not asked when a whole box or a corner is well inside the ball, so it cannot be
/// used to pass over triangles.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse::any_in_ball};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// assert!(!any_in_ball(floor.instance(), DVec3::Y * 2.0, 1.0, |_| true));
/// ```
#[inline]
pub fn any_in_ball(
    mesh: Instance<'_>,
    center: DVec3,
    radius: f64,
    touches: impl Fn(&Triangle) -> bool,
) -> bool {
    // Seldom called, so it is kept out of the kernel's loop.
    let touches: &dyn Fn(&Triangle) -> bool = &touches;
    let magnitude = mesh.magnitude() + center.abs().element_sum() + radius;
    let visit = |_, triangle: &Triangle| if touches(triangle) { STOP } else { 0.0 };
    if !is_in_range(mesh, magnitude) {
        return every_triangle(mesh, magnitude, visit);
    }
    let point = PointKernel::new(mesh, center, Units::new(magnitude, radius));
    let inner = inner_radius(radius * point.units.scale);
    let in_model = mesh.placement.map_or(inner, |it| inner_radius(inner * it.min_metric_share));
    let kernel = BallKernel { point, inner: [inner, in_model].map(squared_inner) };
    dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, 0.0, visit))
}

/// The point that a kernel measures from.
pub struct Origin {
    pub world: Vec3,
    local: Vec3,
    /// Kernel units in a unit along each of the tree's axes, or fewer.
    unit_lengths: Vec3,
}

impl Origin {
    #[inline]
    pub fn new(mesh: Instance<'_>, point: DVec3, scale: f64) -> Self {
        let (local, metric) = match mesh.placement {
            None => (point, DVec3::ONE),
            Some(placement) => (placement.to_local.transform_point3(point), placement.metric),
        };
        Self {
            world: point.as_vec3(),
            local: local.as_vec3(),
            unit_lengths: (metric * scale).as_vec3(),
        }
    }

    /// The children's least and greatest corners, in kernel units from the point.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, node: &Node) -> (Vectors<S>, Vectors<S>) {
        let (point, [low, high]) = (Vectors::splat(simd, self.local), &node.boxes);
        (
            (Vectors::load(simd, low) - point).scaled(self.unit_lengths),
            (Vectors::load(simd, high) - point).scaled(self.unit_lengths),
        )
    }
}

pub struct PointKernel {
    units: Units<false>,
    origin: Origin,
}

impl PointKernel {
    #[inline]
    pub fn new(mesh: Instance<'_>, point: DVec3, units: Units<false>) -> Self {
        Self { units, origin: Origin::new(mesh, point, units.scale) }
    }

    #[inline(always)]
    fn corners<S: Simd>(&self, simd: S, leaf: &Leaf) -> Corners<S> {
        Corners::load(simd, &leaf.corners(simd), self.origin.world, self.units.scale as f32)
    }
}

impl<S: Simd> Kernel<S> for PointKernel {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.units.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        let (mut sat, (low, high)) = (self.units.sat(simd, limit), self.origin.boxes(simd, node));
        sat.test_frame(low, high, Vectors::splat(simd, Vec3::ZERO));
        sat.candidates_by(low + high)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        let mut sat = self.units.sat(simd, limit);
        self.corners(simd, leaf).against_point(&mut sat);
        sat.candidates()
    }
}

/// A traversal for any touch, which a whole box or a corner well inside the ball settles.
struct BallKernel {
    point: PointKernel,
    /// The squared radius less the rounding error, in kernel units: in the world, and along the
    /// model's axes.
    inner: [f32; 2],
}

impl<S: Simd> Kernel<S> for BallKernel {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.point.units.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        self.point.children(simd, node, limit)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        self.point.triangles(simd, leaf, limit)
    }

    #[inline(always)]
    fn node_proves_hit(&self, simd: S, node: &Node) -> bool {
        let (low, high) = self.point.origin.boxes(simd, node);
        let furthest = high.max(Vectors::splat(simd, Vec3::ZERO) - low);
        !at_most(splat(simd, self.inner[1]), furthest.dot(furthest)) & node.used() != 0
    }

    #[inline(always)]
    fn close_calls(&self, simd: S, leaf: &Leaf, limit: f32) -> Option<Candidates<S>> {
        let nearest = self.point.corners(simd, leaf).nearest_corner();
        if at_most(splat(simd, self.inner[0]), nearest) as u8 != u8::MAX {
            return None;
        }
        Some(self.triangles(simd, leaf, limit))
    }
}
