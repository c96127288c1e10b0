//! The crate's tests, through its public interface and mostly against brute force.

mod broad_phase;
mod bvh;
mod random;
