//! A height field's heights, and the tree over them.
//!
//! The heights are kept in [`tile`]s, under branches of up to eight. Each is behind an `Arc`, so an
//! edit copies only the tiles that it changes and the branches above them, and any clone of the
//! field keeps the old ones. Cells and vertices are numbered along x and then along z.

mod tile;

pub use tile::Layout;

use crate::{
    bvh::{Leaf, Node, Orders, extent},
    simd::LANES,
    tree::Tree,
};
use carom_math::{
    Aabb, Point,
    glam::{UVec2, Vec2, Vec3, uvec2},
};
use fearless_simd::Simd;
use std::sync::Arc;
use tile::{CELLS, CORNERS, Tile};

#[derive(Clone)]
pub struct Grid {
    pub layout: Layout,
    root: Arc<Branch>,
    holes: usize,
    /// Round the triangles. It is inside out if there are none.
    pub bounds: Aabb,
    /// Round every box of the tree. Those within a tile may reach over holes.
    pub reach: Aabb,
    /// The sum of the sizes of the coordinates in `reach` is at most this.
    pub magnitude: f64,
}

#[derive(Clone)]
pub struct Branch {
    node: Node,
    children: [Subtree; LANES],
    /// The first cell, how many cells a child spans, and how many children lie along x.
    origin: UVec2,
    child_size: UVec2,
    across: u32,
}

#[derive(Clone)]
enum Subtree {
    Outside,
    Branch(Arc<Branch>),
    Tile(Arc<Tile>),
}

