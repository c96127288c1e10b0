//! Proofs that a whole cell holds no witness, which spare cutting it up.
//!
//! In a stack of nearly equal triangles each is near all the others, and a ray crosses them all.
//! But a cell there either lies close along one triangle, or is outside the stack altogether.

use crate::{closest::precise, tolerance::NEARLY_FLAT};
use carom_math::{glam::DVec3, portable::Float};
use carom_mesh::{
    Instance,
    traverse::{self, Probe, STOP},
};

/// The nearest triangles come first, so after this many it is no use going on.
const MAX_TRIES: usize = 32;

/// Whether one triangle is found that has all of a convex `outline` within `reach`.
pub fn is_covered(outline: &[DVec3], mesh: Instance<'_>, reach: f32) -> bool {
    let center = outline.iter().sum::<DVec3>() / outline.len() as f64;
    let (reach, mut tries, mut is_covered) = (f64::from(reach), 0, false);
    traverse::near(mesh, &Probe::sphere(center, 0.0), reach.at_least(0.0), |_, triangle| {
        // The distance to a triangle is convex, so it is greatest at a corner.
        let corners = triangle.corners().map(|corner| corner.as_dvec3());
        is_covered =
            outline.iter().all(|&at| precise::on_triangle(corners, at).distance(at) < reach);
        tries += 1;
        if is_covered || tries == MAX_TRIES { STOP } else { reach }
    });
    is_covered
}

/// Planes that have both parts behind them, and so all that they enclose.
///
/// The last two are kept, one for each face of a stack, as finding one reads all of that face.
#[derive(Default)]
pub struct SupportPlanes([(DVec3, f64); 2]);

impl SupportPlanes {
    /// Whether `outline` is over `blur` beyond both parts, along about the unit vector `normal`.
    pub fn is_beyond(
        &mut self,
        outline: &[DVec3],
        normal: DVec3,
        parts: [Instance<'_>; 2],
        blur: f32,
    ) -> bool {
        let is_known = |plane: (DVec3, f64)| plane.0.distance(normal) < NEARLY_FLAT;
        if !is_known(self.0[0]) {
            self.0.swap(0, 1);
        }
        if !is_known(self.0[0]) {
            let [a, b] = parts.map(|part| part.furthest_point(normal).as_dvec3().dot(normal));
            self.0[0] = (normal, a.at_least(b));
        }
        let (normal, height) = self.0[0];
        outline.iter().all(|at| at.dot(normal) > height + f64::from(blur))
    }
}
