//! Traversals round a convex shape, standing or moving.
//!
//! A [`Probe`] stands in for the shape. Nodes are tested against the oriented box round its core,
//! and triangles against the core itself.

use super::{
    boxes::{CenteredBox, Frame, OtherBox, RelativeFrames},
    point::PointKernel,
    queue::{Candidates, NearestFirst},
    sat::Units,
    triangles::Corners,
    walk::{Kernel, every_triangle, is_in_range, walk, walk_tree},
};
use crate::{
    bvh::{Bvh, Leaf, Node, extent},
    instance::{Instance, placement::columns},
};
use carom_math::{
    Aabb, Triangle,
    glam::{DAffine3, DMat3, DVec3, Vec3, Vec3A},
};
use fearless_simd::{Simd, dispatch};

/// A simple volume that holds the shape of a query: all within `radius` of a point, segment,
/// triangle or box.
///
/// ```
/// # use carom_mesh::{glam::DVec3, traverse::Probe};
/// let player = Probe::capsule(DVec3::Y * 0.3, DVec3::Y * 1.5, 0.3).moved(DVec3::X * 4.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    core: Core,
    /// With `basis` and `half`, the box round the core.
    center: DVec3,
    basis: DMat3,
    half: DVec3,
    radius: f64,
}

#[derive(Clone, Copy, Debug)]
enum Core {
    Point,
    Segment,
    /// The corners, from the centre.
    Triangle([DVec3; 3]),
    Box,
}

impl Probe {
    /// All within `radius` of `center`.
    #[inline]
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { core: Core::Point, center, basis: DMat3::IDENTITY, half: DVec3::ZERO, radius }
    }

    /// All within `radius` of the segment from `a` to `b`.
    #[inline]
    pub fn capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        let (axis, length) = (b - a).normalize_and_length();
        Self {
            core: Core::Segment,
            center: a.midpoint(b),
            basis: basis_along(axis),
            half: DVec3::X * length / 2.0,
            radius,
        }
    }

    /// All within `radius` of a box, which reaches `half` either way along the perpendicular unit
    /// columns of `basis`.
    #[inline]
    pub fn cuboid(center: DVec3, basis: DMat3, half: DVec3, radius: f64) -> Self {
        Self { core: Core::Box, center, basis, half, radius }
    }

    /// A triangle.
    pub fn triangle(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        // The box lies along the longest edge, and flat in the triangle's plane.
        let longest = [c - b, a - c]
            .into_iter()
            .fold(b - a, |p, q| if q.length_squared() > p.length_squared() { q } else { p });
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = basis_along(longest.normalize_or(DVec3::X));
        let normal = (b - a).cross(c - a);
        let flat = (y * y.dot(normal) + z * z.dot(normal)).normalize_or(z);
        let basis = DMat3::from_cols(x, flat.cross(x), flat);
        // Fit it round the corners.
        let [p, q, r] = corners.map(|corner| basis.transpose().mul_vec3(corner));
        let (min, max) = (p.min(q).min(r), p.max(q).max(r));
        let center = basis * min.midpoint(max);
        Self {
            core: Core::Triangle(corners.map(|corner| corner - center)),
            center,
            basis,
            half: (max - min) / 2.0,
            radius: 0.0,
        }
    }

    /// As much of the plane `normal · point = height` as can reach `bounds` by moving `travel`.
    /// The normal has unit length.
    pub fn plane(normal: DVec3, height: f64, bounds: &Aabb, travel: f64) -> Self {
        let width = extent(bounds).element_sum() + travel;
        Self::cuboid(normal * height, basis_along(normal), DVec3::new(0.0, width, width), 0.0)
    }

    /// The same probe somewhere else.
    #[must_use]
    pub fn moved(self, offset: DVec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    #[inline]
    fn magnitude(&self, mesh: Instance<'_>, motion: DVec3) -> f64 {
        mesh.magnitude()
            + (self.center.abs() + self.half + motion.abs()).element_sum()
            + self.radius
    }
}

/// Perpendicular unit columns, the first of which is the unit vector `axis`.
fn basis_along(axis: DVec3) -> DMat3 {
    // An invalid plane has no such vector.
    let axis = if axis.is_normalized() { axis } else { DVec3::X };
    let (second, third) = axis.any_orthonormal_pair();
    DMat3::from_cols(axis, second, third)
}

/// Visits every triangle that may be within `limit` world units of the probe.
///
/// The [module](super) has an example.
#[inline]
pub fn near(
    mesh: Instance<'_>,
    probe: &Probe,
    limit: f64,
    mut visit: impl FnMut(usize, &Triangle) -> f64,
) {
    traverse::<false>(mesh, probe, DVec3::ZERO, limit, &mut visit);
}

