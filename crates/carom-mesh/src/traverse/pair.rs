//! Traversals of two meshes, which descend both BVHs at once.
//!
//! A stack holds pairs of subtrees whose boxes may be within the limit. The larger of a pair is
//! opened, and its children are tested against the other's box. Two leaves are tested triangle by
//! triangle.

use super::{
    boxes::{CenteredBox, Frame, RelativeFrames},
    queue::{NearestFirst, Queue},
    sat::Units,
    triangles::Corners,
    walk::{STOP, every_triangle, is_in_range},
};
use crate::{
    bvh::{Leaf, MAX_LEVELS, Order},
    instance::{Instance, model::Model},
    simd::{LANES, each_lane},
    tree::Tree,
};
use arrayvec::ArrayVec;
use carom_math::{
    Aabb, Triangle,
    glam::{DVec3, Vec3, Vec3A},
};
use fearless_simd::{dispatch, prelude::*};

/// Takes the numbers and world corners of a triangle of each mesh, and gives the traversal's new
/// limit.
type VisitPair<'a> = &'a mut dyn FnMut([usize; 2], [&Triangle; 2]) -> f64;

/// Visits every pair of triangles that may be within `limit` world units of each other.
///
/// `visit` takes the indices and world corners of a triangle of each mesh.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse};
/// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let (floor, mut pairs) = (mesh.instance(), Vec::new());
/// traverse::all_pairs_near(floor, floor, 0.0, |indices, _| {
///     pairs.push(indices);
///     0.0
/// });
/// assert_eq!(pairs, [[0, 0]]);
/// ```
#[inline]
pub fn all_pairs_near(
    a: Instance<'_>,
    b: Instance<'_>,
    limit: f64,
    mut visit: impl FnMut([usize; 2], [&Triangle; 2]) -> f64,
) {
    traverse::<false>([a, b], DVec3::ZERO, DVec3::ZERO, limit, true, &mut visit);
}

/// Like [`all_pairs_near`], with `b` moved by `offset`, for a query that wants one best pair.
///
/// Of many copies of a triangle only some are visited, or two stacks of them would take quadratic
/// time. The corners of `b` are handed over without the offset.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse};
/// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let (floor, mut pairs) = (mesh.instance(), Vec::new());
/// traverse::pairs_near(floor, floor, DVec3::Y, 1.5, |indices, _| {
///     pairs.push(indices);
///     1.5
/// });
/// assert_eq!(pairs, [[0, 0]]);
/// ```
#[inline]
pub fn pairs_near(
    a: Instance<'_>,
    b: Instance<'_>,
    offset: DVec3,
    limit: f64,
    mut visit: impl FnMut([usize; 2], [&Triangle; 2]) -> f64,
) {
    traverse::<false>([a, b], offset, DVec3::ZERO, limit, false, &mut visit);
}

/// Like [`pairs_near`], for the pairs that may touch by time `limit` as `b` moves by `motion`
/// between times 0 and 1.
///
/// ```
/// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse};
/// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
/// let (floor, mut pairs) = (mesh.instance(), Vec::new());
/// traverse::pairs_swept(floor, floor, DVec3::Y, 1.0, |indices, _| {
///     pairs.push(indices);
///     1.0
/// });
/// assert_eq!(pairs, [[0, 0]]);
/// ```
#[inline]
pub fn pairs_swept(
    a: Instance<'_>,
    b: Instance<'_>,
    motion: DVec3,
    limit: f64,
    mut visit: impl FnMut([usize; 2], [&Triangle; 2]) -> f64,
) {
    traverse::<true>([a, b], DVec3::ZERO, motion, limit, false, &mut visit);
}

