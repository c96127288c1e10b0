//! What a traversal needs to know of a placement.
//!
//! The tree stays in the model's own space, and a query is taken there to be tested against its
//! boxes. Triangles are brought to the world instead, rounded to `f32`. A placed mesh is therefore
//! exactly the mesh of its world vertices: watertight, and with no query stretched out of shape.
//!
//! For a tree with a [frame](crate::frame) of its own, the model's space and axes are that frame's.

use super::model::Model;
use crate::{
    bvh::{Leaf, extent},
    frame::rounded_outwards,
    tolerance::{MAX_SCALE, VERTEX_ROUNDING},
};
use carom_math::{
    Aabb, Placement, Point,
    glam::{DAffine3, DMat3, DVec3, Vec3},
    portable::Float,
};
use fearless_simd::Simd;
use std::sync::{Arc, OnceLock};

/// A placement with all that is worked out from it once. What a ray reads comes first, in as few
/// cache lines as it can.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct PreparedPlacement {
    pub to_local: DAffine3,
    /// How far a rounded world vertex can be from its true place, along each of the model's axes.
    pub vertex_error: DVec3,
    /// No world coordinate, nor any sum on the way to one, is larger. Not finite for an invalid
    /// placement.
    pub magnitude: f64,
    /// Whether the placement's numbers are far enough from the limits of `f32` for the kernels'
    /// error bounds to hold.
    pub is_in_range: bool,
    pub is_mirrored: bool,
    /// If not, the mesh is as it was built, and this only takes queries to its tree's frame.
    pub is_placed: bool,
    columns: [Vec3; 3],
    translation: Vec3,
    /// Scaled by this, the gaps between boxes along the model's axes make a vector no longer than
    /// their world distance.
    pub metric: DVec3,
    /// That vector is at least this share of the world distance.
    pub min_metric_share: f64,
    pub source: Placement,
    pub tight_bounds: OnceLock<Aabb>,
}

impl PreparedPlacement {
    pub fn new(placement: Placement, model: Model<'_>) -> Self {
        let (to_world, mut to_local) = (*placement.to_world(), *placement.to_local());
        let mut terms = terms_of(&to_world, model.reach());
        let from_tree = tree_to_world(&placement, model);
        if let Some(frame) = model.frame() {
            to_local = DAffine3::from_mat3(frame.to_tree) * to_local;
            // Vertices and boxes then reach the world by different sums.
            terms = terms_of(&to_world, model.bounds()).max(terms_of(&from_tree, model.reach()));
        }
        let metric = metric(&to_local.matrix3);
        Self {
            to_local,
            vertex_error: to_local.matrix3.abs()
                * (terms * VERTEX_ROUNDING + f64::from(f32::MIN_POSITIVE)),
            magnitude: terms.element_sum(),
            is_in_range: max_row_sum(from_tree.matrix3).at_least(max_row_sum(to_local.matrix3))
                < MAX_SCALE,
            is_mirrored: placement.is_mirrored(),
            is_placed: true,
            columns: columns(to_world.matrix3),
            translation: to_world.translation.as_vec3(),
            metric,
            min_metric_share: max_stretch(from_tree.matrix3.mul_diagonal_scale(metric.recip()))
                .recip(),
            source: placement,
            tight_bounds: OnceLock::new(),
        }
    }

    /// What a model needs to stand at `placement`, or as it was built.
    pub fn if_needed(placement: Option<&Placement>, model: Model<'_>) -> Option<Arc<Self>> {
        let unplaced = |_| Self { is_placed: false, ..Self::new(Placement::IDENTITY, model) };
        let placed = placement.map(|&placement| Self::new(placement, model));
        placed.or_else(|| model.frame().map(unplaced)).map(Arc::new)
    }

    #[inline]
    pub fn tree_to_world(&self, model: Model<'_>) -> DAffine3 {
        tree_to_world(&self.source, model)
    }

    /// Whether each axis goes to an axis, so that a box stays the tightest box.
    pub fn keeps_axes(&self) -> bool {
        self.columns.iter().all(|column| column.cmpne(Vec3::ZERO).bitmask().is_power_of_two())
    }

    /// Rounds exactly as [`Self::leaf`] does.
    #[inline]
    pub fn vertex(&self, stored: Point) -> Point {
        // Even the identity would turn -0 to 0.
        if !self.is_placed {
            return stored;
        }
        self.columns[0] * stored.x
            + self.columns[1] * stored.y
            + self.columns[2] * stored.z
            + self.translation
    }

    #[inline(always)]
    pub fn leaf<S: Simd>(&self, simd: S, stored: &Leaf) -> Leaf {
        if !self.is_placed {
            return stored.clone();
        }
        stored.transformed(simd, &self.columns, self.translation)
    }

    /// A world box round all the rounded vertices in a box of stored ones.
    pub fn bounds(&self, stored: &Aabb) -> Aabb {
        // Rounding never swaps two numbers, so the extreme corner stays extreme.
        let extreme = |pick: fn(Vec3, Vec3) -> Vec3| {
            let [x, y, z] = [0, 1, 2]
                .map(|i| pick(self.columns[i] * stored.min[i], self.columns[i] * stored.max[i]));
            x + y + z + self.translation
        };
        Aabb::new(extreme(Vec3::min), extreme(Vec3::max))
    }

    /// Likewise for a box in the tree's own frame.
    pub fn turned_bounds(&self, model: Model<'_>, &Aabb { min, max }: &Aabb) -> Aabb {
        let (to_world, min, max) = (self.tree_to_world(model), min.as_dvec3(), max.as_dvec3());
        let center = to_world.transform_point3(min.midpoint(max));
        let half = to_world.matrix3.abs() * ((max - min) / 2.0 + self.vertex_error);
        let turned = rounded_outwards(center - half, center + half);
        // Its corners can stick out of the box round the whole mesh.
        let whole = self.bounds(model.bounds());
        Aabb::new(turned.min.max(whole.min), turned.max.min(whole.max))
    }
}

#[inline]
fn tree_to_world(placement: &Placement, model: Model<'_>) -> DAffine3 {
    let to_world = *placement.to_world();
    model.frame().map_or(to_world, |it| to_world * DAffine3::from_mat3(it.to_tree.transpose()))
}

/// The sizes of the terms that make up a world coordinate of a point in `bounds` add up to no more.
fn terms_of(to_world: &DAffine3, bounds: &Aabb) -> DVec3 {
    to_world.matrix3.abs() * extent(bounds) + to_world.translation.abs()
}

#[inline]
pub fn columns(matrix: DMat3) -> [Vec3; 3] {
    [matrix.x_axis.as_vec3(), matrix.y_axis.as_vec3(), matrix.z_axis.as_vec3()]
}

/// Without shear this is the size of the scale along each axis.
fn metric(to_local: &DMat3) -> DVec3 {
    let rows = [0, 1, 2].map(|axis| to_local.row(axis));
    let spacing = DVec3::from(rows.map(DVec3::length_recip));
    let [x, y, z] = [0, 1, 2].map(|axis| rows[axis] * spacing[axis]);
    // Sheared axes count part of a gap twice, so allow for the most that they can.
    spacing / max_stretch(DMat3::from_cols(x, y, z))
}

/// No unit vector comes out of the matrix longer than this, by Gershgorin's circle theorem.
fn max_stretch(matrix: DMat3) -> f64 {
    max_row_sum(matrix.transpose() * matrix).sqrt()
}

/// The infinity norm: the matrix makes no vector's largest component grow by more than this.
#[inline]
pub fn max_row_sum(matrix: DMat3) -> f64 {
    (matrix.abs() * DVec3::ONE).max_element()
}
