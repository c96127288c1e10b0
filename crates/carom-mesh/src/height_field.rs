//! The height field, its edits and its placements.

use crate::{
    grid::{Grid, Layout},
    instance::{Instance, model::Model, placement::PreparedPlacement},
};
use carom_math::{
    Aabb, Placement, ShapeError,
    glam::{Quat, UVec2, Vec2, Vec3, uvec2},
};
use fearless_simd::Level;
use std::{borrow::Cow, fmt, ops::Range, sync::Arc};

/// Rows and columns are counted in `f32` too, and triangles in `u32`.
const MAX_SIDE: usize = 1 << 20;
const MAX_HEIGHTS: usize = 1 << 28;

/// A landscape: a grid of heights, which every query takes as the mesh of its triangles.
///
/// The height in row `i` and column `j` is the vertex `(j · dx, height, i · dz)`. Cell `(i, j)` is
/// two triangles that face up and share the diagonal from vertex `(i, j)` to `(i + 1, j + 1)`. They
/// have the indices `2 · (i · (columns − 1) + j)` and the next, whatever holes there are.
///
/// It is a surface, and encloses nothing. Clones and placements share the heights.
///
/// ```
/// # use carom_mesh::HeightField;
/// let mut land = HeightField::new(3, 2, vec![0.0, 1.0, 0.0, 0.0, 2.0, 0.0], [4.0, 4.0])?;
/// assert_eq!(land.bounds().max.to_array(), [8.0, 2.0, 4.0]);
/// land.edit_heights(0..2, 1..2, |_, _, height| height - 3.0)?;
/// assert_eq!(land.height(1, 1), Some(-1.0));
/// # Ok::<(), carom_mesh::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct HeightField {
    grid: Grid,
    placement: Option<Arc<PreparedPlacement>>,
    level: Level,
}

impl HeightField {
    /// Builds a field from its heights, row by row, and the size of a cell along x and along z.
    ///
    /// It takes 2 to 2²⁰ rows and columns, and at most 2²⁸ heights. Another number of heights, one
    /// that is not finite, and a size that is not positive are refused.
    pub fn new(
        columns: usize,
        rows: usize,
        heights: Vec<f32>,
        cell_size: impl Into<Vec2>,
    ) -> Result<Self, ShapeError> {
        for (name, count) in [("rows", rows), ("columns", columns)] {
            if !(2..=MAX_SIDE).contains(&count) {
                let problem = format!("must have 2 to {MAX_SIDE} {name}, not {count}");
                return Err(error("heights", problem));
            }
        }
        let count = columns.saturating_mul(rows);
        if count > MAX_HEIGHTS {
            return Err(error("heights", format!("must number at most {MAX_HEIGHTS}")));
        }
        if heights.len() != count {
            let problem = format!("must number {columns} × {rows}, not {}", heights.len());
            return Err(error("heights", problem));
        }
        check_heights(&heights, UVec2::ZERO, columns)?;
        let cells = uvec2(columns as u32, rows as u32) - 1;
        let layout = Layout { cells, cell_size: cell_size.into() };
        if !layout.cell_size.cmpgt(Vec2::ZERO).all() {
            return Err(error("cell", "must be positive"));
        }
        if !layout.place(cells).is_finite() {
            return Err(error("cell", "puts a vertex beyond the range of f32"));
        }
        let grid = Grid::new(layout, &|at| heights[at.y as usize * columns + at.x as usize]);
        Ok(Self { grid, placement: None, level: Level::new() })
    }

    /// The number of heights along x.
    pub fn columns(&self) -> usize {
        self.grid.layout.cells.x as usize + 1
    }

    /// The number of heights along z.
    pub fn rows(&self) -> usize {
        self.grid.layout.cells.y as usize + 1
    }

    /// The size of a cell along x and along z, before any placement.
    pub fn cell_size(&self) -> Vec2 {
        self.grid.layout.cell_size
    }

    /// A height, before any placement; `None` outside the field.
    pub fn height(&self, row: usize, column: usize) -> Option<f32> {
        (row < self.rows() && column < self.columns())
            .then(|| self.grid.height(uvec2(column as u32, row as u32)))
    }

    /// Whether a cell has no triangles. One outside the field has none.
    pub fn is_hole(&self, row: usize, column: usize) -> bool {
        row >= self.rows() - 1
            || column >= self.columns() - 1
            || self.grid.is_hole(uvec2(column as u32, row as u32))
    }

    /// The row and the column of the cell that a triangle is in.
    ///
    /// ```
    /// let land = carom_mesh::HeightField::new(3, 3, vec![0.0; 9], [1.0, 1.0])?;
    /// assert_eq!(land.cell_of(5), [1, 0]);
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn cell_of(&self, triangle: usize) -> [usize; 2] {
        let cell = self.grid.cell_of(triangle);
        [cell.y as usize, cell.x as usize]
    }

