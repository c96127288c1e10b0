//! The queries that users call. `dispatch` says which method answers each pair of shapes.

use crate::{
    dispatch,
    filter::TriangleCandidate,
    manifold::results::Manifolds,
    motion::{LinearSweep, Motion},
    ray_input::Cast,
    region::{self, AsRegion},
    results::{Closest, Contact, RayHit, Separation, SignedDistance, SweepHit, TurningHit},
    shape::{AsShape, ShapeRef},
};
use carom_math::{Point, glam::Vec3, portable::Float};
use carom_mesh::Instance;

/// Whether the shapes share a point. Touching counts.
///
/// Each is an [`AsShape`], a [`Cast`] or a [`Frustum`](carom_math::Frustum). A cast overlaps the
/// shapes that [`raycast`] would hit. A frustum's answer is not exact: it is good to the rounding of
/// its planes.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let at = |x: f32| Sphere::new(Vec3::X * x, 1.0);
/// assert!(overlaps(&at(0.0), &at(2.0)) && !overlaps(&at(0.0), &at(2.0_f32.next_up())));
///
/// let sight = Cast::from(Ray::new(Vec3::ZERO, Vec3::X)).max_distance(5.0);
/// assert!(overlaps(&sight, &at(6.0)) && !overlaps(&sight, &at(7.0)));
/// let view = Camera::look_at(Vec3::ZERO, Vec3::X, Vec3::Y).frustum();
/// assert!(overlaps(&view, &at(6.0)) && !overlaps(&view, &at(-6.0)));
/// ```
#[inline(always)] // Where the shapes' types are known, choosing the method then costs nothing.
pub fn overlaps(a: &impl AsRegion, b: &impl AsRegion) -> bool {
    region::overlaps(a.as_region(), b.as_region())
}

/// Whether the shapes are at most `tolerance` apart, as exactly as [`overlaps`]. A negative
/// tolerance counts as zero.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let (ball, floor) = (Sphere::new(Vec3::Y * 3.0, 1.0), Plane::new(Vec3::Y, 0.0));
/// assert!(within(&ball, &floor, 2.0) && !within(&ball, &floor, 1.99));
/// ```
#[inline]
pub fn within(a: &impl AsShape, b: &impl AsShape, tolerance: f32) -> bool {
    if tolerance > 0.0 {
        tolerance.is_infinite() || dispatch::is_within(a.as_shape(), b.as_shape(), tolerance)
    } else {
        overlaps(a, b)
    }
}

/// Whether the shape holds the point, its surface included. Any mesh, solid or not, holds what it
/// encloses.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// assert!(contains(&Aabb::new(Vec3::ZERO, Vec3::ONE), Vec3::X));
/// ```
#[inline]
pub fn contains(shape: &impl AsShape, point: Point) -> bool {
    contains_within(shape, point, 0.0)
}

/// Like [`contains`], counting a point up to `tolerance` outside.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// assert!(contains_within(&Segment::new(Vec3::ZERO, Vec3::X), Vec3::splat(0.01), 0.02));
/// ```
#[inline]
pub fn contains_within(shape: &impl AsShape, point: Point, tolerance: f32) -> bool {
    if shape.as_shape().is_compound() {
        return in_any_part(shape.as_shape(), point, tolerance);
    }
    let is_near = within(shape, &point, tolerance);
    let is_in_mesh = |mesh: Instance<'_>| is_near || (!mesh.is_solid() && mesh.encloses(point));
    shape.as_shape().with_mesh(is_in_mesh).unwrap_or(is_near)
}

fn in_any_part(compound: ShapeRef<'_>, point: Point, tolerance: f32) -> bool {
    let (mut holds, reach) = (false, tolerance.clamp(0.0, f32::MAX).at_least(0.0));
    dispatch::each_part(compound, point.as_shape(), reach, |part, _, _| {
        holds = holds || contains_within(&part.shape, point, tolerance);
    });
    holds
}

/// The point of the shape that is nearest to `point`; inside a solid, that is `point` itself.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let near = closest_point(&Sphere::new(Vec3::ZERO, 1.0), Vec3::X * 5.0);
/// assert_eq!((near.point, near.distance), (Vec3::X, 4.0));
/// ```
#[inline]
pub fn closest_point(shape: &impl AsShape, point: Point) -> Closest {
    let Separation { distance, point_a, triangle_a, part_a, .. } = distance(shape, &point);
    let point = if distance == 0.0 { point } else { point_a };
    Closest { point, distance, triangle: triangle_a, part: part_a }
}

/// How far apart the shapes are, and a nearest pair of points.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let gap = distance(&Sphere::new(Vec3::ZERO, 1.0), &Plane::new(Vec3::X, 3.0));
/// assert_eq!((gap.distance, gap.point_a, gap.point_b), (2.0, Vec3::X, Vec3::X * 3.0));
/// ```
#[inline(always)] // Where the shapes' types are known, choosing the method then costs nothing.
pub fn distance(a: &impl AsShape, b: &impl AsShape) -> Separation {
    dispatch::distance(a.as_shape(), b.as_shape())
}

