//! A ball that hops, and a ceiling for it to touch.

use crate::prelude::*;

const CEILING: Aabb = Aabb::new(vec3(-2.0, 3.5, -2.0), vec3(2.0, 4.0, 2.0));

fn ball_at(seconds: f32, radius: f32) -> Sphere {
    Sphere::new(Vec3::Y * (radius + 2.0 * seconds.sin().abs()), radius)
}

pub fn check(checks: &mut Checks) {
    checks.near("the gap at the start", distance(&ball_at(0.0, 1.0), &CEILING).distance, 1.5);
    checks.equal("it touches at the top of a hop", overlaps(&ball_at(1.5, 1.0), &CEILING), true);
}

pub fn show(stage: &mut Stage) {
    stage.view(vec3(4.0, 3.0, 12.0), vec3(0.0, 1.8, 0.0));
    let radius = stage.number(['a', 's'], "radius", 1.0, 0.25, 0.25..=2.0);
    let ball = ball_at(stage.time(0.2), radius);
    let ceiling = stage.drag(CEILING);
    let (is_hit, gap) = (overlaps(&ball, &ceiling), distance(&ball, &ceiling));

    stage.verdict(is_hit, "touching", format!("{:.2} apart", gap.distance));
    stage.floor(0.0);
    stage.backdrop(&ceiling);
    stage.tested(&ball, is_hit);
    stage.separation(&gap);
}
