//! Seeded inputs, and the plain box test that the indexes are held to.

use carom_math::{Aabb, Camera, glam::Vec3};
use fastrand::Rng;

/// A point of the cube from `-reach` to `reach`.
pub fn point(rng: &mut Rng, reach: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

/// A box with whole coordinates, so that many touch exactly. Some are flat, large, endless or empty.
pub fn awkward_box(rng: &mut Rng, reach: f32) -> Aabb {
    let min = point(rng, reach).round();
    let mut aabb = Aabb::new(min, min + point(rng, 2.4).abs().round());
    let axis = rng.usize(..3);
    match rng.u32(..200) {
        0 => aabb.max[axis] = f32::INFINITY,
        1 => aabb = Aabb::new(Vec3::NEG_INFINITY.with_y(min.y), Vec3::INFINITY.with_y(min.y)),
        2 => aabb.min[axis] = f32::NAN,
        3 => aabb.min[axis] = aabb.max[axis] + 1.0,
        4..8 => aabb.max += point(rng, reach).abs().round(),
        _ => {}
    }
    aabb
}

pub fn camera(rng: &mut Rng, reach: f32) -> Camera {
    let camera = Camera::look_at(point(rng, reach), point(rng, reach / 2.0), Vec3::Y);
    match rng.u32(..3) {
        0 => camera.orthographic(reach / 2.0).depth_range(0.1, reach),
        1 => camera.depth_range(0.1, f32::INFINITY),
        _ => camera.depth_range(0.1, reach),
    }
}

pub fn boxes_overlap(a: &Aabb, b: &Aabb) -> bool {
    [(a, a), (a, b), (b, a), (b, b)].iter().all(|(low, high)| low.min.cmple(high.max).all())
}