/// The distance between the shapes, which is negative by the depth of their [`contact`] if they
/// overlap, and the direction in which it grows.
///
/// For a point inside a solid mesh it is minus the distance to the surface. A plane and a mesh that
/// is not solid are surfaces, so both of their sides are positive.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let ball = Sphere::new(Vec3::ZERO, 2.0);
/// let [outside, inside] = [5.0, 0.5].map(|x| signed_distance(&ball, &(Vec3::X * x)));
/// assert_eq!((outside.distance, inside.distance, inside.normal), (3.0, -1.5, Vec3::X));
/// ```
#[inline]
pub fn signed_distance(a: &impl AsShape, b: &impl AsShape) -> SignedDistance {
    dispatch::signed_distance(a.as_shape(), b.as_shape())
}

/// Where a ray or a segment first touches the shape. One that starts in a solid hits at distance 0;
/// see [`Cast`].
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let down = Ray::new(Vec3::Y * 9.0, Vec3::NEG_Y);
/// let hit = raycast(&Sphere::new(Vec3::ZERO, 1.0), down).unwrap();
/// assert_eq!((hit.distance, hit.point, hit.normal), (8.0, Vec3::Y, Vec3::Y));
/// ```
#[inline(always)] // Where the shape's type is known, choosing the method then costs nothing.
pub fn raycast(shape: &impl AsShape, cast: impl Into<Cast>) -> Option<RayHit> {
    dispatch::raycast(shape.as_shape(), cast)
}

/// Like [`raycast`], but it goes through each triangle of a mesh or a height field that `keeps`
/// rejects. A solid mesh counts as its surface, and other shapes are hit as ever.
///
/// ```
/// # use carom_query::{*, glam::{Vec3, vec3}};
/// let floor = HeightField::new(2, 2, vec![0.0; 4], [1.0, 1.0])?;
/// let from_below = Ray::new(vec3(0.2, -1.0, 0.4), Vec3::Y);
/// assert!(raycast(&floor, from_below).is_some());
/// assert!(raycast_filtered(&floor, from_below, |it| it.side == Side::Front).is_none());
/// # Ok::<(), ShapeError>(())
/// ```
pub fn raycast_filtered(
    shape: &impl AsShape,
    cast: impl Into<Cast>,
    keeps: impl Fn(TriangleCandidate) -> bool,
) -> Option<RayHit> {
    dispatch::raycast_filtered(shape.as_shape(), &cast.into(), Some(&keeps))
}

/// How to push `b` clear of `a`; `None` if they do not overlap.
///
/// Between convex shapes it is the shortest push. With a mesh or a compound it is the shortest in
/// its direction, and clears every triangle or part at once; [`contacts`](crate::contacts) gives
/// one for each instead.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let push = contact(&Plane::new(Vec3::Y, 0.0), &Sphere::new(Vec3::Y * 0.75, 1.0)).unwrap();
/// assert_eq!((push.depth, push.normal), (0.25, Vec3::Y));
/// ```
#[inline(always)] // Where the shapes' types are known, choosing the method then costs nothing.
pub fn contact(a: &impl AsShape, b: &impl AsShape) -> Option<Contact> {
    dispatch::contact(a.as_shape(), b.as_shape())
}

/// The patches where the shapes meet or are at most `margin` apart, each as a normal and up to four
/// points for a solver.
///
/// Two convex shapes have one at most, a mesh one for each flat patch, a compound those of its
/// parts, and two unbounded shapes none. A negative margin counts as zero.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let (floor, brick) = (Plane::new(Vec3::Y, -0.25), Aabb::new(Vec3::ZERO, Vec3::ONE));
/// for manifold in manifolds(&floor, &brick, 0.5) {
///     assert_eq!((manifold.normal, manifold.points().len()), (Vec3::Y, 4));
///     assert!(manifold.points().iter().all(|point| point.distance == 0.25));
/// }
/// ```
#[inline]
pub fn manifolds(a: &impl AsShape, b: &impl AsShape, margin: f32) -> Manifolds {
    let (mut warm, mut patches, mut found) = Default::default();
    dispatch::manifolds::manifolds(
        a.as_shape(),
        b.as_shape(),
        margin,
        &mut warm,
        &mut patches,
        &mut found,
    );
    found
}

