//! Eight triangles against the core of a probe, by separating axes.
//!
//! All is in kernel units, from the probe's centre. The cheapest axes come first, and a test ends
//! once all eight are ruled out. The axes for a box are those of Akenine-Möller, "Fast 3D
//! Triangle-Box Overlap Testing" (2001).

use super::sat::Sat;
use crate::simd::{Lanes, SoaVectors, Vectors, splat};
use carom_math::glam::Vec3;
use fearless_simd::prelude::*;

/// The corners of eight triangles.
#[derive(Clone, Copy)]
pub struct Corners<S: Simd>(pub S, pub [Vectors<S>; 3]);

impl<S: Simd> Corners<S> {
    #[inline(always)]
    pub fn load(simd: S, [a, b, c]: &[SoaVectors; 3], center: Vec3, scale: f32) -> Self {
        let corners =
            Self(simd, [Vectors::load(simd, a), Vectors::load(simd, b), Vectors::load(simd, c)]);
        let ([a, b, c], scale) =
            (corners.minus(Vectors::splat(simd, center)).1, splat(simd, scale));
        Self(simd, [a * scale, b * scale, c * scale])
    }

    #[inline(always)]
    pub fn splat(simd: S, [a, b, c]: [Vec3; 3]) -> Self {
        Self(simd, [Vectors::splat(simd, a), Vectors::splat(simd, b), Vectors::splat(simd, c)])
    }

    #[inline(always)]
    pub fn minus(self, offset: Vectors<S>) -> Self {
        Self(self.0, [self.1[0] - offset, self.1[1] - offset, self.1[2] - offset])
    }

    #[inline(always)]
    pub fn edge(&self, index: usize) -> Vectors<S> {
        self.1[(index + 1) % 3] - self.1[index]
    }

    #[inline(always)]
    pub fn normal(&self) -> Vectors<S> {
        self.edge(0).cross(self.edge(1)).normalize(self.0)
    }

    #[inline(always)]
    pub fn bounds(&self) -> (Vectors<S>, Vectors<S>) {
        let [a, b, c] = self.1;
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// The interval that each triangle covers along its axis.
    #[inline(always)]
    pub fn project(&self, axis: Vectors<S>) -> (Lanes<S>, Lanes<S>) {
        let (a, b, c) = (self.1[0].dot(axis), self.1[1].dot(axis), self.1[2].dot(axis));
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// Tests an axis along which the probe's core reaches `half` either way from its centre.
    #[inline(always)]
    pub fn test_axis<const MOVING: bool>(
        &self,
        axis: Vectors<S>,
        half: Lanes<S>,
        motion: Vectors<S>,
        sat: &mut Sat<S, MOVING>,
    ) {
        let (low, high) = self.project(axis);
        sat.test_axis(low - half, high + half, axis.dot(motion));
    }

    /// The squared distance to each triangle's nearest corner.
    #[inline(always)]
    pub fn nearest_corner(&self) -> Lanes<S> {
        let [a, b, c] = self.1;
        a.dot(a).min(b.dot(b)).min(c.dot(c))
    }

    /// The way to the closest point is the axis that gives the true distance.
    #[inline(always)]
    pub fn against_point(&self, sat: &mut Sat<S, false>) {
        // Most leaves that a traversal opens have no triangle whose own box is near enough.
        let (low, high) = self.bounds();
        sat.test_frame(low, high, Vectors::splat(self.0, Vec3::ZERO));
        if sat.all_ruled_out() {
            return;
        }
        let (axis, squared) = self.closest_point();
        sat.test_scaled_axis(self.project(axis).0, squared);
    }

    /// The thirteen axes of a box and a triangle, in the box's frame, to which the columns `to_box`
    /// lead.
    #[inline(always)]
    pub fn against_box<const MOVING: bool>(
        &self,
        to_box: &[Vec3; 3],
        half: Vec3,
        motion: Vec3,
        sat: &mut Sat<S, MOVING>,
    ) {
        let Self(simd, [a, b, c]) = *self;
        let local = Self(
            simd,
            [a.transform(simd, to_box), b.transform(simd, to_box), c.transform(simd, to_box)],
        );
        let (half, motion) =
            (Vectors::splat(simd, half), Vectors::splat(simd, motion).transform(simd, to_box));
        // The box's three face normals.
        let (low, high) = local.bounds();
        sat.test_frame(low - half, high + half, motion);
        if sat.all_ruled_out() {
            return;
        }
        // The triangle's normal.
        let normal = local.normal();
        local.test_axis(normal, normal.abs().dot(half), motion, sat);
        for index in 0..3 {
            // A cross product with the edge projects onto that edge crossed with each axis of the
            // box, all at once.
            let edge = local.edge(index).normalize(simd);
            let (near, far) = (local.1[index].cross(edge), local.1[(index + 2) % 3].cross(edge));
            let (Vectors([x, y, z]), Vectors([hx, hy, hz])) = (edge.abs(), half);
            let width = Vectors([hy * z + hz * y, hz * x + hx * z, hx * y + hy * x]);
            let (low, high, speed) =
                (near.min(far) - width, near.max(far) + width, motion.cross(edge));
            for axis in 0..3 {
                sat.test_axis(low.0[axis], high.0[axis], speed.0[axis]);
            }
        }
    }

    /// The world's axes, the line between the centres, both normals and the nine pairs of edges.
    #[inline(always)]
    pub fn against_triangle<const MOVING: bool>(
        &self,
        other: &Self,
        motion: Vec3,
        sat: &mut Sat<S, MOVING>,
    ) {
        let (simd, motion) = (self.0, Vectors::splat(self.0, motion));
        let ((low, high), (other_low, other_high)) = (self.bounds(), other.bounds());
        sat.test_frame(low - other_high, high - other_low, motion);
        if sat.all_ruled_out() {
            return;
        }
        for axis in
            [(low + high - other_low - other_high).normalize(simd), self.normal(), other.normal()]
        {
            self.test_axis_against(other, axis, motion, sat);
        }
        for edge in 0..3 {
            if sat.all_ruled_out() {
                return;
            }
            for other_edge in 0..3 {
                self.test_axis_against(
                    other,
                    self.edge(edge).cross(other.edge(other_edge)).normalize(simd),
                    motion,
                    sat,
                );
            }
        }
    }

    #[inline(always)]
    fn test_axis_against<const MOVING: bool>(
        &self,
        other: &Self,
        axis: Vectors<S>,
        motion: Vectors<S>,
        sat: &mut Sat<S, MOVING>,
    ) {
        let ((low, high), (other_low, other_high)) = (self.project(axis), other.project(axis));
        sat.test_axis(low - other_high, high - other_low, axis.dot(motion));
    }
}
