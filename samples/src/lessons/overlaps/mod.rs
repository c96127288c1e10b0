//! Static intersections

pub mod sphere_sphere;
pub mod sphere_aabb;
pub mod sphere_plane;
pub mod aabb_aabb;
pub mod aabb_plane;
pub mod plane_plane;
pub mod room_to_build;
