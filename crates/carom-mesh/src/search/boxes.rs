//! Eight children of a node against one box that stands in another frame: a probe's, or another mesh's.

use super::{tally::Tally, walk::Candidates};
use crate::{
    Mesh,
    glam::{DAffine3, DMat3, DVec3, Vec3},
    lanes::{Vectors, splat},
    space::columns,
    tree::Node,
};
use fearless_simd::Simd;

/// A frame in which boxes are square on to the axes.
pub struct Frame {
    pub to_world: DAffine3,
    pub to_local: DAffine3,
    /// World units in a unit along each axis, or fewer.
    pub metric: DVec3,
}

impl Frame {
    #[inline]
    pub fn of(mesh: &Mesh) -> Self {
        match &mesh.space {
            None => Self { to_world: DAffine3::IDENTITY, to_local: DAffine3::IDENTITY, metric: DVec3::ONE },
            Some(space) => {
                Self { to_world: *space.placement.to_world(), to_local: space.to_local, metric: space.metric }
            }
        }
    }
}

/// An affine map from one frame to another, which it scales to kernel units.
#[derive(Clone, Copy)]
struct Map {
    columns: [Vec3; 3],
    /// The sizes of the entries, which map a box's half extents.
    spread: [Vec3; 3],
    translation: Vec3,
}

impl Map {
    #[inline]
    fn new(from: &Frame, to: &Frame, scale: f64) -> Self {
        let (map, units) = (to.to_local * from.to_world, to.metric * scale);
        let columns = columns(DMat3::from_cols(map.x_axis * units, map.y_axis * units, map.z_axis * units));
        Self { columns, spread: columns.map(Vec3::abs), translation: (map.translation * units).as_vec3() }
    }
}

/// A box by its centre and half extents.
#[derive(Clone, Copy)]
pub struct Extent {
    pub center: Vec3,
    pub half: Vec3,
}

/// The other box, in kernel units: in its own frame, and boxed again in the tree's.
pub struct Other {
    there: Extent,
    here: Extent,
}

/// How a tree's frame, "here", and another, "there", stand to each other.
pub struct Link {
    to_there: Map,
    to_here: Map,
    /// Kernel units in a unit of each frame.
    units: [Vec3; 2],
    /// The other box's motion, in each frame.
    speeds: [Vec3; 2],
}

impl Link {
    #[inline]
    pub fn new(here: &Frame, there: &Frame, motion: DVec3, scale: f64) -> Self {
        Self {
            to_there: Map::new(here, there, scale),
            to_here: Map::new(there, here, scale),
            units: [here, there].map(|frame| (frame.metric * scale).as_vec3()),
            speeds: [here, there].map(|frame| (frame.to_local.matrix3 * motion * frame.metric * scale).as_vec3()),
        }
    }

    #[inline(always)]
    pub fn other(&self, Extent { center, half }: Extent) -> Other {
        let through = |v: Vec3, [x, y, z]: [Vec3; 3]| x * v.x + y * v.y + z * v.z;
        let Map { columns, spread, translation } = self.to_here;
        Other {
            there: Extent { center: center * self.units[1], half: half * self.units[1] },
            here: Extent { center: through(center, columns) + translation, half: through(half, spread) },
        }
    }

    /// Tests the three axes of each frame.
    #[inline(always)]
    pub fn children<S: Simd, const MOVING: bool>(
        &self,
        simd: S,
        node: &Node,
        other: &Other,
        mut tally: Tally<S, MOVING>,
    ) -> Candidates<S> {
        let (min, max) = (Vectors::load(simd, &node.boxes[0]), Vectors::load(simd, &node.boxes[1]));
        let (center, half) = ((min + max) * splat(simd, 0.5), (max - min) * splat(simd, 0.5));

        let offset = center.scaled(self.units[0]) - Vectors::splat(simd, other.here.center);
        let width = half.scaled(self.units[0]) + Vectors::splat(simd, other.here.half);
        tally.frame(offset - width, offset + width, Vectors::splat(simd, self.speeds[0]));

        let shift = Vectors::splat(simd, self.to_there.translation - other.there.center);
        let offset = center.through(simd, &self.to_there.columns) + shift;
        let width = half.through(simd, &self.to_there.spread) + Vectors::splat(simd, other.there.half);
        tally.frame(offset - width, offset + width, Vectors::splat(simd, self.speeds[1]));
        tally.candidates_by(offset)
    }
}
