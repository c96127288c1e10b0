//! Models

pub mod obj_aabb;
pub mod raycast_model;