/// A node or a leaf.
#[derive(Clone, Copy)]
pub enum Region<'a> {
    Branch(&'a Branch),
    Tile(&'a Tile),
    Strip(&'a Tile, u8),
    /// By its strip, and its place in that.
    Block(&'a Tile, u8, u8),
}

impl Grid {
    pub fn new(layout: Layout, height: &dyn Fn(UVec2) -> f32) -> Self {
        // Sizes go up from the tiles, so that any branch that is left part empty is near the root.
        let mut sizes = vec![UVec2::splat(CELLS)];
        while let Some(mut size) = sizes.last().copied()
            && (sizes.len() == 1 || size.cmplt(layout.cells).any())
        {
            for _ in 0..LANES.ilog2() {
                let widens =
                    size.x < layout.cells.x && (size.x <= size.y || size.y >= layout.cells.y);
                size[usize::from(!widens)] *= 2;
            }
            sizes.push(size);
        }
        Self::round(layout, Arc::new(Branch::new(&layout, UVec2::ZERO, &sizes, height)), 0)
    }

    fn round(layout: Layout, root: Arc<Branch>, holes: usize) -> Self {
        let bounds = root.node.bounds();
        let far = layout.place(layout.cells);
        let reach =
            Aabb::new(Vec3::ZERO.with_y(bounds.min.y), Vec3::new(far.x, bounds.max.y, far.y));
        Self { layout, root, holes, bounds, reach, magnitude: extent(&reach).element_sum() }
    }

    /// This grid with new heights for the vertices from `first` up to but not including `end`.
    pub fn with_heights(&self, [first, end]: [UVec2; 2], height: impl Fn(UVec2) -> f32) -> Self {
        // A vertex on a tile's first row or column is also kept by the tile before.
        self.edited([first.saturating_sub(UVec2::ONE), end], self.holes, &mut |tile| {
            for local in within(tile, [first, end], CELLS + 1) {
                tile.heights[local.y as usize][local.x as usize] = height(tile.origin + local);
            }
        })
    }

    /// Likewise with the cells from `first` to `end` made holes, or filled.
    pub fn with_holes(&self, cells: [UVec2; 2], is_hole: bool) -> Self {
        let mut changed = 0;
        let grid = self.edited(cells, 0, &mut |tile| {
            for local in within(tile, cells, CELLS) {
                let row = &mut tile.cells[local.y as usize];
                if (*row >> local.x & 1 == 0) != is_hole {
                    *row ^= 1 << local.x;
                    changed += 1;
                }
            }
        });
        Self { holes: if is_hole { self.holes + changed } else { self.holes - changed }, ..grid }
    }

    fn edited(&self, cells: [UVec2; 2], holes: usize, edit: &mut dyn FnMut(&mut Tile)) -> Self {
        let mut root = Branch::clone(&self.root);
        root.edit(&self.layout, cells, edit);
        Self::round(self.layout, Arc::new(root), holes)
    }

    pub fn triangle_count(&self) -> usize {
        2 * self.layout.cells.element_product() as usize
    }

    pub fn has_holes(&self) -> bool {
        self.holes > 0
    }

    pub fn is_all_holes(&self) -> bool {
        2 * self.holes == self.triangle_count()
    }

    /// Whether the two are clones, neither of which has been edited.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.root, &other.root)
    }

    #[inline]
    pub fn cell_of(&self, triangle: usize) -> UVec2 {
        let cell = (triangle / 2) as u32;
        uvec2(cell % self.layout.cells.x, cell / self.layout.cells.x)
    }

    pub fn is_hole(&self, cell: UVec2) -> bool {
        let local = cell % CELLS;
        self.tile(cell).cells[local.y as usize] >> local.x & 1 == 0
    }

    /// Whether a triangle may be the first of a connected piece, going row by row.
    pub fn may_start_a_piece(&self, triangle: usize) -> bool {
        let cell = self.cell_of(triangle);
        let is_open = |axis: usize| cell[axis] == 0 || self.is_hole(cell - UVec2::AXES[axis]);
        triangle.is_multiple_of(2) && is_open(0) && is_open(1)
    }

    pub fn height(&self, vertex: UVec2) -> f32 {
        let tile = self.tile(vertex.min(self.layout.cells - 1));
        let local = vertex - tile.origin;
        tile.heights[local.y as usize][local.x as usize]
    }

    pub fn corners(&self, triangle: usize) -> [Point; 3] {
        assert!(triangle < self.triangle_count(), "there is no triangle {triangle}");
        let cell = self.cell_of(triangle);
        let tile = self.tile(cell);
        CORNERS[triangle % 2].map(|step| {
            let vertex = cell + UVec2::from(step);
            let (place, local) = (self.layout.place(vertex), vertex - tile.origin);
            Vec3::new(place.x, tile.heights[local.y as usize][local.x as usize], place.y)
        })
    }

    fn tile(&self, cell: UVec2) -> &Tile {
        let mut branch = &*self.root;
        loop {
            match branch.child_at(cell) {
                Subtree::Branch(child) => branch = child,
                Subtree::Tile(tile) => return tile,
                Subtree::Outside => unreachable!("every cell of the field is in a tile"),
            }
        }
    }

    /// The smallest node or leaf that has all the cells from `first` to `last`.
    #[inline]
    fn region_round(&self, [first, last]: [UVec2; 2]) -> Region<'_> {
        // Every size is a power of two, so two cells share a region if their higher bits agree.
        let (mut branch, apart) = (&*self.root, first ^ last);
        while apart.cmplt(branch.child_size).all() {
            match branch.child_at(first) {
                Subtree::Branch(child) => branch = child,
                Subtree::Tile(tile) => {
                    return match tile::strip_and_block(first, apart) {
                        (None, _) => Region::Tile(tile),
                        (Some(strip), Some(block)) if tile.has_block(strip, block) => {
                            Region::Block(tile, strip, block)
                        }
                        (Some(strip), _) => Region::Strip(tile, strip),
                    };
                }
                Subtree::Outside => break,
            }
        }
        Region::Branch(branch)
    }
}

/// The places in a tile, `size` of them each way, that lie from `first` to `end` in the field.
fn within(tile: &Tile, [first, end]: [UVec2; 2], size: u32) -> impl Iterator<Item = UVec2> + use<> {
    let [first, end] =
        [first, end].map(|it| it.saturating_sub(tile.origin).min(UVec2::splat(size)));
    (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| uvec2(x, z)))
}

impl Branch {
    /// The last of `sizes` is this branch's, and the first a tile's.
    fn new(layout: &Layout, origin: UVec2, sizes: &[UVec2], height: &dyn Fn(UVec2) -> f32) -> Self {
        let (size, below) = (sizes[sizes.len() - 1], &sizes[..sizes.len() - 1]);
        let child_size = below[below.len() - 1];
        let (across, children) = (size.x / child_size.x, [const { Subtree::Outside }; LANES]);
        let mut branch = Self { node: Node::EMPTY, children, origin, child_size, across };
        for lane in 0..LANES {
            let first = branch.first_cell(lane);
            branch.children[lane] = match below.len() {
                _ if first.cmpge(layout.cells).any() => continue,
                1 => Subtree::Tile(Arc::new(Tile::new(layout, first, height))),
                _ => Subtree::Branch(Arc::new(Self::new(layout, first, below, height))),
            };
            branch.refit(layout, lane);
        }
        branch
    }

