//! The ray kernel: the slab test against eight boxes, and an edge test against eight triangles.
//!
//! The edge test moves and shears space so that the ray is the last axis. It then meets a triangle
//! if the point (0, 0) is on the same side of all three edges. Only a miss by more than the
//! rounding error rules a triangle out, so no ray slips between two.
//!
//! Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).

use super::{
    queue::{Candidates, InOrder, Unordered},
    walk::{Kernel, STOP, every_triangle, is_in_range, walk_tree},
};
use crate::{
    bvh::{Leaf, Node, Order},
    instance::{
        Instance,
        model::{MeshModel, Model},
        placement::max_row_sum,
    },
    simd::{Lanes, at_most, load, splat},
    tolerance::{
        DIRECTION_LENGTHS, EDGE_ROUNDING, EXIT_PADDING, FOOTPRINT_PADDING, MIN_SLOPE,
        ORIGIN_ROUNDING,
    },
};
use carom_math::{
    Aabb, Point, Triangle,
    glam::{DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles},
    portable::Float,
};
use fearless_simd::{dispatch, prelude::*};

/// Visits every triangle that a ray may touch within `limit` lengths of its direction, which may
/// even be zero.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3, vec3}, traverse};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let mut candidates = 0;
/// traverse::along_ray(floor.instance(), vec3(0.2, 1.0, 0.2), DVec3::NEG_Y, 5.0, |_, _| {
///     candidates += 1;
///     5.0
/// });
/// assert_eq!(candidates, 1);
/// ```
#[inline(always)]
pub fn along_ray(
    mesh: Instance<'_>,
    origin: Point,
    direction: DVec3,
    limit: f64,
    visit: impl FnMut(usize, &Triangle) -> f64,
) {
    traverse::<false>(mesh, origin, direction, limit, visit);
}

/// Whether any triangle touches a ray within `limit` lengths of its direction.
///
/// `touches` is asked only about close calls, so it cannot be used to pass over triangles.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3, vec3}, traverse::any_along_ray};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// assert!(any_along_ray(floor.instance(), vec3(0.2, 1.0, 0.2), DVec3::NEG_Y, 5.0, |_| true));
/// ```
#[inline(always)]
pub fn any_along_ray(
    mesh: Instance<'_>,
    origin: Point,
    direction: DVec3,
    limit: f64,
    touches: impl Fn(&Triangle) -> bool,
) -> bool {
    // Seldom called, so it is kept out of the kernel's loop.
    let touches: &dyn Fn(&Triangle) -> bool = &touches;
    traverse::<true>(
        mesh,
        origin,
        direction,
        limit,
        |_, triangle| if touches(triangle) { STOP } else { limit },
    )
}

/// Forced inline with its callers, which is worth up to a tenth on a short ray.
#[inline(always)]
fn traverse<const ANY: bool>(
    mesh: Instance<'_>,
    origin: Point,
    direction: DVec3,
    limit: f64,
    visit: impl FnMut(usize, &Triangle) -> f64,
) -> bool {
    let Some(kernel) = &RayKernel::<ANY>::try_new(mesh, origin, direction) else {
        return without_kernel(mesh, origin, direction, visit);
    };
    // As `walk`, but choosing the tree first spares copying the mesh.
    let Instance { placement, level, .. } = mesh;
    match mesh.model {
        Model::Mesh(MeshModel { bvh, .. }) => {
            dispatch!(level, simd => walk_tree(simd, bvh, placement, kernel, limit, visit))
        }
        Model::Grid(grid) => {
            dispatch!(level, simd => walk_tree(simd, grid, placement, kernel, limit, visit))
        }
    }
}

/// What stands in for the walk of a ray that has no kernel.
#[inline(always)]
pub fn without_kernel(
    mesh: Instance<'_>,
    origin: Point,
    direction: DVec3,
    visit: impl FnMut(usize, &Triangle) -> f64,
) -> bool {
    let reach = (origin.as_dvec3().abs() + direction.abs()).element_sum();
    every_triangle(mesh, mesh.magnitude() + reach, visit)
}

#[cold]
fn rescaled(direction: DVec3, length: f64) -> (DVec3, f64) {
    if length > 0.0 { (direction / length, length) } else { (DVec3::X, f64::MIN_POSITIVE) }
}

#[derive(Clone, Copy)]
#[repr(usize)]
enum Axis {
    X,
    Y,
    Z,
}

/// The axes with a longest one last, by a bit for each that is longest. A table leaves no branch to
/// mispredict.
static AXES: [[Axis; 3]; 8] = {
    use Axis::*;
    let (x, y, z) = ([Y, Z, X], [X, Z, Y], [X, Y, Z]);
    [z, x, y, x, z, x, y, x]
};

