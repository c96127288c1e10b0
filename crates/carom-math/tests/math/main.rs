//! The shapes and sign tests, through the public interface.

mod shapes;
mod signs;
