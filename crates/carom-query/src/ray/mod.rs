//! Where a line meets a shape, by a formula for each.
//!
//! A line is `origin + time × direction`. It is inside a convex solid for one span of time, and the
//! span in a solid that is the overlap of two others is the overlap of their spans.

pub mod crossing;
pub mod round;
pub mod slab;
pub mod span;
pub mod swept;
pub mod swept_capsule;
pub mod triangle;
