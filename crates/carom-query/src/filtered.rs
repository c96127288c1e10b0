//! The three outcomes of a floating-point filter: yes, no, and too close to call.

/// What a formula found. When it is unsure, its caller turns to a slower method that is not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Filtered<T> {
    Sure(T),
    Unsure,
}

use Filtered::{Sure, Unsure};
use carom_math::portable::Float;

impl<T> Filtered<T> {
    #[inline]
    pub fn when(is_sure: bool, answer: T) -> Self {
        if is_sure { Sure(answer) } else { Unsure }
    }

    #[inline]
    pub fn unwrap_or_else(self, fallback: impl FnOnce() -> T) -> T {
        let Sure(answer) = self else {
            std::hint::cold_path();
            return fallback();
        };
        answer
    }
}

/// Whether `value` is above zero, unless it is within `error` of that.
#[inline]
pub fn is_positive(value: f64, error: f64) -> Filtered<bool> {
    Filtered::when(value.abs() > error, value > 0.0)
}

/// Whether a distance with this square is at most `reach`, unless it is within `error` of that.
#[inline]
pub fn is_at_most(squared: f64, reach: f64, error: f64) -> Filtered<bool> {
    let is_in = squared < (reach - error).at_least(0.0).squared();
    let is_out = squared > (reach + error).squared();
    // `|` would compile to a branch on the answer itself, which cannot be predicted.
    Filtered::when(is_in != is_out, is_in)
}
