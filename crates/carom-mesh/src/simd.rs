//! Eight numbers, and eight vectors, at once.
//!
//! All that a kernel calls is `#[inline(always)]`, because only inlined code is compiled for the
//! processor's own SIMD level. A closure does not inherit that, so kernels use loops. Nothing fuses
//! a multiply with an add, so every level rounds alike.

use crate::tolerance::TINY;
use carom_math::glam::Vec3;
use fearless_simd::{f32x8, prelude::*};
use std::ops::{Add, Mul, Sub};

pub const LANES: usize = 8;

pub type Lanes<S> = f32x8<S>;

/// Eight vectors in memory, as a structure of arrays: all the x, then all the y, then all the z.
pub type SoaVectors = [[f32; LANES]; 3];

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32; LANES]) -> Lanes<S> {
    Lanes::load_array_ref(simd, values)
}

/// A bit for each lane in which `a <= b`.
#[inline(always)]
pub fn at_most<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> u32 {
    a.simd_le(b).to_bitmask() as u32
}

/// The numbers of the bits that are set.
#[inline]
pub fn each_bit(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// Likewise, where the compiler can see that each is a lane.
#[inline]
pub fn each_lane(mask: u32) -> impl Iterator<Item = usize> {
    each_bit(mask).map(|bit| bit % LANES)
}

#[derive(Clone, Copy)]
pub struct Vectors<S: Simd>(pub [Lanes<S>; 3]);

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, v: impl Into<Vec3>) -> Self {
        let v = v.into();
        Self([splat(simd, v.x), splat(simd, v.y), splat(simd, v.z)])
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &SoaVectors) -> Self {
        Self([load(simd, x), load(simd, y), load(simd, z)])
    }

    #[inline(always)]
    pub fn store(self) -> SoaVectors {
        [self.0[0].to_array(), self.0[1].to_array(), self.0[2].to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let (Self([x, y, z]), Self([u, v, w])) = (self, other);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    /// The product with the matrix that has these columns.
    #[inline(always)]
    pub fn transform(self, simd: S, columns: &[impl Into<Vec3> + Copy; 3]) -> Self {
        let Self([x, y, z]) = self;
        Self::splat(simd, columns[0]) * x
            + Self::splat(simd, columns[1]) * y
            + Self::splat(simd, columns[2]) * z
    }

    /// Of unit length, or shorter where it was too short to measure.
    #[inline(always)]
    pub fn normalize(self, simd: S) -> Self {
        self * (splat(simd, 1.0) / (self.dot(self).sqrt() + TINY))
    }

    #[inline(always)]
    pub fn scaled(self, by: Vec3) -> Self {
        Self([self.0[0] * by.x, self.0[1] * by.y, self.0[2] * by.z])
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1]), self.0[2].min(other.0[2])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1]), self.0[2].max(other.0[2])])
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl<S: Simd> Mul<Lanes<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Lanes<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
