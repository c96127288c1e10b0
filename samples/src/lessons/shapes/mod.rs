//! Shapes and points

pub mod points;
pub mod point_in_sphere;
pub mod closest_on_sphere;
pub mod aabb_from_points;
pub mod closest_on_aabb;
pub mod planes;
pub mod point_on_plane;
pub mod closest_on_plane;
pub mod three_planes;
pub mod point_on_segment;
pub mod closest_on_segment;
pub mod closest_on_ray;
pub mod trigger_volume;
