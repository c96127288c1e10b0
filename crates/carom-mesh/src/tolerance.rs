//! The tolerances and bounds on rounding error of this crate.
//!
//! One rounding is half an `f32` ULP, 2⁻²⁴ of a number's size. A query's *magnitude* bounds the sum
//! of the sizes of any point's coordinates in it.

use std::ops::Range;

/// The magnitudes for which these bounds hold, since no square overflows or underflows.
pub const MAGNITUDES: Range<f64> = 1e-18..1e18;

/// Nor do they hold under a placement that stretches or shrinks by this much.
pub const MAX_SCALE: f64 = 1e12;

/// Keeps a divisor from zero. Its square, 2⁻¹²⁰, is still a normal `f32`.
pub const TINY: f32 = 1.0 / (1u64 << 60) as f32;

/// Bounds the error of a world vertex as a share of its terms' sizes: five roundings, and one to
/// spare.
pub const VERTEX_ROUNDING: f64 = 3.0 * f32::EPSILON as f64;

/// The separating axis tests scale a query to a magnitude of 1, and then err by less than this: 64
/// roundings.
pub const SAT_ROUNDING: f64 = 32.0 * f32::EPSILON as f64;

/// Weighs a squared distance that only orders boxes: far too little to rule one out.
pub const TIE_BREAK: f32 = (SAT_ROUNDING * SAT_ROUNDING / 64.0) as f32;

/// A limit on time is raised by this factor, an ULP, since narrowing to `f32` may have lowered it.
pub const TIME_PADDING: f32 = 1.0 + f32::EPSILON;

/// Every exit from a slab is pushed out by this factor, 16 roundings, so that rounding cannot put
/// it before the entry.
pub const EXIT_PADDING: f32 = 1.0 + 8.0 * f32::EPSILON;

/// Bounds the error of a ray's origin, narrowed and then padded, as a share of its size.
pub const ORIGIN_ROUNDING: f32 = 2.0 * f32::EPSILON;

/// A ray's footprint is grown by this share of its coordinates, 16 roundings, which covers working
/// it out, dividing it into cells and placing their vertices.
pub const FOOTPRINT_PADDING: f32 = 8.0 * f32::EPSILON;

/// A direction's components are raised to this share of the largest, so that none is zero and no
/// slab gives 0 × ∞.
pub const MIN_SLOPE: f32 = 1.0 / (1u64 << 40) as f32;

/// A direction this long is used as it is. Any other is scaled first, so that its reciprocals stay
/// in range.
pub const DIRECTION_LENGTHS: Range<f64> = 1e-4..1e4;

/// Bounds an edge function's error as a share of (the triangle's width seen along the ray) × (the
/// query's magnitude).
///
/// A sheared coordinate errs by at most 5 roundings of the magnitude, and enters two products in
/// two ways: 20. The products and their difference add 4, and the rest is to spare.
pub const EDGE_ROUNDING: f32 = 16.0 * f32::EPSILON;

/// A box of a [`BoxTree`](crate::BoxTree) is grown by this share of its largest coordinate, since
/// placing what is in it rounds that afresh: 32 roundings.
pub const BOX_PADDING: f32 = 16.0 * f32::EPSILON;
