//! Traversals of the tree of a mesh or a height field, which find the few triangles that a query has
//! to look at.
//!
//! To use a box test of your own, call [`Mesh::visit`](crate::Mesh::visit). The functions here are
//! the ones that the queries run on. They test eight boxes or triangles at once in `f32`, with room
//! for their own rounding, and only rule things out. Each triangle that is left goes to your
//! closure with its index and world corners, roughly nearest first. The closure decides, and
//! returns the distance or time beyond which it has no more interest, or [`STOP`].
//!
//! ```
//! use carom_mesh::{Mesh, glam::{DVec3, Vec3}, traverse::{self, Probe}};
//!
//! let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * 9.0];
//! let mesh = Mesh::new(corners, vec![[0, 1, 2], [3, 3, 3]])?;
//! let mut found = Vec::new();
//! traverse::near(mesh.instance(), &Probe::sphere(DVec3::ZERO, 1.0), 0.5, |index, _| {
//!     found.push(index);
//!     0.5
//! });
//! assert_eq!(found, [0]);
//! # Ok::<(), carom_mesh::ShapeError>(())
//! ```
//!
//! A traversal sees the surface alone, even of a solid mesh. It finds nothing if its own numbers
//! are not finite, and passes on every triangle if they are too near the limits of `f32`.

mod boxes;
mod capsule;
mod closest;
mod custom;
mod height;
mod packet;
mod pair;
mod point;
mod probe;
mod queue;
mod ray;
mod sat;
#[cfg(test)]
mod tests;
mod triangles;
mod walk;

pub use capsule::any_in_capsule;
pub(crate) use height::highest_first;
pub use packet::along_rays;
pub use pair::{all_pairs_near, pairs_near, pairs_swept};
pub use point::any_in_ball;
pub(crate) use probe::among_boxes;
pub use probe::{Probe, near, swept};
pub use ray::{along_ray, any_along_ray};
pub use walk::STOP;
