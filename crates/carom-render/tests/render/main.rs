//! Pictures from the CPU, checked against what the queries say should be there.

mod files;
mod pictures;
#[cfg(feature = "json")]
mod queries;
mod screen;
