#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod enclose;
mod lanes;
mod mesh;
#[doc(hidden)]
pub mod search;
mod space;
mod topology;
mod tree;

pub use carom_math::{Aabb, Placement, Point, ShapeError, Triangle, glam};
pub use mesh::Mesh;
pub use topology::Topology;
