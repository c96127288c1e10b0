//! Which pair of shapes goes to which method.
//!
//! Each query puts its two shapes in order, and is then one `match`: a formula if the pair has one,
//! a loop over the parts for a compound or a mesh, a projection for a plane, and GJK for all the
//! rest. A compound's part may be any shape, so its query comes back through here.

pub mod manifolds;
mod round;
pub mod triangle;

use crate::{
    cast,
    closest::{cores::ClosestCores, precise},
    composite::{
        self,
        candidates::{Candidate, Composite, Operand, Wanted},
        compound_ray,
        depth_along::DepthAlong,
        distance::{capsule_is_within, overlaps_sphere},
        penetration::point_depth,
        ray::{any_hit, filtered_hit, first_hit},
        seams,
    },
    convex::{
        self,
        proxy::{BoundingSphere, Proxy},
    },
    filter::{Filter, TriangleCandidate},
    filtered::Filtered::Sure,
    motion::{LinearSweep, Motion},
    overlap, plane,
    primitive::Primitive,
    ray::swept,
    ray_input::Cast,
    results::{Contact, RayHit, Separation, SignedDistance, SweepHit, TurningHit},
    sat::{self, penetration::Cuboid},
    shape::{
        AsShape, Part, Parts,
        ShapeRef::{self, *},
    },
    tolerance::SEAM,
    turning::{Impact, Trajectory, TurningSweep},
    witness::{Distance, Witness},
};
use carom_math::{
    glam::{DVec3, Quat, Vec3},
    portable::Float,
};
use carom_mesh::Instance;
use triangle::mesh_penetration;

// ANCHOR: overlaps
#[inline(always)] // Where the shapes' types are known, the `match` then costs nothing.
pub fn overlaps(a: ShapeRef<'_>, b: ShapeRef<'_>) -> bool {
    match (a, b) {
        (Sphere(a), Sphere(b)) => overlap::sphere_sphere(a, b),
        (Aabb(a), Aabb(b)) => overlap::aabb_aabb(a, b),
        (Obb(a), Obb(b)) => overlap::obb_obb(a, b),
        (Capsule(a), Capsule(b)) => overlap::capsule_capsule(a, b),
        (Triangle(a), Triangle(b)) => overlap::triangle_triangle(a, b),
        (Plane(a), Plane(b)) => overlap::plane_plane(a, b),
        (Sphere(s), Point(p)) | (Point(p), Sphere(s)) => overlap::sphere_point(s, *p),
        (Sphere(s), Aabb(b)) | (Aabb(b), Sphere(s)) => overlap::sphere_aabb(s, b),
        (Sphere(s), Obb(b)) | (Obb(b), Sphere(s)) => overlap::sphere_obb(s, b),
        (Sphere(s), Capsule(c)) | (Capsule(c), Sphere(s)) => overlap::sphere_capsule(s, c),
        (Sphere(s), Triangle(t)) | (Triangle(t), Sphere(s)) => overlap::sphere_triangle(s, t),
        (Sphere(s), Plane(p)) | (Plane(p), Sphere(s)) => overlap::sphere_plane(s, p),
        (Aabb(b), Point(p)) | (Point(p), Aabb(b)) => overlap::aabb_point(b, *p),
        (Obb(b), Point(p)) | (Point(p), Obb(b)) => overlap::obb_point(b, *p),
        (Aabb(b), Obb(o)) | (Obb(o), Aabb(b)) => overlap::aabb_obb(b, o),
        (Aabb(b), Plane(p)) | (Plane(p), Aabb(b)) => overlap::aabb_plane(b, p),
        (Aabb(b), Triangle(t)) | (Triangle(t), Aabb(b)) => overlap::aabb_triangle(b, t),
        (Obb(b), Triangle(t)) | (Triangle(t), Obb(b)) => overlap::obb_triangle(b, t),
        (Plane(p), Triangle(t)) | (Triangle(t), Plane(p)) => overlap::plane_triangle(p, t),
        (Mesh(m), Sphere(s)) | (Sphere(s), Mesh(m)) => overlaps_sphere(m.instance(), s),
        (Mesh(m), Capsule(c)) | (Capsule(c), Mesh(m)) => capsule_is_within(m.instance(), c, 0.0),
        (Mesh(m), Ray(r)) | (Ray(r), Mesh(m)) => any_hit(m.instance(), &r.into()),
        (Mesh(m), Segment(s)) | (Segment(s), Mesh(m)) => any_hit(m.instance(), &s.into()),
        (HeightField(h), Ray(r)) | (Ray(r), HeightField(h)) => any_hit(h.instance(), &r.into()),
        (HeightField(h), Segment(s)) | (Segment(s), HeightField(h)) => {
            any_hit(h.instance(), &s.into())
        }
        (a, b) => is_within(a, b, 0.0),
    }
}
// ANCHOR_END: overlaps

