#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod broad;
mod bvh;
mod mover;
mod octree;
mod scene;

pub use broad::BroadPhase;
pub use bvh::DynamicBvh;
pub use mover::{Moved, Mover, Obstacles, Surface, Touch};
pub use octree::{Octree, OctreeSearch};
pub use scene::{Found, Handle, Node, Query, Scene, SceneError, Selection};
