//! Shapes and points

pub mod aabb_from_points;
