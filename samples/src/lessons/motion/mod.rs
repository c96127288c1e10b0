//! Moving shapes
