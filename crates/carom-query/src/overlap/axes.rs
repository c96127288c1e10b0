//! Boxes and triangles, by separating axes: two convex shapes are apart exactly when their shadows on some axis are.

use super::{carefully, round::seen_from};
use crate::{
    Aabb, Obb, Point, Triangle,
    closest::precise::steady_normal,
    exact::ROUNDING,
    glam::{DMat3, DVec3, Vec3Swizzles},
};

/// Shadows that overlap by less than this share of the shapes' size, 2⁻²², prove nothing.
///
/// It is far above rounding, because the axis across two almost parallel edges is itself known only roughly.
const DOUBT: f64 = 2.0 * f32::EPSILON as f64;

/// Whether the boxes' intervals overlap on all three axes.
///
/// ```
/// # use carom_query::{*, glam::*};
/// assert!(overlap::aabb_aabb(&Aabb::new(Vec3::ZERO, Vec3::ONE), &Aabb::new(Vec3::ONE, Vec3::splat(2.0))));
/// ```
// ANCHOR: aabb_aabb
#[inline]
pub fn aabb_aabb(a: &Aabb, b: &Aabb) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}
// ANCHOR_END: aabb_aabb

/// Whether each coordinate of the point lies in the box's interval.
///
/// ```
/// # use carom_query::{*, glam::*};
/// assert!(overlap::aabb_point(&Aabb::new(Vec3::ZERO, Vec3::ONE), Vec3::X));
/// ```
// ANCHOR: aabb_point
#[inline]
pub fn aabb_point(aabb: &Aabb, point: Point) -> bool {
    (aabb.min.cmple(point) & point.cmple(aabb.max)).all()
}
// ANCHOR_END: aabb_point

/// Tests thirteen axes: the box's three, the triangle's normal, and each edge crossed with each of the box's.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let slope = Triangle::new(Vec3::X * 4.0, Vec3::Y * 4.0, Vec3::Z * 4.0);
/// assert!(!overlap::aabb_triangle(&Aabb::new(Vec3::ZERO, Vec3::ONE), &slope));
/// ```
// ANCHOR: aabb_triangle
#[inline]
pub fn aabb_triangle(aabb: &Aabb, triangle: &Triangle) -> bool {
    let [max, a, b, c] = seen_from(aabb.min, [aabb.max, triangle.a, triangle.b, triangle.c]);
    let half = max / 2.0;
    box_triangle(half, [a - half, b - half, c - half]).unwrap_or_else(|| carefully(aabb, triangle))
}
// ANCHOR_END: aabb_triangle

/// Like [`aabb_triangle`], in the box's own frame.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let crate_ = Obb::new(Vec3::ZERO, Vec3::ONE, Quat::from_rotation_y(0.3));
/// assert!(overlap::obb_triangle(&crate_, &Triangle::new(Vec3::ZERO, Vec3::X * 9.0, Vec3::Y * 9.0)));
/// ```
#[inline]
pub fn obb_triangle(obb: &Obb, triangle: &Triangle) -> bool {
    let corners = triangle.corners().map(|corner| obb.to_local(corner.as_dvec3()));
    box_triangle(obb.half_extents().as_dvec3(), corners).unwrap_or_else(|| carefully(obb, triangle))
}

/// The box is centred on the origin. `None` is too close to call.
// ANCHOR: box_triangle
fn box_triangle(half: DVec3, [a, b, c]: [DVec3; 3]) -> Option<bool> {
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let mut axes = Axes::new(half + high.max(-low));
    axes.three(low.max(-high) - half, DVec3::ONE);
    if axes.is_apart {
        return Some(false);
    }
    let normal = steady_normal(a, b, c);
    let heights = DVec3::new(normal.dot(a), normal.dot(b), normal.dot(c));
    axes.one(heights.min_element().max(-heights.max_element()) - normal.abs().dot(half), normal);
    for (start, end, opposite) in [(a, b, c), (b, c, a), (c, a, b)] {
        // A cross product with the edge projects onto that edge crossed with x, y and z, all at once.
        let edge = end - start;
        let (near, far, size) = (start.cross(edge), opposite.cross(edge), edge.abs());
        let reach = half.yzx() * size.zxy() + half.zxy() * size.yzx();
        axes.three(near.min(far).max(-near.max(far)) - reach, size.yzx() + size.zxy());
    }
    axes.verdict()
}
// ANCHOR_END: box_triangle

