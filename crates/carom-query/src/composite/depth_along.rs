//! The directional penetration depth: how far a shape must go one way to be free of all parts.
//!
//! It hops past one part that holds it, then past the next, until none does.

use super::{
    candidates::{Candidate, Composite, Operand, Wanted},
    inside::{Buried, buried},
    ray::next_hit,
};
use crate::{
    convex::{
        penetration::is_deeper_than,
        proxy::{BoundingSphere, Core, Proxy},
    },
    filtered::Filtered::{self, Sure, Unsure},
    primitive::Primitive,
    ray::crossing::Crossing,
    shape::moved::Transformed,
    tolerance::{MAX_UNSEEN_DEPTH, MIN_OVERLAP, SKIN, SLACK, TOUCH, ULP},
    witness::Witness,
};
use arrayvec::ArrayVec;
use carom_math::{
    Ray, Triangle,
    glam::{DAffine3, DVec3},
    portable::Float,
};
use carom_mesh::{Instance, traverse::STOP};
use std::hint::select_unpredictable;

/// Each hop clears a convex part for good. After this many, the shape is taken right out of the
/// bounds.
const MAX_HOPS: usize = 100_000;

/// The likely directions, the first one reversed, and both ways along each axis.
const MAX_DIRECTIONS: usize = 11;

/// One way out, as far as it has been followed.
struct Path {
    direction: DVec3,
    last: Witness,
    hops: usize,
}

pub struct DepthAlong<'a> {
    b: &'a Operand<'a>,
    pub other: BoundingSphere,
    /// Moved this far in any direction, `b` is clear.
    far: f64,
    pub magnitude: f64,
    pub skin: f64,
    /// How deep a part must be in `b` to hold it back. With `None` even a touch does: a flat
    /// shape could slip through a seam, where it only touches the triangles on each side.
    min_overlap: Option<f64>,
    /// A contact that is known to hold `b` where it stands, which spares each path a search.
    held_by: Option<Witness>,
}

impl<'a> DepthAlong<'a> {
    pub fn new(own: BoundingSphere, b: &'a Operand<'a>) -> Self {
        let other = b.bound().unwrap_or(own);
        let thickness = match b {
            Operand::Primitive(Primitive::Convex(b)) => b.thickness(),
            _ => 0.0,
        };
        let far = own.center.distance(other.center) + 2.0 * (own.radius + other.radius);
        let magnitude = own.magnitude() + other.magnitude();
        // A tip that goes through a seam is only as deep in the triangles there as it is wide, and
        // it widens at least as fast as the cone from it to the largest sphere inside.
        let (skin, taper) = (magnitude * SKIN, thickness / other.radius);
        let min_overlap = Some(skin.at_most(magnitude * MAX_UNSEEN_DEPTH * taper))
            .filter(|&overlap| thickness > 64.0 * skin && overlap > magnitude * MIN_OVERLAP);
        Self { b, other, far, magnitude, skin, min_overlap, held_by: None }
    }

    /// Starts every path with a hop past the triangles of this contact, if it is more than a touch.
    pub fn starting_at(self, contact: Option<Witness>) -> Self {
        Self { held_by: contact.filter(|contact| contact.value > 2.0 * self.skin), ..self }
    }

