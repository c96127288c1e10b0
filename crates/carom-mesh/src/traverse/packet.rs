//! Many rays that walk a tree together, as a packet.
//!
//! A single ray spends most of its time waiting for one node's test to name the next. Neighbouring
//! rays open the same nodes, so a packet tests each for all its rays in a row, with no wait. A
//! child goes on with only the rays that met it, so a packet whose rays part does no needless tests.
//!
//! Wald, Slusallek, Benthin and Wagner, "Interactive Rendering with Coherent Ray Tracing" (2001).

use super::{
    queue::Candidates,
    ray::{RayKernel, without_kernel},
    walk::{Kernel, STOP},
};
use crate::{
    bvh::{Leaf, MAX_LEVELS, Node, Order},
    instance::{Instance, model::Model, placement::PreparedPlacement},
    simd::{LANES, at_most, each_bit, each_lane, load, splat},
    tree::Tree,
};
use arrayvec::ArrayVec;
use carom_math::{Point, Triangle, glam::DVec3};
use fearless_simd::{dispatch, prelude::*, u32x8};

/// A set of a packet's rays is a bit for each.
const MAX_RAYS: usize = u32::BITS as usize;

/// [`along_ray`](super::along_ray) for each origin, direction and limit. It is quicker if each ray
/// runs close to the one before, as a camera's do, and slower if not.
///
/// `visit` takes the ray's place among them first, and the limit that it returns is that ray's.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3, vec3}, traverse};
/// # let floor = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let (rays, mut met) = ([2.0, 0.2].map(|x| (vec3(x, 1.0, 0.2), DVec3::NEG_Y, 5.0)), Vec::new());
/// traverse::along_rays(floor.instance(), rays, |ray, _, _| {
///     met.push(ray);
///     5.0
/// });
/// assert_eq!(met, [1]);
/// ```
#[inline]
pub fn along_rays(
    mesh: Instance<'_>,
    rays: impl IntoIterator<Item = (Point, DVec3, f64)>,
    mut visit: impl FnMut(usize, usize, &Triangle) -> f64,
) {
    let (mut rays, visit) = (rays.into_iter().enumerate().peekable(), &mut visit);
    while rays.peek().is_some() {
        let mut packet = Packet { rays: ArrayVec::new(), limits: [STOP as f32; MAX_RAYS] };
        for (number, (origin, direction, limit)) in rays.by_ref().take(MAX_RAYS) {
            let Some(kernel) = RayKernel::try_new(mesh, origin, direction) else {
                without_kernel(mesh, origin, direction, |index, it| visit(number, index, it));
                continue;
            };
            packet.limits[packet.rays.len()] = kernel.limit(limit);
            packet.rays.push((kernel, number));
        }
        let placement = mesh.placement;
        match mesh.model {
            Model::Mesh(model) => {
                dispatch!(mesh.level, simd => packet.walk(simd, &model.bvh, placement, visit));
            }
            Model::Grid(grid) => {
                dispatch!(mesh.level, simd => packet.walk(simd, grid, placement, visit));
            }
        }
    }
}

struct Packet {
    /// Each with its place among the caller's.
    rays: ArrayVec<(RayKernel<false>, usize), MAX_RAYS>,
    /// Negative for a ray that has stopped, and beyond the last.
    limits: [f32; MAX_RAYS],
}

/// The children of a node that are still to visit.
struct Siblings<Parent> {
    parent: Parent,
    order: Order,
    /// For each child, the rays that may meet it, and the least of their keys.
    rays: [u32; LANES],
    keys: [f32; LANES],
}

impl Packet {
    #[inline(always)]
    fn walk<S: Simd, T: Tree>(
        &mut self,
        simd: S,
        tree: T,
        placement: Option<&PreparedPlacement>,
        visit: &mut impl FnMut(usize, usize, &Triangle) -> f64,
    ) {
        let mut stack = ArrayVec::<Siblings<T::Parent>, MAX_LEVELS>::new();
        let (mut at, mut rays) = (tree.root(), self.reaching(simd, 0.0));
        loop {
            if rays != 0 && T::is_leaf(at) {
                let (spare, placed) = (&mut None, &mut None);
                let mut leaf = tree.leaf(at, spare);
                if let Some(placement) = placement {
                    leaf = placed.insert(placement.leaf(simd, leaf));
                }
                self.open_leaf(simd, leaf, rays, visit);
            } else if rays != 0 {
                let spare = &mut None;
                let (node, parent) = tree.node(simd, at, spare);
                let children = self.open_node(simd, node, parent, rays);
                tree.prefetch(simd, parent, children.order.lanes());
                stack.push(children);
            }
            while stack.last().is_some_and(|siblings| siblings.order.is_empty()) {
                stack.pop();
            }
            let Some(siblings) = stack.last_mut() else { return };
            let lane = siblings.order.take();
            at = T::child(siblings.parent, lane);
            rays = siblings.rays[lane] & self.reaching(simd, siblings.keys[lane]);
        }
    }

    /// The rays whose limits are at least `key`.
    #[inline(always)]
    fn reaching(&self, simd: impl Simd, key: f32) -> u32 {
        let mut rays = 0;
        for (group, limits) in self.limits.as_chunks().0.iter().enumerate() {
            rays |= at_most(splat(simd, key), load(simd, limits)) << (LANES * group);
        }
        rays
    }

    #[inline(always)]
    fn open_node<S: Simd, P>(&self, simd: S, node: &Node, parent: P, rays: u32) -> Siblings<P> {
        let (mut met, mut least) = (u32x8::splat(simd, 0), splat(simd, f32::INFINITY));
        for ray in each_bit(rays) {
            let Candidates { kept, keys } = self.rays[ray].0.children(simd, node, self.limits[ray]);
            met |= kept.to_vector().cast_unsigned() & (1_u32 << ray);
            least = least.min(keys);
        }
        // Any of the rays will do, since the order changes only the time.
        let order = Kernel::<S>::order(&self.rays[rays.ilog2() as usize].0, node);
        let order = order.only(met.simd_ne(0).to_bitmask() as u32);
        Siblings { parent, order, rays: met.into(), keys: least.into() }
    }

    #[inline(always)]
    fn open_leaf<S: Simd>(
        &mut self,
        simd: S,
        leaf: &Leaf,
        rays: u32,
        visit: &mut impl FnMut(usize, usize, &Triangle) -> f64,
    ) {
        // Test every ray before any is handed over, which leaves this loop no branch to mispredict.
        let (mut lanes, mut near) = ([0; MAX_RAYS], 0);
        for ray in each_bit(rays) {
            let kept = self.rays[ray].0.triangles(simd, leaf, self.limits[ray]).kept;
            lanes[ray] = kept.to_bitmask() as u32 & leaf.used;
            near |= u32::from(lanes[ray] != 0) << ray;
        }
        for ray in each_bit(near) {
            let (kernel, number) = &self.rays[ray];
            for lane in each_lane(lanes[ray]) {
                let wanted = visit(*number, leaf.triangles[lane] as usize, &leaf.triangle(lane));
                if wanted < 0.0 {
                    self.limits[ray] = STOP as f32;
                    break;
                }
                self.limits[ray] = kernel.limit(wanted);
            }
        }
    }
}