/// Tests both normals and the nine pairs of edges, and for triangles in one plane the six normals of their edges in it.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let at = |x: f32| Triangle::new(Vec3::X * x, Vec3::X * (x + 1.0), Vec3::Y + Vec3::X * x);
/// assert!(overlap::triangle_triangle(&at(0.0), &at(1.0)) && !overlap::triangle_triangle(&at(0.0), &at(1.1)));
/// ```
// ANCHOR: triangle_triangle
pub fn triangle_triangle(a: &Triangle, b: &Triangle) -> bool {
    let (first, second) = (seen_from(a.a, a.corners()), seen_from(a.a, b.corners()));
    let mut axes = Axes::new(first.iter().chain(&second).fold(DVec3::ZERO, |most, corner| most.max(corner.abs())));
    let separates = |axes: &mut Axes, axis: DVec3| {
        let [p, q] = [first, second].map(|corners| DVec3::from(corners.map(|corner| corner.dot(axis))));
        axes.one((q.min_element() - p.max_element()).max(p.min_element() - q.max_element()), axis);
        axes.is_apart
    };
    let normals = [first, second].map(|[p, q, r]| steady_normal(p, q, r));
    let edges = [first, second].map(|[p, q, r]| [q - p, r - q, p - r]);
    if normals.iter().any(|&normal| separates(&mut axes, normal))
        || edges[0].iter().any(|edge| edges[1].iter().any(|&other| separates(&mut axes, edge.cross(other))))
    {
        return false;
    }
    if axes.verdict().is_none()
        && (0..2).any(|i| edges[i].iter().any(|edge| separates(&mut axes, edge.cross(normals[i]))))
    {
        return false;
    }
    axes.verdict().unwrap_or_else(|| carefully(a, b))
}
// ANCHOR_END: triangle_triangle

/// What the axes tested so far have shown.
// ANCHOR: axes
struct Axes {
    doubt: f64,
    is_apart: bool,
    any_close: bool,
    any_clear: bool,
}

impl Axes {
    #[inline]
    fn new(extent: DVec3) -> Self {
        Self { doubt: extent.element_sum() * DOUBT, is_apart: false, any_close: false, any_clear: false }
    }

    /// Counts the gap between the shadows on an axis of any length. A zero axis counts for nothing.
    #[inline]
    fn one(&mut self, gap: f64, axis: DVec3) {
        self.three(DVec3::splat(gap), DVec3::splat(axis.abs().element_sum()));
    }

    #[inline]
    fn three(&mut self, gaps: DVec3, lengths: DVec3) {
        let doubt = lengths * self.doubt;
        self.is_apart |= (gaps - doubt).max_element() > 0.0;
        self.any_close |= (gaps + doubt).max_element() > 0.0;
        self.any_clear |= (gaps + doubt).min_element() < 0.0;
    }

    #[inline]
    fn verdict(&self) -> Option<bool> {
        (self.is_apart | (self.any_clear & !self.any_close)).then_some(!self.is_apart)
    }
}
// ANCHOR_END: axes

/// Tests fifteen axes: three of each box, and the nine pairs of their edges.
///
/// ```
/// # use carom_query::{*, glam::*};
/// let turned = |x: f32| Obb::new(Vec3::X * x, Vec3::ONE, Quat::from_rotation_z(45_f32.to_radians()));
/// assert!(overlap::obb_obb(&turned(0.0), &turned(2.8)) && !overlap::obb_obb(&turned(0.0), &turned(2.9)));
/// ```
// ANCHOR: obb_obb
#[inline]
pub fn obb_obb(a: &Obb, b: &Obb) -> bool {
    let (offset, turn) = (a.to_local(b.center().as_dvec3()), a.basis().transpose() * *b.basis());
    box_box(a.half_extents().as_dvec3(), b.half_extents().as_dvec3(), offset, &turn)
}

/// The first box is centred on the origin and square to the axes, and the second at `offset` with the axes of `turn`.
fn box_box(a: DVec3, b: DVec3, offset: DVec3, turn: &DMat3) -> bool {
    // The cross product of parallel edges is only noise, which this keeps from passing for a separating axis.
    let size = turn.abs() + DMat3::from_cols_array(&[ROUNDING; 9]);
    let faces =
        (offset.abs() - a - size * b).max(turn.transpose_mul_vec3(offset).abs() - b - size.transpose_mul_vec3(a));
    if faces.max_element() > 0.0 {
        return false;
    }
    let edges = [(0, 1, 2), (1, 2, 0), (2, 0, 1)].map(|(i, j, k)| {
        // Edge `i` of the second box, crossed with x, y and z at once.
        let reach_a = a.yzx() * size.col(i).zxy() + a.zxy() * size.col(i).yzx();
        offset.cross(turn.col(i)).abs() - reach_a - size.col(k) * b[j] - size.col(j) * b[k]
    });
    edges[0].max(edges[1]).max(edges[2]).max_element() <= 0.0
}
// ANCHOR_END: obb_obb

/// Like [`obb_obb`].
///
/// ```
/// # use carom_query::{*, glam::*};
/// let unit = Aabb::new(Vec3::ZERO, Vec3::ONE);
/// assert!(overlap::aabb_obb(&unit, &Obb::new(Vec3::X * 2.0, Vec3::ONE, Quat::IDENTITY)));
/// ```
#[inline]
pub fn aabb_obb(aabb: &Aabb, obb: &Obb) -> bool {
    let [max, center] = seen_from(aabb.min, [aabb.max, obb.center()]);
    box_box(max / 2.0, obb.half_extents().as_dvec3(), center - max / 2.0, obb.basis())
}