    /// The shortest move that frees `b` along any of the unit `directions`, or else the first that
    /// is no longer than `enough`. Of two that are equal but for rounding, the earlier wins.
    ///
    /// `hop` says where `b` gets clear of a part that still holds it once it has travelled so far
    /// in a direction.
    pub fn shortest(
        &self,
        directions: impl Iterator<Item = DVec3>,
        enough: f64,
        hop: impl Fn(DVec3, f64) -> Option<Witness>,
    ) -> Option<Witness> {
        let mut paths = ArrayVec::<Path, MAX_DIRECTIONS>::new();
        for direction in directions {
            if paths.iter().any(|path| path.direction.abs_diff_eq(direction, SLACK)) {
                continue;
            }
            let last = Witness::new(0.0, direction, [self.other.center; 2]);
            let mut path = Path { direction, last, hops: 0 };
            while path.last.value <= enough {
                if let Some(free) = self.follow(&mut path, &hop) {
                    return Some(free);
                }
            }
            paths.push(path);
        }
        // Always going on with the shortest path follows none much beyond the answer.
        loop {
            let (mut shortest, mut least) = (0, f64::INFINITY);
            for (index, path) in paths.iter().enumerate() {
                let length = path.last.value + self.skin * index as f64;
                shortest = select_unpredictable(length < least, index, shortest);
                least = least.at_most(length);
            }
            if let Some(free) = self.follow(paths.get_mut(shortest)?, &hop) {
                return Some(free);
            }
        }
    }

    /// Takes one more hop, or gives the depth if `b` is free.
    fn follow(
        &self,
        path: &mut Path,
        hop: impl Fn(DVec3, f64) -> Option<Witness>,
    ) -> Option<Witness> {
        let Path { direction, ref last, hops } = *path;
        let travelled = if hops == 0 { 0.0 } else { last.value + self.skin / 4.0 };
        if hops > MAX_HOPS {
            return Some(*last);
        }
        let Some(next) = hop(direction, travelled) else {
            let is_touch = last.value <= (self.far + self.magnitude) * TOUCH;
            let depth = if is_touch { 0.0 } else { last.value };
            return Some(Witness::penetration(depth, direction, last.points[0]).named_as(last));
        };
        path.last = if hops < MAX_HOPS { next } else { Witness { value: self.far, ..next } };
        path.hops += 1;
        None
    }

    /// A hop past a part of a composite shape, by that part's own `hop`.
    pub fn past_a_part<'c, C: Composite<'c>>(
        &self,
        a: C,
        offset: DVec3,
        hop: impl Fn(&C::Candidate<'_>) -> Option<Witness>,
    ) -> Option<Witness> {
        let mut found = None;
        a.each(self.b, Wanted::Near(offset), 0.0, |candidate| {
            found = hop(candidate).map(|hop| C::named(candidate, hop));
            if found.is_some() { STOP } else { 0.0 }
        });
        found
    }

    /// A hop past a triangle of a mesh, or out of its inside.
    pub fn past_mesh(&self, a: Instance<'_>, direction: DVec3, travelled: f64) -> Option<Witness> {
        if travelled == 0.0
            && let Some(contact) = &self.held_by
            && let Some(hop) = self.past_named(a, contact.triangles, direction, travelled)
        {
            return Some(hop);
        }
        let offset = direction * travelled;
        let hop = self.past_a_part(a, offset, |&Candidate { triangle, other, .. }| {
            if let Sure(hop) = self.past_crossing(triangle, other, direction, travelled) {
                return hop;
            }
            let holds = self.holds(&Proxy::moved_triangle(triangle, -offset), other);
            holds.then(|| self.past_triangle(triangle, other, direction, travelled))?
        });
        hop.or_else(|| self.to_the_surface(a, direction, travelled))
    }

    /// A hop past a convex shape.
    pub fn past_convex(&self, a: &Proxy<'_>, direction: DVec3, travelled: f64) -> Option<Witness> {
        let Operand::Primitive(other) = self.b else { return None };
        let moved = [travelled, self.far].map(|length| Transformed {
            shape: a,
            by: DAffine3::from_translation(-direction * length),
            scale: Some(1.0),
        });
        let [here, away] = moved.each_ref().map(|moved| {
            let bound = a.bound.posed(&moved.by);
            Proxy { core: Core::Custom(moved), radius: a.radius, bound, is_exact: false }
        });
        self.holds(&here, other).then(|| self.exit(&away, other, direction, travelled))?
    }

    fn holds(&self, part: &Proxy<'_>, other: &Primitive<'_>) -> bool {
        match (other, self.min_overlap) {
            (Primitive::Convex(b), Some(depth)) => is_deeper_than(part, b, DVec3::ZERO, depth),
            _ => other.is_within(part, 0.0),
        }
    }

    /// A hop past the triangle of `a` with this index, by `b` or by its triangle with that one.
    fn past_named(
        &self,
        a: Instance<'_>,
        triangles @ [of_a, of_b]: [Option<usize>; 2],
        direction: DVec3,
        travelled: f64,
    ) -> Option<Witness> {
        let exit_of = |other: &Primitive<'_>| {
            let triangle = &a.triangle(of_a?);
            match self.past_crossing(triangle, other, direction, travelled) {
                Sure(Some(hop)) => Some(hop),
                _ => self.past_triangle(triangle, other, direction, travelled),
            }
        };
        let exit = match self.b {
            Operand::Primitive(other) => exit_of(other),
            Operand::Mesh(b) => exit_of(&Primitive::Convex(&Proxy::triangle(&b.triangle(of_b?)))),
        };
        Some(exit?.on(triangles))
    }

