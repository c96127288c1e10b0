#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub use carom_query::*;
pub use carom_scene::*;
