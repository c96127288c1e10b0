//! Cameras
