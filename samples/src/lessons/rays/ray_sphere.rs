//! Two right triangles give the distance from a ray's origin to a sphere.

use crate::prelude::*;

pub fn check(checks: &mut Checks) {
    let (middle, right) = (Sphere::new(Vec3::ZERO, 2.0), Sphere::new(Vec3::X * 2.0, 2.0));
    checks.cast(right, Ray::new(vec3(-2.0, 1.0, 0.0), Vec3::X * 2.0), Some(2.267949));
    // Two tangents.
    checks.cast(right, Ray::new(vec3(-2.0, 2.0, 0.0), Vec3::X), Some(4.0));
    checks.cast(middle, Ray::new(vec3(-2.0, 2.0, 0.0), vec3(2.0, -1.0, 2.0)), Some(2.0));
    // From the surface, from inside, and the way out from inside.
    checks.cast(middle, Ray::new(vec3(-2.0, 0.0, 0.0), Vec3::X), Some(0.0));
    checks.cast(right, Ray::new(vec3(2.0, 1.0, 0.0), Vec3::X), Some(0.0));
    checks.surface_cast(right, Ray::new(vec3(2.0, 1.0, 0.0), Vec3::X), Some(3_f32.sqrt()));
    // Pointing away, and passing by.
    checks.cast(right, Ray::new(vec3(-2.0, 1.0, 0.0), Vec3::NEG_X), None);
    checks.cast(right, Ray::new(vec3(-5.0, 1.0, 0.0), vec3(2.0, 0.4, 0.0)), None);
}

pub fn show(stage: &mut Stage) {
    stage.view(vec3(0.0, 1.0, 13.0), vec3(0.0, 0.3, 0.0));
    if stage.shows_cases(check) {
        return;
    }
    let is_solid = stage.toggle('s', "solid", true);
    let ray = stage.ray(vec3(-4.8, 0.9, 0.0), vec3(-3.6, 0.95, 0.0));
    let sphere = stage.drag(Sphere::new(vec3(1.8, -0.5, 0.0), 2.6));
    let hit = raycast(&sphere, Cast::from(ray).solid(is_solid));
    let along = (sphere.center - ray.origin).dot(ray.direction.normalize());
    let passing = ray.at_distance(along);

    stage.cast_verdict(hit);
    stage.note(format!("along {along:.2}, aside {:.2}", passing.distance(sphere.center)));
    stage.backdrop(&sphere);
    stage.tested(&ray, hit.is_some());
    stage.line(ray.origin, sphere.center, Style::wire(Color::WHITE).dashed().on_top());
    stage.measure(sphere.center, passing, "aside", Color::GREEN);
    stage.label(ray.origin.lerp(passing, 0.3), "along", Color::WHITE);
    stage.marker(passing, Marker::Dot, Color::WHITE);
    if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
        stage.measure(sphere.center, hit.point, "radius", Color::WHITE);
        stage.measure(hit.point, passing, "half", Color::PURPLE);
    }
}
