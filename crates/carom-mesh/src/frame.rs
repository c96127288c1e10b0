//! A frame of its own for the BVH of a mesh whose long, thin triangles are tilted off the axes.
//!
//! The box round a tilted sliver is nearly all empty, and overlaps those of thousands of its
//! neighbours. Where most slivers run one way, as along a turned or an extruded part, boxes that
//! are square on to that way fit them again. Only the boxes are turned: a query is taken to their
//! frame as it is under a placement, and the triangles stay as they were given.

use crate::{bvh::extent, tolerance::MAGNITUDES};
use carom_math::{
    Aabb, Point,
    glam::{DMat3, DVec3, Vec3},
    portable::Float,
};

/// A smaller mesh is quick whatever its boxes, and would notice the cost of choosing.
const MIN_TRIANGLES: usize = 128;

/// The choice goes by this many triangles.
const SAMPLES: usize = 16;

/// A frame must divide the area of a typical triangle's box by this. That more than repays taking
/// every query there, and ordinary triangles never gain so much.
const MIN_GAIN: f64 = 4.0;

/// A box counts as no smaller than this share of its triangle's squared length, so that one
/// triangle with no area cannot outvote the rest.
const MIN_AREA: f64 = 1e-5;

/// A frame's axes are square to within this cosine, a few roundings of an `f64`, so that its
/// transpose is its inverse.
const MAX_SKEW: f64 = 8.0 * f64::EPSILON;

/// The axes that a BVH's boxes are square on to, where those are not the stored vertices' own.
#[derive(Clone, Debug)]
pub struct TreeFrame {
    /// A rotation, from the stored vertices to the tree.
    pub to_tree: DMat3,
    /// The tightest box round the triangles as they are stored.
    pub stored_bounds: Aabb,
}

impl TreeFrame {
    /// A frame in which the triangles' boxes are much smaller, if a sample of them shows one.
    pub fn choose(vertices: &[Point], indices: &[[u32; 3]]) -> Option<Self> {
        if indices.len() < MIN_TRIANGLES {
            return None;
        }
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        let samples = std::array::from_fn(|n| Sample::new(corners(&indices[spread(n, indices)])));
        let to_tree = best_rotation(&samples)?;
        let stored_bounds = Aabb::from_points(indices.iter().flat_map(corners))?;
        // Near the limits of `f32` a turned vertex may not fit in one.
        let is_in_range = MAGNITUDES.contains(&extent(&stored_bounds).element_sum());
        is_in_range.then_some(Self { to_tree, stored_bounds })
    }

    /// Stored vertices in this frame, rounded: good for sorting triangles, but not for their boxes.
    pub fn turned(&self, vertices: &[Point]) -> Vec<Point> {
        // One that no triangle uses may be anywhere.
        let Aabb { min, max } = self.stored_bounds;
        vertices.iter().map(|it| (self.to_tree * it.clamp(min, max).as_dvec3()).as_vec3()).collect()
    }

    /// A box in this frame round some stored points.
    pub fn bounds(&self, points: impl Iterator<Item = Point>) -> Aabb {
        let turned = points.map(|point| self.to_tree * point.as_dvec3());
        let nothing = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let (min, max) = turned.fold(nothing, |(min, max), at| (min.min(at), max.max(at)));
        rounded_outwards(min, max)
    }
}

/// A box of `f32` that holds one of `f64`.
pub fn rounded_outwards(min: DVec3, max: DVec3) -> Aabb {
    Aabb::new(min.as_vec3().map(f32::next_down), max.as_vec3().map(f32::next_up))
}

/// The number of the `n`th sample. Steps of the golden ratio fall in with no pattern in the order
/// of the triangles.
fn spread(n: usize, indices: &[[u32; 3]]) -> usize {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    ((u64::from(GOLDEN_RATIO.wrapping_mul(n as u32)) * indices.len() as u64) >> u32::BITS) as usize
}

/// Of the rotations that square a sample's edge and face to the axes, the best that is worth it.
fn best_rotation(samples: &[Sample; SAMPLES]) -> Option<DMat3> {
    // Each triangle has an equal say in a product. In a sum, the few whose boxes are large in any
    // frame, as in a cylinder's caps, would hide what the rest gain.
    let areas = |rotation: DMat3| samples.iter().map(move |sample| sample.box_area(rotation));
    let worth_it: f64 = areas(DMat3::IDENTITY).map(|area| area / MIN_GAIN).product();
    // An ordinary mesh ends here, since no frame could gain enough.
    if samples.iter().map(Sample::least_box_area).product::<f64>() >= worth_it {
        return None;
    }
    let scored = samples.iter().flat_map(Sample::rotations).map(|it| (areas(it).product(), it));
    let (score, best) = scored.min_by(|a: &(f64, _), b| a.0.total_cmp(&b.0))?;
    // Nor may many small triangles gain at the cost of a few large ones.
    let total = |rotation| -> f64 {
        areas(rotation).zip(samples).map(|(area, sample)| area * sample.length.squared()).sum()
    };
    (score < worth_it && total(best) < total(DMat3::IDENTITY)).then_some(best)
}

/// A triangle, scaled so that its longest edge has unit length.
struct Sample {
    edges: [DVec3; 3],
    /// What that length was.
    length: f64,
}

impl Sample {
    fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let edges = [b - a, c - b, a - c];
        let length = DVec3::from(edges.map(DVec3::length_squared)).max_element().sqrt();
        let scale = if length > 0.0 { length.recip() } else { 0.0 };
        Self { edges: edges.map(|edge| edge * scale), length }
    }

    /// Half the surface of its box, once turned.
    fn box_area(&self, rotation: DMat3) -> f64 {
        let [p, q, r] = self.edges.map(|edge| (rotation * edge).abs());
        let DVec3 { x, y, z } = p.max(q).max(r);
        x * y + y * z + z * x + MIN_AREA
    }

    /// No frame gives less than one in which it lies flat and fills half of its box.
    fn least_box_area(&self) -> f64 {
        self.edges[0].cross(self.edges[1]).length() + MIN_AREA
    }

    /// Each takes an edge to the x axis, and the normal to the z axis.
    fn rotations(&self) -> impl Iterator<Item = DMat3> {
        let normal = self.edges[0].cross(self.edges[1]);
        self.edges.into_iter().filter_map(move |edge| {
            let (x, y) = (edge.try_normalize()?, normal.cross(edge).try_normalize()?);
            // With next to no area the normal is only rounding, and may point anywhere.
            (x.dot(y).abs() < MAX_SKEW).then(|| DMat3::from_cols(x, y, x.cross(y)).transpose())
        })
    }
}

#[cfg(test)]
mod tests;
