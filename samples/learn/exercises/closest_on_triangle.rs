use carom::{glam::*, *};

/// The point of `triangle` nearest to `point`.
///
/// The triangle has some area. You may call the library's `closest::on_segment`.
pub fn closest_on_triangle(triangle: &Triangle, point: Point) -> Point {
    todo!("write this, then run `cargo learn closest-on-triangle`")
}
