//! Camera

pub mod camera;
pub mod frustum;
pub mod in_frustum;
pub mod culling;
pub mod editor;
