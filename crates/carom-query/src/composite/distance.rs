//! Overlap and distance: the first part that touches, and the closest.

use super::{
    candidates::{Candidate, Composite, NEAR, Operand, Wanted},
    inside::buried,
};
use crate::{
    convex::proxy::Proxy,
    filtered::Filtered::Sure,
    overlap,
    primitive::Primitive,
    results::TrianglePair,
    shape::ShapeRef,
    witness::{Distance, Witness},
};
use carom_math::{Capsule, Sphere, Triangle, glam::DVec3, portable::Float};
use carom_mesh::{
    Instance,
    traverse::{self, STOP},
};

pub fn is_within<'a, C: Composite<'a>>(
    a: C,
    b: &Operand<'_>,
    tolerance: f32,
    part_is_within: impl Fn(&C::Candidate<'_>, f32) -> bool,
) -> bool {
    let mut touching = false;
    a.each(b, NEAR, tolerance.into(), |candidate| {
        touching = part_is_within(candidate, tolerance);
        if touching { STOP } else { tolerance.into() }
    });
    touching || buried(a, b, DVec3::ZERO).is_some()
}

/// Visits every triangle that is within `tolerance`.
pub fn each_within(
    a: Instance<'_>,
    b: &Operand<'_>,
    tolerance: f32,
    part_is_within: impl Fn(&Candidate<'_>, f32) -> bool,
    mut visit: impl FnMut(&Candidate<'_>),
) {
    // Asking first is quick, and spares a visit to every copy of a triangle that nothing touches.
    if matches!(b, Operand::Mesh(_)) && !is_within(a, b, tolerance, &part_is_within) {
        return;
    }
    a.each(b, Wanted::All, tolerance.into(), |candidate| {
        if part_is_within(candidate, tolerance) {
            visit(candidate);
        }
        tolerance.into()
    });
}

/// Every pair of triangles that are within `tolerance`, in order.
pub fn triangle_pairs(a: Instance<'_>, b: Instance<'_>, tolerance: f32) -> Vec<TrianglePair> {
    let by_gjk = |pair: &Candidate<'_>, tolerance| {
        pair.other.is_within(&Proxy::triangle(pair.triangle), tolerance)
    };
    let mut pairs = Vec::new();
    each_within(
        a,
        &Operand::Mesh(b),
        tolerance,
        by_gjk,
        |&Candidate { triangles: [a, b], .. }| {
            pairs.extend(a.zip(b).map(|(a, b)| TrianglePair { a, b }));
        },
    );
    pairs.sort_unstable();
    pairs
}

/// [`is_within`] for its commonest use. The traversal ends by itself on a deep overlap.
pub fn overlaps_sphere(mesh: Instance<'_>, sphere: &Sphere) -> bool {
    let touches = |triangle: &Triangle| overlap::sphere_triangle(sphere, triangle);
    traverse::any_in_ball(mesh, sphere.center.as_dvec3(), sphere.radius.into(), touches)
        || (mesh.is_solid() && mesh.encloses(sphere.center))
}

/// Likewise for a capsule.
pub fn capsule_is_within(mesh: Instance<'_>, capsule: &Capsule, tolerance: f32) -> bool {
    let proxy = || Proxy::new(ShapeRef::Capsule(capsule));
    let touches = |it: &_| Primitive::Convex(&proxy()).is_within(&Proxy::triangle(it), tolerance);
    let reach = f64::from(capsule.radius) + f64::from(tolerance);
    traverse::any_in_capsule(mesh, [capsule.a.as_dvec3(), capsule.b.as_dvec3()], reach, touches)
        || (mesh.is_solid() && mesh.encloses(proxy().exact_point().as_vec3()))
}

/// `part_distance` may give `None` beyond its limit, and must be sure of a touch. The answer is
/// `None` only for an invalid shape.
pub fn distance<'a, C: Composite<'a>>(
    a: C,
    b: &Operand<'_>,
    part_distance: impl Fn(&C::Candidate<'_>, f64) -> Option<(Witness, bool)>,
) -> Option<Distance> {
    let mut closest = ClosestSoFar::default();
    a.each(b, NEAR, f64::INFINITY, |candidate| closest.offer::<C>(candidate, &part_distance));
    if !closest.is_touching
        && let Some(buried) = buried(a, b, DVec3::ZERO)
    {
        return Some(Distance::zero_at(buried.point.as_dvec3()));
    }
    Some(Distance { witness: closest.witness?, touching: Sure(closest.is_touching) })
}

/// The closest of the parts that have been offered.
#[derive(Default)]
pub struct ClosestSoFar {
    pub witness: Option<Witness>,
    pub is_touching: bool,
}

impl ClosestSoFar {
    #[inline]
    pub fn distance(&self) -> f64 {
        self.witness.map_or(f64::INFINITY, |best| best.value)
    }

    /// Keeps a part that is closer, and gives the traversal's new limit.
    #[inline]
    pub fn offer<'a, C: Composite<'a>>(
        &mut self,
        candidate: &C::Candidate<'_>,
        part_distance: &impl Fn(&C::Candidate<'_>, f64) -> Option<(Witness, bool)>,
    ) -> f64 {
        let limit = self.distance();
        let Some((witness, touches)) = part_distance(candidate, limit) else { return limit };
        if witness.value < limit || touches {
            (self.witness, self.is_touching) = (Some(C::named(candidate, witness)), touches);
        }
        if touches { STOP } else { witness.value.at_most(limit) }
    }
}
