//! The tolerances and bounds on rounding error of this crate.

/// Bounds the rounding error of a few `f64` operations, as a share of the sum of their terms'
/// sizes.
///
/// One operation errs by at most 2⁻⁵³, so 2⁻⁴⁸ covers 32 in a row.
///
/// ```
/// # use carom_math::exact::ROUNDING;
/// let terms = [0.1_f64, 0.2, -0.3];
/// let error = ROUNDING * terms.iter().map(|term| term.abs()).sum::<f64>();
/// assert!(terms.iter().sum::<f64>().abs() < error, "the sum's sign is in doubt");
/// ```
pub const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// A measurement whose relative error is below this, 2⁻³⁰, is far better than the `f32` that it
/// ends up in.
pub const MAX_RELATIVE_ERROR: f64 = 1.0 / (1u64 << 30) as f64;

/// How far apart rounding can put the `f32` dot products of two vertices in the unit cube, per unit
/// of direction: five roundings each.
pub const SCAN_ROUNDING: f32 = 8.0 * f32::EPSILON;

/// A hull's Gauss map is stretched as if the variance along every axis were at least this share of
/// the whole. That keeps the stretch from magnifying rounding more than a thousand times.
pub const MIN_VARIANCE: f64 = 1e-6;

/// A cell of a Gauss map reaches this share of its size beyond its sides, which is far more than
/// rounding can move a stretched direction.
pub const CELL_OVERLAP: f64 = 1e-6;

/// Lengths of a direction for which no product that matters overflows or underflows an `f32`.
pub const DIRECTION_LENGTHS: std::ops::Range<f32> = 1e-30..1e30;

/// How near an orbit may come to a pole, in radians. At the pole itself "right" has no meaning.
pub const POLE_CLEARANCE: f64 = 0.01;

/// The least distance from eye to target, as a share of the target's largest coordinate. Any
/// closer, and the two could round to the same point.
pub const MIN_EYE_DISTANCE: f64 = 64.0 * f32::EPSILON as f64;

/// A shorter cross product of two unit vectors is only the rounding of parallel `f32` directions.
pub const MIN_CROSS_LENGTH: f64 = f32::EPSILON as f64;

/// A far plane's normal is the difference of two rows of a matrix. Below this share of their length
/// it is only their rounding, and the plane is taken to be at infinity.
pub const MIN_FAR_NORMAL: f64 = 4.0 * f32::EPSILON as f64;

/// A hull's vertices lie in one face if they do so within this share of its largest coordinate.
pub const COPLANAR: f64 = 4.0 * f32::EPSILON as f64;

/// Below this sine of its tilt, about 3°, a round cap lies flat, and the corners that stand for it
/// keep still.
pub const MAX_FLAT_TILT: f64 = 0.05;