pub fn is_within(a: ShapeRef<'_>, b: ShapeRef<'_>, tolerance: f32) -> bool {
    is_within_by(a, b, tolerance, |a, b| {
        convex::distance::is_within(a, b, tolerance, &LinearSweep::STILL)
    })
}

/// `gjk` answers for the convex pairs that have no formula.
#[inline]
pub fn is_within_by(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    tolerance: f32,
    gjk: impl FnOnce(&Proxy<'_>, &Proxy<'_>) -> bool,
) -> bool {
    let ((a, b, _), reach, still) = (in_order(&a, &b), tolerance.into(), &LinearSweep::STILL);
    match (a, b) {
        _ if let Some(Sure(is_within)) = closest_cores(a, b).map(|it| it.is_within(tolerance)) => {
            is_within
        }
        _ if a.is_compound() => with_parts(a, b, reach, |parts, other| {
            composite::distance::is_within(parts, other, tolerance, |part, _| {
                is_within_margin(&part.shape, b, tolerance)
            })
        }),
        (_, Capsule(b)) if let Some(it) = a.with_mesh(|a| capsule_is_within(a, b, tolerance)) => it,
        _ if a.is_mesh() => with_mesh(a, b, reach, |a, b| {
            composite::distance::is_within(a, b, tolerance, triangle::is_within)
        }),
        (Plane(a), Plane(b)) => plane::planes::is_within(a, b, tolerance, still),
        (_, Plane(b)) => with_plane(a, b, reach, |a| {
            plane::convex::is_within(a, b, tolerance, &LinearSweep::STILL)
        }),
        _ => with_proxies(a, b, reach, gjk),
    }
}

#[inline(always)] // As `overlaps`.
pub fn distance(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Separation {
    let general = || any_distance(a, b);
    match (a, b) {
        (Sphere(a), Sphere(b)) => round::distance::<false, _>(a, b, general),
        (Capsule(a), Sphere(b)) => round::distance::<false, _>(a, b, general),
        (Sphere(a), Capsule(b)) => round::distance::<true, _>(b, a, general),
        (Capsule(a), Capsule(b)) => round::distance::<false, _>(a, b, general),
        _ => general(),
    }
}

fn any_distance(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Separation {
    distance_by(a, b, cold_distance)
}

#[inline]
fn cold_distance(a: &Proxy<'_>, b: &Proxy<'_>) -> Option<Distance> {
    convex::distance::distance(a, b, f64::INFINITY)
}

/// The closest points of shapes in any order, and whether they touch.
fn closest_points(a: &ShapeRef<'_>, b: &ShapeRef<'_>) -> (Witness, bool) {
    let (a, b, swapped) = in_order(a, b);
    ordered_distance(a, b, cold_distance, |witness, touching| {
        (witness.swapped_if(swapped), touching)
    })
}

/// `gjk` answers for the convex pairs that have no formula.
#[inline]
pub fn distance_by(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    gjk: impl FnOnce(&Proxy<'_>, &Proxy<'_>) -> Option<Distance>,
) -> Separation {
    let (a, b, swapped) = in_order(&a, &b);
    ordered_distance(
        a,
        b,
        gjk,
        #[inline(always)]
        move |witness, touching| witness.swapped_if(swapped).separation(touching),
    )
}

/// Hands `finish` the closest points, and whether the shapes touch.
#[inline(always)] // Handing a witness back through memory doubles the time of a formula.
fn ordered_distance<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    gjk: impl FnOnce(&Proxy<'_>, &Proxy<'_>) -> Option<Distance>,
    finish: impl FnOnce(Witness, bool) -> T,
) -> T {
    let distance = match (a, b) {
        _ if let Some(cores) = closest_cores(a, b) => {
            return settled(a, b, cores.distance(), finish);
        }
        _ if a.is_compound() => with_parts(a, b, 0.0, |parts, other| {
            composite::distance::distance(parts, other, |it, _| Some(closest_points(&it.shape, b)))
        }),
        _ if a.is_mesh() => with_mesh(a, b, 0.0, triangle::mesh_distance),
        (Plane(a), Plane(b)) => Some(plane::planes::distance(a, b)),
        (_, Plane(plane)) => {
            return with_plane(a, plane, 0.0, |proxy| {
                settled(a, b, plane::convex::distance(proxy, plane), finish)
            });
        }
        _ => with_proxies(a, b, 0.0, gjk),
    };
    // Only an invalid shape has no distance.
    settled(a, b, distance.unwrap_or(Distance::zero_at(DVec3::ZERO)), finish)
}

/// Settles whether the shapes touch, if that was too close to call, and then calls `finish`.
#[inline(always)] // Likewise.
fn settled<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    Distance { witness, touching }: Distance,
    finish: impl FnOnce(Witness, bool) -> T,
) -> T {
    finish(witness, touching.unwrap_or_else(|| settle_overlap(a, b)))
}

