//! Pushing a shape clear of all the parts of another at once.
//!
//! Clearing the deepest part can run into the next, and the shortest way out of a concave shape
//! takes far too long to find. So a few likely directions are followed together, and the first in
//! which the shape comes free wins.

use super::{
    candidates::{Candidate, Composite, NEAR, Operand},
    depth_along::DepthAlong,
    distance::distance,
    inside::{Buried, buried},
    interior::WitnessSearch,
};
use crate::{
    closest::{cores::ClosestCores, voronoi::steady_normal},
    convex::{
        self,
        proxy::{BoundingSphere, Proxy},
    },
    filtered::Filtered::Sure,
    plane,
    primitive::Primitive,
    witness::{Distance, Witness},
};
use carom_math::{Point, glam::DVec3, portable::Float};
use carom_mesh::Instance;

/// No move is shorter than the deepest part's own. One within this factor of it will do.
const GOOD_ENOUGH: f64 = 1.1;

/// The shortest move of those tried; `None` only for an invalid shape. The two overlap.
///
/// `hop` takes a direction and the length travelled; see [`DepthAlong::shortest`].
pub fn penetration<'a, C: Composite<'a>>(
    a: C,
    b: &Operand<'_>,
    part_contact: impl Fn(&C::Candidate<'_>) -> Option<Witness>,
    hop: impl Fn(&DepthAlong<'_>, DVec3, f64) -> Option<Witness>,
) -> Option<Witness> {
    let depth_along = DepthAlong::new(BoundingSphere::around(&a.loose_bounds()), b);
    let hints @ Hints { deepest, .. } = Hints::new(a, b, depth_along.other.center, part_contact);
    let depth_along = depth_along.starting_at(deepest);
    let skin = depth_along.skin;

    // A solid that is convex must get the very depth that its hull would.
    let least = deepest.map_or(0.0, |deepest| deepest.value);
    let enough =
        least * if a.mesh().is_none_or(Instance::is_solid) { 1.0 } else { GOOD_ENOUGH } + skin;
    let directions = directions(a, b, hints).filter_map(DVec3::try_normalize);
    let best = depth_along
        .shortest(directions, enough, |direction, length| hop(&depth_along, direction, length))?;

    // A peg that fills its hole touches it all the way out, yet is not in it.
    let is_flush = || match (a.mesh(), *b) {
        (Some(a), Operand::Mesh(b)) if a.is_solid() && b.is_solid() && least <= skin => {
            let tolerance = depth_along.magnitude as f32 * f32::EPSILON;
            !WitnessSearch::new(a, b, tolerance, 0.0).shares_interior()
        }
        _ => false,
    };
    Some(match deepest {
        // With no way to go, the place where they touch is the answer's point.
        Some(touch) if best.value == 0.0 || is_flush() => {
            Witness::penetration(0.0, best.normal, touch.points[0]).named_as(&touch)
        }
        _ => best,
    })
}

/// The directions to try, likeliest first.
fn directions<'a>(
    a: impl Composite<'a>,
    b: &Operand<'_>,
    hints: Hints,
) -> impl Iterator<Item = DVec3> {
    let (first, count) = match b {
        // A plane can only go one way or the other.
        Operand::Primitive(Primitive::Plane(plane)) => (plane::convex::unit(plane).0, 0),
        _ => (hints.deepest.map_or_else(|| towards_surface(a, b), |it| it.normal), usize::MAX),
    };
    let from_hulls = std::iter::once_with(move || between_hulls(a, b));
    let likely = [hints.combined, hints.open_side].into_iter().chain(from_hulls).take(count);
    let axes = DVec3::AXES.into_iter().chain(DVec3::AXES.map(|axis| -axis)).take(count);
    [first].into_iter().chain(likely).chain([-first]).chain(axes)
}

/// What the parts that touch suggest.
#[derive(Clone, Copy, Default)]
struct Hints {
    deepest: Option<Witness>,
    /// A move that gives each part in turn what is still missing of its own.
    combined: DVec3,
    /// The sum of the parts' normals, each turned towards the other shape.
    open_side: DVec3,
}

impl Hints {
    fn new<'a, C: Composite<'a>>(
        a: C,
        b: &Operand<'_>,
        center: DVec3,
        part_contact: impl Fn(&C::Candidate<'_>) -> Option<Witness>,
    ) -> Self {
        let mut hints = Self::default();
        a.each(b, NEAR, 0.0, |candidate| {
            if let Some(contact @ Witness { value: depth, normal, .. }) = part_contact(candidate) {
                hints.combined += normal * (depth - normal.dot(hints.combined)).at_least(0.0);
                hints.open_side += C::triangle(candidate).map_or(normal, |triangle| {
                    let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|it| it.as_dvec3());
                    let face = steady_normal(a, b, c).normalize_or_zero();
                    face * 1f64.copysign(face.dot(center - a))
                });
                if hints.deepest.as_ref().is_none_or(|deepest| depth > deepest.value) {
                    hints.deepest = Some(C::named(candidate, contact));
                }
            }
            0.0
        });
        hints
    }
}

/// For a buried shape, the way to the closest triangle.
fn towards_surface<'a>(a: impl Composite<'a>, b: &Operand<'_>) -> DVec3 {
    let Some(Buried { solid, point, in_a, .. }) = buried(a, b, DVec3::ZERO) else {
        return DVec3::ZERO;
    };
    point_depth(solid, point).map_or(DVec3::ZERO, |it| if in_a { it.normal } else { -it.normal })
}

/// The penetration of a point in a solid mesh: the way to the closest triangle. `None` if the point
/// is on the surface.
pub fn point_depth(solid: Instance<'_>, point: Point) -> Option<Witness> {
    let proxy = Proxy::sphere(point.as_dvec3(), 0.0);
    let to_triangle = |candidate: &Candidate<'_>, _| {
        let Distance { witness, touching } =
            ClosestCores::triangle_point(candidate.triangle, point.as_dvec3()).distance();
        Some((witness, touching != Sure(false)))
    };
    let Distance { witness, touching } =
        distance(solid.solid(false), &Operand::Primitive(Primitive::Convex(&proxy)), to_triangle)?;
    let normal = (-witness.normal).try_normalize().filter(|_| touching == Sure(false))?;
    Some(Witness { normal, ..witness })
}

/// The way that parts the two convex hulls, which is the best of all if the shapes are convex.
fn between_hulls<'a>(a: impl Composite<'a>, b: &Operand<'_>) -> DVec3 {
    let hull = a.convex_hull();
    match *b {
        Operand::Primitive(b) => b.penetration(&hull).normal,
        Operand::Mesh(b) => convex::penetration::penetration(&hull, &Proxy::mesh_hull(b)).normal,
    }
}
