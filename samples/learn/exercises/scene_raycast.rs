use carom::{glam::*, *};

/// The index of the object that `ray` touches first, or `None` if it misses them all.
///
/// You may call the library's `raycast`. No two objects are ever hit at the same distance.
pub fn first_hit(ray: &Ray, objects: &[Sphere]) -> Option<usize> {
    todo!("write this, then run `cargo learn scene-raycast`")
}