#[inline(always)] // As `overlaps`.
pub fn contact(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Option<Contact> {
    let general = || any_contact(a, b);
    match (a, b) {
        (Sphere(a), Sphere(b)) => round::contact::<false, _>(a, b, general),
        (Capsule(a), Sphere(b)) => round::contact::<false, _>(a, b, general),
        (Sphere(a), Capsule(b)) => round::contact::<true, _>(b, a, general),
        (Capsule(a), Capsule(b)) => round::contact::<false, _>(a, b, general),
        _ => general(),
    }
}

fn any_contact(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Option<Contact> {
    let (a, b, swapped) = in_order(&a, &b);
    Some(ordered_contact(a, b)?.swapped_if(swapped).contact())
}

#[inline(always)] // Likewise.
fn ordered_contact(a: &ShapeRef<'_>, b: &ShapeRef<'_>) -> Option<Witness> {
    let overlap = || settle_overlap(a, b);
    let by_gjk = || with_proxies(a, b, 0.0, |a, b| convex::penetration::contact(a, b, overlap));
    match (a, b) {
        // This pair's formula costs as much as GJK, and is no help once the cores overlap.
        (Obb(_), Segment(_) | Capsule(_)) => by_gjk(),
        (Aabb(_) | Obb(_), Aabb(_) | Obb(_)) if !overlap() => None,
        _ if let (Some(a), Some(b)) = (Cuboid::new(*a), Cuboid::new(*b))
            && let Sure(witness) = sat::penetration::box_box(&a, &b) =>
        {
            Some(witness)
        }
        _ if let Some(Sure(witness)) = closest_cores(a, b).map(|it| it.penetration()) => witness,
        _ if a.is_compound() => overlap().then(|| compound_penetration(a, b)),
        _ if a.is_mesh() => overlap().then(|| with_mesh(a, b, 0.0, mesh_penetration)),
        (Plane(a), Plane(b)) => overlap().then(|| plane::planes::penetration(a, b)),
        (_, Plane(b)) => with_plane(a, b, 0.0, |a| plane::convex::contact(a, b, overlap)),
        _ => by_gjk(),
    }
}

fn compound_penetration(a: &ShapeRef<'_>, b: &ShapeRef<'_>) -> Witness {
    let part_contact = |part: &Part<'_>| {
        let (a, b, swapped) = in_order(&part.shape, b);
        Some(ordered_contact(a, b)?.swapped_if(swapped))
    };
    let witness = with_parts(a, b, 0.0, |parts, other| {
        composite::penetration::penetration(
            parts,
            other,
            part_contact,
            |_, direction, travelled| hop(a, b, direction, travelled),
        )
    });
    witness.unwrap_or(Witness::NOTHING)
}

/// Where `b` gets clear of a piece of `a`, a bounded shape, that still holds it once it has
/// `travelled` along `direction`.
fn hop(a: &ShapeRef<'_>, b: &ShapeRef<'_>, direction: DVec3, travelled: f64) -> Option<Witness> {
    if (b.is_compound() || b.is_mesh()) && in_order(a, b).2 {
        return Some(hop(b, a, -direction, travelled)?.swapped_if(true));
    }
    let proxy = &Proxy::new(*a);
    with_operand(b, a, 0.0, |other| {
        let along = DepthAlong::new(proxy.bound, other);
        match Parts::of(*a) {
            Some(parts) => along.past_a_part(&parts, direction * travelled, |part| {
                hop(&part.shape, b, direction, travelled)
            }),
            None if a.is_mesh() => a.with_mesh(|a| along.past_mesh(a, direction, travelled))?,
            None => along.past_convex(proxy, direction, travelled),
        }
    })
}

pub fn signed_distance(a: ShapeRef<'_>, b: ShapeRef<'_>) -> SignedDistance {
    let (a, b, swapped) = in_order(&a, &b);
    let (closest, touching) = closest_points(a, b);
    let witness = match *b {
        _ if !touching => closest,
        Point(&point) if let Some(Some(witness)) = a.with_mesh(|a| point_depth(a, point)) => {
            witness
        }
        _ => ordered_contact(a, b).unwrap_or(closest),
    };
    witness.swapped_if(swapped).signed_distance(touching)
}

pub fn sweep(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    sweep: LinearSweep,
    filter: Option<Filter<'_>>,
) -> Option<SweepHit> {
    time_of_impact(&a, &b, &sweep, filter, |hit| hit.sweep_hit(sweep.motions[0]))
}

/// Hands `finish` the hit, if there is one.
#[inline(always)] // As `ordered_distance`.
fn time_of_impact<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    given: &LinearSweep,
    filter: Option<Filter<'_>>,
    finish: impl FnOnce(Witness) -> T,
) -> Option<T> {
    let (a, b, swapped) = in_order(a, b);
    let sweep = if swapped { &given.swapped() } else { given };
    let in_order = filter.map(|keeps| move |it: TriangleCandidate| keeps(it.swapped_if(swapped)));
    let filter = in_order.as_ref().map(|it| it as Filter<'_>);
    let (motion, reach, any_touch) = (sweep.relative, sweep.reach(), !sweep.closing_only);
    let witness = match (a, b) {
        _ if any_touch
            && let (Some((a, r)), Some((b, s))) = (as_sphere(a), as_sphere(b))
            && let Sure(hit) = swept::spheres([a, b], [r, s], motion) =>
        {
            hit
        }
        (Aabb(a), Aabb(b)) if any_touch && let Sure(hit) = swept::aabbs(a, b, motion) => hit,
        _ if a.is_compound() => with_parts(a, b, reach, |parts, other| {
            composite::sweep::first_hit(parts, other, sweep, |part, limit| {
                part_sweep(parts, part, b, sweep, filter)
                    .filter(|hit| hit.value.at_most(1.0) <= limit)
            })
        }),
        _ if a.is_mesh() => {
            with_mesh(a, b, reach, |a, b| composite::sweep::on_mesh(a, b, sweep, filter))
        }
        (Plane(a), Plane(b)) => plane::planes::sweep(a, b, sweep),
        (_, Plane(b)) => {
            return with_plane(a, b, reach, |a| {
                Some(finish(plane::convex::sweep(a, b, sweep, 1.0)?.swapped_if(swapped)))
            });
        }
        _ => with_proxies(a, b, reach, |first, second| {
            // Shapes within rounding of each other may have no contact.
            let penetration = || convex::penetration::penetration(first, second);
            convex::sweep::sweep(first, second, sweep, 1.0, || {
                ordered_contact(a, b).unwrap_or_else(penetration)
            })
        }),
    };
    Some(finish(witness?.swapped_if(swapped)))
}

/// The hit on one part. A closing sweep does not catch on a seam with another.
fn part_sweep(
    parts: &Parts<'_>,
    part: &Part<'_>,
    b: &ShapeRef<'_>,
    sweep: &LinearSweep,
    filter: Option<Filter<'_>>,
) -> Option<Witness> {
    let in_part = filter.map(|keeps| move |it: TriangleCandidate| keeps(it.in_part(part.index)));
    let filter = in_part.as_ref().map(|it| it as Filter<'_>);
    let hit_by = |b: &ShapeRef<'_>| time_of_impact(&part.shape, b, sweep, filter, |hit| hit);
    let hit = hit_by(b)?;
    if !sweep.closing_only {
        return Some(hit);
    }
    let then = b.posed((sweep.relative * hit.value).as_vec3(), Quat::IDENTITY);
    let lift = seams::lift(parts, part.index, Proxy::new(*b).bound, &hit, |neighbour| {
        let it = signed_distance(neighbour.shape, then.as_shape());
        Witness::signed(it.distance.into(), it.normal.as_dvec3(), it.point_a.as_dvec3())
    });
    let Some(lift) = lift else { return Some(hit) };
    let lifted = hit_by(&b.posed(lift.as_vec3(), Quat::IDENTITY).as_shape())?;
    Some(if lifted.value > hit.value { lifted } else { Witness { normal: lifted.normal, ..hit } })
}

pub fn sweep_turning(a: ShapeRef<'_>, b: ShapeRef<'_>, motions: [Motion; 2]) -> Option<TurningHit> {
    if motions[0].validate_for(&a).and(motions[1].validate_for(&b)).is_err() {
        return Some(Witness::NOTHING.turning_hit(false));
    }
    // With no turn, or no time for one, it is a plain sweep.
    if motions.iter().all(|motion| motion.turn() == Vec3::ZERO) || settle_overlap(&a, &b) {
        let linear = LinearSweep::new(motions.map(|motion| motion.translation()), false);
        return sweep(a, b, linear, None).map(TurningHit::from);
    }
    let impact = turning_impact(&a, &b, motions, 1.0)?;
    Some(impact.witness.turning_hit(impact.converged))
}

/// The impact by time `end` of shapes that start apart.
fn turning_impact(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    motions: [Motion; 2],
    end: f64,
) -> Option<Impact> {
    let (a, b, swapped) = in_order(a, b);
    let motions = [swapped, !swapped].map(|is_second| motions[usize::from(is_second)]);
    let trajectory = |shape: ShapeRef<'_>, motion: &Motion| {
        let of_mesh = shape.with_mesh(|mesh| Trajectory::new(motion, &Proxy::mesh_hull(mesh)));
        let stand_in = Parts::of(shape).map(|parts| parts.loose_bounds());
        of_mesh.unwrap_or_else(|| {
            Trajectory::new(motion, &Proxy::new(stand_in.as_ref().map_or(shape, Aabb)))
        })
    };
    let sweep = &TurningSweep { a: trajectory(*a, &motions[0]), b: trajectory(*b, &motions[1]) };
    let (reach, step) = (sweep.reach(), 0.0..end);
    let impact = match b {
        _ if a.is_compound() => with_parts(a, b, reach, |parts, other| {
            let reach = reach + BoundingSphere::around(&parts.loose_bounds()).magnitude() * SEAM;
            composite::turning::earliest(parts, other, reach, end, |part, end| {
                turning_impact(&part.shape, b, motions, end)
            })
        }),
        _ if a.is_mesh() => {
            with_mesh(a, b, reach, |a, b| composite::turning::time_of_impact(a, b, sweep, step))
        }
        Plane(b) => sweep.time_of_impact(&Proxy::new(*a), &Primitive::Plane(b), step),
        _ => with_proxies(a, b, reach, |a, b| sweep.time_of_impact(a, &Primitive::Convex(b), step)),
    }?;
    Some(Impact { witness: impact.witness.swapped_if(swapped), ..impact })
}

#[inline(always)] // Where the shape's type is known, the `match` then costs nothing.
pub fn raycast(shape: ShapeRef<'_>, cast: impl Into<Cast>) -> Option<RayHit> {
    match shape {
        Mesh(mesh) => first_hit(mesh.instance(), &cast.into()),
        Triangle(triangle) => cast::triangle(triangle, cast),
        Plane(plane) => cast::plane(plane, cast),
        Sphere(sphere) => cast::sphere(sphere, cast),
        Aabb(aabb) => cast::aabb(aabb, cast),
        Obb(obb) => cast::obb(obb, cast),
        Capsule(capsule) => cast::capsule(capsule, cast),
        Cylinder(cylinder) => cast::cylinder(cylinder, cast),
        Cone(cone) => cast::cone(cone, cast),
        Ellipsoid(ellipsoid) => cast::ellipsoid(ellipsoid, cast),
        HeightField(field) => first_hit(field.instance(), &cast.into()),
        Posed(_) if shape.is_mesh() => shape.with_mesh(|mesh| first_hit(mesh, &cast.into()))?,
        _ if shape.is_compound() => raycast_filtered(shape, &cast.into(), None),
        other => cast::convex::convex(other, &cast.into()),
    }
}

pub fn raycast_filtered(
    shape: ShapeRef<'_>,
    cast: &Cast,
    filter: Option<Filter<'_>>,
) -> Option<RayHit> {
    let Some(parts) = &Parts::of(shape) else {
        let on_mesh = filter.and_then(|it| shape.with_mesh(|mesh| filtered_hit(mesh, cast, it)));
        return on_mesh.unwrap_or_else(|| raycast(shape, *cast));
    };
    let part_hit = |part: &Part<'_>, cast: &Cast| {
        let in_part =
            filter.map(|keeps| move |it: TriangleCandidate| keeps(it.in_part(part.index)));
        raycast_filtered(part.shape, cast, in_part.as_ref().map(|it| it as Filter<'_>))
    };
    let holds = |part: ShapeRef<'_>, point| {
        !(filter.is_some() && part.is_mesh()) && settle_overlap(&part, &Point(&point))
    };
    if !cast.is_solid()
        && let Some(exit) = compound_ray::exit(parts, cast, holds, part_hit)
    {
        return (exit.distance <= cast.reach() as f32).then_some(exit);
    }
    compound_ray::first_hit(parts, cast, part_hit)
}

/// The closest points of the cores, for the ordered pairs that have a formula.
#[inline(always)] // Each query uses only a part of the result.
fn closest_cores(a: &ShapeRef<'_>, b: &ShapeRef<'_>) -> Option<ClosestCores> {
    let (cores, radius_b) = if let Some((center, radius)) = as_sphere(b) {
        let solid = |closest, anchor| ClosestCores::solid_point(closest, anchor, center);
        let cores = match *a {
            Point(&point) | Sphere(&carom_math::Sphere { center: point, .. }) => {
                ClosestCores::point_point(point.as_dvec3(), center)
            }
            Aabb(aabb) => solid(precise::on_aabb(aabb, center), aabb.min),
            Obb(obb) => solid(precise::on_obb(obb, center), obb.center()),
            Cylinder(cylinder) => solid(precise::on_cylinder(cylinder, center), cylinder.a),
            Cone(cone) => solid(precise::on_cone(cone, center), cone.base),
            Ellipsoid(egg) => solid(precise::on_ellipsoid(egg, center), egg.center()),
            Triangle(triangle) => ClosestCores::triangle_point(triangle, center),
            _ => ClosestCores::segment_point(as_segment(a, b)?, center),
        };
        (cores, radius)
    } else {
        let cores = match (a, b) {
            (Aabb(a), Aabb(b)) => ClosestCores::aabb_aabb(a, b),
            (_, Plane(plane)) => ClosestCores::point_plane(as_sphere(a)?.0, plane),
            (Obb(obb), Segment(_) | Capsule(_)) => {
                ClosestCores::obb_segment(obb, as_segment(b, a)?)
            }
            (_, Segment(_) | Capsule(_) | Ray(_)) => {
                ClosestCores::segment_segment(as_segment(a, b)?, as_segment(b, a)?)
            }
            _ => return None,
        };
        (cores, b.radius())
    };
    Some(cores.with_radii([a.radius(), radius_b]))
}

/// Visits each triangle of a mesh among the shapes that is within `tolerance` of the other shape,
/// and says whether the mesh was the second.
pub fn each_within(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    tolerance: f32,
    mut visit: impl FnMut(&Candidate<'_>, bool),
) {
    let (a, b, swapped) = in_order(&a, &b);
    if !a.is_mesh() {
        return;
    }
    with_mesh(a, b, tolerance.into(), |a, b| {
        composite::distance::each_within(a, b, tolerance, triangle::is_within, |it| {
            visit(it, swapped)
        });
    });
}

/// Visits each part of a compound among the shapes that may be within `tolerance` of the other
/// shape, with that shape and whether the compound was the second. Says whether there was one.
pub fn each_part(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    tolerance: f32,
    mut visit: impl FnMut(&Part<'_>, ShapeRef<'_>, bool),
) -> bool {
    let ((a, b, swapped), reach) = (in_order(&a, &b), tolerance.into());
    if a.is_compound() {
        with_parts(a, b, reach, |parts, other| {
            parts.each(other, Wanted::All, reach, |part| {
                visit(part, *b, swapped);
                reach
            });
        });
    }
    a.is_compound()
}

fn is_within_margin(a: &ShapeRef<'_>, b: &ShapeRef<'_>, margin: f32) -> bool {
    if margin > 0.0 { is_within(*a, *b, margin) } else { settle_overlap(a, b) }
}

/// [`overlaps`], out of line, for a close call.
#[inline(never)]
fn settle_overlap(a: &ShapeRef<'_>, b: &ShapeRef<'_>) -> bool {
    overlaps(*a, *b)
}

/// The two shapes with a compound or else a mesh first, and a plane or else the simpler core last,
/// which halves the tables. Also says whether that swapped them. Swapping copies would double the
/// time of a formula.
#[inline]
fn in_order<'a>(
    a: &'a ShapeRef<'a>,
    b: &'a ShapeRef<'a>,
) -> (&'a ShapeRef<'a>, &'a ShapeRef<'a>, bool) {
    let rank = |shape: &ShapeRef<'_>| match shape {
        _ if shape.is_compound() => -1,
        _ if shape.is_mesh() => 0,
        Segment(_) | Capsule(_) | Ray(_) => 2,
        Point(_) | Sphere(_) => 3,
        Plane(_) => 4,
        _ => 1,
    };
    if rank(a) <= rank(b) { (a, b, false) } else { (b, a, true) }
}

