//! How shapes move during a sweep.

use crate::shape::{AsShape, ShapeRef};
use carom_math::{
    Point, ShapeError,
    glam::{DVec3, Vec3},
};

/// How a shape moves over one step of [`sweep_turning`](crate::sweep_turning).
///
/// At time `t`, from 0 to 1, it has turned by `t × turn` about the pivot, and then moved by
/// `t × translation`.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let hinge = Vec3::X;
/// let swing = Motion::new(Vec3::ZERO).turning(hinge, Vec3::Y * 1.5);
/// assert_eq!((swing.pivot(), swing.turn().length()), (hinge, 1.5));
/// assert_eq!(swing.validate_for(&Plane::new(Vec3::Y, 0.0)).unwrap_err().field(), "turn");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    translation: Vec3,
    pivot: Point,
    turn: Vec3,
}

impl Motion {
    /// Four full circles, and the rounding of a vector that long.
    const MAX_TURN: f64 = 4.0 * std::f64::consts::TAU * (1.0 + 4.0 * f32::EPSILON as f64);

    /// A move in a straight line, with no turn.
    pub const fn new(translation: Vec3) -> Self {
        Self { translation, pivot: Vec3::ZERO, turn: Vec3::ZERO }
    }

    /// The same move, with a turn about `pivot`. The turn is an axis times radians, anticlockwise
    /// when the axis points at you.
    #[must_use]
    pub const fn turning(self, pivot: Point, turn: Vec3) -> Self {
        Self { pivot, turn, ..self }
    }

    /// What [`new`](Self::new) set.
    pub const fn translation(&self) -> Vec3 {
        self.translation
    }

    /// The point turned about, where it is at the start.
    pub const fn pivot(&self) -> Point {
        self.pivot
    }

    /// The axis times radians; zero for no turn.
    pub const fn turn(&self) -> Vec3 {
        self.turn
    }

    /// Refuses a number that is not finite, and a turn of more than four full circles.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let fields =
            [("translation", self.translation), ("pivot", self.pivot), ("turn", self.turn)];
        if let Some((field, _)) = fields.into_iter().find(|(_, value)| !value.is_finite()) {
            return Err(ShapeError::new("motion", field, "must be finite"));
        }
        if self.turn.as_dvec3().length() > Self::MAX_TURN {
            return Err(ShapeError::new("motion", "turn", "must be at most four full circles"));
        }
        Ok(())
    }

    /// Like [`validate`](Self::validate), and also refuses to turn a ray or a plane.
    pub fn validate_for(&self, shape: &impl AsShape) -> Result<(), ShapeError> {
        self.validate()?;
        if self.turn != Vec3::ZERO
            && matches!(shape.as_shape(), ShapeRef::Ray(_) | ShapeRef::Plane(_))
        {
            return Err(ShapeError::new("motion", "turn", "must be zero for a ray or a plane"));
        }
        Ok(())
    }
}

/// The translations of two shapes over one step.
#[derive(Clone, Copy)]
pub(crate) struct LinearSweep {
    pub motions: [Vec3; 2],
    /// The motion of the second shape, seen from the first.
    pub relative: DVec3,
    /// Whether to pass over a touch that gets no deeper.
    pub closing_only: bool,
}

impl LinearSweep {
    pub const STILL: Self =
        Self { motions: [Vec3::ZERO; 2], relative: DVec3::ZERO, closing_only: false };

    #[inline]
    pub fn new(motions: [Vec3; 2], closing_only: bool) -> Self {
        Self { motions, relative: motions[1].as_dvec3() - motions[0].as_dvec3(), closing_only }
    }

    #[inline]
    pub fn swapped(&self) -> Self {
        // Copying these whole would straddle the stores that made them, and stall.
        let [a, b] = [self.motions[0] + 0.0, self.motions[1] + 0.0];
        Self { motions: [b, a], relative: DVec3::ZERO - self.relative, ..*self }
    }

    /// No shape gets further than this from where the other first saw it.
    #[inline]
    pub fn reach(&self) -> f64 {
        self.relative.abs().element_sum()
    }
}
