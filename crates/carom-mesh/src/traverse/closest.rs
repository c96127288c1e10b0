//! The closest points of eight triangles to the origin, and to a segment through it.
//!
//! Rounding can spoil these on a sliver, but each is always some point of its triangle. So its
//! length is an upper bound on the distance, and its direction an axis for a lower one.

use super::triangles::Corners;
use crate::{
    simd::{Lanes, Vectors, splat},
    tolerance::TINY,
};
use fearless_simd::prelude::*;

/// Vectors, and their squared lengths.
pub type Measured<S> = (Vectors<S>, Lanes<S>);

impl<S: Simd> Corners<S> {
    /// The point of each triangle that is closest to the origin: on the face, or else on an edge.
    #[inline(always)]
    pub fn closest_point(&self) -> Measured<S> {
        let Self(simd, [a, b, c]) = *self;
        let (ab, ac, bc) = (b - a, c - a, c - b);
        let (ab_squared, ac_squared, both) = (ab.dot(ab), ac.dot(ac), ab.dot(ac));
        let (along_ab, along_ac) = (-a.dot(ab), -a.dot(ac));

        // The barycentric weights of the origin's projection, by Cramer's rule, kept on the face.
        let determinant = ab_squared * ac_squared - both * both;
        let of_b = fraction(simd, along_ab * ac_squared - along_ac * both, determinant);
        let of_c = fraction(simd, along_ac * ab_squared - along_ab * both, determinant);
        let on_face = a + ab * of_b + ac * of_c.min(splat(simd, 1.0) - of_b);

        let on_ab = a + ab * fraction(simd, along_ab, ab_squared);
        let on_ac = a + ac * fraction(simd, along_ac, ac_squared);
        let on_bc = b + bc * fraction(simd, -b.dot(bc), bc.dot(bc));
        shorter(
            shorter(measured(on_ab), measured(on_ac)),
            shorter(measured(on_bc), measured(on_face)),
        )
    }

    /// The shortest vector to each triangle from the segment between `-half` and `half`.
    #[inline(always)]
    pub fn closest_to_segment(&self, half: Vectors<S>) -> Measured<S> {
        // The distance to a triangle is convex along a line, so the segment's closest point is the
        // line's, clamped.
        let share = self.closest_on_line(half).max(splat(self.0, -1.0)).min(splat(self.0, 1.0));
        self.minus(half * share).closest_point()
    }

    /// Likewise in half the time, and nearly the shortest unless the triangle is large: from its
    /// middle to the segment, back to the triangle, and to the segment again.
    #[inline(always)]
    pub fn roughly_closest_to_segment(&self, half: Vectors<S>) -> Measured<S> {
        let Self(simd, [a, b, c]) = *self;
        let per_length = half * (splat(simd, 1.0) / (half.dot(half) + TINY * TINY));
        let (low, high) = (splat(simd, -1.0), splat(simd, 1.0));
        let share = (a + b + c).dot(per_length * splat(simd, 1.0 / 3.0)).max(low).min(high);
        let offset = self.minus(half * share).closest_point().0;
        measured(offset - half * offset.dot(per_length).max(low - share).min(high - share))
    }

    /// Where the line through the origin is closest to each triangle, as a share of `along`.
    #[inline(always)]
    fn closest_on_line(&self, along: Vectors<S>) -> Lanes<S> {
        // A cross product with the line shows the triangle as seen along it, where it is a point.
        let Self(simd, [a, b, c]) = *self;
        let seen = Self(simd, [along.cross(a), along.cross(b), along.cross(c)]);
        let per_length = along * (splat(simd, 1.0) / (along.dot(along) + TINY * TINY));
        let shares = [a.dot(per_length), b.dot(per_length), c.dot(per_length)];

        let zero = splat(simd, 0.0);
        let (mut least, mut closest, mut areas) = (splat(simd, f32::MAX), zero, [zero; 3]);
        for index in 0..3 {
            let (start, edge) = (seen.1[index], seen.edge(index));
            let of_edge = fraction(simd, -start.dot(edge), edge.dot(edge));
            let squared = measured(start + edge * of_edge).1;
            let share = shares[index] + (shares[(index + 1) % 3] - shares[index]) * of_edge;
            (least, closest) = (least.min(squared), squared.simd_lt(least).select(share, closest));
            areas[index] = start.dot(self.edge(index));
        }

        // If the line goes through the face, the area towards each edge weighs the opposite corner.
        let [ab, bc, ca] = areas;
        let pierces = ab.min(bc).min(ca).simd_gt(zero) | ab.max(bc).max(ca).simd_lt(zero);
        let weighted = shares[0] * bc + shares[1] * ca + shares[2] * ab;
        pierces.select(weighted / (ab + bc + ca), closest)
    }
}

#[inline(always)]
fn measured<S: Simd>(vectors: Vectors<S>) -> Measured<S> {
    (vectors, vectors.dot(vectors))
}

/// Lane by lane, the shorter of the two.
#[inline(always)]
fn shorter<S: Simd>(a: Measured<S>, b: Measured<S>) -> Measured<S> {
    let (Vectors([x, y, z]), Vectors([u, v, w]), keep) = (a.0, b.0, a.1.simd_le(b.1));
    (Vectors([keep.select(x, u), keep.select(y, v), keep.select(z, w)]), a.1.min(b.1))
}

/// `numerator / denominator`, kept between 0 and 1.
#[inline(always)]
fn fraction<S: Simd>(simd: S, numerator: Lanes<S>, denominator: Lanes<S>) -> Lanes<S> {
    (numerator / denominator.max(splat(simd, TINY * TINY)))
        .max(splat(simd, 0.0))
        .min(splat(simd, 1.0))
}