/// Visits every triangle that the probe may touch by time `limit`, as it moves by `motion` between
/// times 0 and 1.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse::{self, Probe, STOP}};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let (ball, mut met) = (Probe::sphere(DVec3::Y * 2.0, 0.5), None);
/// traverse::swept(floor.instance(), &ball, DVec3::Y * -3.0, 1.0, |index, _| {
///     met = Some(index);
///     STOP
/// });
/// assert_eq!(met, Some(0));
/// ```
#[inline]
pub fn swept(
    mesh: Instance<'_>,
    probe: &Probe,
    motion: DVec3,
    limit: f64,
    mut visit: impl FnMut(usize, &Triangle) -> f64,
) {
    traverse::<true>(mesh, probe, motion, limit, &mut visit);
}

fn traverse<const MOVING: bool>(
    mesh: Instance<'_>,
    probe: &Probe,
    motion: DVec3,
    limit: f64,
    visit: &mut dyn FnMut(usize, &Triangle) -> f64,
) {
    let magnitude = probe.magnitude(mesh, motion);
    if !is_in_range(mesh, magnitude) {
        every_triangle(mesh, magnitude, visit);
    } else if !MOVING && matches!(probe.core, Core::Point) {
        let kernel = PointKernel::new(mesh, probe.center, Units::new(magnitude, probe.radius));
        dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, limit, visit));
    } else {
        let kernel =
            ShapeKernel::new(mesh, probe, motion, Units::<MOVING>::new(magnitude, probe.radius));
        dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, limit, visit));
    }
}

/// Likewise for a tree of boxes, each kept as a triangle whose first two corners span it.
pub(crate) fn among_boxes<const MOVING: bool>(
    boxes: Instance<'_>,
    bvh: &Bvh,
    probe: &Probe,
    motion: DVec3,
    limit: f64,
    visit: &mut dyn FnMut(usize) -> f64,
) {
    let (magnitude, visit) = (probe.magnitude(boxes, motion), |index, _: &Triangle| visit(index));
    if !is_in_range(boxes, magnitude) {
        every_triangle(boxes, magnitude, visit);
        return;
    }
    let units = Units::<MOVING>::new(magnitude, probe.radius);
    let kernel = BoxKernel(ShapeKernel::new(boxes, probe, motion, units));
    // A kernel tests boxes in the tree's own space, so the leaves are not brought to the world.
    dispatch!(boxes.level, simd => walk_tree(simd, bvh, None, &kernel, limit, visit));
}

/// Tests a leaf as it tests a node.
struct BoxKernel<K>(K);

impl<S: Simd, K: Kernel<S>> Kernel<S> for BoxKernel<K> {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.0.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        self.0.children(simd, node, limit)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        let [min, max, _] = leaf.corners(simd);
        self.0.children(simd, &Node { boxes: [min, max], ..Node::EMPTY }, limit)
    }
}

struct ShapeKernel<const MOVING: bool> {
    units: Units<MOVING>,
    frames: RelativeFrames,
    other: OtherBox,
    center: Vec3,
    motion: Vec3,
    core: ScaledCore,
}

/// The core in kernel units.
enum ScaledCore {
    Segment { half: Vec3 },
    Triangle([Vec3; 3]),
    Box { to_box: [Vec3; 3], half: Vec3 },
}

impl<const MOVING: bool> ShapeKernel<MOVING> {
    #[inline]
    fn new(mesh: Instance<'_>, probe: &Probe, motion: DVec3, units: Units<MOVING>) -> Self {
        let to_box = probe.basis.transpose();
        let frame =
            Frame::rigid(DAffine3::from_mat3_translation(probe.basis, probe.center).as_affine3a());
        let frames = RelativeFrames::new(&Frame::of(mesh), &frame, motion, units.scale);
        let other = frames.other(CenteredBox { center: Vec3A::ZERO, half: probe.half.as_vec3a() });
        let scaled = |length: DVec3| (length * units.scale).as_vec3();
        let core = match probe.core {
            Core::Point | Core::Segment => {
                ScaledCore::Segment { half: scaled(probe.basis.x_axis * probe.half.x) }
            }
            Core::Triangle(corners) => ScaledCore::Triangle(corners.map(scaled)),
            Core::Box => ScaledCore::Box { to_box: columns(to_box), half: scaled(probe.half) },
        };
        Self { units, frames, other, center: probe.center.as_vec3(), motion: scaled(motion), core }
    }
}

impl<S: Simd, const MOVING: bool> Kernel<S> for ShapeKernel<MOVING> {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.units.key_limit(limit)
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        self.frames.children(simd, node, &self.other, self.units.sat(simd, limit))
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        let mut sat = self.units.sat(simd, limit);
        let corners =
            Corners::load(simd, &leaf.corners(simd), self.center, self.units.scale as f32);
        match &self.core {
            ScaledCore::Segment { half } => corners.against_segment(*half, self.motion, &mut sat),
            ScaledCore::Triangle(other) => {
                corners.against_triangle(&Corners::splat(simd, *other), self.motion, &mut sat)
            }
            ScaledCore::Box { to_box, half } => {
                corners.against_box(to_box, *half, self.motion, &mut sat)
            }
        }
        sat.candidates()
    }
}
