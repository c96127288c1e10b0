//! Overlap, distance and penetration from a closest-point formula.
//!
//! A sphere is a point with a radius round it, and a capsule a segment. Where a formula gives the
//! closest points of two such cores, the radii settle the rest. That is two to six times as quick
//! as GJK.

use super::precise;
use crate::{
    filtered::{Filtered, Filtered::Sure, is_at_most, is_positive},
    tolerance::{FORMULA_ERROR, SLACK},
    witness::{Distance, Witness},
};
use carom_math::{Aabb, Obb, Plane, Point, Triangle, glam::DVec3, portable::Float};

/// The closest points of two cores, and the radius round each.
#[derive(Clone, Copy)]
pub struct ClosestCores {
    points: [DVec3; 2],
    radii: [f64; 2],
    /// Bounds the error in the distance between the points.
    error: f64,
    /// Whether the formula found the cores themselves to overlap.
    overlap: bool,
}

impl ClosestCores {
    /// `closest` is a solid's closest point to `center`, and is `center` itself inside the solid.
    /// `anchor` is the point that the formula measured from.
    #[inline]
    pub fn solid_point(closest: DVec3, anchor: Point, center: DVec3) -> Self {
        let overlap = closest.distance_squared(center) == 0.0;
        Self { overlap, ..Self::new([closest, center], [anchor.as_dvec3() - center]) }
    }

    #[inline]
    pub fn point_point(a: DVec3, b: DVec3) -> Self {
        // Only the subtraction rounds.
        let error = (b - a).abs().element_sum() * SLACK;
        Self { points: [a, b], radii: [0.0; 2], error, overlap: false }
    }

    #[inline]
    pub fn segment_point([a, b]: [DVec3; 2], center: DVec3) -> Self {
        Self::new([precise::project_and_clamp([a, b], center), center], [b - a, center - a])
    }

    #[inline(always)] // Returning through memory adds half to the time.
    pub fn triangle_point(triangle: &Triangle, center: DVec3) -> Self {
        let (a, b, c) = (triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3());
        let closest = precise::on_triangle([a, b, c], center);
        Self::new([closest, center], [a - center, b - center, c - center])
    }

    #[inline]
    pub fn point_plane(center: DVec3, plane: &Plane) -> Self {
        let closest = precise::on_plane(plane, center);
        Self::new([center, closest], [closest - center])
    }

    #[inline(always)] // As `triangle_point`.
    pub fn segment_segment(a: [DVec3; 2], b: [DVec3; 2]) -> Self {
        Self::new(precise::between_segments(a, b), [a[1] - a[0], b[1] - b[0], b[0] - a[0]])
    }

    #[inline]
    pub fn obb_segment(obb: &Obb, [a, b]: [DVec3; 2]) -> Self {
        let points = precise::between_obb_and_segment(obb, [a, b]);
        let cores = Self::new(points, [obb.center().as_dvec3() - points[1], b - a]);
        // A turned box is not exact, so a distance that is only rounding counts as a touch.
        let rounding = cores.error * (SLACK / FORMULA_ERROR);
        Self { overlap: points[0].distance_squared(points[1]) <= rounding * rounding, ..cores }
    }

    #[inline]
    pub fn aabb_aabb(a: &Aabb, b: &Aabb) -> Self {
        // Clamping rounds nothing.
        let on_a = precise::on_aabb(a, b.min.as_dvec3());
        let on_b = precise::on_aabb(b, on_a);
        Self { overlap: on_a.distance_squared(on_b) == 0.0, ..Self::point_point(on_a, on_b) }
    }

    /// A formula's error grows with the `spans` that it worked on, which together reach from one
    /// point to the other.
    #[inline]
    fn new<const COUNT: usize>(points: [DVec3; 2], spans: [DVec3; COUNT]) -> Self {
        let size = spans[1..].iter().fold(spans[0].abs(), |sum, span| sum + span.abs());
        let error =
            size.element_sum() * FORMULA_ERROR + points[1].abs().element_sum() * (2.0 * SLACK);
        Self { points, radii: [0.0; 2], error, overlap: false }
    }

    #[inline]
    pub fn with_radii(self, radii: [f64; 2]) -> Self {
        Self { radii, ..self }
    }

    #[inline]
    pub fn is_within(&self, tolerance: f32) -> Filtered<bool> {
        let reach = self.radii[0] + self.radii[1] + f64::from(tolerance);
        let is_within =
            is_at_most(self.points[0].distance_squared(self.points[1]), reach, self.error);
        std::hint::select_unpredictable(self.overlap, Sure(true), is_within)
    }

    #[inline]
    pub fn distance(&self) -> Distance {
        let (offset, reach) = (self.offset(), self.radii[0] + self.radii[1]);
        let touching = is_positive(reach - offset.length(), self.error);
        Distance {
            witness: Witness::between_cores(self.points, offset, self.radii),
            touching: std::hint::select_unpredictable(self.overlap, Sure(true), touching),
        }
    }

    /// The gap, or minus the depth. It is unsure where the cores overlap.
    #[inline]
    pub fn signed(&self) -> Filtered<Witness> {
        let (normal, length) = self.normal_and_length();
        let (gap, on_a) =
            (length - self.radii[0] - self.radii[1], self.points[0] + normal * self.radii[0]);
        Filtered::when(length > self.error, Witness::signed(gap, normal, on_a))
    }

    /// `None` if the shapes are apart. Cores that overlap show no way out, which leaves it unsure.
    #[inline]
    pub fn penetration(&self) -> Filtered<Option<Witness>> {
        let reach = self.radii[0] + self.radii[1];
        if self.offset().length_squared() > (reach + self.error).squared() {
            return Sure(None);
        }
        let (normal, length) = self.normal_and_length();
        let (depth, on_a) = (reach - length, self.points[0] + normal * self.radii[0]);
        let is_sure = length > self.error && depth > self.error;
        Filtered::when(is_sure, Some(Witness::penetration(depth, normal, on_a)))
    }

    #[inline]
    fn offset(&self) -> DVec3 {
        self.points[1] - self.points[0]
    }

    /// The normal means nothing unless the length is above the error.
    #[inline]
    fn normal_and_length(&self) -> (DVec3, f64) {
        let length = self.offset().length();
        (self.offset() * length.recip(), length)
    }
}
