//! More shapes

pub mod obb;
pub mod capsule;
pub mod ellipsoid_cylinder;
pub mod minkowski;
pub mod gjk;
pub mod epa;
pub mod clearance;
