#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod decode;
mod escape;
mod lines;

pub use escape::{Escaped, excerpt};
pub use lines::{Line, LineError, Lines};
