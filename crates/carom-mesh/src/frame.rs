//! A frame of its own for the BVH of a mesh whose long, thin triangles are tilted off the axes.
//!
//! The box round a tilted sliver is nearly all empty, and overlaps those of thousands of its
//! neighbours. So does that of a sheet in a tilted stack. Where most lie one way, as along a turned
//! or an extruded part, boxes that are square on to that way fit them again. Only the boxes are
//! turned: a query is taken to their frame as it is under a placement, and the triangles stay as
//! they were given.

use crate::tolerance::MAGNITUDES;
use carom_math::{
    Aabb, Point, Triangle,
    glam::{DMat3, DVec3, Vec3},
    portable::Float,
};

/// A smaller mesh is quick whatever its boxes, and would notice the cost of choosing.
const MIN_TRIANGLES: usize = 128;

/// The choice goes by this many triangles.
const SAMPLES: usize = 16;

/// A frame must divide the size of a typical triangle's box by this. That more than repays taking
/// every query there, and ordinary triangles never gain so much.
const MIN_GAIN: f64 = 4.0;

/// This is added to the size of a box round a triangle of unit length, so that one that fits
/// perfectly cannot outvote the rest.
const MIN_SIZE: f64 = 1e-5;

/// Triangles with this many times the area of the box round them all are stacked. A convex surface
/// has less than the box, and few others have ten times as much.
const STACKED: f64 = 16.0;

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
        let sampled = std::array::from_fn(|n| corners(&indices[spread(n, indices)]));
        let samples = sampled.map(Sample::new);
        // Rays go by a box's area. What keeps the sheets of a stack apart is its thinness.
        let to_tree = if is_stacked(&sampled, indices.len()) {
            best_rotation(&samples, DVec3::element_product)?
        } else if has_slivers(&samples) {
            best_rotation(&samples, half_area)?
        } else {
            return None;
        };
        let stored_bounds = Aabb::from_points(indices.iter().flat_map(corners))?;
        // Near the limits of `f32` a turned vertex may not fit in one.
        let extent = stored_bounds.max.max(-stored_bounds.min).as_dvec3();
        let is_in_range = MAGNITUDES.contains(&extent.element_sum());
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

/// Whether any frame could shrink the boxes' areas enough. None does better than to lay a triangle
/// flat, where it fills half of its box.
fn has_slivers(samples: &[Sample; SAMPLES]) -> bool {
    let gain = |it: &Sample| (half_area(it.size()) + MIN_SIZE) / (it.normal().length() + MIN_SIZE);
    samples.iter().map(|sample| gain(sample) / MIN_GAIN).product::<f64>() > 1.0
}

fn is_stacked(sampled: &[[Point; 3]; SAMPLES], triangle_count: usize) -> bool {
    let areas = sampled.iter().map(|&[a, b, c]| Triangle::new(a, b, c).area());
    // The least, since a few large triangles say nothing of the rest.
    let area = areas.fold(f64::INFINITY, Float::at_most) * triangle_count as f64;
    Aabb::from_points(sampled.as_flattened().iter().copied())
        .is_some_and(|all| area > STACKED * 2.0 * half_area((all.max - all.min).as_dvec3()))
}

fn half_area(DVec3 { x, y, z }: DVec3) -> f64 {
    x * y + y * z + z * x
}

/// Of the rotations that square a sample's edge and face to the axes, the one whose boxes `measure`
/// least, if it is worth it.
fn best_rotation(samples: &[Sample; SAMPLES], measure: fn(DVec3) -> f64) -> Option<DMat3> {
    // Each triangle has an equal say in a product. In a sum, the few whose boxes are large in any
    // frame, as in a cylinder's caps, would hide what the rest gain.
    let sizes = |rotation| samples.iter().map(move |sample| sample.turned(rotation).size());
    let scores = |rotation| sizes(rotation).map(|size| measure(size) + MIN_SIZE);
    let scored = samples.iter().flat_map(Sample::rotations).map(|it| (scores(it).product(), it));
    let (score, best) = scored.min_by(|a: &(f64, _), b| a.0.total_cmp(&b.0))?;
    let worth_it: f64 = scores(DMat3::IDENTITY).map(|score| score / MIN_GAIN).product();
    // Nor may many small triangles gain at the cost of a few large ones.
    let total = |rotation| -> f64 {
        sizes(rotation).zip(samples).map(|(size, sample)| measure(size * sample.length)).sum()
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

    fn turned(&self, rotation: DMat3) -> Self {
        Self { edges: self.edges.map(|edge| rotation * edge), ..*self }
    }

    /// That of its box, along each axis.
    fn size(&self) -> DVec3 {
        self.edges[0].abs().max(self.edges[1].abs()).max(self.edges[2].abs())
    }

    /// As long as twice its area.
    fn normal(&self) -> DVec3 {
        self.edges[0].cross(self.edges[1])
    }

    /// Each takes an edge to the x axis, and the normal to the z axis.
    fn rotations(&self) -> impl Iterator<Item = DMat3> {
        let normal = self.normal();
        self.edges.into_iter().filter_map(move |edge| {
            let (x, y) = (edge.try_normalize()?, normal.cross(edge).try_normalize()?);
            // With next to no area the normal is only rounding, and may point anywhere.
            (x.dot(y).abs() < MAX_SKEW).then(|| DMat3::from_cols(x, y, x.cross(y)).transpose())
        })
    }
}

#[cfg(test)]
mod tests;