    /// A thin shape hops past every triangle on its way, so a segment has a formula. It gives
    /// `None` if the triangle does not hold it, and is unsure of any other shape.
    #[inline]
    fn past_crossing(
        &self,
        &Triangle { a, b, c }: &Triangle,
        other: &Primitive<'_>,
        direction: DVec3,
        travelled: f64,
    ) -> Filtered<Option<Witness>> {
        let Primitive::Convex(Proxy { core: Core::Segment(ends), radius: 0.0, .. }) = other else {
            return Unsure;
        };
        let ends = [ends[0] + direction * travelled, ends[1] + direction * travelled];
        let corners = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        let crossing = Crossing::new(corners, ends, self.magnitude + travelled);
        let Sure(crosses) = crossing.crosses() else { return Unsure };
        Sure(crosses.then(|| {
            let (length, point) = crossing.exit(direction);
            Witness::penetration(travelled + length, direction, point)
        }))
    }

    fn past_triangle(
        &self,
        triangle: &Triangle,
        other: &Primitive<'_>,
        direction: DVec3,
        travelled: f64,
    ) -> Option<Witness> {
        let away = Proxy::moved_triangle(triangle, -direction * self.far);
        self.exit(&away, other, direction, travelled)
    }

    /// A shape gets clear of a part where it would first touch it, coming back from far away. The
    /// part is given as the shape sees it from there.
    fn exit(
        &self,
        part: &Proxy<'_>,
        other: &Primitive<'_>,
        direction: DVec3,
        travelled: f64,
    ) -> Option<Witness> {
        let away = direction * self.far;
        let back = other.time_of_impact(part, -away, 1.0)?;
        let depth = self.far * (1.0 - back.value);
        (depth >= travelled).then_some(Witness::penetration(
            depth,
            direction,
            back.points[0] + away,
        ))
    }

    /// Where a point that is still buried once `b` has `travelled` has come through the surface.
    fn to_the_surface(&self, a: Instance<'_>, direction: DVec3, travelled: f64) -> Option<Witness> {
        // Look a few ULPs ahead, or rounding could bury a point that has just come out.
        let ahead = travelled + 2.0 * ULP * self.magnitude;
        let Buried { solid, point, in_a, triangle } = buried(a, self.b, direction * ahead)?;
        let ray = Ray::new(point, if in_a { direction } else { -direction }.as_vec3());
        let hit = next_hit(solid, &ray.into(), f32::NEG_INFINITY)?;

        // The ray is rounded, so it only names the triangle to get past. Stopping a hair short
        // would look like freedom.
        let triangles = if in_a { [hit.triangle, triangle] } else { [triangle, hit.triangle] };
        let exit = self.past_named(a, triangles, direction, travelled);
        let on_a = if in_a { hit.point.as_dvec3() } else { point.as_dvec3() + direction * ahead };
        let through = 2.0 * ahead - travelled + f64::from(hit.distance);
        Some(exit.unwrap_or(Witness::penetration(through, direction, on_a)).on(triangles))
    }
}
