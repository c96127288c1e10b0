//! Many rays or points against one shape, on all cores with the `rayon` feature.
//!
//! The answers come in the order of the questions, and are the same as those of one call at a time.

use crate::{
    composite::ray::{PACKET, first_hits},
    queries,
    ray_input::Cast,
    results::{Closest, RayHit},
    shape::AsShape,
};
use arrayvec::ArrayVec;
use carom_math::Point;

/// [`raycast`](crate::raycast) for each ray, segment or [`Cast`].
///
/// On a mesh or a height field it is quickest if each runs close to the one before, as the rays of
/// a camera or a scanner do.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let rays = [Vec3::X, Vec3::Y].map(|direction| Ray::new(Vec3::ZERO, direction));
/// let hits = batch::raycast(&Sphere::new(Vec3::X * 3.0, 1.0), &rays);
/// assert!(hits[0].is_some() && hits[1].is_none());
/// ```
pub fn raycast(
    shape: &(impl AsShape + Sync),
    casts: &[impl Into<Cast> + Copy + Sync],
) -> Vec<Option<RayHit>> {
    if !shape.as_shape().is_mesh() {
        return each(casts, |&cast| queries::raycast(shape, cast));
    }
    let mut hits = vec![None; casts.len()];
    each_packet(casts, &mut hits, |casts, hits| {
        let casts: ArrayVec<Cast, PACKET> = casts.iter().map(Cast::from).collect();
        shape.as_shape().with_mesh(|mesh| first_hits(mesh, &casts, hits));
    });
    hits
}

/// [`overlaps`](crate::overlaps) for each of `others`. With rays, this is the any-hit test.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let rays = [Vec3::X, Vec3::Y].map(|direction| Ray::new(Vec3::ZERO, direction));
/// assert_eq!(batch::overlaps(&Sphere::new(Vec3::X * 3.0, 1.0), &rays), [true, false]);
/// ```
pub fn overlaps(shape: &(impl AsShape + Sync), others: &[impl AsShape + Sync]) -> Vec<bool> {
    each(others, |other| queries::overlaps(shape, other))
}

/// [`contains`](crate::contains) for each point.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let ball = Sphere::new(Vec3::ZERO, 1.0);
/// assert_eq!(batch::contains(&ball, &[Vec3::X, Vec3::ONE]), [true, false]);
/// ```
pub fn contains(shape: &(impl AsShape + Sync), points: &[Point]) -> Vec<bool> {
    each(points, |&point| queries::contains(shape, point))
}

/// [`closest_point`](crate::closest_point) for each point.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let closest = batch::closest_point(&Sphere::new(Vec3::ZERO, 1.0), &[Vec3::X * 3.0]);
/// assert_eq!(closest[0].distance, 2.0);
/// ```
pub fn closest_point(shape: &(impl AsShape + Sync), points: &[Point]) -> Vec<Closest> {
    each(points, |&point| queries::closest_point(shape, point))
}

/// Fewer questions than this take less time than handing them to another thread.
#[cfg(feature = "rayon")]
const MIN_SHARE: usize = 64;

/// With no cap, one thread can be left to finish a large share alone.
#[cfg(feature = "rayon")]
const MAX_SHARE: usize = 512;

#[cfg(feature = "rayon")]
fn each<Q: Sync, A: Send>(questions: &[Q], answer: impl Fn(&Q) -> A + Send + Sync) -> Vec<A> {
    use rayon::prelude::*;
    questions.par_iter().with_min_len(MIN_SHARE).with_max_len(MAX_SHARE).map(answer).collect()
}

#[cfg(not(feature = "rayon"))]
fn each<Q, A>(questions: &[Q], answer: impl Fn(&Q) -> A) -> Vec<A> {
    questions.iter().map(answer).collect()
}

#[cfg(feature = "rayon")]
fn each_packet<Q: Sync, A: Send>(
    questions: &[Q],
    answers: &mut [A],
    answer: impl Fn(&[Q], &mut [A]) + Send + Sync,
) {
    use rayon::prelude::*;
    let packets = questions.par_chunks(PACKET).zip(answers.par_chunks_mut(PACKET));
    let shares = packets.with_min_len(MIN_SHARE / PACKET).with_max_len(MAX_SHARE / PACKET);
    shares.for_each(|(questions, answers)| answer(questions, answers));
}

#[cfg(not(feature = "rayon"))]
fn each_packet<Q, A>(questions: &[Q], answers: &mut [A], answer: impl Fn(&[Q], &mut [A])) {
    let packets = questions.chunks(PACKET).zip(answers.chunks_mut(PACKET));
    packets.for_each(|(questions, answers)| answer(questions, answers));
}
