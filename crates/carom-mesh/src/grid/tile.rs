//! A tile of 16 × 16 cells: the bottom three levels of a height field's tree.
//!
//! A tile is eight strips of 8 × 4 cells, a strip is eight blocks of 2 × 2, and a block is eight
//! triangles. Only the heights and each strip's range are stored. The rest is worked out as a
//! traversal needs it, which takes less time than reading a mesh's leaves from memory.

use crate::{
    bvh::{Leaf, MAX_VERTICES, Node, Orders},
    simd::{LANES, Lanes, each_lane, load, splat},
};
use carom_math::{
    glam::{UVec2, Vec2, uvec2},
    portable::Float,
};
use fearless_simd::prelude::*;

/// A tile is this many cells wide.
pub const CELLS: u32 = 16;

/// The first cell of each strip in a tile, along x and along z.
const STRIPS: [[f32; LANES]; 2] =
    [[0.0, 8.0, 0.0, 8.0, 0.0, 8.0, 0.0, 8.0], [0.0, 0.0, 4.0, 4.0, 8.0, 8.0, 12.0, 12.0]];

/// Likewise of each block in a strip.
const BLOCKS: [[f32; LANES]; 2] =
    [[0.0, 2.0, 4.0, 6.0, 0.0, 2.0, 4.0, 6.0], [0.0, 0.0, 0.0, 0.0, 2.0, 2.0, 2.0, 2.0]];

/// The corners of a cell's two triangles, as steps along x and z. Both face up.
pub const CORNERS: [[[u32; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 1], [1, 0]]];

/// What all of a field's tiles share.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    /// How many cells there are along x and along z.
    pub cells: UVec2,
    pub cell_size: Vec2,
}

#[derive(Clone)]
#[repr(C)] // What a traversal reads first comes first.
pub struct Tile {
    /// The first cell.
    pub origin: UVec2,
    /// For each strip, a bit for each block that has a triangle.
    blocks: [u8; LANES],
    /// The least and the greatest height of each strip's triangles.
    ranges: [[f32; LANES]; 2],
    /// For each row, a bit for each cell that is in the field and is no hole.
    pub cells: [u16; CELLS as usize],
    /// By row. The last row and column repeat those of the next tiles.
    pub heights: [[f32; CELLS as usize + 1]; CELLS as usize + 1],
}

#[inline]
fn first_of_strip(strip: usize) -> UVec2 {
    uvec2(strip as u32 % 2 * 8, strip as u32 / 2 % 4 * 4)
}

#[inline]
fn first_of_block(strip: usize, block: usize) -> UVec2 {
    first_of_strip(strip) + uvec2(block as u32 % 4 * 2, block as u32 / 4 % 2 * 2)
}

/// The strip that two cells of a tile share, and the block of it, if they do. They are `cell`, and
/// the one that differs from it in the bits of `apart`.
#[inline]
pub fn strip_and_block(cell: UVec2, apart: UVec2) -> (Option<u8>, Option<u8>) {
    let (strip, block) = (cell.y / 4 % 4 * 2 + cell.x / 8 % 2, cell.y / 2 % 2 * 4 + cell.x / 2 % 4);
    let share = |size: UVec2, place: u32| apart.cmplt(size).all().then_some(place as u8);
    (share(uvec2(8, 4), strip), share(uvec2(2, 2), block))
}

impl Tile {
    /// A tile with no holes. `height` is asked only about vertices of the field.
    pub fn new(layout: &Layout, origin: UVec2, height: impl Fn(UVec2) -> f32) -> Self {
        let at = |x: usize, z: usize| (origin + uvec2(x as u32, z as u32)).min(layout.cells);
        let size = (layout.cells - origin).min(UVec2::splat(CELLS));
        let row = u16::MAX >> (CELLS - size.x);
        let mut tile = Self {
            origin,
            blocks: [0; LANES],
            ranges: [[0.0; LANES]; 2],
            cells: std::array::from_fn(|z| if z < size.y as usize { row } else { 0 }),
            heights: std::array::from_fn(|z| std::array::from_fn(|x| height(at(x, z)))),
        };
        tile.refit();
        tile
    }

    /// Brings the strips up to date with the heights and the holes.
    pub fn refit(&mut self) {
        for strip in 0..LANES {
            let (mut blocks, mut low, mut high) = (0, f32::INFINITY, f32::NEG_INFINITY);
            for block in 0..LANES {
                let first = first_of_block(strip, block);
                for cell in each_lane(self.cells_of_block(first)) {
                    let (x, z) = (first.x as usize + cell % 2, first.y as usize + cell / 2);
                    for &height in self.heights[z..z + 2].iter().flat_map(|row| &row[x..x + 2]) {
                        (low, high) = (low.at_most(height), high.at_least(height));
                    }
                    blocks |= 1 << block;
                }
            }
            let range = if blocks == 0 { (0.0, 0.0) } else { (low, high) };
            (self.ranges[0][strip], self.ranges[1][strip]) = range;
            self.blocks[strip] = blocks;
        }
    }

    /// The first cell that has triangles, and the vertex beyond the last, along x and z; and the
    /// range of their heights. `None` if all are holes.
    pub fn span(&self) -> Option<([UVec2; 2], [f32; 2])> {
        let columns = self.cells.iter().fold(0, |all, row| all | row);
        let first =
            uvec2(columns.trailing_zeros(), self.cells.iter().position(|&it| it != 0)? as _);
        let last = uvec2(columns.ilog2(), self.cells.iter().rposition(|&it| it != 0)? as _);
        let strips = || (0..LANES).filter(|&strip| self.blocks[strip] != 0);
        let low = strips().map(|strip| self.ranges[0][strip]).reduce(f32::at_most)?;
        let high = strips().map(|strip| self.ranges[1][strip]).reduce(f32::at_least)?;
        Some(([self.origin + first, self.origin + last + 1], [low, high]))
    }

