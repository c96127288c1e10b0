use carom::{Aabb, Sphere};

// ANCHOR: solution
/// Whether a sphere and a box overlap. Touching counts.
pub fn sphere_aabb(sphere: &Sphere, aabb: &Aabb) -> bool {
    let nearest = sphere.center.clamp(aabb.min, aabb.max);
    nearest.distance_squared(sphere.center) <= sphere.radius * sphere.radius
}
// ANCHOR_END: solution
