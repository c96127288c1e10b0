//! Eight children of a node against one box in another frame: a probe's, or another mesh's.
//!
//! This is the separating axis test of two oriented boxes with only their six face normals. Without
//! the nine axes from pairs of edges it may keep a box that is apart, which costs only time.

use super::{queue::Candidates, sat::Sat};
use crate::{
    bvh::Node,
    instance::Instance,
    simd::{Vectors, splat},
};
use carom_math::glam::{Affine3A, DAffine3, DVec3, Vec3A};
use fearless_simd::Simd;

/// A frame in which boxes are square on to the axes.
pub struct Frame {
    pub to_world: Affine3A,
    /// From the world to the frame, scaled by `metric`.
    pub from_world: Affine3A,
    /// World units in a unit along each axis, or fewer.
    pub metric: Vec3A,
}

impl Frame {
    #[inline]
    pub fn of(mesh: Instance<'_>) -> Self {
        let Some(placement) = mesh.placement else { return Self::rigid(Affine3A::IDENTITY) };
        let from_world =
            (DAffine3::from_scale(placement.metric) * placement.to_local).as_affine3a();
        Self {
            to_world: placement.tree_to_world(mesh.model).as_affine3a(),
            from_world,
            metric: placement.metric.as_vec3a(),
        }
    }

    /// A frame that is only turned and moved.
    #[inline]
    pub fn rigid(to_world: Affine3A) -> Self {
        let matrix3 = to_world.matrix3.transpose();
        Self {
            to_world,
            from_world: Affine3A { matrix3, translation: -(matrix3 * to_world.translation) },
            metric: Vec3A::ONE,
        }
    }
}

/// An affine map from one frame to another, which it scales to kernel units.
#[derive(Clone, Copy)]
struct BoxTransform {
    columns: [Vec3A; 3],
    /// The sizes of the entries, which map a box's half extents.
    absolute: [Vec3A; 3],
    translation: Vec3A,
}

impl BoxTransform {
    #[inline]
    fn new(from: &Frame, to: &Frame, scale: f32) -> Self {
        let map = to.from_world * from.to_world;
        let columns = [map.x_axis * scale, map.y_axis * scale, map.z_axis * scale];
        Self { columns, absolute: columns.map(Vec3A::abs), translation: map.translation * scale }
    }
}

/// A box by its centre and half extents.
#[derive(Clone, Copy)]
pub struct CenteredBox {
    pub center: Vec3A,
    pub half: Vec3A,
}

/// The other box, in kernel units: in its own frame, and boxed again in the tree's.
pub struct OtherBox {
    in_own: CenteredBox,
    in_tree: CenteredBox,
}

/// How a tree's frame and another stand to each other.
pub struct RelativeFrames {
    to_other: BoxTransform,
    to_tree: BoxTransform,
    /// Kernel units in a unit of each frame.
    unit_lengths: [Vec3A; 2],
    /// The other box's motion, in each frame.
    velocities: [Vec3A; 2],
}

impl RelativeFrames {
    #[inline]
    pub fn new(tree: &Frame, other: &Frame, motion: DVec3, scale: f64) -> Self {
        let (motion, scale) = (motion.as_vec3a(), scale as f32);
        Self {
            to_other: BoxTransform::new(tree, other, scale),
            to_tree: BoxTransform::new(other, tree, scale),
            unit_lengths: [tree, other].map(|frame| frame.metric * scale),
            velocities: [tree, other].map(|frame| frame.from_world.matrix3 * motion * scale),
        }
    }

    /// Takes a box of the other frame into kernel units, in both frames.
    #[inline]
    pub fn other(&self, CenteredBox { center, half }: CenteredBox) -> OtherBox {
        let apply = |v: Vec3A, [x, y, z]: [Vec3A; 3]| x * v.x + y * v.y + z * v.z;
        let BoxTransform { columns, absolute, translation } = self.to_tree;
        OtherBox {
            in_own: CenteredBox {
                center: center * self.unit_lengths[1],
                half: half * self.unit_lengths[1],
            },
            in_tree: CenteredBox {
                center: apply(center, columns) + translation,
                half: apply(half, absolute),
            },
        }
    }

    /// Tests the three axes of each frame.
    #[inline(always)]
    pub fn children<S: Simd, const MOVING: bool>(
        &self,
        simd: S,
        node: &Node,
        other: &OtherBox,
        mut sat: Sat<S, MOVING>,
    ) -> Candidates<S> {
        let (min, max) = (Vectors::load(simd, &node.boxes[0]), Vectors::load(simd, &node.boxes[1]));
        let (center, half) = ((min + max) * splat(simd, 0.5), (max - min) * splat(simd, 0.5));

        // The tree's axes, along which the other box has been boxed again.
        let offset =
            center.scaled(self.unit_lengths[0].into()) - Vectors::splat(simd, other.in_tree.center);
        let width =
            half.scaled(self.unit_lengths[0].into()) + Vectors::splat(simd, other.in_tree.half);
        sat.test_frame(offset - width, offset + width, Vectors::splat(simd, self.velocities[0]));

        // The other box's axes, along which each child is boxed again.
        let shift = Vectors::splat(simd, self.to_other.translation - other.in_own.center);
        let offset = center.transform(simd, &self.to_other.columns) + shift;
        let width =
            half.transform(simd, &self.to_other.absolute) + Vectors::splat(simd, other.in_own.half);
        sat.test_frame(offset - width, offset + width, Vectors::splat(simd, self.velocities[1]));
        sat.candidates_by(offset)
    }
}
