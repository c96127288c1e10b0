//! The queries between a shape that is made of parts, `a`, and anything else.
//!
//! The parts of a mesh or a height field are its triangles, and those of a compound are shapes. A
//! tree finds the few that matter: see [`Composite`](candidates::Composite). These are the loops
//! over them; the caller passes in the query for one part.

pub mod candidates;
pub mod compound_ray;
pub mod depth_along;
pub mod distance;
pub mod hull_tree;
mod inner_edge;
pub mod inside;
pub mod interior;
pub mod manifolds;
pub mod penetration;
pub mod ray;
pub mod seams;
pub mod sweep;
pub mod turning;