#[inline]
fn as_sphere(shape: &ShapeRef<'_>) -> Option<(DVec3, f64)> {
    match shape {
        Point(point) => Some((point.as_dvec3(), 0.0)),
        Sphere(sphere) => Some((sphere.center.as_dvec3(), sphere.radius.into())),
        _ => None,
    }
}

/// The core of a segment or a capsule, or as much of a ray as can be closest to `other`.
#[inline]
fn as_segment(shape: &ShapeRef<'_>, other: &ShapeRef<'_>) -> Option<[DVec3; 2]> {
    match shape {
        Segment(segment) => Some([segment.a.as_dvec3(), segment.b.as_dvec3()]),
        Capsule(capsule) => Some([capsule.a.as_dvec3(), capsule.b.as_dvec3()]),
        Ray(ray) => Some(Proxy::ray_ends(ray, Proxy::ray_length(ray, other, 0.0))),
        _ => None,
    }
}

/// Hands `query` the proxies of two convex shapes, good for a tolerance or a motion up to `reach`.
#[inline(never)] // Keeps their stack frame out of the formulas' way.
fn with_proxies<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    reach: f64,
    query: impl FnOnce(&Proxy<'_>, &Proxy<'_>) -> T,
) -> T {
    query(&Proxy::facing(a, b, reach), &Proxy::facing(b, a, reach))
}

