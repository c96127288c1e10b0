//! A tree over plain boxes, for things that are not triangles.

use crate::{
    instance::Instance,
    mesh::Mesh,
    tolerance::BOX_PADDING,
    traverse::{Probe, among_boxes},
};
use carom_math::{
    Aabb, Placement, ShapeError,
    glam::{DVec3, Vec3},
};
use std::fmt;

/// A BVH over boxes that stay as they are, though the whole may be placed anywhere.
///
/// Its traversals work as those of [`traverse`](crate::traverse) do, and hand over a box's index.
///
/// ```
/// # use carom_mesh::{Aabb, BoxTree, glam::{DVec3, Vec3}, traverse::Probe};
/// let at = |x: f32| Aabb::new(Vec3::X * x, Vec3::X * x + 1.0);
/// let (tree, mut found) = (BoxTree::new(&[at(0.0), at(5.0)])?, Vec::new());
/// tree.near(None, &Probe::sphere(DVec3::X * 4.0, 0.5), 1.0, |index| {
///     found.push(index);
///     1.0
/// });
/// assert_eq!(found, [1]);
/// # Ok::<(), carom_mesh::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct BoxTree {
    /// The builder sees only a triangle's bounds, so a box is kept as the triangle on its diagonal.
    diagonals: Mesh,
}

impl BoxTree {
    /// Builds the tree. No boxes, more than 2²⁸, and an invalid box are refused.
    pub fn new(boxes: &[Aabb]) -> Result<Self, ShapeError> {
        boxes.iter().try_for_each(Aabb::validate)?;
        let ends = boxes.iter().flat_map(|&Aabb { min, max }| {
            let padding = max.max(-min).max_element() * BOX_PADDING;
            [(min - padding).max(Vec3::MIN), (max + padding).min(Vec3::MAX)]
        });
        let indices = (0..boxes.len() as u32).map(|index| [0, 1, 1].map(|end| 2 * index + end));
        // In any other frame a diagonal's bounds would not hold its box.
        let diagonals = Mesh::with_frame(ends.collect(), indices.collect(), |_, _| None)
            .map_err(|error| ShapeError::new("box_tree", "boxes", error.problem().to_owned()))?;
        Ok(Self { diagonals })
    }

    /// A box round all the boxes, with a little room for rounding.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.diagonals.bvh().bounds
    }

    /// Visits every box that may be within `limit` world units of the probe, once `placement` has
    /// moved the tree.
    pub fn near(
        &self,
        placement: Option<&Placement>,
        probe: &Probe,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        self.with_instance(placement, |boxes| {
            among_boxes::<false>(
                boxes,
                self.diagonals.bvh(),
                probe,
                DVec3::ZERO,
                limit,
                &mut visit,
            );
        });
    }

    /// Like [`near`](Self::near), for the boxes that the probe may touch by time `limit` as it
    /// moves by `motion` between times 0 and 1.
    pub fn swept(
        &self,
        placement: Option<&Placement>,
        probe: &Probe,
        motion: DVec3,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        self.with_instance(placement, |boxes| {
            among_boxes::<true>(boxes, self.diagonals.bvh(), probe, motion, limit, &mut visit);
        });
    }

    fn with_instance(&self, placement: Option<&Placement>, f: impl FnOnce(Instance<'_>)) {
        match placement {
            None => f(self.diagonals.instance()),
            Some(placement) => self.diagonals.with_transform(placement, f),
        }
    }
}

impl fmt::Debug for BoxTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let boxes = self.diagonals.triangle_count();
        f.debug_struct("BoxTree").field("boxes", &boxes).finish_non_exhaustive()
    }
}
