//! Results in `f64`, before they are rounded into the public ones.

use crate::{
    filtered::Filtered,
    results::{Contact, Separation, SignedDistance, SweepHit, TurningHit},
    select::pick,
};
use carom_math::{
    glam::{DVec3, Vec3},
    portable::Float,
};

/// A distance, a depth or a time of impact, and the witness points that show it.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub value: f64,
    /// From `a` towards `b`. It has unit length, but any length for a distance.
    pub normal: DVec3,
    /// A point of each shape, where that shape stands at the start.
    pub points: [DVec3; 2],
    pub triangles: [Option<usize>; 2],
    pub parts: [Option<u32>; 2],
}

/// The closest points of two shapes, and whether they touch.
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    pub witness: Witness,
    pub touching: Filtered<bool>,
}

impl Witness {
    /// The answer for an invalid shape.
    pub const NOTHING: Self = Self::new(0.0, DVec3::Y, [DVec3::ZERO; 2]);

    #[inline]
    pub const fn new(value: f64, normal: DVec3, points: [DVec3; 2]) -> Self {
        Self { value, normal, points, triangles: [None; 2], parts: [None; 2] }
    }

    /// A depth along `normal`, at a point of `a`.
    #[inline]
    pub fn penetration(depth: f64, normal: DVec3, on_a: DVec3) -> Self {
        Self::new(depth, normal, [on_a, on_a - normal * depth])
    }

    /// A gap along `normal`, or minus a depth, at a point of `a`.
    #[inline]
    pub fn signed(distance: f64, normal: DVec3, on_a: DVec3) -> Self {
        Self::new(distance, normal, [on_a, on_a + normal * distance])
    }

    /// The distance between two rounded shapes, whose cores' closest points are `offset` apart.
    #[inline]
    pub fn between_cores([on_a, on_b]: [DVec3; 2], offset: DVec3, radii: [f64; 2]) -> Self {
        // Where the radii overlap, they shrink alike until they meet at one point.
        let (length, reach) = (offset.length(), radii[0] + radii[1]);
        let outwards =
            if reach > 0.0 { offset * length.at_least(reach).recip() } else { DVec3::ZERO };
        let points = [on_a + outwards * radii[0], on_b - outwards * radii[1]];
        Self::new((length - reach).at_least(0.0), offset, points)
    }

    #[inline]
    pub fn on(self, triangles: [Option<usize>; 2]) -> Self {
        Self { triangles, ..self }
    }

    /// Names the part of `a`, in place of any part within that.
    #[inline]
    pub fn in_part(self, index: usize) -> Self {
        Self { parts: [Some(index as u32), self.parts[1]], ..self }
    }

    /// With the triangles and the parts that `other` names.
    #[inline]
    pub fn named_as(self, other: &Self) -> Self {
        Self { triangles: other.triangles, parts: other.parts, ..self }
    }

    #[inline]
    pub fn swapped_if(self, swap: bool) -> Self {
        if !swap {
            return self;
        }
        let Self { value, normal, points: [p, q], triangles: [i, j], parts: [k, l] } = self;
        let normal = DVec3::ZERO - normal;
        Self { value, normal, points: [q, p], triangles: [j, i], parts: [l, k] }
    }

    #[inline]
    pub fn separation(self, touching: bool) -> Separation {
        let [on_a, on_b] = self.points;
        let (point_a, point_b) = (narrow(on_a), narrow(pick(touching, on_a, on_b)));
        // A gap too small to measure is still a gap.
        let gap = self.value.at_least(0f32.next_up().into());
        let distance = (gap * f64::from(!touching)) as f32;
        let ([triangle_a, triangle_b], [part_a, part_b]) = (self.triangles, self.wide_parts());
        Separation { distance, point_a, point_b, triangle_a, triangle_b, part_a, part_b }
    }

    #[inline]
    pub fn contact(self) -> Contact {
        let ([point_a, point_b], [triangle_a, triangle_b]) = (self.narrow_points(), self.triangles);
        let (depth, normal) = (self.value as f32, narrow(self.normal));
        let [part_a, part_b] = self.wide_parts();
        Contact { depth, normal, point_a, point_b, triangle_a, triangle_b, part_a, part_b }
    }

    #[inline]
    pub fn sweep_hit(self, motion_a: Vec3) -> SweepHit {
        let (time, [triangle_a, triangle_b]) = (self.value.at_most(1.0), self.triangles);
        let point = narrow(self.points[0] + motion_a.as_dvec3() * time);
        let (normal, [part_a, part_b]) = (narrow(self.normal), self.wide_parts());
        SweepHit { time: time as f32, point, normal, triangle_a, triangle_b, part_a, part_b }
    }

    /// The value is a gap, or else a depth.
    #[inline]
    pub fn signed_distance(self, is_depth: bool) -> SignedDistance {
        let Separation { distance: gap, point_a, point_b, triangle_a, triangle_b, part_a, part_b } =
            self.separation(false);
        let distance = if is_depth { 0.0 - self.value as f32 } else { gap };
        let normal = narrow(self.normal.normalize_or(DVec3::Y));
        SignedDistance {
            distance,
            normal,
            point_a,
            point_b,
            triangle_a,
            triangle_b,
            part_a,
            part_b,
        }
    }

    pub fn turning_hit(self, converged: bool) -> TurningHit {
        let hit = self.sweep_hit(Vec3::ZERO);
        // Rounding must not make it late.
        let time = if f64::from(hit.time) > self.value { hit.time.next_down() } else { hit.time };
        TurningHit { time, converged, ..hit.into() }
    }

    #[inline]
    fn wide_parts(&self) -> [Option<usize>; 2] {
        [self.parts[0].map(|part| part as usize), self.parts[1].map(|part| part as usize)]
    }

    #[inline]
    fn narrow_points(&self) -> [Vec3; 2] {
        [narrow(self.points[0]), narrow(self.points[1])]
    }
}

impl Distance {
    /// Two shapes that share `point`.
    pub const fn zero_at(point: DVec3) -> Self {
        Self { witness: Witness::new(0.0, DVec3::ZERO, [point; 2]), touching: Filtered::Sure(true) }
    }
}

/// Rounds to `f32`, with no negative zeros.
#[inline]
pub fn narrow(vector: DVec3) -> Vec3 {
    vector.as_vec3() + Vec3::ZERO
}