/// Likewise for a convex shape, `a`, that is to meet a plane.
#[inline(never)]
fn with_plane<T>(
    a: &ShapeRef<'_>,
    b: &carom_math::Plane,
    reach: f64,
    query: impl FnOnce(&Proxy<'_>) -> T,
) -> T {
    query(&plane::convex::proxy(a, b, reach))
}

/// Likewise for a mesh, `a`, and any shape.
#[inline(never)]
fn with_mesh<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    reach: f64,
    query: impl FnOnce(Instance<'_>, &Operand<'_>) -> T,
) -> T {
    with_operand(b, a, reach, |b| a.with_mesh(|a| query(a, b))).expect("the caller matched a mesh")
}

/// Likewise for a compound, `a`.
#[inline(never)]
fn with_parts<T>(
    a: &ShapeRef<'_>,
    b: &ShapeRef<'_>,
    reach: f64,
    query: impl FnOnce(&Parts<'_>, &Operand<'_>) -> T,
) -> T {
    let parts = &Parts::of(*a).expect("the caller matched a compound");
    with_operand(b, a, reach, |b| query(parts, b))
}

/// Hands `query` a shape as `other`, a composite shape, sees it.
#[inline]
fn with_operand<T>(
    shape: &ShapeRef<'_>,
    other: &ShapeRef<'_>,
    reach: f64,
    query: impl FnOnce(&Operand<'_>) -> T,
) -> T {
    if shape.is_mesh() {
        return shape.with_mesh(|mesh| query(&Operand::Mesh(mesh))).expect("it is a mesh");
    }
    let stand_in =
        shape.is_compound().then(|| Parts::of(*shape)).flatten().map(|it| it.loose_bounds());
    let proxy = &Proxy::facing(&stand_in.as_ref().map_or(*shape, Aabb), other, reach);
    query(&Operand::Primitive(match shape {
        Plane(plane) => Primitive::Plane(plane),
        _ => Primitive::Convex(proxy),
    }))
}
