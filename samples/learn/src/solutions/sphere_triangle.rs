use carom::{Sphere, Triangle, closest};

// ANCHOR: solution
/// Whether a sphere and a triangle overlap. Touching counts.
///
/// You may call the library's `closest::on_triangle`.
pub fn sphere_triangle(sphere: &Sphere, triangle: &Triangle) -> bool {
    let nearest = closest::on_triangle(triangle, sphere.center);
    nearest.distance_squared(sphere.center) <= sphere.radius * sphere.radius
}
// ANCHOR_END: solution
