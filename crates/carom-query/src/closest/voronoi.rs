//! The closest point to the origin on a segment, a triangle or a tetrahedron, with its barycentric
//! weights.
//!
//! Space falls into Voronoi regions, one for each vertex, edge and face. The signs of the origin's
//! weights say which regions it can be in. Box2D's `b2SolveSimplex2` and `b2SolveSimplex3` do this
//! in the plane.

use crate::tolerance::{COLLAPSED, SLIVER};
use carom_math::{exact::ROUNDING, glam::DVec3, portable::Float};

/// The closest point to the origin among some vertices, and each vertex's share in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barycentric<const VERTICES: usize> {
    pub point: DVec3,
    pub weights: [f64; VERTICES],
}

impl<const VERTICES: usize> Barycentric<VERTICES> {
    /// The same, with its vertices at these places in a longer list.
    #[inline]
    pub fn among<const MORE: usize>(self, places: [usize; VERTICES]) -> Barycentric<MORE> {
        let mut weights = [0.0; MORE];
        places.into_iter().zip(self.weights).for_each(|(place, weight)| weights[place] = weight);
        Barycentric { point: self.point, weights }
    }
}

#[inline(always)] // As `origin_to_triangle`.
pub fn origin_to_segment(a: DVec3, b: DVec3) -> Barycentric<2> {
    let along = b - a;
    let (projection, squared) = (-a.dot(along), along.length_squared());
    // The regions of the two ends.
    if projection <= 0.0 {
        return Barycentric { point: a, weights: [1.0, 0.0] };
    }
    if projection >= squared {
        return Barycentric { point: b, weights: [0.0, 1.0] };
    }
    // Cross products keep the point square to the segment however near the origin it is, and GJK
    // steers by that.
    let share = squared.recip();
    Barycentric {
        point: along.cross(a.cross(along)) * share,
        weights: [(squared - projection) * share, projection * share],
    }
}

#[inline(always)] // Most callers need only the point, or only the weights: a third quicker.
pub fn origin_to_triangle(a: DVec3, b: DVec3, c: DVec3) -> Barycentric<3> {
    let (ab, bc, ca, normal) = (b - a, c - b, a - c, steady_normal(a, b, c));
    // Each vertex's share is the area between the origin's projection and the opposite edge.
    let areas = [normal.dot(b.cross(bc)), normal.dot(c.cross(ca)), normal.dot(a.cross(ab))];
    let has_area = normal.length_squared() > COLLAPSED * ab.length_squared() * ca.length_squared();
    let total = areas[0] + areas[1] + areas[2];

    // The region of the face.
    if has_area & (areas[0] >= 0.0) & (areas[1] >= 0.0) & (areas[2] >= 0.0) & (total > 0.0) {
        let share = total.recip();
        return Barycentric {
            point: normal * (normal.dot(a) / normal.length_squared()),
            weights: areas.map(|area| area * share),
        };
    }

    // Otherwise the closest point is on an edge that has the projection on its outside.
    let mut best = Barycentric { point: DVec3::INFINITY, weights: [1.0, 0.0, 0.0] };
    for edge in indices_of(areas.map(|area| (area <= 0.0) | !has_area)) {
        let places @ [from, to] = [[1, 2], [2, 0], [0, 1]][edge];
        let closest = origin_to_segment([a, b, c][from], [a, b, c][to]);
        if closest.point.length_squared() < best.point.length_squared() {
            best = closest.among(places);
        }
    }
    best
}

pub fn origin_to_tetrahedron(vertices: [DVec3; 4]) -> Barycentric<4> {
    let volumes = signed_volumes(vertices);
    let total: f64 = volumes.iter().sum();
    // The signs say nothing about a tetrahedron that is flat to within rounding, so then every face
    // is tried.
    let is_flat = total.abs() <= 4.0 * ROUNDING * largest_coordinate(vertices).cubed();
    let is_outside = volumes.map(|volume| is_flat | ((volume < 0.0) != (total < 0.0)));

    // The origin is inside.
    if is_outside == [false; 4] {
        let share = total.recip();
        return Barycentric { point: DVec3::ZERO, weights: volumes.map(|volume| volume * share) };
    }

    // Otherwise the closest point is on a face that has the origin on its outside.
    let mut best = Barycentric { point: DVec3::INFINITY, weights: [0.0, 0.0, 0.0, 1.0] };
    for face in indices_of(is_outside) {
        let places @ [i, j, k] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]][face];
        let closest = origin_to_triangle(vertices[i], vertices[j], vertices[k]);
        if closest.point.length_squared() < best.point.length_squared() {
            best = closest.among(places);
        }
        // The origin is straight over this face, so no other can be closer.
        if !is_flat && closest.weights.iter().all(|&weight| weight > 0.0) {
            break;
        }
    }
    best
}