/// When two shapes first touch as each moves in a straight line by its motion; `None` if they never
/// do.
///
/// Touching at the start is a hit at time 0. A graze is a hit, and so is a touch at the very end.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let (wall, bullet) = (Plane::new(Vec3::X, 51.0), Sphere::new(Vec3::ZERO, 1.0));
/// assert_eq!(sweep(&wall, Vec3::ZERO, &bullet, Vec3::X * 200.0).unwrap().time, 0.25);
/// ```
#[inline]
pub fn sweep(
    a: &impl AsShape,
    motion_a: Vec3,
    b: &impl AsShape,
    motion_b: Vec3,
) -> Option<SweepHit> {
    dispatch::sweep(a.as_shape(), b.as_shape(), LinearSweep::new([motion_a, motion_b], false), None)
}

/// Like [`sweep`], but blind to a touch that the motion leaves or slides along. This is the one to
/// move things with.
///
/// A mesh is judged triangle by triangle and as a surface, so a box on its floor slides over the
/// seams and still hits its wall. A touch that never gets deeper than a few ULPs of the
/// largest coordinate counts as sliding.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let (floor, ball) = (Plane::new(Vec3::Y, 0.0), Sphere::new(Vec3::Y, 1.0));
/// assert!(sweep_closing(&floor, Vec3::ZERO, &ball, Vec3::X).is_none());
/// assert!(sweep_closing(&floor, Vec3::ZERO, &ball, Vec3::NEG_Y).is_some());
/// ```
#[inline]
pub fn sweep_closing(
    a: &impl AsShape,
    motion_a: Vec3,
    b: &impl AsShape,
    motion_b: Vec3,
) -> Option<SweepHit> {
    dispatch::sweep(a.as_shape(), b.as_shape(), LinearSweep::new([motion_a, motion_b], true), None)
}

/// Like [`sweep`], with a filter on the triangles of both shapes, as [`raycast_filtered`] has.
///
/// ```
/// # use carom_query::{*, glam::{Vec3, vec3}};
/// let pane = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
/// let (stone, broken) = (Sphere::new(vec3(0.2, 0.2, 1.0), 0.1), [0]);
/// let is_whole = |it: TriangleCandidate| !broken.contains(&it.triangle);
/// assert!(sweep_filtered(&pane, Vec3::ZERO, &stone, Vec3::NEG_Z, is_whole).is_none());
/// # Ok::<(), ShapeError>(())
/// ```
pub fn sweep_filtered(
    a: &impl AsShape,
    motion_a: Vec3,
    b: &impl AsShape,
    motion_b: Vec3,
    keeps: impl Fn(TriangleCandidate) -> bool,
) -> Option<SweepHit> {
    let sweep = LinearSweep::new([motion_a, motion_b], false);
    dispatch::sweep(a.as_shape(), b.as_shape(), sweep, Some(&keeps))
}

/// [`sweep_closing`] with a filter. Keeping only front faces makes a one-way platform.
///
/// ```
/// # use carom_query::{*, glam::{Vec3, vec3}};
/// let platform = HeightField::new(2, 2, vec![0.0; 4], [4.0, 4.0])?;
/// let moves = |height: f32, motion: Vec3| {
///     let player = Sphere::new(vec3(2.0, height, 1.0), 0.5);
///     sweep_closing_filtered(&platform, Vec3::ZERO, &player, motion, |it| it.side == Side::Front)
/// };
/// assert!(moves(-1.0, Vec3::Y * 2.0).is_none() && moves(1.0, Vec3::Y * -2.0).is_some());
/// # Ok::<(), ShapeError>(())
/// ```
pub fn sweep_closing_filtered(
    a: &impl AsShape,
    motion_a: Vec3,
    b: &impl AsShape,
    motion_b: Vec3,
    keeps: impl Fn(TriangleCandidate) -> bool,
) -> Option<SweepHit> {
    let sweep = LinearSweep::new([motion_a, motion_b], true);
    dispatch::sweep(a.as_shape(), b.as_shape(), sweep, Some(&keeps))
}

/// Like [`sweep`], for shapes that turn as they move. The time is never after the first touch, and
/// no touch is missed.
///
/// A motion that [`Motion::validate_for`] refuses proves nothing, and so gives a hit at time 0 that
/// has not [`converged`](TurningHit::converged).
///
/// ```
/// # use carom_query::{*, glam::{Vec3, vec3}};
/// let (door, post) = (Segment::new(Vec3::ZERO, Vec3::X), Sphere::new(vec3(0.0, 0.0, -0.8), 0.4));
/// let swing = Motion::new(Vec3::ZERO).turning(Vec3::ZERO, Vec3::Y * 180_f32.to_radians());
/// let hit = sweep_turning(&door, swing, &post, Motion::new(Vec3::ZERO)).unwrap();
/// assert!((hit.time * 180.0 - 60.0).abs() < 1e-3);
/// ```
#[inline]
pub fn sweep_turning(
    a: &impl AsShape,
    motion_a: Motion,
    b: &impl AsShape,
    motion_b: Motion,
) -> Option<TurningHit> {
    dispatch::sweep_turning(a.as_shape(), b.as_shape(), [motion_a, motion_b])
}
