//! Further shapes and methods
pub mod walk;
pub mod clearance;
