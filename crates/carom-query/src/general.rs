//! The general route, which has an answer for every pair.
//!
//! Shapes fall into four families: bounded convex, ray, plane and mesh. A ray is cut off once it is past everything that
//! matters, which makes it bounded. Swapping the two shapes where need be then leaves three kinds of [`Pair`].

use crate::{
    Mesh, Plane, Ray, Separation, ShapeRef, SweepHit,
    answers::Found,
    convex::{self, Ball, Body},
    glam::{DVec3, Vec3},
    mesh, plane,
};

/// A shape that is not a mesh, which a body can be asked about directly.
#[derive(Clone, Copy)]
pub enum Simple<'a> {
    Body(Body<'a>),
    Plane(&'a Plane),
}

/// What a mesh is asked about.
#[derive(Clone, Copy)]
pub enum Partner<'a> {
    Simple(Simple<'a>),
    Mesh(&'a Mesh),
}

pub enum Pair<'a> {
    Simple(Body<'a>, Simple<'a>),
    Planes(&'a Plane, &'a Plane),
    Mesh(&'a Mesh, Partner<'a>),
}

/// The nearest points, and whether the shapes touch unless that is too close to call.
#[derive(Clone, Copy)]
pub struct Gap {
    pub found: Found,
    pub touching: Option<bool>,
}

/// The motions of two shapes over one step.
#[derive(Clone, Copy)]
pub struct Step {
    pub motions: [Vec3; 2],
    /// The motion of the second shape, seen from the first.
    pub relative: DVec3,
    /// Whether to pass over a touch that gets no deeper.
    pub closing_only: bool,
}

impl Step {
    pub const STILL: Self = Self { motions: [Vec3::ZERO; 2], relative: DVec3::ZERO, closing_only: false };

    #[inline]
    pub fn new(motions: [Vec3; 2], closing_only: bool) -> Self {
        Self { motions, relative: motions[1].as_dvec3() - motions[0].as_dvec3(), closing_only }
    }
}

enum Family<'a> {
    Bounded(Body<'a>),
    Ray(&'a Ray),
    Plane(&'a Plane),
    Mesh(&'a Mesh),
}

impl<'a> Family<'a> {
    #[inline(always)]
    fn of(shape: ShapeRef<'a>) -> Self {
        match shape {
            ShapeRef::Ray(ray) => Self::Ray(ray),
            ShapeRef::Plane(plane) => Self::Plane(plane),
            ShapeRef::Mesh(mesh) => Self::Mesh(mesh),
            bounded => Self::Bounded(Body::of(bounded)),
        }
    }
}

impl<'a> Pair<'a> {
    /// The pair, and whether its shapes were swapped. Rays stay right for a tolerance or a motion of up to `reach`.
    // ANCHOR: pair
    #[inline(always)]
    pub fn of(a: ShapeRef<'a>, b: ShapeRef<'a>, reach: f64) -> (Self, bool) {
        use Family::{Bounded, Mesh, Plane, Ray};
        let bodies = |a, b| Self::Simple(a, Simple::Body(b));
        let with_mesh = |mesh, simple| Self::Mesh(mesh, Partner::Simple(simple));
        let past = |ray, ball| Body::ray_past(ray, ball, reach);
        let (first, second) = (Family::of(a), Family::of(b));
        let rank = |family: &Family<'_>| match family {
            Mesh(_) => 0,
            Bounded(_) | Ray(_) => 1,
            Plane(_) => 2,
        };
        let swapped = rank(&first) > rank(&second);
        let pair = match (first, second) {
            (Bounded(a), Bounded(b)) => bodies(a, b),
            (Bounded(a), Ray(b)) => bodies(a, past(b, a.ball)),
            (Ray(a), Bounded(b)) => bodies(past(a, b.ball), b),
            (Ray(a), Ray(b)) => bodies(Body::ray_past_ray(a, b, reach), Body::ray_past_ray(b, a, reach)),
            (Bounded(body), Plane(p)) | (Plane(p), Bounded(body)) => Self::Simple(body, Simple::Plane(p)),
            (Ray(ray), Plane(p)) | (Plane(p), Ray(ray)) => {
                Self::Simple(plane::ray_through(ray, p, reach), Simple::Plane(p))
            }
            (Plane(a), Plane(b)) => Self::Planes(a, b),
            (Mesh(m), Bounded(body)) | (Bounded(body), Mesh(m)) => with_mesh(m, Simple::Body(body)),
            (Mesh(m), Ray(ray)) | (Ray(ray), Mesh(m)) => {
                with_mesh(m, Simple::Body(past(ray, Ball::round(&m.loose_bounds()))))
            }
            (Mesh(m), Plane(p)) | (Plane(p), Mesh(m)) => with_mesh(m, Simple::Plane(p)),
            (Mesh(a), Mesh(b)) => Self::Mesh(a, Partner::Mesh(b)),
        };
        (pair, swapped)
    }
    // ANCHOR_END: pair
}

impl Simple<'_> {
    /// Whether `a` comes within `tolerance` of this at any time in the step.
    #[inline]
    pub fn is_within(&self, a: &Body<'_>, tolerance: f32, step: &Step) -> bool {
        match self {
            Self::Body(b) => convex::within(a, b, tolerance, step),
            Self::Plane(b) => plane::within(a, b, tolerance, step),
        }
    }

    /// The gap from `a`, which may be left unmeasured if it is over `limit`.
    #[inline]
    pub fn gap(&self, a: &Body<'_>, limit: f64) -> Option<Gap> {
        match self {
            Self::Body(b) => convex::gap(a, b, limit),
            Self::Plane(b) => Some(plane::gap(a, b)),
        }
    }

    /// The shortest way to push this clear of `a`, which it overlaps.
    #[inline]
    pub fn push(&self, a: &Body<'_>) -> Found {
        match self {
            Self::Body(b) => convex::push(a, b),
            Self::Plane(b) => plane::push(a, b),
        }
    }

    /// When this first touches `a` as it moves by `motion`. `None` is a certain miss up to time `limit`.
    #[inline]
    pub fn arrival(&self, a: &Body<'_>, motion: DVec3, limit: f64) -> Option<Found> {
        match self {
            Self::Body(b) => convex::arrival(a, b, motion, limit),
            Self::Plane(b) => plane::arrival(a, b, motion, limit),
        }
    }

    /// Like [`Self::arrival`], with a near miss ruled out. At time 0 the normal is not yet the best one.
    pub fn impact(&self, a: &Body<'_>, step: &Step, limit: f64) -> Option<Found> {
        let found = self.arrival(a, step.relative, limit)?;
        if !step.closing_only {
            let is_exact = a.is_exact && !matches!(self, Self::Body(b) if !b.is_exact);
            return (!is_exact || self.is_within(a, 0.0, step)).then_some(found);
        }
        let normal = if found.amount == 0.0 { self.push(a).normal } else { found.normal };
        let closes = normal.dot(step.relative) < -SLIDING * step.relative.length();
        let sinks_in =
            || found.amount == 0.0 || !matches!(self, Self::Body(b) if convex::only_grazes(a, b, step.relative));
        (closes && sinks_in()).then_some(found)
    }
}

/// A motion within this angle of a surface, in radians, slides along it: `f32` vectors cannot be aimed much better.
pub const SLIDING: f64 = 4.0 * f32::EPSILON as f64;

pub fn within(a: ShapeRef<'_>, b: ShapeRef<'_>, tolerance: f32) -> bool {
    match &Pair::of(a, b, tolerance.into()).0 {
        Pair::Simple(a, b) => b.is_within(a, tolerance, &Step::STILL),
        Pair::Planes(a, b) => plane::both::within(a, b, tolerance, &Step::STILL),
        Pair::Mesh(a, b) => mesh::within(a, b, tolerance),
    }
}

pub fn distance(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Separation {
    let (pair, swapped) = Pair::of(a, b, 0.0);
    let gap = match &pair {
        Pair::Simple(a, b) => b.gap(a, f64::INFINITY),
        Pair::Planes(a, b) => Some(plane::both::gap(a, b)),
        Pair::Mesh(a, b) => mesh::gap(a, b),
    };
    // Only an invalid shape has no gap.
    let Gap { found, touching } = gap.unwrap_or(Gap { found: NOTHING, touching: Some(true) });
    found.swapped_if(swapped).separation(touching.unwrap_or_else(|| crate::overlaps(&a, &b)))
}

/// The shapes overlap.
pub fn push(a: ShapeRef<'_>, b: ShapeRef<'_>) -> Found {
    let (pair, swapped) = Pair::of(a, b, 0.0);
    let found = match &pair {
        Pair::Simple(a, b) => b.push(a),
        Pair::Planes(a, b) => plane::both::push(a, b),
        Pair::Mesh(a, b) => mesh::push::push(a, b).unwrap_or(NOTHING),
    };
    found.swapped_if(swapped)
}

pub fn sweep(a: ShapeRef<'_>, b: ShapeRef<'_>, step: Step) -> Option<SweepHit> {
    let (pair, swapped) = Pair::of(a, b, step.relative.abs().element_sum());
    let [motion_a, motion_b] = step.motions;
    let step = if swapped { Step::new([motion_b, motion_a], step.closing_only) } else { step };
    let found = match &pair {
        Pair::Simple(a, b) => b.impact(a, &step, 1.0).map(|found| with_start_normal(found, a, b)),
        Pair::Planes(a, b) => plane::both::impact(a, b, &step),
        Pair::Mesh(a, b) => mesh::impact(a, b, &step),
    };
    Some(found?.swapped_if(swapped).sweep_hit(motion_a))
}

/// Shapes that overlap at the start meet across no surface, so the way out stands in for its normal.
pub fn with_start_normal(found: Found, a: &Body<'_>, b: &Simple<'_>) -> Found {
    if found.amount == 0.0 { Found { normal: b.push(a).normal, ..found } } else { found }
}

const NOTHING: Found = Found { amount: 0.0, normal: DVec3::Y, points: [DVec3::ZERO; 2], triangles: [None; 2] };
