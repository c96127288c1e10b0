//! Distance and contact among spheres and capsules, with the shapes' types known.
//!
//! These are the formulas that the general tables reach too, but they are so short that the way
//! through the tables takes twice as long as they do. A close call still goes that way.
//!
//! A call can double their time too, so they are inlined, except where size matters more.

use crate::{
    closest::cores::ClosestCores,
    filtered::Filtered::Sure,
    results::{Contact, Separation},
    witness::Distance,
};
use carom_math::{Capsule, Sphere, glam::DVec3};

/// A shape that comes before `B` in the tables' order.
pub trait Round<B> {
    fn closest_cores(&self, b: &B) -> ClosestCores;
}

impl Round<Sphere> for Sphere {
    #[inline(always)]
    fn closest_cores(&self, b: &Sphere) -> ClosestCores {
        ClosestCores::point_point(self.center.as_dvec3(), b.center.as_dvec3())
            .with_radii([self.radius.into(), b.radius.into()])
    }
}

impl Round<Sphere> for Capsule {
    #[inline(always)]
    fn closest_cores(&self, b: &Sphere) -> ClosestCores {
        ClosestCores::segment_point(axis(self), b.center.as_dvec3())
            .with_radii([self.radius.into(), b.radius.into()])
    }
}

impl Round<Capsule> for Capsule {
    #[inline(always)]
    fn closest_cores(&self, b: &Capsule) -> ClosestCores {
        ClosestCores::segment_segment(axis(self), axis(b))
            .with_radii([self.radius.into(), b.radius.into()])
    }
}

#[inline]
fn axis(capsule: &Capsule) -> [DVec3; 2] {
    [capsule.a.as_dvec3(), capsule.b.as_dvec3()]
}

/// `SWAPPED` says that the caller gave `b` first. `general` answers a close call.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub fn distance<const SWAPPED: bool, B>(
    a: &impl Round<B>,
    b: &B,
    general: impl FnOnce() -> Separation,
) -> Separation {
    let Distance { witness, touching: Sure(touching) } = a.closest_cores(b).distance() else {
        std::hint::cold_path();
        return general();
    };
    witness.swapped_if(SWAPPED).separation(touching)
}

/// Likewise.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub fn contact<const SWAPPED: bool, B>(
    a: &impl Round<B>,
    b: &B,
    general: impl FnOnce() -> Option<Contact>,
) -> Option<Contact> {
    let Sure(witness) = a.closest_cores(b).penetration() else {
        std::hint::cold_path();
        return general();
    };
    Some(witness?.swapped_if(SWAPPED).contact())
}
