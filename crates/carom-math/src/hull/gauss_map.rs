//! A table of directions that names the few vertices of a hull that can be furthest along each.
//!
//! The directions along which one vertex is furthest form a patch of the sphere, and the patches
//! together are the hull's Gauss map. A grid is laid over it, and each cell lists the vertices
//! whose patches may reach into the cell. Unlike hill climbing, a look-up seldom mispredicts.
//!
//! The grid is an octahedral map: each half of an octahedron, seen from its tip, is a square.

use crate::{
    matrix::cofactors,
    tolerance::{CELL_OVERLAP, DIRECTION_LENGTHS, MIN_VARIANCE, ROUNDING},
};
use glam::{DMat3, DVec3, DVec4, Vec3, dvec3};
use std::{hint::select_unpredictable, ops::Range};

/// More cells than this along a side would take more memory than the time that they save is worth.
const MAX_SIDE: usize = 64;

#[derive(Debug)]
pub(super) struct GaussMap {
    /// A flat or long hull's patches crowd together. This spreads them as evenly as a ball's.
    stretch: DMat3,
    /// The cells along a side of each square: a power of two.
    side: usize,
    cells: Vec<Cell>,
    overflow: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Cell {
    /// Filled up with repeats.
    vertices: [u32; 4],
    /// Where any others are in the overflow.
    more: Range<u32>,
}

/// A square block of cells.
#[derive(Clone, Copy)]
struct Block {
    is_below: bool,
    row: usize,
    column: usize,
    side: usize,
}

impl GaussMap {
    pub fn new(vertices: &[Vec3]) -> Self {
        // With over two cells for each vertex, few cells list more than four vertices.
        let side = (3 * vertices.len() / 2).isqrt().next_power_of_two().min(MAX_SIDE);
        let (stretch, cells) =
            (spread(vertices).transpose(), vec![Cell::default(); 2 * side * side]);
        let mut map = Self { stretch, side, cells, overflow: Vec::new() };
        let all: Vec<u32> = (0..vertices.len() as u32).collect();
        for is_below in [false, true] {
            for octant in (Block { is_below, row: 0, column: 0, side }).quarters() {
                map.fill(vertices, octant, &all);
            }
        }
        map
    }

    /// The furthest of the few vertices that the direction's cell lists; `None` for a direction of
    /// extreme length.
    #[inline]
    pub fn furthest(&self, vertices: &[Vec3], direction: DVec3) -> Option<usize> {
        let cell = self.cell(direction)?;
        let measure = |index: u32| (index, vertices[index as usize].as_dvec3().dot(direction));
        let [a, b, c, d] = cell.vertices;
        let best = higher(higher(measure(a), measure(b)), higher(measure(c), measure(d)));
        let more = cell.more.clone().map(|place| measure(self.overflow[place as usize]));
        Some(more.fold(best, higher).0 as usize)
    }

    #[inline]
    fn cell(&self, direction: DVec3) -> Option<&Cell> {
        let DVec3 { x, y, z } = self.stretch * direction;
        let (length, middle) = (x.abs() + y.abs() + z.abs(), f64::from(self.side as u8 / 2));
        // Casting to a byte is quicker than to a wider integer.
        let step = |along: f64| usize::from((along * (middle / length) + middle) as u8);
        let [row, column] = [x + y, x - y].map(|along| step(along).min(self.side - 1));
        let is_in_range = DIRECTION_LENGTHS.contains(&(length as f32));
        is_in_range.then(|| &self.cells[self.index(z < 0.0, row, column)])
    }

    #[inline]
    fn index(&self, is_below: bool, row: usize, column: usize) -> usize {
        (usize::from(is_below) * self.side + row) * self.side + column
    }

