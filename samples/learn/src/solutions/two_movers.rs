use carom::{Segment, Sphere, glam::Vec3, raycast};

// ANCHOR: solution
/// The share of their motions, from 0 to 1, after which two moving spheres first touch; `None` if they never do.
///
/// Spheres that overlap at the start touch at 0, even if neither moves. You may call the library's `raycast`.
pub fn sweep_spheres(a: &Sphere, motion_a: Vec3, b: &Sphere, motion_b: Vec3) -> Option<f32> {
    // Seen from `b`, only `a` moves. Give `b` both radii, and `a` is a point that draws a segment.
    let motion = motion_a - motion_b;
    let grown = Sphere::new(b.center, a.radius + b.radius);
    let hit = raycast(&grown, Segment::new(a.center, a.center + motion))?;
    Some(if hit.distance == 0.0 { 0.0 } else { hit.distance / motion.length() })
}
// ANCHOR_END: solution
