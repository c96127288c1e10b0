//! The support function of a mesh, and the tight bounds that follow from it.

use crate::{instance::Instance, traverse};
use carom_math::{
    Aabb, Point,
    glam::{DVec3, Vec3},
};

impl Instance<'_> {
    /// A world vertex of a triangle that is furthest along `direction`. Zero counts as +x.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::{DVec3, Vec3}};
    /// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).unwrap();
    /// assert_eq!(mesh.instance().furthest_point(DVec3::new(1.0, 2.0, 0.0)), Vec3::Y);
    /// ```
    pub fn furthest_point(self, direction: DVec3) -> Point {
        let direction = direction.normalize_or(DVec3::X);
        let mut best = (f64::NEG_INFINITY, self.triangle(0).a);
        traverse::highest_first(self, direction, &mut |triangle| {
            for corner in triangle.corners() {
                let height = corner.as_dvec3().dot(direction);
                if height > best.0 {
                    best = (height, corner);
                }
            }
            best.0
        });
        best.1
    }

    /// The tightest world box round the triangles.
    pub fn bounds(self) -> Aabb {
        let Some(placement) = self.placement else { return *self.model.bounds() };
        // Searching a level floor would visit all of it.
        if placement.keeps_axes() {
            return self.loose_bounds();
        }
        *placement.tight_bounds.get_or_init(|| {
            let extreme = |axis: usize, sign: f32| {
                self.furthest_point((Vec3::AXES[axis] * sign).as_dvec3())[axis]
            };
            let corner = |sign| Vec3::from([0, 1, 2].map(|axis| extreme(axis, sign)));
            Aabb::new(corner(-1.0), corner(1.0))
        })
    }
}