    /// Fills a block's cells, given a list that holds every vertex that they need.
    fn fill(&mut self, vertices: &[Vec3], block: Block, candidates: &[u32]) {
        let kept = &contenders(vertices, candidates, self.corners(block));
        if kept.len() > 4 && block.side > 1 {
            return block.quarters().into_iter().for_each(|it| self.fill(vertices, it, kept));
        }
        let start = self.overflow.len() as u32;
        self.overflow.extend(kept.iter().skip(4));
        let vertices = std::array::from_fn(|index| kept[index % kept.len()]);
        let cell = Cell { vertices, more: start..self.overflow.len() as u32 };
        for row in block.row..block.row + block.side {
            let first = self.index(block.is_below, row, block.column);
            self.cells[first..first + block.side].fill(cell.clone());
        }
    }

    /// Four directions that have all of a block's between them, with a little to spare.
    fn corners(&self, block: Block) -> [DVec3; 4] {
        let corners = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[down, across]| {
            let [p, q] = [block.row + down * block.side, block.column + across * block.side]
                .map(|line| 2.0 * line as f64 / self.side as f64 - 1.0);
            let (x, y) = ((p + q) / 2.0, (p - q) / 2.0);
            dvec3(x, y, (1.0 - x.abs() - y.abs()) * if block.is_below { -1.0 } else { 1.0 })
        });
        let middle = corners.iter().sum::<DVec3>() / 4.0;
        // The inverse, but for a positive factor.
        let back = cofactors(self.stretch.transpose()).0;
        corners.map(|corner| back * (corner + (corner - middle) * CELL_OVERLAP))
    }
}

impl Block {
    fn quarters(self) -> [Self; 4] {
        let side = self.side / 2;
        [[0, 0], [0, side], [side, 0], [side, side]].map(|[down, across]| Self {
            row: self.row + down,
            column: self.column + across,
            side,
            ..self
        })
    }
}

/// The higher of two vertices, each an index and a height.
#[inline]
fn higher(a: (u32, f64), b: (u32, f64)) -> (u32, f64) {
    (select_unpredictable(b.1 > a.1, b.0, a.0), if b.1 > a.1 { b.1 } else { a.1 })
}

/// The candidates that may be furthest along some direction between the `corners`.
fn contenders(vertices: &[Vec3], candidates: &[u32], corners: [DVec3; 4]) -> Vec<u32> {
    let [x, y, z] = [0, 1, 2].map(|axis| DVec4::from(corners.map(|corner| corner[axis])));
    let (origin, lengths) =
        (vertices[candidates[0] as usize].as_dvec3(), x.abs() + y.abs() + z.abs());
    // A vertex's heights along the four corners lie between these.
    let bounds = |index: &u32| {
        let arm = vertices[*index as usize].as_dvec3() - origin;
        let heights = x * arm.x + y * arm.y + z * arm.z;
        let error = lengths * (ROUNDING * arm.abs().element_sum());
        (heights - error, heights + error)
    };
    // The heights of the highest vertex along each corner.
    let mut leaders = [DVec4::NEG_INFINITY; 4];
    for (low, _) in candidates.iter().map(bounds) {
        for (corner, leader) in leaders.iter_mut().enumerate() {
            *leader = select_unpredictable(low[corner] > leader[corner], low, *leader);
        }
    }
    // A vertex that is behind another along all four corners is behind it everywhere between.
    let is_beaten = |high: DVec4| leaders.iter().any(|leader| leader.cmpgt(high).all());
    let mut kept = candidates.to_vec();
    kept.retain(|index| !is_beaten(bounds(index).1));
    kept
}

/// A matrix that takes a ball to about the shape of the vertices: the Cholesky factor of their
/// covariance.
fn spread(vertices: &[Vec3]) -> DMat3 {
    let mean = vertices.iter().map(|it| it.as_dvec3()).sum::<DVec3>() / vertices.len() as f64;
    let outer = |arm: DVec3| DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
    let sum: DMat3 = vertices.iter().map(|vertex| outer(vertex.as_dvec3() - mean)).sum();
    let trace = sum.x_axis.x + sum.y_axis.y + sum.z_axis.z;
    let mut left = sum * trace.recip() + DMat3::IDENTITY * MIN_VARIANCE;
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let column = left.col(axis) / left.col(axis)[axis].sqrt();
        left -= outer(column);
        column
    });
    DMat3::from_cols(x, y, z)
}
