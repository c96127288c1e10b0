//! The distance between two surfaces, when very many pairs of triangles are about equally near.
//!
//! Boxes in `f32` cannot tell such pairs apart, so between two parallel fans the BVH hands over
//! every one. The convex hull of a group of triangles can: it fits a flat face exactly, and GJK
//! measures it in `f64`. Ehmann and Lin search a tree of hulls in "Accurate and Fast Proximity
//! Queries Between Polyhedra Using Convex Surface Decomposition" (2001). Here no hull is built:
//! a group is a slice of sorted triangles, and its support point is found by reading them all.

use super::{
    candidates::{Candidate, Composite, NEAR, Operand},
    distance::ClosestSoFar,
};
use crate::{
    convex::{
        self,
        proxy::{BoundingSphere, Core, Proxy},
    },
    primitive::Primitive,
    results::Separation,
    tolerance::SLACK,
    witness::Witness,
};
use carom_math::{
    Convex, Triangle,
    glam::{DVec3, Vec3},
    portable::Float,
};
use carom_mesh::{Instance, traverse::STOP};

/// The BVH may hand over this many pairs for each triangle that is in one, before hulls take over.
/// By then it has taken about as long as they will.
const PAIRS_PER_TRIANGLE: usize = 64;

/// Distances that differ by less than this share of the largest coordinate are equal, as far as GJK
/// can measure them.
const TIE: f64 = 4.0 * SLACK;

/// The closest points of two surfaces. `pair_distance` is as for [`super::distance::distance`].
pub fn surface_distance(
    a: Instance<'_>,
    b: Instance<'_>,
    pair_distance: impl Fn(&Candidate<'_>, f64) -> Option<(Witness, bool)>,
) -> Separation {
    let (mut closest, mut budget) = (ClosestSoFar::default(), Budget::new([a, b]));
    a.each(&Operand::Mesh(b), NEAR, f64::INFINITY, |pair| {
        let limit = closest.offer::<Instance<'_>>(pair, &pair_distance);
        budget.spend(pair);
        if budget.pairs > 0 { limit } else { STOP }
    });
    if budget.pairs == 0 {
        let bounds = [a, b].map(|mesh| BoundingSphere::around(&mesh.loose_bounds()));
        let [a, b] = [a, b].map(|mesh| sorted(mesh.triangles().collect()));
        let mut search = Search { bounds, pair_distance, closest: &mut closest };
        search.descend([Group(&a), Group(&b)]);
    }
    // Only an invalid shape has no distance.
    let touching = closest.is_touching || closest.witness.is_none();
    closest.witness.unwrap_or(Witness::NOTHING).separation(touching)
}

/// Runs out when the same triangles keep coming up, as they do when the work is quadratic.
struct Budget {
    pairs: usize,
    is_seen: [Vec<bool>; 2],
}

impl Budget {
    /// It starts with a pair for each triangle, since hulls begin by sorting them all.
    fn new(meshes: [Instance<'_>; 2]) -> Self {
        let counts = meshes.map(Instance::triangle_count);
        Self { pairs: counts[0] + counts[1], is_seen: counts.map(|count| vec![false; count]) }
    }

    fn spend(&mut self, pair: &Candidate<'_>) {
        for (is_seen, index) in self.is_seen.iter_mut().zip(pair.triangles.into_iter().flatten()) {
            if !std::mem::replace(&mut is_seen[index], true) {
                self.pairs = self.pairs.saturating_add(PAIRS_PER_TRIANGLE);
            }
        }
        self.pairs -= 1;
    }
}

/// Triangles with their indices. Each half is a group too, and lies together.
#[derive(Clone, Copy, Debug)]
struct Group<'a>(&'a [(usize, Triangle)]);

impl Group<'_> {
    fn halves(self) -> [Self; 2] {
        let (first, second) = self.0.split_at(self.0.len() / 2);
        [Self(first), Self(second)]
    }
}

impl Convex for Group<'_> {
    fn support(&self, direction: DVec3) -> DVec3 {
        let mut best = (f64::NEG_INFINITY, Vec3::ZERO);
        for corner in self.0.iter().flat_map(|(_, triangle)| triangle.corners()) {
            let height = corner.as_dvec3().dot(direction);
            if height > best.0 {
                best = (height, corner);
            }
        }
        best.1.as_dvec3()
    }
}

/// Orders triangles into a [`Group`], by median splits across the widest spread of their centres.
fn sorted(mut triangles: Vec<(usize, Triangle)>) -> Vec<(usize, Triangle)> {
    let center = |(_, it): &(usize, Triangle)| it.a.as_dvec3() + it.b.as_dvec3() + it.c.as_dvec3();
    let mut pending = vec![&mut triangles[..]];
    while let Some(group) = pending.pop() {
        let nothing = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let (min, max) =
            group.iter().map(center).fold(nothing, |(min, max), at| (min.min(at), max.max(at)));
        let (axis, middle) = ((max - min).max_position(), group.len() / 2);
        // The index breaks ties, so that the halves do not depend on how the selection works.
        group.select_nth_unstable_by(middle, |p, q| {
            center(p)[axis].total_cmp(&center(q)[axis]).then(p.0.cmp(&q.0))
        });
        let (first, second) = group.split_at_mut(middle);
        pending.extend([first, second].into_iter().filter(|half| half.len() > 1));
    }
    triangles
}