    #[inline]
    fn child_at(&self, cell: UVec2) -> &Subtree {
        let (offset, size) = (cell - self.origin, self.child_size);
        let (x, z) = (offset.x >> size.x.trailing_zeros(), offset.y >> size.y.trailing_zeros());
        &self.children[(z * self.across + x) as usize]
    }

    fn first_cell(&self, lane: usize) -> UVec2 {
        self.origin + uvec2(lane as u32 % self.across, lane as u32 / self.across) * self.child_size
    }

    /// Edits a copy of each tile that has one of the cells from `first` to `end`.
    fn edit(&mut self, layout: &Layout, [first, end]: [UVec2; 2], edit: &mut dyn FnMut(&mut Tile)) {
        for lane in 0..LANES {
            let start = self.first_cell(lane);
            match &mut self.children[lane] {
                _ if (start.cmpge(end) | first.cmpge(start + self.child_size)).any() => continue,
                Subtree::Outside => continue,
                Subtree::Branch(branch) => Arc::make_mut(branch).edit(layout, [first, end], edit),
                Subtree::Tile(tile) => {
                    let tile = Arc::make_mut(tile);
                    edit(tile);
                    tile.refit();
                }
            }
            self.refit(layout, lane);
        }
    }

    fn refit(&mut self, layout: &Layout, lane: usize) {
        let bounds = match &self.children[lane] {
            Subtree::Outside => None,
            Subtree::Branch(branch) => (branch.node.used() != 0).then(|| branch.node.bounds()),
            Subtree::Tile(tile) => tile.span().map(|(ends, [low, high])| {
                let [min, max] = ends.map(|vertex| layout.place(vertex));
                Aabb::new(Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y))
            }),
        };
        self.node.set_child_bounds(lane, &bounds.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)));
        let used = self.node.used() & !(1 << lane) | u32::from(bounds.is_some()) << lane;
        self.node.orders = Orders::of_rows(self.across).only(used);
    }
}

impl<'a> Tree for &'a Grid {
    type Id = Region<'a>;
    type Parent = Region<'a>;

    #[inline(always)]
    fn root(self) -> Region<'a> {
        Region::Branch(&self.root)
    }

    #[inline(always)]
    fn start(self, footprint: impl FnOnce(&Aabb) -> Option<[Vec2; 2]>) -> Region<'a> {
        let cell = |at: Vec2| (at / self.layout.cell_size).as_uvec2().min(self.layout.cells - 1);
        match footprint(&self.reach) {
            Some([min, max]) => self.region_round([cell(min), cell(max)]),
            None => self.root(),
        }
    }

    #[inline(always)]
    fn is_leaf(id: Region<'a>) -> bool {
        matches!(id, Region::Block(..))
    }

    #[inline(always)]
    fn node<'s>(
        self,
        simd: impl Simd,
        id: Region<'a>,
        spare: &'s mut Option<Node>,
    ) -> (&'s Node, Region<'a>)
    where
        Self: 's,
    {
        let node = match id {
            Region::Branch(branch) => &branch.node,
            Region::Tile(tile) => spare.insert(tile.strips(simd, &self.layout)),
            Region::Strip(tile, strip) | Region::Block(tile, strip, _) => {
                spare.insert(tile.blocks(simd, &self.layout, strip.into()))
            }
        };
        (node, id)
    }

    #[inline(always)]
    fn child(parent: Region<'a>, lane: usize) -> Region<'a> {
        match parent {
            Region::Branch(branch) => match &branch.children[lane] {
                Subtree::Outside => parent,
                Subtree::Branch(branch) => Region::Branch(branch),
                Subtree::Tile(tile) => Region::Tile(tile),
            },
            Region::Tile(tile) => Region::Strip(tile, lane as u8),
            Region::Strip(tile, strip) | Region::Block(tile, strip, _) => {
                Region::Block(tile, strip, lane as u8)
            }
        }
    }

    #[inline(always)]
    fn leaf<'s>(self, id: Region<'a>, spare: &'s mut Option<Leaf>) -> &'s Leaf
    where
        Self: 's,
    {
        let Region::Block(tile, strip, block) = id else { unreachable!("a leaf is a block") };
        spare.insert(tile.triangles(&self.layout, strip.into(), block.into()))
    }
}
