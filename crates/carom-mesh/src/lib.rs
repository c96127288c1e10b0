#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]
#![forbid(unsafe_code)]

mod box_tree;
mod bvh;
mod frame;
mod grid;
mod height_field;
mod instance;
mod mesh;
#[cfg(feature = "serde")]
mod saved;
mod simd;
mod support;
mod tolerance;
mod topology;
pub mod traverse;
mod tree;
mod winding;

pub use box_tree::BoxTree;
pub use carom_math::{Aabb, Placement, Point, ShapeError, Triangle, glam};
pub use height_field::HeightField;
pub use instance::Instance;
pub use mesh::Mesh;
pub use topology::Topology;
