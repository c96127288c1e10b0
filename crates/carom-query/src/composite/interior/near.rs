//! What of one part is near the other.
//!
//! No list of pairs is kept: where two fans meet, every triangle of one touches all of the other.

use super::cells::{Layer, Outline};
use crate::{convex::proxy::Proxy, primitive::Primitive, shape::probe_of};
use carom_math::{Aabb, Triangle};
use carom_mesh::{
    Instance,
    traverse::{self, Probe, STOP},
};
use std::ops::ControlFlow;

/// More triangles than this round one are a crowd. Where fair meshes meet, each has a dozen or two.
const MAX_NEIGHBORS: usize = 64;

/// The triangles of `part` that may be within `tolerance` of `other`, in order.
pub fn candidates(part: Instance<'_>, other: Instance<'_>, tolerance: f32) -> Vec<usize> {
    let may_be_near = |bounds: &Aabb| {
        // A box that is not finite would find nothing, though its triangles may be valid.
        let mut is_found = !(bounds.min.is_finite() && bounds.max.is_finite());
        traverse::near(other, &probe_of(bounds), tolerance.into(), |_, _| {
            is_found = true;
            STOP
        });
        is_found
    };
    let mut found = Vec::new();
    let _ = part.visit(may_be_near, |index, _| {
        found.push(index);
        ControlFlow::<()>::Continue(())
    });
    found.sort_unstable();
    found
}

/// How the other part lies round one triangle.
pub struct Surroundings {
    /// Whether it comes within the tolerance.
    pub is_near: bool,
    /// Whether very many of its triangles do, or nearly.
    pub is_crowded: bool,
    /// Where it passes through each of the triangle's layers.
    pub cuts: [Vec<Outline>; 2],
}

impl Surroundings {
    pub fn of(
        triangle: &Triangle,
        layers: &[Option<Layer>; 2],
        other: Instance<'_>,
        tolerance: f32,
    ) -> Self {
        let probe = Probe::triangle(triangle.corners().map(|corner| corner.as_dvec3()));
        let own = Primitive::Convex(&Proxy::triangle(triangle));
        let (mut is_near, mut count, mut cuts) = (false, 0, [Vec::new(), Vec::new()]);
        traverse::near(other, &probe, tolerance.into(), |index, other| {
            count += 1;
            is_near = is_near || own.is_within(&Proxy::triangle(other), tolerance);
            for (layer, cuts) in layers.iter().flatten().zip(&mut cuts) {
                cuts.extend(layer.cut(other).map(|cut| (index, cut)));
            }
            tolerance.into()
        });
        // The cells follow from the order of the cuts, and must not depend on the tree's shape.
        let in_order = |mut cuts: Vec<(usize, Outline)>| {
            cuts.sort_unstable_by_key(|&(index, _)| index);
            cuts.into_iter().map(|(_, cut)| cut).collect()
        };
        Self { is_near, is_crowded: count > MAX_NEIGHBORS, cuts: cuts.map(in_order) }
    }
}
