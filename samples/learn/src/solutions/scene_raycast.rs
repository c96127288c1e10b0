use carom::{Ray, Sphere, raycast};

// ANCHOR: solution
/// The index of the object that `ray` touches first, or `None` if it misses them all.
///
/// You may call the library's `raycast`. No two objects are ever hit at the same distance.
pub fn first_hit(ray: &Ray, objects: &[Sphere]) -> Option<usize> {
    let mut first = None;
    let mut nearest = f32::INFINITY;
    for (index, object) in objects.iter().enumerate() {
        if let Some(hit) = raycast(object, *ray)
            && hit.distance < nearest
        {
            (first, nearest) = (Some(index), hit.distance);
        }
    }
    first
}
// ANCHOR_END: solution
