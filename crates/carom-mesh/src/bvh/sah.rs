//! Splitting a group of triangles in two by the binned surface area heuristic (SAH).
//!
//! A ray meets a box in proportion to its area, so a split costs the sum of area times count over
//! its two sides. The centroids are dropped into a few bins along one axis, and only the planes
//! between bins are priced.
//!
//! Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007).

use super::parallel::map_all;
use crate::{simd::LANES, tolerance::TINY};
use arrayvec::ArrayVec;
use carom_math::{
    Point,
    glam::{Vec3A, Vec4, Vec4Swizzles},
    portable::Float,
};

/// The largest coordinate is scaled to this, so that no area overflows or vanishes.
const WORKING_SIZE: f32 = 1e9;

const BINS: usize = 16;

/// An `f32` holds a whole number of up to 24 bits, so a triangle's number is kept in two halves of
/// this many.
const HALF_BITS: u32 = 14;

/// A box. A triangle's own box carries its number in the spare fourth lanes, which keeps it to half
/// a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Primitive {
    min: Vec4,
    max: Vec4,
}

impl Primitive {
    const EMPTY: Self =
        Self { min: Vec4::splat(4.0 * WORKING_SIZE), max: Vec4::splat(-4.0 * WORKING_SIZE) };

    pub fn of_triangles(vertices: &[Point], indices: &[[u32; 3]]) -> Vec<Self> {
        let largest =
            vertices.iter().fold(Vec3A::ZERO, |most, &vertex| most.max(Vec3A::from(vertex).abs()));
        let scale = (WORKING_SIZE / largest.max_element()).at_most(f32::MAX);
        map_all(indices, |triangle| {
            let number = indices.element_offset(triangle).unwrap_or_default();
            let [a, b, c] = triangle.map(|index| Vec3A::from(vertices[index as usize]) * scale);
            let (high, low) = (number as u32 >> HALF_BITS, number as u32 % (1 << HALF_BITS));
            Self {
                min: a.min(b).min(c).extend(high as f32),
                max: a.max(b).max(c).extend(low as f32),
            }
        })
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half the surface area.
    #[inline]
    fn area(self) -> f32 {
        let size = self.max - self.min;
        size.x * (size.y + size.z) + size.y * size.z
    }

    /// Twice the centre, which sorts as the centre does.
    #[inline]
    fn centroid(self) -> Vec4 {
        self.min + self.max
    }
}

/// The triangles that will share a subtree.
pub struct Group<'a> {
    primitives: &'a mut [Primitive],
    bounds: Primitive,
    /// The box round the primitives' centroids.
    centroids: Primitive,
}

impl<'a> Group<'a> {
    pub fn new(primitives: &'a mut [Primitive]) -> Self {
        let (mut bounds, mut centroids) = (Primitive::EMPTY, Primitive::EMPTY);
        for primitive in primitives.iter() {
            bounds = bounds.union(*primitive);
            centroids =
                centroids.union(Primitive { min: primitive.centroid(), max: primitive.centroid() });
        }
        Self { primitives, bounds, centroids }
    }

    pub fn len(&self) -> usize {
        self.primitives.len()
    }

    pub fn area(&self) -> f32 {
        self.bounds.area()
    }

    /// The numbers of the triangles, of which there are at most eight.
    pub fn triangles(&self) -> ArrayVec<u32, LANES> {
        let number = |it: &Primitive| (it.min.w as u32) << HALF_BITS | it.max.w as u32;
        self.primitives.iter().map(number).collect()
    }

    /// The axis of the split, and the groups below and above it.
    pub fn split_by_sah(self) -> (usize, [Self; 2]) {
        // A small group gains more from filling its leaves than from a well-placed cut.
        if self.len() > 3 * LANES { self.split_in_bins() } else { self.halve() }
    }