/// With `ANY`, a hit that is beyond all doubt ends the traversal.
pub struct RayKernel<const ANY: bool> {
    /// A bit for each axis on which the ray meets a box's greatest face first.
    octant: u32,
    /// The origin, shifted one way for entries and the other for exits, which pads every box at no
    /// cost.
    origins: [Vec3A; 2],
    inverse_direction: [Vec3A; 2],
    /// The world's axes, with the one that the ray runs most along last.
    axes: [Axis; 3],
    origin: Vec3,
    shear: [f32; 2],
    /// The direction along the last axis.
    speed: f32,
    edge_error: f32,
    /// Lengths of the kernel's direction in one of the caller's.
    scale: f64,
}

impl<const ANY: bool> RayKernel<ANY> {
    /// `None` near the limits of `f32`, and for a ray that is not finite.
    #[inline(always)]
    pub fn try_new(mesh: Instance<'_>, origin: Point, direction: DVec3) -> Option<Self> {
        let magnitude = mesh.magnitude() + origin.as_dvec3().abs().element_sum();
        let length = direction.abs().element_sum();
        if !is_in_range(mesh, magnitude) || !length.is_finite() {
            return None;
        }
        let (direction, scale) = if DIRECTION_LENGTHS.contains(&length) {
            (direction, 1.0)
        } else {
            rescaled(direction, length)
        };
        Some(Self::new(mesh, origin, direction, magnitude as f32, scale))
    }

    /// See [`Kernel::key_limit`].
    #[inline]
    pub fn limit(&self, limit: f64) -> f32 {
        (limit * self.scale) as f32 * EXIT_PADDING
    }

    #[inline(always)]
    fn new(
        mesh: Instance<'_>,
        origin: Point,
        direction: DVec3,
        magnitude: f32,
        scale: f64,
    ) -> Self {
        // Raising a slope to `MIN_SLOPE` moves the ray by no more than this within the mesh.
        let drift = 4.0 * MIN_SLOPE * magnitude;
        // Boxes are tested in the model's space.
        let (local_origin, local_direction, vertex_error) = match mesh.placement {
            None => (Vec3A::from(origin), direction.as_vec3a(), Vec3A::splat(drift)),
            Some(placement) => {
                let local_direction = placement.to_local.transform_vector3(direction).as_vec3a();
                let stretch = max_row_sum(placement.to_local.matrix3) as f32;
                (
                    placement.to_local.transform_point3(origin.as_dvec3()).as_vec3a(),
                    local_direction,
                    placement.vertex_error.as_vec3a() + drift * stretch,
                )
            }
        };
        let inverse_direction = local_direction
            .abs()
            .max(Vec3A::splat(local_direction.abs().max_element() * MIN_SLOPE))
            .copysign(local_direction)
            .recip();
        let padding =
            (vertex_error + local_origin.abs() * ORIGIN_ROUNDING).copysign(local_direction);
        let signs = local_direction.is_negative_bitmask();

        // Triangles are tested in the world, sheared along the direction's longest axis.
        let size = direction.as_vec3a().abs();
        let axes = AXES[size.cmpge(size.yzx().max(size.zxy())).bitmask() as usize % AXES.len()];
        let (origin, along, main) =
            (origin.to_array(), direction.as_vec3().to_array(), axes[2] as usize);
        Self {
            octant: signs,
            origins: [local_origin + padding, local_origin - padding],
            inverse_direction: [inverse_direction, inverse_direction * EXIT_PADDING],
            axes,
            origin: Vec3::new(
                origin[axes[0] as usize],
                origin[axes[1] as usize],
                origin[axes[2] as usize],
            ),
            shear: [along[axes[0] as usize] / along[main], along[axes[1] as usize] / along[main]],
            speed: along[main],
            edge_error: EDGE_ROUNDING * magnitude,
            scale,
        }
    }

