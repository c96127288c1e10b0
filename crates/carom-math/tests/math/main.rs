//! The shapes and sign tests, through the public interface.

mod camera;
mod hull;
mod shapes;
mod signs;