    /// Splits at the median of the longest axis, into whole leaves where it can.
    pub fn halve(self) -> (usize, [Self; 2]) {
        let axis = (self.centroids.max - self.centroids.min).truncate().max_position();
        let whole = if self.len() > LANES { LANES } else { 1 };
        let half = self.len().div_ceil(2 * whole) * whole;
        // Adding 0 makes one zero of the two that SIMD may have chosen.
        let along = |it: &Primitive| it.centroid()[axis] + 0.0;
        self.primitives.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
        (axis, self.split_at(half))
    }

    fn split_at(self, index: usize) -> [Self; 2] {
        let (left, right) = self.primitives.split_at_mut(index);
        [Self::new(left), Self::new(right)]
    }

    /// The axis on which a split saves the most area: it shortens the box by about half the spread
    /// of the centroids. Pricing all three takes half as long again, for rays 3% quicker.
    fn best_axis(&self) -> usize {
        let size = self.bounds.max - self.bounds.min;
        ((self.centroids.max - self.centroids.min) * (size.yzxw() + size.zxyw()))
            .xyz()
            .max_position()
    }

    /// Splits between the two bins where it costs least.
    fn split_in_bins(self) -> (usize, [Self; 2]) {
        let grid = Bins::across(self.centroids, self.best_axis());
        // Each bin gathers a box and a count.
        let mut bins = [(Primitive::EMPTY, 0_u32); BINS];
        for primitive in self.primitives.iter() {
            let bin = &mut bins[grid.index_of(primitive)];
            *bin = (bin.0.union(*primitive), bin.1 + 1);
        }
        // With nothing to choose between the planes, fall back on the median.
        let Some(split) = cheapest_split(&bins, self.len() as u32) else { return self.halve() };
        // Always swapping is faster than a branch that cannot be predicted.
        let mut left = 0;
        for index in 0..self.primitives.len() {
            let goes_left = grid.index_of(&self.primitives[index]) < split;
            self.primitives.swap(index, left);
            left += usize::from(goes_left);
        }
        (grid.axis, self.split_at(left))
    }
}

/// The first bin to the right of the best split; `None` if every triangle is in one bin.
#[inline]
fn cheapest_split(bins: &[(Primitive, u32); BINS], total: u32) -> Option<usize> {
    // Eight triangles cost no more to test than one, so count leaves.
    let cost =
        |(bounds, count): (Primitive, u32)| bounds.area() * count.div_ceil(LANES as u32) as f32;
    let join = |a: (Primitive, u32), b: (Primitive, u32)| (a.0.union(b.0), a.1 + b.1);
    // Sweep from the right to price each right side, then from the left to add the other.
    let (mut right, mut right_costs) = ((Primitive::EMPTY, 0), [0.0; BINS]);
    for split in (1..BINS).rev() {
        right = join(right, bins[split]);
        right_costs[split] = cost(right);
    }
    let (mut left, mut best) = ((Primitive::EMPTY, 0), (f32::INFINITY, None));
    for split in 1..BINS {
        left = join(left, bins[split - 1]);
        let both = cost(left) + right_costs[split];
        // Boxes with no area all cost nothing, and are better halved than peeled off one by one.
        if (both < best.0) & (both > 0.0) & (left.1 > 0) & (left.1 < total) {
            best = (both, Some(split));
        }
    }
    best.1
}

/// Equal slices of a box along one axis.
struct Bins {
    axis: usize,
    start: f32,
    per_unit: f32,
}

impl Bins {
    fn across(centroids: Primitive, axis: usize) -> Self {
        let (start, end) = (centroids.min[axis], centroids.max[axis]);
        // Just under `BINS`, so that the last centroid falls in the last bin.
        Self { axis, start, per_unit: (BINS as f32 - 0.01) / (end - start).at_least(TINY) }
    }

    #[inline]
    fn index_of(&self, primitive: &Primitive) -> usize {
        // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits, far faster than
        // `as` does.
        const ROUNDER: f32 = (3 << 22) as f32;
        let along = |corner: &Vec4| corner.as_ref()[self.axis % 4];
        let position = (along(&primitive.min) + along(&primitive.max) - self.start) * self.per_unit;
        // Taking off just under a half makes that round down, and keeps zero in the first bin.
        (position - 0.499 + ROUNDER).to_bits() as usize % BINS
    }
}
