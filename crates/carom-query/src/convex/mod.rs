//! The algorithms that work on any two bounded convex shapes, through their support functions.
//!
//! All three look at the shapes' Minkowski difference. GJK finds how far the origin is from it, EPA
//! how deep the origin is in it, and the shape cast when a ray from the origin enters it.

mod capsule_cast;
pub mod distance;
pub mod epa;
pub mod exact;
pub mod gjk;
pub mod minkowski;
pub mod penetration;
pub mod proxy;
mod region;
pub mod shape_cast;
pub mod simplex;
pub mod sweep;
pub mod warm;
