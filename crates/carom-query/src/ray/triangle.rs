//! A ray or a segment against a triangle.
//!
//! The first stage is Möller and Trumbore's test, with a bound on its error. The second asks on
//! which side of each edge the line passes, in exact arithmetic. Two triangles get opposite answers
//! about the edge that they share, so no ray slips between them.

use crate::{
    filtered::{Filtered, Filtered::Sure, Filtered::Unsure},
    ray_input::Cast,
    tolerance::WELL_CONDITIONED,
};
use carom_math::{
    Triangle,
    exact::{self, ROUNDING},
    glam::DVec3,
    portable::Float,
};
use std::hint::select_unpredictable;

/// A cast, made ready for many triangles.
pub struct PreparedRay<'a> {
    pub cast: &'a Cast,
    pub origin: DVec3,
    /// Not normalised, which would round it.
    pub direction: DVec3,
    pub length: f64,
}

/// Where a cast touches a triangle.
#[derive(Clone, Copy)]
pub struct Intersection {
    /// In lengths of the direction, which spares a traversal a square root.
    pub time: f64,
    /// The barycentric weights of the second and third corners.
    pub weights: [f64; 2],
    pub is_front: bool,
    /// Whether the determinant was well above its error, which shows the triangle to be no sliver.
    pub is_steep: bool,
}

impl<'a> PreparedRay<'a> {
    #[inline]
    pub fn new(cast: &'a Cast) -> Self {
        let direction = cast.vector();
        Self { cast, origin: cast.origin().as_dvec3(), direction, length: direction.length() }
    }

    /// How many lengths of the direction the cast goes.
    #[inline]
    pub fn limit(&self) -> f64 {
        let end = if self.cast.end().is_some() { 1.0 } else { f64::INFINITY };
        let limit = self.cast.distance_limit();
        if limit == f32::INFINITY { end } else { (f64::from(limit) / self.length).at_most(end) }
    }

    // ANCHOR: intersect_triangle
    /// Cramer's rule on `origin + t × direction = a + u × ab + v × ac`.
    #[inline(always)] // It is part of the traversal's SIMD loop.
    pub fn intersect_triangle(&self, triangle: &Triangle) -> Filtered<Option<Intersection>> {
        let a = triangle.a.as_dvec3();
        let (ab, ac) = (triangle.b.as_dvec3() - a, triangle.c.as_dvec3() - a);
        let from_a = self.origin - a;
        let (p, q) = (self.direction.cross(ac), from_a.cross(ab));

        // Everything stays multiplied by the determinant, so nothing is divided before it is a hit.
        let determinant = ab.dot(p);
        let (sign, whole) = (1f64.copysign(determinant), determinant.abs());
        let (u, v, t) = (from_a.dot(p) * sign, self.direction.dot(q) * sign, ac.dot(q) * sign);

        // How far the point is inside the triangle's edges, and between the cast's ends.
        let inside = DVec3::new(u, v, whole - u - v).min_element();
        let along = if self.cast.end().is_some() && whole - t < t { whole - t } else { t };

        // How much of that rounding could account for.
        let (edges, offset) = ((ab.abs() + ac.abs()).element_sum(), from_a.abs().element_sum());
        let error = ROUNDING * edges * (offset + edges);
        let (inside_error, along_error) = (error * self.length, error * (edges + self.length));
        let is_steep = self.is_steep(whole, edges);

        if is_steep & ((inside < -inside_error) | (along < -along_error)) {
            return Sure(None);
        }
        if !(is_steep & (inside > inside_error) & (along > along_error)) {
            return Unsure;
        }
        let (share, is_front) = (whole.recip(), sign > 0.0);
        let (time, weights) = (t * share, [u * share, v * share]);
        Sure(Some(Intersection { time, weights, is_front, is_steep }))
    }
    // ANCHOR_END: intersect_triangle

    /// A cast along an axis, straight onto a corner: as when a grid's vertices are dropped onto the
    /// ground. It meets every triangle round that corner, and would need both stages for each.
    #[inline(always)] // It is part of the traversal's SIMD loop.
    pub fn intersect_corner(&self, triangle: &Triangle) -> Option<Intersection> {
        let moves = self.direction.cmpne(DVec3::ZERO).bitmask();
        if !moves.is_power_of_two() {
            return None;
        }
        let (a, b, c) = (triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3());
        let is_met = |corner: DVec3| corner.cmpne(self.origin).bitmask() == moves;
        let (at_b, at_c) = (is_met(b), is_met(c));
        if !(is_met(a) | at_b | at_c) {
            return None;
        }
        let corner = select_unpredictable(at_b, b, select_unpredictable(at_c, c, a));
        let time = (corner - self.origin).element_sum() / self.direction.element_sum();
        // In the triangle's plane the cast may touch an edge sooner.
        let (ab, ac) = (b - a, c - a);
        let determinant = ab.dot(self.direction.cross(ac));
        let is_steep = self.is_steep(determinant.abs(), (ab.abs() + ac.abs()).element_sum());
        let is_reached = time > 0.0 && (time < 1.0 || self.cast.end().is_none());
        let (weights, is_front) = ([at_b.into(), at_c.into()], determinant > 0.0);
        (is_steep & is_reached).then_some(Intersection { time, weights, is_front, is_steep })
    }

    /// Whether the size of the determinant is well above its error, given the size of the edges.
    #[inline]
    fn is_steep(&self, whole: f64, edges: f64) -> bool {
        whole > WELL_CONDITIONED * ROUNDING * edges * edges * self.length
    }

    /// It is unsure only of a cast in the triangle's plane, and where one of the two has collapsed.
    pub fn intersect_exactly(
        &self,
        &Triangle { a, b, c }: &Triangle,
    ) -> Filtered<Option<Intersection>> {
        // The line passes through the triangle if it passes all three edges the same way round.
        let (origin, heading) = (self.cast.origin(), self.cast.heading());
        let sides = DVec3::new(
            exact::orient_ray(origin, heading, b, c),
            exact::orient_ray(origin, heading, c, a),
            exact::orient_ray(origin, heading, a, b),
        );
        if sides.min_element() < 0.0 && sides.max_element() > 0.0 {
            return Sure(None);
        }
        if sides == DVec3::ZERO {
            return Unsure;
        }

        // The cast must head for the plane, and reach it.
        let (height, slope) = (exact::orient3d(a, b, c, origin), sides.element_sum());
        let leads_away = (height > 0.0) == (slope > 0.0);
        let falls_short = |end| Some(exact::orientation(a, b, c, end)) == height.partial_cmp(&0.0);
        if height != 0.0 && (leads_away || self.cast.end().is_some_and(falls_short)) {
            return Sure(None);
        }
        Sure(Some(Intersection {
            time: (height / slope).abs(),
            weights: [sides.y / slope, sides.z / slope],
            is_front: slope < 0.0,
            is_steep: false,
        }))
    }
}
