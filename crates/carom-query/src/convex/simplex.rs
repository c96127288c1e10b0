//! GJK's simplex: a point, a segment, a triangle or a tetrahedron of support points.

use super::{
    minkowski::SupportPoint,
    region::{self, Region},
};
use crate::closest::voronoi::{
    Barycentric, largest_coordinate, origin_to_segment, origin_to_tetrahedron, origin_to_triangle,
    signed_volumes,
};
use carom_math::{glam::DVec3, portable::Float};

#[derive(Clone, Copy, Default)]
pub struct Simplex {
    vertices: [SupportPoint; 4],
    /// Each vertex's share in the closest point to the origin; zero for an empty place.
    weights: [f64; 4],
    count: usize,
}

/// What is left of a simplex and one more vertex, once those with no share in the closest point are
/// dropped.
#[derive(Clone, Copy)]
pub struct Reduced {
    pub point: DVec3,
    /// The shares of the old vertices that stay, and then of the new one.
    weights: [f64; 4],
    /// Where the first two that stay are now. A third is already in its place.
    places: [usize; 2],
    old_count: usize,
    keeps_new: bool,
}

impl Reduced {
    /// Of the new vertex and one or two old ones.
    #[inline]
    fn new<const COUNT: usize>(closest: Barycentric<COUNT>, places: [usize; 2]) -> Self {
        let weights = std::array::from_fn(|index| *closest.weights.get(index).unwrap_or(&0.0));
        Self { point: closest.point, weights, places, old_count: COUNT - 1, keeps_new: true }
    }

    /// Of the new vertex alone.
    #[inline]
    fn lone(point: DVec3) -> Self {
        Self::new(Barycentric { point, weights: [1.0] }, [0, 1])
    }

    /// From the weights of three old vertices and the new one.
    #[inline]
    fn by_weights(closest: Barycentric<4>) -> Self {
        debug_assert!(!closest.weights.iter().any(|&weight| weight < 0.0));
        // Only the count depends on a weight, which leaves no branch to mispredict.
        let (mut places, mut weights, mut count) = ([0; 4], [0.0; 4], 0);
        for (index, weight) in closest.weights.into_iter().enumerate() {
            (places[count % 4], weights[count % 4]) = (index, weight);
            count += usize::from(weight > 0.0);
        }
        let (places, keeps_new) = ([places[0], places[1]], closest.weights[3] > 0.0);
        let old_count = count - usize::from(keeps_new);
        Self { point: closest.point, weights, places, old_count, keeps_new }
    }
}

impl Simplex {
    /// Adding a negative zero changes no number, not even a zero, so the compiler leaves it out.
    pub const NO_SHIFT: DVec3 = DVec3::splat(-0.0);

    #[inline]
    pub fn vertices(&self) -> &[SupportPoint] {
        &self.vertices[..self.count.min(4)]
    }

    /// The points of the two cores that the closest point comes from.
    #[inline]
    pub fn witnesses(&self) -> [DVec3; 2] {
        // Measured from the first vertex, so that a coordinate which all share is kept exactly.
        let first = self.vertices[0].witnesses;
        let mut points = first;
        for (vertex, &weight) in self.vertices[1..].iter().zip(&self.weights[1..]) {
            points[0] += (vertex.witnesses[0] - first[0]) * weight;
            points[1] += (vertex.witnesses[1] - first[1]) * weight;
        }
        points
    }

    /// The closest point to the origin of these vertices and one more, all moved by `shift`.
    #[inline(always)] // Handing the weights back through memory stalls every step.
    pub fn closest_with(&self, vertex: &SupportPoint, shift: DVec3) -> Reduced {
        let newest = vertex.point + shift;
        let at = |index: usize| self.vertices[index % 4].point + shift;
        let region = match self.count {
            0 => return Reduced::lone(newest),
            1 => Region::Edge(0),
            2 => region::of_triangle([at(0), at(1)], newest),
            _ => region::of_tetrahedron([at(0), at(1), at(2)], newest),
        };
        match self.closest_in(region, newest, shift) {
            Some(reduced) => reduced,
            None => self.search_with(newest, shift),
        }
    }

    /// The closest point, if `region` is right: the point is inside that part, and no other vertex
    /// leads nearer. `newest` is already moved.
    #[inline(always)] // Likewise.
    fn closest_in(&self, region: Region, newest: DVec3, shift: DVec3) -> Option<Reduced> {
        let at = |index: usize| self.vertices[index % 4].point + shift;
        let leads_away = |index: usize, point: DVec3| {
            (index >= self.count) | ((at(index) - newest).dot(point) >= 0.0)
        };
        match region {
            Region::Edge(i) => {
                let closest @ Barycentric { point, weights } = origin_to_segment(at(i), newest);
                let [j, k] = [usize::from(i == 0), 2 - usize::from(i == 2)];
                let is_right = (weights[1] > 0.0) & leads_away(j, point) & leads_away(k, point);
                is_right.then(|| match weights[0] > 0.0 {
                    true => Reduced::new(closest, [i, 1]),
                    false => Reduced::lone(newest),
                })
            }
            Region::Face(i, j) => {
                let closest = origin_to_triangle(at(i), at(j), newest);
                let is_inside = closest.weights.iter().all(|&weight| weight > 0.0);
                let is_right = is_inside & leads_away(3 - i - j, closest.point);
                is_right.then(|| Reduced::new(closest, [i, j]))
            }
            Region::Other => None,
        }
    }

    /// The closest point, with no guess.
    #[inline(always)] // Likewise.
    fn search_with(&self, newest: DVec3, shift: DVec3) -> Reduced {
        let at = |index: usize| self.vertices[index].point + shift;
        Reduced::by_weights(match self.count {
            0 => Barycentric { point: newest, weights: [0.0, 0.0, 0.0, 1.0] },
            1 => origin_to_segment(at(0), newest).among([0, 3]),
            2 => origin_to_triangle(at(0), at(1), newest).among([0, 1, 3]),
            _ => origin_to_tetrahedron([at(0), at(1), at(2), newest]),
        })
    }