    /// Whether a block has any triangle.
    #[inline]
    pub fn has_block(&self, strip: u8, block: u8) -> bool {
        self.blocks[usize::from(strip)] >> block & 1 != 0
    }

    /// A bit for each of a block's four cells that has triangles.
    #[inline]
    fn cells_of_block(&self, first: UVec2) -> u32 {
        let pair = |z: u32| u32::from(self.cells[z as usize % 16]) >> first.x & 3;
        pair(first.y) | pair(first.y + 1) << 2
    }

    /// The tile as a node, whose children are its strips.
    #[inline(always)]
    pub fn strips<S: Simd>(&self, simd: S, layout: &Layout) -> Node {
        let mut used = 0;
        for strip in 0..LANES {
            used |= u32::from(self.blocks[strip] != 0) << strip;
        }
        let heights = [load(simd, &self.ranges[0]), load(simd, &self.ranges[1])];
        let orders = const { Orders::of_rows(2) }.only(used);
        node(simd, layout, self.origin, &STRIPS, [8.0, 4.0], heights, orders)
    }

    /// A strip as a node, whose children are its blocks.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, simd: S, layout: &Layout, strip: usize) -> Node {
        let (first, strip) = (first_of_strip(strip), strip % LANES);
        // The range of each of five rows over each of eight cells, then of two rows of blocks.
        let (mut lows, mut highs) = ([splat(simd, 0.0); 5], [splat(simd, 0.0); 5]);
        for z in 0..5 {
            let row = &self.heights[first.y as usize + z][first.x as usize..];
            let (left, right) =
                (Lanes::from_slice(simd, &row[..8]), Lanes::from_slice(simd, &row[1..9]));
            (lows[z], highs[z]) = (left.min(right), left.max(right));
        }
        let (near, far) = (lows[0].min(lows[1]).min(lows[2]), lows[2].min(lows[3]).min(lows[4]));
        let low = near.unzip_low(far).min(near.unzip_high(far));
        let (near, far) =
            (highs[0].max(highs[1]).max(highs[2]), highs[2].max(highs[3]).max(highs[4]));
        let high = near.unzip_low(far).max(near.unzip_high(far));
        // The heights under a hole may be anything, and must not take a box out of the bounds.
        let heights = [low.max(self.ranges[0][strip]), high.min(self.ranges[1][strip])];
        let orders = const { Orders::of_rows(4) }.only(self.blocks[strip].into());
        node(simd, layout, self.origin + first, &BLOCKS, [2.0, 2.0], heights, orders)
    }

    /// A block as a leaf. Its nine vertices go row by row.
    #[inline(always)]
    pub fn triangles(&self, layout: &Layout, strip: usize, block: usize) -> Leaf {
        let first = first_of_block(strip, block);
        let cell = self.origin + first;
        let mut vertices = [[0.0; MAX_VERTICES]; 3];
        let (mut xs, mut zs, mut heights) = ([0.0; 3], [0.0; 3], [[0.0; 3]; 3]);
        for step in 0..3 {
            (xs[step], zs[step]) = layout.place(cell + step as u32).into();
            let row = &self.heights[first.y as usize + step][first.x as usize..];
            heights[step] = [row[0], row[1], row[2]];
        }
        for vertex in 0..MAX_VERTICES {
            let (x, z) = (vertex.min(8) % 3, vertex.min(8) / 3);
            let [all_x, all_y, all_z] = &mut vertices;
            (all_x[vertex], all_y[vertex], all_z[vertex]) = (xs[x], heights[z][x], zs[z]);
        }
        let (mut corners, mut triangles) = ([0; 3], [0; LANES]);
        let index = 2 * (cell.y * layout.cells.x + cell.x);
        for lane in 0..LANES as u32 {
            let (x, z) = (lane / 2 % 2, lane / 4);
            for (corner, [dx, dz]) in corners.iter_mut().zip(CORNERS[lane as usize % 2]) {
                *corner |= (3 * (z + dz) + x + dx) << (4 * lane);
            }
            triangles[lane as usize] = index + z * 2 * layout.cells.x + lane % 4;
        }
        let mut leaf = Leaf { vertices, corners, used: u8::MAX.into(), triangles };
        if let cells @ ..0b1111 = self.cells_of_block(first) {
            leaf.use_only(each_lane(cells).map(|cell| 3 << (2 * cell)).sum());
        }
        leaf
    }
}

impl Layout {
    /// The x and z of a vertex.
    #[inline]
    pub fn place(&self, vertex: UVec2) -> Vec2 {
        vertex.as_vec2() * self.cell_size
    }
}

/// Eight boxes that are `size` cells large, start `offsets` from `first`, and span `heights`.
#[inline(always)]
fn node<S: Simd>(
    simd: S,
    layout: &Layout,
    first: UVec2,
    offsets: &[[f32; LANES]; 2],
    size: [f32; 2],
    heights: [Lanes<S>; 2],
    orders: Orders,
) -> Node {
    let mut node = Node { orders, ..Node::EMPTY };
    for axis in 0..2 {
        let start = load(simd, &offsets[axis]) + first[axis] as f32;
        let end = (start + size[axis]).min(layout.cells[axis] as f32);
        node.boxes[0][2 * axis] = (start * layout.cell_size[axis]).to_array();
        node.boxes[1][2 * axis] = (end * layout.cell_size[axis]).to_array();
    }
    (node.boxes[0][1], node.boxes[1][1]) = (heights[0].to_array(), heights[1].to_array());
    node
}
