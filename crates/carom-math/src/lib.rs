//! Shapes.
pub use glam;
