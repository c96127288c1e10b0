//! A mesh or a height field standing somewhere, borrowed: what every traversal starts from.

pub(crate) mod model;
pub(crate) mod placement;

use crate::topology::Topology;
use carom_math::{Aabb, Placement, Point, ShapeError, Triangle, glam::Vec3};
use fearless_simd::Level;
use model::Model;
use placement::PreparedPlacement;
use std::fmt;

/// A borrowed view of the triangles of a [`Mesh`](crate::Mesh) or a
/// [`HeightField`](crate::HeightField), standing somewhere in the world.
///
/// Neither making nor moving one allocates. The [`traverse`](crate::traverse) functions take one.
///
/// ```
/// # use carom_mesh::{Mesh, Placement, glam::{Quat, Vec3}};
/// let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
/// assert_eq!(mesh.instance().triangle(0).a, Vec3::ZERO);
/// let lift = Placement::new(Vec3::ONE, Quat::IDENTITY, Vec3::Z);
/// assert_eq!(mesh.with_transform(&lift, |lifted| lifted.triangle(0).a), Vec3::Z);
/// # Ok::<(), carom_mesh::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub(crate) model: Model<'a>,
    /// `None` if the mesh is as it was built, and its tree has no frame of its own.
    pub(crate) placement: Option<&'a PreparedPlacement>,
    pub(crate) level: Level,
    pub(crate) solid: bool,
}

impl<'a> Instance<'a> {
    /// Calls `f` with this instance moved further by `transform`, without allocating.
    ///
    /// It answers exactly as [`Mesh::transformed`](crate::Mesh::transformed) does.
    #[inline]
    pub fn with_transform<T>(self, transform: &Placement, f: impl FnOnce(Instance<'_>) -> T) -> T {
        f(Instance { placement: Some(&self.placement_after(transform)), ..self })
    }

    /// Where the mesh stands; `None` if it is as it was built.
    #[inline]
    pub fn placement(self) -> Option<&'a Placement> {
        self.placement.filter(|placement| placement.is_placed).map(|placement| &placement.source)
    }

    /// Whether the placement is a reflection, so that corners run clockwise seen from the front.
    #[inline]
    pub fn is_mirrored(self) -> bool {
        self.placement.is_some_and(|placement| placement.is_mirrored)
    }

    /// This instance with all that it [`encloses`](Self::encloses), or as a bare surface.
    ///
    /// Making it solid works out the [`topology`](Self::topology), so that no query has to. A
    /// height field stays a surface.
    #[inline]
    #[must_use]
    pub fn solid(self, solid: bool) -> Self {
        Self { solid: solid && self.topology().is_some(), ..self }
    }

    /// Whether queries count what the mesh encloses as part of it.
    #[inline]
    pub fn is_solid(self) -> bool {
        self.solid
    }

    /// The number of triangles: at least one. A height field's holes count, two each.
    #[inline]
    pub fn triangle_count(self) -> usize {
        match self.model {
            Model::Mesh(mesh) => mesh.indices.len(),
            Model::Grid(grid) => grid.triangle_count(),
        }
    }

    /// A triangle in world space, with its corners in the order of its indices.
    ///
    /// # Panics
    /// If `index` is not below [`triangle_count`](Self::triangle_count).
    #[inline]
    pub fn triangle(self, index: usize) -> Triangle {
        let stored = match self.model {
            Model::Mesh(mesh) => mesh.indices[index].map(|vertex| mesh.vertices[vertex as usize]),
            Model::Grid(grid) => grid.corners(index),
        };
        let [a, b, c] = stored.map(|vertex| self.to_world(vertex));
        Triangle::new(a, b, c)
    }

    /// Every [`triangle`](Self::triangle) with its index, in order. A height field's holes are left
    /// out.
    pub fn triangles(self) -> impl Iterator<Item = (usize, Triangle)> + Clone + 'a {
        let exists = move |&index: &usize| match self.model {
            Model::Mesh(_) => true,
            Model::Grid(grid) => !grid.is_hole(grid.cell_of(index)),
        };
        (0..self.triangle_count()).filter(exists).map(move |index| (index, self.triangle(index)))
    }

    /// The unit normal on a triangle's front; `None` if it has no area. A mirrored placement keeps
    /// the front outside.
    ///
    /// # Panics
    /// If `index` is not below [`triangle_count`](Self::triangle_count).
    pub fn face_normal(self, index: usize) -> Option<Vec3> {
        let normal = self.triangle(index).normal()?;
        Some(if self.is_mirrored() { -normal } else { normal })
    }

    /// A world box round the triangles that takes no search to find. It is [`bounds`](Self::bounds)
    /// unless rotated.
    #[inline]
    pub fn loose_bounds(self) -> Aabb {
        let stored = self.model.bounds();
        self.placement.map_or(*stored, |placement| placement.bounds(stored))
    }

    /// How the stored triangles join up. The first call works it out, for every instance. `None`
    /// for a height field.
    pub fn topology(self) -> Option<&'a Topology> {
        let Model::Mesh(mesh) = self.model else { return None };
        Some(mesh.topology())
    }

    /// Refuses an invalid [`Placement`], and one that puts the mesh beyond the range of `f32`.
    pub fn validate(self) -> Result<(), ShapeError> {
        let Some(placement) = self.placement() else { return Ok(()) };
        let name = if let Model::Mesh(_) = self.model { "mesh" } else { "height_field" };
        placement.validate().map_err(|error| {
            ShapeError::new(name, error.field().to_owned(), error.problem().to_owned())
        })?;
        let field = if placement.parts().is_some() { "scale" } else { "transform" };
        self.loose_bounds()
            .validate()
            .map_err(|_| ShapeError::new(name, field, "puts a vertex beyond the range of f32"))
    }

    /// The one way to move a mesh, whether the result is borrowed or owned.
    pub(crate) fn placement_after(self, transform: &Placement) -> PreparedPlacement {
        let both = self.placement().map_or(*transform, |first| first.then(transform));
        PreparedPlacement::new(both, self.model)
    }

    /// The sum of the sizes of a world vertex's coordinates is at most this.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        self.placement.map_or(self.model.magnitude(), |placement| placement.magnitude)
    }

    #[inline]
    pub(crate) fn to_world(self, stored: Point) -> Point {
        self.placement.map_or(stored, |placement| placement.vertex(stored))
    }

    /// A world box round all the vertices in a box of the tree.
    #[inline]
    pub(crate) fn tree_box_to_world(self, bounds: &Aabb) -> Aabb {
        match self.placement {
            None => *bounds,
            Some(placement) if self.model.frame().is_none() => placement.bounds(bounds),
            Some(placement) => placement.turned_bounds(self.model, bounds),
        }
    }
}

impl fmt::Debug for Instance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance")
            .field("triangles", &self.triangle_count())
            .field("placement", &self.placement().map(Placement::to_world))
            .field("solid", &self.solid)
            .finish_non_exhaustive()
    }
}
