//! The ball and the thin wall that this chapter's searches are compared on.

use crate::prelude::*;

pub const BALL: Sphere = Sphere::new(vec3(-5.0, 0.0, 0.0), 0.4);
pub const MOTION: Vec3 = vec3(10.0, 0.0, 0.0);
pub const WALL: Aabb = Aabb::new(vec3(1.0, -2.0, -1.0), vec3(1.1, 2.0, 1.0));

/// The share of the motion after which the ball truly touches the wall.
pub const IMPACT: f32 = 0.56;

pub fn ball_at(time: f32) -> Sphere {
    Sphere::new(BALL.center + MOTION * time, BALL.radius)
}

/// Places the camera, and draws the wall where the user has put it.
pub fn set_up(stage: &mut Stage) -> Aabb {
    stage.view(vec3(0.8, 0.5, 14.5), Vec3::ZERO);
    let grip = WALL.center().with_y(WALL.max.y);
    let offset = stage.point_on(grip, Vec3::Z) - grip;
    let wall = Aabb::new(WALL.min + offset, WALL.max + offset);
    stage.backdrop(&wall);
    wall
}