    /// Takes in the vertex, and drops those that have no share in the closest point.
    #[inline]
    pub fn add(&mut self, vertex: &SupportPoint, reduced: &Reduced) {
        self.vertices[0] = self.vertices[reduced.places[0] % 4];
        self.vertices[1] = self.vertices[reduced.places[1] % 4];
        self.vertices[reduced.old_count % 4] = *vertex;
        self.weights = reduced.weights;
        self.count = reduced.old_count + usize::from(reduced.keeps_new);
    }

    /// Begins again with up to four vertices, and gives their closest point; `None` for none.
    #[inline]
    pub fn restart(&mut self, vertices: impl Iterator<Item = SupportPoint>) -> Option<DVec3> {
        let filled = self.vertices.iter_mut().zip(vertices).map(|(slot, vertex)| *slot = vertex);
        self.count = filled.count().checked_sub(1)?;
        let newest = self.vertices[self.count];
        let closest = self.search_with(newest.point, Self::NO_SHIFT);
        self.add(&newest, &closest);
        Some(closest.point)
    }

    /// Whether the origin is inside, and stays so even if each vertex is off by `slack`.
    pub fn surely_surrounds_origin(&self, slack: f64) -> bool {
        let points = self.vertices.each_ref().map(|vertex| vertex.point);
        let is_sure = |volume: &f64| volume.abs() > slack * largest_coordinate(points).squared();
        // Four vertices are kept only when they surround the origin.
        self.count == 4 && signed_volumes(points).iter().all(is_sure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use carom_math::glam::dvec3;

    /// Each point is seen from a point of `a` at (10, 0, 0).
    fn simplex_of(points: &[DVec3]) -> Simplex {
        let mut simplex = Simplex::default();
        for &point in points {
            let vertex = SupportPoint {
                point,
                witnesses: [DVec3::X * 10.0, DVec3::X * 10.0 + point],
                indices: [0; 2],
            };
            simplex.add(&vertex, &simplex.closest_with(&vertex, DVec3::ZERO));
        }
        simplex
    }

    /// Two or three old vertices, whether or not GJK would have kept them, and a new one.
    fn random_steps(snaps: bool) -> impl Iterator<Item = (Simplex, SupportPoint)> {
        let mut random = fastrand::Rng::with_seed(5);
        let mut vertex = move || {
            let point = DVec3::from([(); 3].map(|()| random.f64() * 6.0 - 2.5));
            SupportPoint { point: if snaps { point.round() } else { point }, ..Default::default() }
        };
        (0..20_000).map(move |step| {
            let vertices = [(); 4].map(|()| vertex());
            (Simplex { vertices, weights: [0.0; 4], count: 2 + step % 2 }, vertex())
        })
    }

    #[test]
    fn a_step_ends_on_a_mix_of_its_vertices_that_none_of_them_is_nearer_than() {
        for (mut simplex, vertex) in random_steps(false).chain(random_steps(true)) {
            let all = [simplex.vertices(), &[vertex]].concat();
            let reduced = simplex.closest_with(&vertex, DVec3::ZERO);
            simplex.add(&vertex, &reduced);
            let shares = simplex.vertices.iter().zip(simplex.weights);
            let mix: DVec3 = shares.map(|(it, weight)| it.point * weight).sum();
            assert!(mix.abs_diff_eq(reduced.point, 1e-12), "{mix} {}", reduced.point);
            assert!((simplex.weights[..simplex.count].iter().sum::<f64>() - 1.0).abs() < 1e-12);
            assert!(all.iter().all(|it| (it.point - mix).dot(mix) > -1e-12), "{mix}");
        }
    }

    #[test]
    fn the_guess_finds_an_edge_or_a_face_at_the_new_vertex() {
        for (simplex, vertex) in random_steps(false) {
            let ([a, b, c, _], newest) = (simplex.vertices.map(|it| it.point), vertex.point);
            let guess = match simplex.count {
                2 => region::of_triangle([a, b], newest),
                _ => region::of_tetrahedron([a, b, c], newest),
            };
            match simplex.search_with(newest, DVec3::ZERO) {
                Reduced { keeps_new: true, old_count: 1, places: [i, _], .. } => {
                    assert_eq!(guess, Region::Edge(i));
                }
                Reduced { keeps_new: true, old_count: 2, places: [i, j], .. } => {
                    assert_eq!(guess, Region::Face(i, j));
                }
                _ => {}
            }
        }
    }

    #[test]
    fn a_vertex_with_no_share_is_dropped() {
        let simplex =
            simplex_of(&[dvec3(3.0, 5.0, 0.0), dvec3(-1.0, 1.0, 0.0), dvec3(3.0, 1.0, 0.0)]);
        assert_eq!(simplex.vertices().len(), 2);
        assert_eq!(simplex.witnesses(), [dvec3(10.0, 0.0, 0.0), dvec3(10.0, 1.0, 0.0)]);
    }

    #[test]
    fn a_tetrahedron_surrounds_the_origin_only_by_more_than_the_slack() {
        let base = [dvec3(-1.0, -1.0, -0.5), dvec3(1.0, -1.0, -0.5), dvec3(0.0, 2.0, -0.5)];
        let simplex = simplex_of(&[base[0], base[1], base[2], DVec3::Z]);
        assert!(simplex.surely_surrounds_origin(0.01) && !simplex.surely_surrounds_origin(1.0));
        assert!(!simplex_of(&base).surely_surrounds_origin(0.0));
    }
}