/// Branch and bound over pairs of groups.
struct Search<'a, F> {
    /// Round each whole mesh.
    bounds: [BoundingSphere; 2],
    pair_distance: F,
    closest: &'a mut ClosestSoFar,
}

impl<F: Fn(&Candidate<'_>, f64) -> Option<(Witness, bool)>> Search<'_, F> {
    fn descend(&mut self, [a, b]: [Group<'_>; 2]) {
        if let ([(i, triangle)], [(j, other)]) = (a.0, b.0) {
            let other = &Primitive::Convex(&Proxy::triangle(other));
            let pair = Candidate { triangle, other, triangles: [Some(*i), Some(*j)] };
            self.closest.offer::<Instance<'_>>(&pair, &self.pair_distance);
            return;
        }
        // Halve the larger group, and go into the nearer half first.
        let pairs = match a.0.len() >= b.0.len() {
            true => a.halves().map(|half| [half, b]),
            false => b.halves().map(|half| [a, half]),
        };
        let mut pairs = pairs.map(|pair| (self.lower_bound(pair), pair));
        if pairs[1].0 < pairs[0].0 {
            pairs.reverse();
        }
        for (bound, pair) in pairs {
            if bound <= self.limit() && !self.closest.is_touching {
                self.descend(pair);
            }
        }
    }

    /// What is further apart than this at best ties with the closest pair so far.
    fn limit(&self) -> f64 {
        let magnitude = self.bounds[0].magnitude() + self.bounds[1].magnitude();
        (self.closest.distance() - TIE * magnitude).at_least(0.0)
    }

    /// The distance between the groups' hulls, or infinity if that is over the limit.
    fn lower_bound(&self, groups: [Group<'_>; 2]) -> f64 {
        let [a, b] = [0, 1].map(|side| Proxy {
            core: Core::Custom(&groups[side]),
            radius: 0.0,
            bound: self.bounds[side],
            is_exact: false,
        });
        convex::distance::lower_bound(&a, &b, self.limit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use carom_math::glam::{Quat, vec3};
    use carom_mesh::Mesh;
    use fastrand::Rng;
    use std::{cell::Cell, f32::consts::TAU};

    fn mesh(count: u32, turn: Quat, corners: impl FnMut(u32) -> [Vec3; 3]) -> Mesh {
        let vertices = (0..count).flat_map(corners).map(|corner| turn * corner).collect();
        Mesh::new(vertices, (0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect()).unwrap()
    }

    /// Checks the distance against that of every pair, and gives the share that were measured.
    fn share_measured([a, b]: [Mesh; 2]) -> f64 {
        let count = Cell::new(0);
        let found = surface_distance(a.instance(), b.instance(), |pair, limit| {
            count.set(count.get() + 1);
            let distance = pair.other.distance(&Proxy::triangle(pair.triangle), limit)?;
            Some((distance.witness, false))
        });
        let gap = |p: Triangle, q: Triangle| crate::distance(&p, &q).distance;
        let gaps = a.triangles().flat_map(|p| b.triangles().map(move |q| gap(p, q)));
        assert_eq!(Some(found.distance), gaps.min_by(f32::total_cmp));
        let named = (a.triangle(found.triangle_a.unwrap()), b.triangle(found.triangle_b.unwrap()));
        assert_eq!(gap(named.0, named.1), found.distance);
        f64::from(count.get()) / (a.triangle_count() * b.triangle_count()) as f64
    }

    fn turns() -> [Quat; 2] {
        [Quat::IDENTITY, Quat::from_scaled_axis(vec3(0.7, 0.3, -0.6))]
    }

    #[test]
    fn few_of_the_pairs_between_two_parallel_fans_are_measured() {
        const SIDES: u32 = 600;
        for turn in turns() {
            let fan = |y: f32, twist: f32| {
                let rim = |step: u32| {
                    Quat::from_rotation_y(step as f32 / SIDES as f32 * TAU + twist) * Vec3::X
                };
                let lifted = |corner: Vec3| corner.with_y(y);
                mesh(SIDES, turn, |step| [Vec3::ZERO, rim(step), rim(step + 1)].map(lifted))
            };
            assert!(share_measured([fan(1.0, 0.0), fan(1.01, 0.3)]) < 0.25);
        }
    }

    #[test]
    fn few_of_the_pairs_between_two_stacks_of_nearly_equal_triangles_are_measured() {
        let mut random = Rng::with_seed(1);
        for turn in turns() {
            let stacks = [0.0, 0.01].map(|y| {
                let mut jitter = || Vec3::from([(); 3].map(|()| random.f32() * 1e-6));
                let corners = [Vec3::ZERO, Vec3::X, Vec3::Z];
                mesh(600, turn, |_| corners.map(|corner| corner.with_y(y) + jitter()))
            });
            assert!(share_measured(stacks) < 0.25);
        }
    }
}