/// For each vertex, six times the signed volume between the origin and the opposite face.
#[inline]
pub fn signed_volumes([a, b, c, d]: [DVec3; 4]) -> [f64; 4] {
    let (ab, cd) = (a.cross(b), c.cross(d));
    [cd.dot(b), -cd.dot(a), ab.dot(d), -ab.dot(c)]
}

#[inline]
pub fn largest_coordinate([a, b, c, d]: [DVec3; 4]) -> f64 {
    a.abs().max(b.abs()).max(c.abs().max(d.abs())).max_element()
}

/// `(b - a) × (c - a)`, in a way that stays square to the long edges of a sliver.
#[inline]
pub fn steady_normal(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    let (u, v) = (b - a, c - a);
    let normal = u.cross(v);
    if normal.length_squared() < SLIVER * u.length_squared() * v.length_squared() {
        return u.cross(v - u * (u.dot(v) / u.length_squared()));
    }
    normal
}

/// The places that hold `true`. Walking a bit mask mispredicts once, where `if`s would each time.
#[inline]
pub fn indices_of<const COUNT: usize>(flags: [bool; COUNT]) -> impl Iterator<Item = usize> {
    let mut mask = (0..COUNT).fold(0_u32, |mask, index| mask | u32::from(flags[index]) << index);
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize % COUNT)?;
        mask &= mask - 1;
        Some(index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use carom_math::glam::dvec3;

    #[test]
    fn a_segment_has_three_regions() {
        let at = |x: f64| origin_to_segment(dvec3(x, 2.0, 0.0), dvec3(x + 4.0, 2.0, 0.0));
        assert_eq!(at(1.0), Barycentric { point: dvec3(1.0, 2.0, 0.0), weights: [1.0, 0.0] });
        assert_eq!(at(-1.0), Barycentric { point: dvec3(0.0, 2.0, 0.0), weights: [0.75, 0.25] });
        assert_eq!(at(-5.0), Barycentric { point: dvec3(-1.0, 2.0, 0.0), weights: [0.0, 1.0] });
    }

    #[test]
    fn a_triangle_has_seven_regions_in_any_order_of_its_vertices() {
        let vertices = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 4.0];
        let regions = [
            ([1.0, 1.0], [0.5, 0.25, 0.25]),
            ([-1.0, -1.0], [1.0, 0.0, 0.0]),
            ([6.0, -1.0], [0.0, 1.0, 0.0]),
            ([-1.0, 6.0], [0.0, 0.0, 1.0]),
            ([1.0, -1.0], [0.75, 0.25, 0.0]),
            ([-1.0, 3.0], [0.25, 0.0, 0.75]),
            ([3.0, 3.0], [0.0, 0.5, 0.5]),
        ];
        for ([x, y], weights) in regions {
            for order in [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]] {
                let [a, b, c] = order.map(|index| vertices[index] - dvec3(x, y, 3.0));
                let closest = origin_to_triangle(a, b, c).among::<3>(order);
                assert_eq!(closest.weights, weights);
                assert_eq!(closest.point, dvec3(4.0 * weights[1] - x, 4.0 * weights[2] - y, -3.0));
            }
        }
    }

    #[test]
    fn a_tetrahedron_gives_its_inside_a_face_an_edge_or_a_vertex() {
        let vertices = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 4.0, DVec3::Z * 4.0];
        let weights = |point| origin_to_tetrahedron(vertices.map(|vertex| vertex - point)).weights;
        assert_eq!(weights(DVec3::ONE), [0.25; 4]);
        assert_eq!(weights(dvec3(1.0, 2.0, -1.0)), [0.25, 0.25, 0.5, 0.0]);
        assert_eq!(weights(dvec3(-1.0, -1.0, 1.0)), [0.75, 0.0, 0.0, 0.25]);
        assert_eq!(weights(dvec3(0.0, 9.0, 0.0)), [0.0, 0.0, 1.0, 0.0]);
    }

    #[test]
    fn a_flat_tetrahedron_has_no_inside() {
        let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        assert_eq!(origin_to_tetrahedron(square.map(|[x, y]| dvec3(x, y, 2.0))).point.z, 2.0);
    }
}
