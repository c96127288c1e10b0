//! Rays against one mesh.

use crate::{
    answer::Answer,
    catalog::{ONE_BY_ONE, STORED},
    convert::parry_ray,
    model::{Model, camera_rays},
    options::Options,
    race::{CAROM, EMBREE, Outcome, PARRY, Race, whole},
    random::Random,
    referee,
    rows::{
        bench::{Bench, Subject, lazy},
        mesh::Elsewhere,
    },
};
use carom_query::{Mesh, Ray, RayHit, batch, glam::Vec3, overlaps, raycast};
use parry3d::query::RayCast;

pub const RAYS: usize = 65_536;

pub fn on_model(bench: &mut Bench, name: &str, subject: &Subject) {
    bench.case("ray-closest", name, |options| incoherent(options, subject));
    bench.case("ray-any", name, |options| {
        any_hit(options, subject, &subject.model.incoherent_rays(options.count(RAYS)))
    });
    bench.case("ray-camera", name, |options| {
        closest_hit(options, subject, &camera_rays(options.count(RAYS)))
    });
    bench.case("ray-batch", name, |options| batches(options, &subject.carom));
    bench.case("placed-ray", name, |options| placed(options, subject));
}

pub fn incoherent(options: &Options, subject: &Subject) -> Outcome {
    closest_hit(options, subject, &subject.model.incoherent_rays(options.count(RAYS)))
}

#[inline]
fn distance_to(mesh: &Mesh, ray: Ray) -> Option<f32> {
    whole(raycast(mesh, ray)).map(|hit| hit.distance)
}

/// Carom gives the whole hit; parry is asked only for the distance.
pub fn closest_hit(options: &Options, subject: &Subject, rays: &[Ray]) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    Race::new(options, rays.len())
        .enter(CAROM, |i| distance_to(mesh, rays[i]))
        .enter(PARRY, |i| parry.cast_local_ray(&parry_ray(&rays[i]), f32::MAX, false))
        .enter_some(
            EMBREE,
            subject.embree.as_ref().map(|scene| |i: usize| scene.closest_hit(&rays[i])),
        )
        .judge(|i, answer| answer.agrees_with(referee::first_hit(mesh, &rays[i]).into()))
}

/// A camera's picture in sixteen strips. Either way the hits are collected.
fn batches(options: &Options, mesh: &Mesh) -> Outcome {
    let rays = camera_rays(options.count(RAYS));
    let strips: Vec<&[Ray]> = rays.chunks(rays.len() / 16).collect();
    let sum = |hits: Vec<Option<RayHit>>| {
        Answer::total(whole(hits).iter().flatten().map(|hit| f64::from(hit.distance)).sum())
    };
    let one_by_one = |i: usize| sum(strips[i].iter().map(|ray| raycast(mesh, ray)).collect());
    Race::new(options, strips.len())
        .per(strips[0].len())
        .enter(CAROM, |i| sum(batch::raycast(mesh, strips[i])))
        .enter(ONE_BY_ONE, one_by_one)
        .check_all()
        .judge(|i, answer| answer == one_by_one(i))
}

fn any_hit(options: &Options, subject: &Subject, rays: &[Ray]) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    Race::new(options, rays.len())
        .enter(CAROM, |i| overlaps(mesh, &rays[i]))
        .enter(PARRY, |i| parry.intersects_local_ray(&parry_ray(&rays[i]), f32::MAX))
        .enter_some(EMBREE, subject.embree.as_ref().map(|scene| |i: usize| scene.any_hit(&rays[i])))
        .judge(|i, answer| answer.hit == referee::first_hit(mesh, &rays[i]).is_some())
}

fn placed(options: &Options, subject: &Subject) -> Outcome {
    let (stored, elsewhere) = (&*subject.carom, Elsewhere::new(&subject.carom));
    let rays = subject.model.incoherent_rays(options.count(RAYS));
    let moved: Vec<Ray> = rays
        .iter()
        .map(|ray| Ray::new(elsewhere.point(ray.origin), elsewhere.turn * ray.direction))
        .collect();
    Race::new(options, rays.len())
        .enter(CAROM, |i| distance_to(&elsewhere.mesh, moved[i]))
        .pace(STORED, |i| raycast(stored, rays[i]))
        .judge(|i, answer| {
            answer.agrees_with(referee::first_hit(&elsewhere.mesh, &moved[i]).into())
        })
}

/// Rays from inside a closed mesh, aimed at its vertices and edges. Every one must hit.
pub fn leaks(bench: &mut Bench) {
    for (name, center) in [("at the origin", Vec3::ZERO), ("1 km away", Vec3::splat(1000.0))] {
        let model = lazy(move || {
            let mut model = Model::rock(100, 3.0);
            model.vertices.iter_mut().for_each(|vertex| *vertex += center);
            model
        });
        let subject = Subject::new(&model, bench.embree);
        bench.case("leaks", name, |options| {
            let mut random = Random::new(5);
            let ray = |index: usize| {
                let ([a, b, _], origin) = (
                    model.corners(index / 2 % model.indices.len()),
                    center + random.offset(0.0, 1.0),
                );
                let target =
                    if index.is_multiple_of(2) { a } else { a.lerp(b, random.between(0.0, 1.0)) };
                Ray::new(origin, (target - origin).normalize())
            };
            let rays: Vec<Ray> = (0..options.count(1_000_000)).map(ray).collect();
            let (mesh, parry) = (&*subject.carom, &*subject.parry);
            Race::new(options, rays.len())
                .enter(CAROM, |i| distance_to(mesh, rays[i]).is_some())
                .enter(PARRY, |i| {
                    parry.cast_local_ray(&parry_ray(&rays[i]), f32::MAX, false).is_some()
                })
                .enter_some(
                    EMBREE,
                    subject
                        .embree
                        .as_ref()
                        .map(|scene| |i: usize| scene.closest_hit(&rays[i]).is_some()),
                )
                .check_all()
                .judge(|_, answer| answer.hit)
        });
    }
}