    /// Replaces each height in a region by what `edit` makes of its row, its column and itself.
    ///
    /// The time follows the region's size. Clones, such as the one in a scene, keep the old heights
    /// until they are replaced. A region that is not in the field, or a height that is not finite,
    /// is refused and changes nothing.
    pub fn edit_heights(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        mut edit: impl FnMut(usize, usize, f32) -> f32,
    ) -> Result<(), ShapeError> {
        let region @ [first, _] = region("heights", &rows, &columns, self.grid.layout.cells + 1)?;
        let mut heights = Vec::with_capacity(rows.len() * columns.len());
        for row in rows {
            let old = |column: usize| self.grid.height(uvec2(column as u32, row as u32));
            heights.extend(columns.clone().map(|column| edit(row, column, old(column))));
        }
        check_heights(&heights, first, columns.len())?;
        let new = |at: UVec2| heights[at.y as usize * columns.len() + at.x as usize];
        self.replace(self.grid.with_heights(region, |at| new(at - first)))
    }

    /// Makes holes of the cells in a region, or fills them in again, as
    /// [`edit_heights`](Self::edit_heights) edits. One cell at least must be left.
    ///
    /// ```
    /// let mut land = carom_mesh::HeightField::new(4, 2, vec![0.0; 8], [1.0, 1.0])?;
    /// land.set_holes(0..1, 1..3, true)?;
    /// assert!(land.is_hole(0, 2) && land.bounds().max.x == 1.0);
    /// assert!(land.set_holes(0..1, 0..1, true).is_err());
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn set_holes(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        is_hole: bool,
    ) -> Result<(), ShapeError> {
        let cells = region("holes", &rows, &columns, self.grid.layout.cells)?;
        let grid = self.grid.with_holes(cells, is_hole);
        if grid.is_all_holes() {
            return Err(error("holes", "must leave at least one cell"));
        }
        self.replace(grid)
    }

    fn replace(&mut self, grid: Grid) -> Result<(), ShapeError> {
        let placement = PreparedPlacement::if_needed(self.placement(), Model::Grid(&grid));
        let edited = Self { grid, placement, level: self.level };
        edited.validate().map(|()| *self = edited)
    }

    /// This field scaled, then rotated, then translated, as [`Mesh::placed`](crate::Mesh::placed)
    /// places a mesh.
    #[must_use]
    pub fn placed(&self, scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        self.transformed(Placement::new(scale, rotation, translation))
    }

    /// Like [`placed`](Self::placed), for any invertible affine transform.
    #[must_use]
    pub fn transformed(&self, transform: impl Into<Placement>) -> Self {
        let placement = Some(Arc::new(self.instance().placement_after(&transform.into())));
        Self { grid: self.grid.clone(), placement, level: self.level }
    }

    /// Where the field stands; `None` if it is as it was built.
    pub fn placement(&self) -> Option<&Placement> {
        self.instance().placement()
    }

    /// A borrowed view of the triangles where they stand.
    #[inline]
    pub fn instance(&self) -> Instance<'_> {
        let (model, placement) = (Model::Grid(&self.grid), self.placement.as_deref());
        Instance { model, placement, level: self.level, solid: false }
    }

    /// The tightest world box round the triangles.
    pub fn bounds(&self) -> Aabb {
        self.instance().bounds()
    }

    /// Refuses an invalid [`Placement`], and one that puts the field beyond the range of `f32`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        self.instance().validate()
    }
}

/// Fields are equal when their sizes, heights, holes and placements are.
impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |row, column| {
            self.height(row, column) == other.height(row, column)
                && self.is_hole(row, column) == other.is_hole(row, column)
        };
        self.grid.layout == other.grid.layout
            && self.placement() == other.placement()
            && (self.grid.is_shared_with(&other.grid)
                || (0..self.rows()).all(|row| (0..self.columns()).all(|it| is_same(row, it))))
    }
}

impl fmt::Debug for HeightField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightField")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .field("cell_size", &self.cell_size())
            .field("placement", &self.placement().map(Placement::to_world))
            .finish_non_exhaustive()
    }
}

fn error(field: impl Into<Cow<'static, str>>, problem: impl Into<Cow<'static, str>>) -> ShapeError {
    ShapeError::new("height_field", field, problem)
}

/// Checks the heights of a region that starts at `first`.
fn check_heights(heights: &[f32], first: UVec2, columns: usize) -> Result<(), ShapeError> {
    let Some(index) = heights.iter().position(|height| !height.is_finite()) else { return Ok(()) };
    let (row, column) = (first.y as usize + index / columns, first.x as usize + index % columns);
    Err(error(format!("heights[{row}][{column}]"), "must be finite"))
}

/// The first place of a region and the one beyond its last, if it lies within `size`.
fn region(
    field: &'static str,
    rows: &Range<usize>,
    columns: &Range<usize>,
    size: UVec2,
) -> Result<[UVec2; 2], ShapeError> {
    for (name, range, count) in [("rows", rows, size.y), ("columns", columns, size.x)] {
        if range.start > range.end || range.end > count as usize {
            return Err(error(field, format!("{name} {range:?} are not within 0..{count}")));
        }
    }
    Ok([(columns.start, rows.start), (columns.end, rows.end)].map(|(x, z)| uvec2(x as _, z as _)))
}
