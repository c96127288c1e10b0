#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod broad;
mod bvh;

pub use broad::BroadPhase;
pub use bvh::DynamicBvh;
