//! Box3D's hulls and the three queries that it is raced on. The `box3d` feature builds it in.
#![allow(unsafe_code, reason = "Box3D is a C library")]

use crate::random::Placed;
use boxddd_sys::ffi::*;
use carom_query::glam::{Quat, Vec3};
use std::ptr::{self, NonNull};

pub struct Hull {
    data: NonNull<b3HullData>,
    pub proxy: Proxy,
}

/// The bare points, which are all that a distance needs. There may be more than a `Hull` can have.
pub struct Proxy(Vec<b3Vec3>);

/// What Box3D keeps of one pair from frame to frame.
#[derive(Clone, Copy)]
pub struct Cache {
    axis: b3SATCache,
    simplex: b3SimplexCache,
}

impl Cache {
    pub const EMPTY: Self = Self {
        axis: b3SATCache { separation: 0.0, type_: 0, indexA: 0, indexB: 0, hit: 0 },
        simplex: b3SimplexCache { metric: 0.0, count: 0, indexA: [0; 4], indexB: [0; 4] },
    };
}

impl Proxy {
    pub fn new(points: &[Vec3]) -> Self {
        assert!(points.len() <= 256, "Box3D's cache names a point by one byte");
        Self(points.iter().copied().map(vector).collect())
    }

    fn raw(&self) -> b3ShapeProxy {
        b3ShapeProxy { points: self.0.as_ptr(), count: self.0.len() as i32, radius: 0.0 }
    }

    pub fn distance(&self, poses: [Placed; 2], cache: &mut Cache) -> f32 {
        let (proxy, transform) = (self.raw(), relative(poses));
        let input = b3DistanceInput { proxyA: proxy, proxyB: proxy, transform, useRadii: false };
        // SAFETY: the proxies borrow `self`, and a null list of simplexes is allowed.
        unsafe { b3ShapeDistance(&input, &mut cache.simplex, ptr::null_mut(), 0) }.distance
    }
}

impl Hull {
    pub fn new(points: &[Vec3]) -> Self {
        let proxy = Proxy::new(points);
        let b3ShapeProxy { points, count, .. } = proxy.raw();
        // SAFETY: `points` holds `count` points, which the call only reads.
        let data = unsafe { b3CreateHull(points, count, count) };
        Self { data: NonNull::new(data).expect("the points span space"), proxy }
    }

    /// Whether two copies of this hull have a manifold. Box3D's margin is fixed at 0.02.
    pub fn collide(&self, poses: [Placed; 2], cache: &mut Cache) -> bool {
        const CAPACITY: usize = 8;
        let mut points = std::mem::MaybeUninit::<[b3LocalManifoldPoint; CAPACITY]>::uninit();
        let hull = self.data.as_ptr();
        // SAFETY: a manifold is plain numbers and a pointer, so zeros are valid. The call writes at
        // most `CAPACITY` points, and the hull lives as long as `self`.
        unsafe {
            let mut manifold =
                b3LocalManifold { points: points.as_mut_ptr().cast(), ..std::mem::zeroed() };
            let (capacity, transform) = (CAPACITY as i32, relative(poses));
            b3CollideHulls(&mut manifold, capacity, hull, hull, transform, &mut cache.axis);
            manifold.pointCount > 0
        }
    }

    /// The time of impact of two copies, each going from its pose in `from` to that in `to`.
    pub fn time_of_impact(&self, from: [Placed; 2], to: [Placed; 2]) -> Option<f32> {
        let sweep = |index: usize| b3Sweep {
            localCenter: vector(Vec3::ZERO),
            c1: vector(from[index].0),
            c2: vector(to[index].0),
            q1: quaternion(from[index].1),
            q2: quaternion(to[index].1),
        };
        let input = b3TOIInput {
            proxyA: self.proxy.raw(),
            proxyB: self.proxy.raw(),
            sweepA: sweep(0),
            sweepB: sweep(1),
            maxFraction: 1.0,
        };
        // SAFETY: the proxies borrow `self.proxy`, which the call only reads.
        let output = unsafe { b3TimeOfImpact(&input) };
        (output.state != b3TOIState_b3_toiStateSeparated).then_some(output.fraction)
    }
}

impl Drop for Hull {
    fn drop(&mut self) {
        // SAFETY: the hull came from `b3CreateHull`, and nothing else owns it.
        unsafe { b3DestroyHull(self.data.as_ptr()) }
    }
}

/// The second pose as the first sees it.
#[inline]
fn relative([a, b]: [Placed; 2]) -> b3Transform {
    let back = a.1.conjugate();
    b3Transform { p: vector(back * (b.0 - a.0)), q: quaternion(back * b.1) }
}

#[inline]
fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

#[inline]
fn quaternion(rotation: Quat) -> b3Quat {
    b3Quat { v: vector(rotation.xyz()), s: rotation.w }
}
