//! Triangles that both parts have, corner for corner, as a part and its copy or its revision do.
//!
//! Twins add the same to both parts' winding numbers. So a point whose rays meet no other triangle
//! is inside both parts or neither, and cannot show that one sticks out.

use carom_math::{Aabb, Triangle, glam::Vec3};
use carom_mesh::{Instance, Topology};

/// Where two parts may differ.
pub struct Differences {
    /// Round every triangle that has no twin.
    bounds: Aabb,
    /// A point is clear of those if it is outside the box along this many axes.
    clear_axes: u32,
}

impl Differences {
    pub const ANYWHERE: Self =
        Self { bounds: Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY), clear_axes: 1 };

    /// Looks for twins among `candidates`, each a part's number and one of its triangles.
    pub fn new(parts: [Instance<'_>; 2], candidates: impl Iterator<Item = (usize, usize)>) -> Self {
        let Some(has_twin) = find_twins(parts, candidates) else { return Self::ANYWHERE };
        let mut bounds = Aabb::new(Vec3::INFINITY, Vec3::NEG_INFINITY);
        for (part, has_twin) in parts.iter().zip(has_twin) {
            for index in (0..has_twin.len()).filter(|&index| !has_twin[index]) {
                bounds = bounds.union(&bounds_of(&part.triangle(index)));
            }
        }
        // Any one ray speaks for a watertight part. For an open one all six must miss the box.
        let is_watertight = |it: &Instance<'_>| it.topology().is_some_and(Topology::is_watertight);
        Self { bounds, clear_axes: if parts.iter().all(is_watertight) { 1 } else { 2 } }
    }

    /// Whether a point within `reach` of `triangle` may be in only one of the parts.
    pub fn may_show_at(&self, triangle: &Triangle, reach: f32) -> bool {
        let Aabb { min, max } = bounds_of(triangle);
        let is_clear = (max + reach).cmplt(self.bounds.min) | (min - reach).cmpgt(self.bounds.max);
        is_clear.bitmask().count_ones() < self.clear_axes
    }
}

/// Marks each triangle that pairs off with one of the other part. `None` if none does.
fn find_twins(
    parts: [Instance<'_>; 2],
    candidates: impl Iterator<Item = (usize, usize)>,
) -> Option<[Vec<bool>; 2]> {
    let keyed = |(part, index): (usize, usize)| (key(&parts[part].triangle(index)), part, index);
    let mut sorted: Vec<_> = candidates.map(keyed).collect();
    sorted.sort_unstable();
    let mut has_twin = None;
    for equal in sorted.chunk_by(|a, b| a.0 == b.0) {
        let (of_a, of_b) = equal.split_at(equal.partition_point(|&(_, part, _)| part == 0));
        for (a, b) in of_a.iter().zip(of_b) {
            let marks = has_twin
                .get_or_insert_with(|| parts.map(|part| vec![false; part.triangle_count()]));
            (marks[0][a.2], marks[1][b.2]) = (true, true);
        }
    }
    has_twin
}

/// The same for a triangle whichever corner comes first, but not if it faces the other way.
fn key(triangle: &Triangle) -> [[u32; 3]; 3] {
    // Adding 0 turns -0 to 0.
    let [a, b, c] = triangle.corners().map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
    [a, b, c].min([b, c, a]).min([c, a, b])
}

fn bounds_of(&Triangle { a, b, c }: &Triangle) -> Aabb {
    Aabb::new(a.min(b).min(c), a.max(b).max(c))
}
