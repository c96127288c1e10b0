//! A sphere overlaps a box when it holds the box's closest point to its centre.

use crate::prelude::*;

pub fn check(checks: &mut Checks) {
    let sphere = Sphere::new(vec3(1.0, 0.0, 1.0), 2.0);
    checks.overlap(sphere, Aabb::new(Vec3::splat(-2.0), Vec3::NEG_ONE), false);
    checks.overlap(sphere, Aabb::new(vec3(2.0, 1.0, 2.0), vec3(4.0, 3.0, 4.0)), true);
    checks.overlap(sphere, Aabb::new(Vec3::NEG_Y, vec3(1.0, 0.0, 1.0)), true);
    checks.overlap(sphere, Aabb::new(Vec3::splat(-5.0), Vec3::splat(5.0)), true);
    // Within a radius of all three faces, but not of their corner.
    checks.overlap(Sphere::new(Vec3::splat(1.75), 1.0), Aabb::new(Vec3::NEG_ONE, Vec3::ONE), false);
}

pub fn show(stage: &mut Stage) {
    stage.view(vec3(2.0, 2.5, 13.0), vec3(0.0, 0.6, 0.0));
    if stage.shows_cases(check) {
        return;
    }
    let aabb = Aabb::new(vec3(-2.0, -1.8, -0.6), vec3(1.5, 0.5, 0.6));
    stage.backdrop(&aabb);
    for start in [vec3(2.9, 1.9, 0.0), vec3(-3.1, -0.6, 0.0)] {
        let sphere = stage.drag(Sphere::new(start, 1.5));
        let (closest, is_hit) = (closest_point(&aabb, sphere.center), overlaps(&sphere, &aabb));
        let numbers = format!("distance {:.2}, radius {:.2}", closest.distance, sphere.radius);

        stage.verdict(is_hit, format!("hit: {numbers}"), format!("miss: {numbers}"));
        stage.tested(&sphere, is_hit);
        stage.gap(sphere.center, closest.point);
    }
}
