//! A leaf: up to eight triangles, and the vertices that they share.
//!
//! Eight triangles of a surface have 24 corners but about ten vertices. With room for twelve a leaf
//! is three cache lines, and what is done to each vertex is done once.

use super::shuffle::shuffle;
use crate::simd::{LANES, Lanes, SoaVectors, Vectors};
use carom_math::{
    Aabb, Point, Triangle,
    glam::{Vec3, Vec4},
};
use fearless_simd::{f32x4, prelude::*, u32x8};
use std::array::from_fn;

pub const MAX_VERTICES: usize = 12;

// ANCHOR: leaf
/// Spare lanes repeat a triangle, and spare vertices a vertex.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Leaf {
    /// All the x, then all the y, then all the z.
    pub vertices: [[f32; MAX_VERTICES]; 3],
    /// For each of the three corners, four bits a lane: the vertex that it is.
    pub corners: [u32; 3],
    /// A bit for each lane that holds a triangle of its own.
    pub used: u32,
    pub triangles: [u32; LANES],
}
// ANCHOR_END: leaf

/// Where in a leaf each position was last put, by its hash. A collision only costs a vertex.
pub struct SeenVertices([u8; 1 << Self::BITS]);

impl SeenVertices {
    const BITS: u32 = 10;

    pub fn new() -> Self {
        Self([0; _])
    }

    #[inline]
    fn slot(&mut self, [x, y, z]: [u32; 3]) -> &mut u8 {
        // Fibonacci hashing: the top bits of a product with 2⁶⁴ over the golden ratio.
        let bits = (u64::from(x) << 32 | u64::from(y)) ^ u64::from(z) << 13;
        &mut self.0[(bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::BITS)) as usize]
    }
}

#[inline]
fn bits(point: Point) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

impl Leaf {
    /// `None` if the triangles, of which there are one to eight, have too many vertices.
    ///
    /// Corners share a vertex by position, since many meshes repeat it for every face.
    pub fn new(
        triangles: &[u32],
        vertices: &[Point],
        indices: &[[u32; 3]],
        seen: &mut SeenVertices,
    ) -> Option<Self> {
        let (mut found, mut count, mut corners) = ([[0; 3]; 4 * LANES], 0, [0; 3]);
        for (lane, &triangle) in triangles.iter().enumerate() {
            for (corner, index) in corners.iter_mut().zip(indices[triangle as usize]) {
                // Always writing is faster than a branch that cannot be predicted.
                let position = bits(vertices[index as usize]);
                let slot = seen.slot(position);
                let [x, y, z] = found[usize::from(*slot) % found.len()];
                let differs = (x ^ position[0]) | (y ^ position[1]) | (z ^ position[2]) != 0;
                let is_new = (*slot >= count) | differs;
                found[usize::from(count) % found.len()] = position;
                *slot = std::hint::select_unpredictable(is_new, count, *slot);
                *corner |= u32::from(*slot) << (4 * lane);
                count += u8::from(is_new);
            }
        }
        let last = usize::from(count) - 1;
        let row = |axis: usize| from_fn(|vertex| f32::from_bits(found[vertex.min(last)][axis]));
        let used = (1 << triangles.len()) - 1;
        let mut leaf = Self {
            vertices: [row(0), row(1), row(2)],
            corners,
            used,
            triangles: from_fn(|lane| triangles[if lane < triangles.len() { lane } else { 0 }]),
        };
        leaf.use_only(used);
        (last < MAX_VERTICES).then_some(leaf)
    }

    /// Makes the other lanes spare. At least one must be kept.
    #[inline]
    pub fn use_only(&mut self, lanes: u32) {
        let kept: u32 = (0..LANES).map(|lane| ((lanes >> lane & 1) * 15) << (4 * lane)).sum();
        for corner in &mut self.corners {
            let first = *corner >> (kept.trailing_zeros() % u32::BITS) & 15;
            *corner = *corner & kept | (first * 0x1111_1111) & !kept;
        }
        self.used = lanes;
    }

