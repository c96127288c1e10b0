use carom::{glam::*, *};

/// Whether a sphere and a triangle overlap. Touching counts.
///
/// You may call the library's `closest::on_triangle`.
pub fn sphere_triangle(sphere: &Sphere, triangle: &Triangle) -> bool {
    todo!("write this, then run `cargo learn sphere-triangle`")
}