    /// How far along the ray it enters (`side` 0) or leaves (`side` 1) each child's slab on one
    /// axis.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, node: &Node, side: usize, axis: usize) -> Lanes<S> {
        let face = load(simd, &node.boxes[side ^ (self.octant as usize >> axis & 1)][axis]);
        (face - self.origins[side][axis]) * self.inverse_direction[side][axis]
    }

    /// How far a leaf's vertices are from the origin along one of [`Self::axes`].
    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, leaf: &Leaf, axis: usize) -> [Lanes<S>; 2] {
        let [first, last] = leaf.coordinates(simd, self.axes[axis] as usize);
        [first - self.origin[axis], last - self.origin[axis]]
    }

    /// One coordinate of where each corner is seen when looking along the ray, which is then the
    /// point (0, 0).
    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, leaf: &Leaf, axis: usize) -> [Lanes<S>; 3] {
        let (across, depth) = (self.offsets(simd, leaf, axis), self.offsets(simd, leaf, 2));
        let shear = self.shear[axis];
        leaf.at_corners(simd, [across[0] - depth[0] * shear, across[1] - depth[1] * shear])
    }

    /// How far the ray's line passes outside each triangle, negative inside, and a bound on the
    /// error in that.
    #[inline(always)]
    fn edge_test<S: Simd>(&self, simd: S, leaf: &Leaf) -> (Lanes<S>, Lanes<S>) {
        let ([ax, bx, cx], [ay, by, cy]) =
            (self.project(simd, leaf, 0), self.project(simd, leaf, 1));
        // Which side of each edge the ray passes. It misses if it is left of one and right of
        // another.
        let (u, v, w) = (cx * by - cy * bx, ax * cy - ay * cx, bx * ay - by * ax);
        let width = ax.abs().max(ay.abs()).max(bx.abs().max(by.abs())).max(cx.abs().max(cy.abs()));
        let error =
            width * self.edge_error + (self.edge_error * self.edge_error + f32::MIN_POSITIVE);
        ((-u.min(v).min(w)).min(u.max(v).max(w)), error)
    }

    /// The line is well inside a triangle, all of whose corners are between the ray's two ends.
    #[inline(always)]
    fn proves_hit<S: Simd>(&self, simd: S, leaf: &Leaf, limit: f32) -> bool {
        let (outside, error) = self.edge_test(simd, leaf);
        let inside = at_most(outside, -error);
        if inside == 0 {
            return false;
        }
        let ([first, last], inverse_speed) = (self.offsets(simd, leaf, 2), self.speed.recip());
        let [a, b, c] = leaf.at_corners(simd, [first * inverse_speed, last * inverse_speed]);
        let is_ahead = a.min(b).min(c).simd_ge(f32::MIN_POSITIVE);
        let is_in_reach = a.max(b).max(c).simd_le(limit / (EXIT_PADDING * EXIT_PADDING));
        inside & (is_ahead & is_in_reach).to_bitmask() as u32 != 0
    }
}

impl<S: Simd, const ANY: bool> Kernel<S> for RayKernel<ANY> {
    type Children = InOrder<S>;
    type Triangles = Unordered;

    #[inline(always)]
    fn order(&self, node: &Node) -> Order {
        node.orders.towards(self.octant)
    }

    #[inline]
    fn key_limit(&self, limit: f64) -> f32 {
        self.limit(limit)
    }

    #[inline(always)]
    fn footprint(&self, bounds: &Aabb, limit: f32) -> Option<[Vec2; 2]> {
        // The ray goes no further than where it leaves the range of heights.
        let ([entry, exit], inverse) = (self.origins, self.inverse_direction);
        let last_height = if self.octant & 2 == 0 { bounds.max.y } else { bounds.min.y };
        let travel = ((last_height - exit.y) * inverse[1].y).at_most(limit) / inverse[0];
        let (end, padding) = (entry + travel, (entry.abs() + travel.abs()) * FOOTPRINT_PADDING);
        Some([(exit.min(end) - padding).xz(), (exit.max(end) + padding).xz()])
    }

    // ANCHOR: children
    #[inline(always)]
    fn children(&self, simd: S, node: &Node, limit: f32) -> Candidates<S> {
        // The ray is in a box from its last entry into a slab to its first exit from one.
        let enter = self.slab(simd, node, 0, 0).max(self.slab(simd, node, 0, 1));
        let enter = enter.max(self.slab(simd, node, 0, 2).max(splat(simd, 0.0)));
        let exit = self.slab(simd, node, 1, 0).min(self.slab(simd, node, 1, 1));
        let exit = exit.min(self.slab(simd, node, 1, 2).min(splat(simd, limit)));
        Candidates { kept: enter.simd_le(exit), keys: enter }
    }
    // ANCHOR_END: children

    #[inline(always)]
    fn triangles(&self, simd: S, leaf: &Leaf, _: f32) -> Candidates<S> {
        let (outside, error) = self.edge_test(simd, leaf);
        Candidates { kept: outside.simd_le(error), keys: splat(simd, 0.0) }
    }

    #[inline(always)]
    fn close_calls(&self, simd: S, leaf: &Leaf, limit: f32) -> Option<Candidates<S>> {
        if ANY && self.proves_hit(simd, leaf, limit) {
            return None;
        }
        Some(self.triangles(simd, leaf, limit))
    }
}
