use carom::{Capsule, Segment, Sphere, closest};

// ANCHOR: solution
/// Whether a sphere and a capsule overlap. Touching counts.
///
/// The capsule's ends may coincide. You may call the library's `closest::on_segment`.
pub fn sphere_capsule(sphere: &Sphere, capsule: &Capsule) -> bool {
    // A capsule is a row of spheres, and only the nearest of them matters.
    let nearest = closest::on_segment(&Segment::new(capsule.a, capsule.b), sphere.center);
    let reach = sphere.radius + capsule.radius;
    nearest.distance_squared(sphere.center) <= reach * reach
}
// ANCHOR_END: solution
