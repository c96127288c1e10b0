//! The kernel that looks for the highest vertex along a direction.

use super::{
    queue::{Candidates, NearestFirst},
    triangles::Corners,
    walk::{Kernel, every_triangle, is_in_range, walk},
};
use crate::{
    bvh::{Leaf, Node},
    instance::Instance,
    simd::{Lanes, Vectors, splat},
    tolerance::SAT_ROUNDING,
};
use carom_math::{
    Triangle,
    glam::{DVec3, Vec3},
};
use fearless_simd::{dispatch, prelude::*};

/// Visits triangles, roughly highest first along the unit vector `up`. `visit` gives the greatest
/// height so far, and what is lower is passed over.
pub fn highest_first(mesh: Instance<'_>, up: DVec3, visit: &mut dyn FnMut(&Triangle) -> f64) {
    // The walk wants a distance, so heights are measured down from above the mesh.
    let ceiling = 2.0 * mesh.magnitude();
    let visit = |_, triangle: &Triangle| ceiling - visit(triangle);
    if !is_in_range(mesh, ceiling) {
        every_triangle(mesh, ceiling, visit);
        return;
    }
    let (up_in_tree, lift) = mesh.placement.map_or((up, 0.0), |placement| {
        let to_world = placement.tree_to_world(mesh.model);
        (to_world.matrix3.transpose() * up, to_world.translation.dot(up))
    });
    let kernel = HeightKernel {
        up: [up, up_in_tree].map(|up| up.as_vec3()),
        ceiling: [ceiling, ceiling - lift].map(|ceiling| ceiling as f32),
        rounding: ceiling * SAT_ROUNDING,
    };
    dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, f64::INFINITY, visit));
}

struct HeightKernel {
    /// These two are in the world, and then in the tree's own space.
    up: [Vec3; 2],
    ceiling: [f32; 2],
    rounding: f64,
}

impl<S: Simd> Kernel<S> for HeightKernel {
    type Children = NearestFirst<S>;
    type Triangles = NearestFirst<S>;

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        (limit + self.rounding) as f32
    }

    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        let [low, high] = &node.boxes;
        let Vectors([x, y, z]) = (Vectors::load(simd, low).scaled(self.up[1]))
            .max(Vectors::load(simd, high).scaled(self.up[1]));
        within(simd, splat(simd, self.ceiling[1]) - (x + y + z), limit)
    }

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, limit: f32) -> Candidates<S> {
        let corners = Corners::load(simd, &leaf.corners(simd), Vec3::ZERO, 1.0);
        let (_, top) = corners.project(Vectors::splat(simd, self.up[0]));
        within(simd, splat(simd, self.ceiling[0]) - top, limit)
    }
}

#[inline(always)]
fn within<S: Simd>(simd: S, keys: Lanes<S>, limit: f32) -> Candidates<S> {
    Candidates { kept: keys.simd_le(splat(simd, limit)), keys }
}
