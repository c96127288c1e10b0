#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod decode;
mod escape;
mod lines;

pub use decode::decode;
pub use escape::{Escaped, escape_json, excerpt};
pub use lines::{Line, LineError, Lines};
