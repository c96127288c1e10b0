use carom::{Plane, Sphere};

// ANCHOR: solution
/// Whether a sphere touches or crosses a plane.
///
/// The plane is a surface, not all that is behind it, and its normal has any length but zero.
pub fn sphere_plane(sphere: &Sphere, plane: &Plane) -> bool {
    let height = (plane.normal.dot(sphere.center) - plane.distance) / plane.normal.length();
    height.abs() <= sphere.radius
}
// ANCHOR_END: solution