    /// The same triangles on vertices that have moved; `None` if corners that shared one have
    /// parted.
    pub fn refitted(&self, vertices: &[Point], indices: &[[u32; 3]]) -> Option<Self> {
        let mut found = [None; MAX_VERTICES];
        for (lane, triangle) in self.triangles.into_iter().enumerate() {
            for (corner, index) in indices[triangle as usize].into_iter().enumerate() {
                let position = bits(vertices[index as usize]);
                if *found[self.vertex_at(lane, corner)].get_or_insert(position) != position {
                    return None;
                }
            }
        }
        let first = found[0]?;
        let row = |axis: usize| found.map(|it| f32::from_bits(it.unwrap_or(first)[axis]));
        Some(Self { vertices: [row(0), row(1), row(2)], ..*self })
    }

    #[inline]
    fn vertex_at(&self, lane: usize, corner: usize) -> usize {
        (self.corners[corner] >> (4 * lane)) as usize % 16
    }

    #[inline]
    pub fn triangle(&self, lane: usize) -> Triangle {
        let vertex = |corner: usize| self.vertex(self.vertex_at(lane, corner));
        Triangle::new(vertex(0), vertex(1), vertex(2))
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> Point {
        let [x, y, z] = &self.vertices;
        Vec3::new(x[index], y[index], z[index])
    }

    pub fn is_one_triangle(&self) -> bool {
        (1..LANES).all(|lane| self.triangle(lane) == self.triangle(0))
    }

    pub fn bounds(&self) -> Aabb {
        let mut bounds = Aabb::new(Vec3::ZERO, Vec3::ZERO);
        for axis in 0..3 {
            let [a, b, c] = [0, 4, 8].map(|first| Vec4::from_slice(&self.vertices[axis][first..]));
            // Processors differ on whether -0 is below 0. Adding 0 makes both the same.
            bounds.min[axis] = a.min(b).min(c).min_element() + 0.0;
            bounds.max[axis] = a.max(b).max(c).max_element() + 0.0;
        }
        bounds
    }

    /// One coordinate of the first eight vertices, and of the last four twice over.
    #[inline(always)]
    pub fn coordinates<S: Simd>(&self, simd: S, axis: usize) -> [Lanes<S>; 2] {
        let (first, last) = self.vertices[axis].split_at(LANES);
        [Lanes::from_slice(simd, first), Lanes::block_splat(f32x4::from_slice(simd, last))]
    }

    /// Of numbers that are laid out as the [`coordinates`](Self::coordinates) are, those at the
    /// three corners of each triangle.
    #[inline(always)]
    pub fn at_corners<S: Simd>(&self, simd: S, numbers: [Lanes<S>; 2]) -> [Lanes<S>; 3] {
        let ([a, b, c], shifts) = (self.corners, u32x8::from_fn(simd, |lane| 4 * lane as u32));
        [
            shuffle(simd, numbers, u32x8::splat(simd, a) >> shifts),
            shuffle(simd, numbers, u32x8::splat(simd, b) >> shifts),
            shuffle(simd, numbers, u32x8::splat(simd, c) >> shifts),
        ]
    }

    /// The three corners of each triangle.
    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S) -> [SoaVectors; 3] {
        let [ax, bx, cx] = self.at_corners(simd, self.coordinates(simd, 0));
        let [ay, by, cy] = self.at_corners(simd, self.coordinates(simd, 1));
        let [az, bz, cz] = self.at_corners(simd, self.coordinates(simd, 2));
        [
            Vectors([ax, ay, az]).store(),
            Vectors([bx, by, bz]).store(),
            Vectors([cx, cy, cz]).store(),
        ]
    }

    /// The same triangles with each vertex multiplied by a matrix, and then moved.
    #[inline(always)]
    pub fn transformed<S: Simd>(&self, simd: S, columns: &[Vec3; 3], translation: Vec3) -> Self {
        let mut moved = self.clone();
        let [x, y, z] =
            [self.coordinates(simd, 0), self.coordinates(simd, 1), self.coordinates(simd, 2)];
        for (half, range) in [0..LANES, LANES..MAX_VERTICES].into_iter().enumerate() {
            let turned = Vectors([x[half], y[half], z[half]]).transform(simd, columns);
            let world = (turned + Vectors::splat(simd, translation)).store();
            for (row, lanes) in moved.vertices.iter_mut().zip(world) {
                row[range.clone()].copy_from_slice(&lanes[..range.len()]);
            }
        }
        moved
    }
}
