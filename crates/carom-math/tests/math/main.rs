//! The shapes and sign tests, through the public interface.

mod camera;
mod shapes;
mod signs;
