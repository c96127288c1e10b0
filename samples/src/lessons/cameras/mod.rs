//! Cameras
pub mod editor;