fn traverse<const MOVING: bool>(
    meshes @ [a, b]: [Instance<'_>; 2],
    offset: DVec3,
    motion: DVec3,
    limit: f64,
    with_copies: bool,
    visit: VisitPair<'_>,
) {
    let magnitude = a.magnitude() + b.magnitude() + (offset.abs() + motion.abs()).element_sum();
    if !(is_in_range(a, magnitude) && is_in_range(b, magnitude)) {
        every_triangle(a, magnitude, |i, of_a| {
            let goes_on = b.triangles().all(|(j, of_b)| visit([i, j], [of_a, &of_b]) >= 0.0);
            if goes_on { limit } else { STOP }
        });
        return;
    }
    let units = Units::<MOVING>::new(magnitude, 0.0);
    let mut frames = meshes.map(Frame::of);
    frames[1].to_world.translation += offset.as_vec3a();
    frames[1].from_world.translation -= frames[1].from_world.matrix3 * offset.as_vec3a();
    let traversal = PairTraversal {
        meshes,
        with_copies,
        units,
        relative: [
            RelativeFrames::new(&frames[0], &frames[1], motion, units.scale),
            RelativeFrames::new(&frames[1], &frames[0], -motion, units.scale),
        ],
        metrics: frames.map(|frame| frame.metric),
        offset: offset.as_vec3(),
        motion: (motion * units.scale).as_vec3(),
    };
    match [a.model, b.model] {
        [Model::Mesh(first), Model::Mesh(second)] => {
            dispatch!(a.level, simd => traversal.walk(simd, [&first.bvh, &second.bvh], limit, visit));
        }
        models => dispatch!(a.level, simd => traversal.walk(simd, models, limit, visit)),
    }
}

struct PairTraversal<'a, const MOVING: bool> {
    meshes: [Instance<'a>; 2],
    with_copies: bool,
    units: Units<MOVING>,
    /// From each mesh to the other.
    relative: [RelativeFrames; 2],
    metrics: [Vec3A; 2],
    offset: Vec3,
    motion: Vec3,
}

/// A child of each tree, with its box.
#[derive(Clone, Copy)]
struct Pair<Id> {
    key: f32,
    children: [Id; 2],
    boxes: [CenteredBox; 2],
}

#[inline]
fn centered(bounds: Aabb) -> CenteredBox {
    CenteredBox { center: bounds.center().into(), half: bounds.half_extents().into() }
}

impl<const MOVING: bool> PairTraversal<'_, MOVING> {
    #[inline(always)]
    fn walk<S: Simd, T: Tree>(&self, simd: S, trees: [T; 2], limit: f64, visit: VisitPair<'_>) {
        let mut limit = self.units.key_limit(limit);
        let mut stack = ArrayVec::<Pair<T::Id>, { 2 * (LANES - 1) * MAX_LEVELS + 1 }>::new();
        let boxes = self.meshes.map(|mesh| centered(*mesh.model.root_bounds()));
        stack.push(Pair { key: 0.0, children: trees.map(T::root), boxes });
        while let Some(pair) = stack.pop() {
            if pair.key > limit {
                continue;
            }
            // Open the larger box, unless it is a leaf.
            let size = |side: usize| pair.boxes[side].half.dot(self.metrics[side]);
            let side = match pair.children.map(T::is_leaf) {
                [true, true] if self.leaves(simd, trees, pair.children, &mut limit, visit) => {
                    continue;
                }
                [true, true] => return,
                [false, false] => usize::from(size(1) > size(0)),
                [first, _] => usize::from(first),
            };
            let (spare, frames) = (&mut None, &self.relative[side]);
            let (node, parent) = trees[side].node(simd, pair.children[side], spare);
            let other = frames.other(pair.boxes[1 - side]);
            let candidates = frames.children(simd, node, &other, self.units.sat(simd, limit));
            let wanted = if self.with_copies { node.used() } else { node.distinct() };
            // Furthest first, so that the nearest ends up on top.
            for lane in candidates.sorted(wanted).rev() {
                let mut next = Pair { key: candidates.keys[lane], ..pair };
                next.children[side] = T::child(parent, lane);
                next.boxes[side] = centered(node.child_bounds(lane));
                stack.push(next);
            }
        }
    }

    /// Tests each triangle of the second leaf against all of the first, and says whether the
    /// traversal goes on.
    #[inline(always)]
    fn leaves<S: Simd, T: Tree>(
        &self,
        simd: S,
        trees: [T; 2],
        ids: [T::Id; 2],
        limit: &mut f32,
        visit: VisitPair<'_>,
    ) -> bool {
        let (a, b) = (self.leaf(simd, trees, ids, 0), self.leaf(simd, trees, ids, 1));
        let scale = self.units.scale as f32;
        let eight = Corners::load(simd, &a.corners(simd), self.offset, scale);
        for j in each_lane(b.used) {
            let (one, mut sat) = (b.triangle(j), self.units.sat(simd, *limit));
            eight.against_triangle(
                &Corners::splat(simd, [one.a * scale, one.b * scale, one.c * scale]),
                self.motion,
                &mut sat,
            );
            let mut candidates =
                NearestFirst::new(simd, &sat.candidates(), Order::RISING.only(a.used));
            while !candidates.is_empty() {
                let i = candidates.take();
                let wanted = visit(
                    [a.triangles[i] as usize, b.triangles[j] as usize],
                    [&a.triangle(i), &one],
                );
                if wanted < 0.0 {
                    return false;
                }
                *limit = self.units.key_limit(wanted);
                candidates.cull(*limit);
            }
        }
        true
    }

    /// One side's leaf, in the world.
    #[inline(always)]
    fn leaf<T: Tree>(&self, simd: impl Simd, trees: [T; 2], ids: [T::Id; 2], side: usize) -> Leaf {
        let spare = &mut None;
        let stored = trees[side].leaf(ids[side], spare);
        match self.meshes[side].placement {
            None => stored.clone(),
            Some(placement) => placement.leaf(simd, stored),
        }
    }
}
