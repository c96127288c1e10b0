//! Traversals round a convex shape, standing or moving.
//!
//! A [`Probe`] stands in for the shape. A point and a segment have kernels of their own. For the
//! rest, nodes are tested against the oriented box round the core, and triangles against the core
//! itself.

use super::{
    boxes::{CenteredBox, Frame, OtherBox, RelativeFrames},
    capsule::CapsuleKernel,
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
    center: DVec3,
    radius: f64,
}

#[derive(Clone, Copy, Debug)]
enum Core {
    Point,
    /// It reaches this far either way from the centre.
    Segment(DVec3),
    Polytope(Polytope),
}

/// A box round the probe's centre, or a triangle in one.
#[derive(Clone, Copy, Debug)]
struct Polytope {
    basis: DMat3,
    half: DVec3,
    /// A triangle's corners, from the centre.
    corners: Option<[DVec3; 3]>,
}

impl Probe {
    /// All within `radius` of `center`.
    #[inline]
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { core: Core::Point, center, radius }
    }

    /// All within `radius` of the segment from `a` to `b`.
    #[inline]
    pub fn capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { core: Core::Segment((b - a) / 2.0), center: a.midpoint(b), radius }
    }

    /// All within `radius` of a box, which reaches `half` either way along the perpendicular unit
    /// columns of `basis`.
    #[inline]
    pub fn cuboid(center: DVec3, basis: DMat3, half: DVec3, radius: f64) -> Self {
        Self { core: Core::Polytope(Polytope { basis, half, corners: None }), center, radius }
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
        let (half, corners) = ((max - min) / 2.0, Some(corners.map(|corner| corner - center)));
        Self { core: Core::Polytope(Polytope { basis, half, corners }), center, radius: 0.0 }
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
        let half = match self.core {
            Core::Point => DVec3::ZERO,
            Core::Segment(half) | Core::Polytope(Polytope { half, .. }) => half.abs(),
        };
        mesh.magnitude() + (self.center.abs() + half + motion.abs()).element_sum() + self.radius
    }

    /// The core, or the box round it.
    #[inline]
    fn polytope(&self) -> Polytope {
        let (basis, half) = match self.core {
            Core::Point => (DMat3::IDENTITY, DVec3::ZERO),
            Core::Segment(half) => {
                let (axis, length) = half.normalize_and_length();
                (basis_along(axis), DVec3::X * length)
            }
            Core::Polytope(polytope) => return polytope,
        };
        Polytope { basis, half, corners: None }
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
    standing(mesh, probe, limit, &mut visit);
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
    moving(mesh, probe, motion, limit, &mut visit);
}

type Visit<'a> = &'a mut dyn FnMut(usize, &Triangle) -> f64;

// These two are not generic, so the kernels are compiled once and not in each crate that calls.
fn standing(mesh: Instance<'_>, probe: &Probe, limit: f64, visit: Visit<'_>) {
    traverse::<false>(mesh, probe, DVec3::ZERO, limit, visit);
}

fn moving(mesh: Instance<'_>, probe: &Probe, motion: DVec3, limit: f64, visit: Visit<'_>) {
    traverse::<true>(mesh, probe, motion, limit, visit);
}

#[inline(always)]
fn traverse<const MOVING: bool>(
    mesh: Instance<'_>,
    probe: &Probe,
    motion: DVec3,
    limit: f64,
    visit: Visit<'_>,
) {
    let magnitude = probe.magnitude(mesh, motion);
    if !is_in_range(mesh, magnitude) {
        every_triangle(mesh, magnitude, visit);
        return;
    }
    let units = Units::<MOVING>::new(magnitude, probe.radius);
    match probe.core {
        Core::Point if !MOVING => {
            let units = Units::new(magnitude, probe.radius);
            let kernel = PointKernel::new(mesh, probe.center, units);
            dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, limit, visit))
        }
        Core::Point | Core::Segment(_) => {
            let half = if let Core::Segment(half) = probe.core { half } else { DVec3::ZERO };
            let kernel = CapsuleKernel::new(mesh, probe.center, half, motion, probe.radius, units);
            dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, limit, visit))
        }
        Core::Polytope(_) => {
            let kernel = ShapeKernel::new(mesh, probe, motion, units);
            dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, limit, visit))
        }
    };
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
    // A kernel tests boxes in the tree's own space, so the leaves are not brought to the world.
    if !MOVING && matches!(probe.core, Core::Point) {
        let units = Units::new(magnitude, probe.radius);
        let kernel = BoxKernel(PointKernel::new(boxes, probe.center, units));
        dispatch!(boxes.level, simd => walk_tree(simd, bvh, None, &kernel, limit, visit));
    } else {
        let units = Units::<MOVING>::new(magnitude, probe.radius);
        let kernel = BoxKernel(ShapeKernel::new(boxes, probe, motion, units));
        dispatch!(boxes.level, simd => walk_tree(simd, bvh, None, &kernel, limit, visit));
    }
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
    Triangle([Vec3; 3]),
    Box { to_box: [Vec3; 3], half: Vec3 },
}

impl<const MOVING: bool> ShapeKernel<MOVING> {
    #[inline]
    fn new(mesh: Instance<'_>, probe: &Probe, motion: DVec3, units: Units<MOVING>) -> Self {
        let Polytope { basis, half, corners } = probe.polytope();
        let frame =
            Frame::rigid(DAffine3::from_mat3_translation(basis, probe.center).as_affine3a());
        let frames = RelativeFrames::new(&Frame::of(mesh), &frame, motion, units.scale);
        let other = frames.other(CenteredBox { center: Vec3A::ZERO, half: half.as_vec3a() });
        let scaled = |length: DVec3| (length * units.scale).as_vec3();
        let core = match corners {
            Some(corners) => ScaledCore::Triangle(corners.map(scaled)),
            None => ScaledCore::Box { to_box: columns(basis.transpose()), half: scaled(half) },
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
