//! The smallest box round some points takes the least and the greatest of each coordinate.

use crate::prelude::*;

const POINTS: [Point; 4] =
    [vec3(3.0, 2.0, 2.0), vec3(1.0, -2.0, -2.0), vec3(-6.0, -12.0, -22.0), vec3(43.0, 22.0, 32.0)];

pub fn check(checks: &mut Checks) {
    let aabb = Aabb::from_points(POINTS);
    checks.equal("min", aabb.map(|aabb| aabb.min), Some(vec3(-6.0, -12.0, -22.0)));
    checks.equal("max", aabb.map(|aabb| aabb.max), Some(vec3(43.0, 22.0, 32.0)));
    checks.equal("the box of no points", Aabb::from_points(&POINTS[..0]), None);
    checks.equal("the box of a NaN", Aabb::from_points([Vec3::ONE, Vec3::NAN]), None);
}

pub fn show(stage: &mut Stage) {
    stage.view(vec3(-55.0, 55.0, 115.0), vec3(16.0, 5.0, 5.0));
    let points = POINTS.map(|point| stage.point(point));
    let Some(aabb) = Aabb::from_points(points) else { return };

    stage.axes(14.0);
    stage.shape(&aabb, Style::glass(Color::BLUE));
    for point in points {
        stage.marker(point, Marker::Disc, Color::WHITE);
    }
    for (name, corner, marker, color) in
        [("min", aabb.min, Marker::Square, Color::YELLOW), ("max", aabb.max, Marker::Diamond, Color::ORANGE)]
    {
        stage.marker(corner, marker, color);
        stage.label(corner, name, color);
        stage.legend(marker, format!("{name} {corner:.1}"), color);
    }
}
