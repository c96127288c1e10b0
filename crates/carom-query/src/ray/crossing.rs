//! A segment that crosses a triangle, and how far it can move before it no longer does.
//!
//! It crosses if it passes all three edges the same way round and has an end on each side. Those
//! are the signs of five volumes, and each changes at a steady rate as the segment moves.

use crate::{filtered::Filtered, tolerance::SLACK};
use carom_math::{glam::DVec3, portable::Float};

pub struct Crossing {
    corners: [DVec3; 3],
    /// The segment, and the triangle's normal, turned to agree with each other.
    along: DVec3,
    normal: DVec3,
    /// Positive inside: for the edge opposite each corner, and then for each end.
    volumes: [f64; 5],
    error: f64,
}

impl Crossing {
    /// No coordinate is larger than `magnitude`.
    #[inline]
    pub fn new(corners: [DVec3; 3], [start, end]: [DVec3; 2], magnitude: f64) -> Self {
        let (along, [a, b, c]) = (end - start, corners.map(|corner| corner - start));
        let normal = (b - a).cross(c - a);
        let (whole, sign) = (normal.dot(along).abs(), 1f64.copysign(normal.dot(along)));
        let size = (a.abs().max(b.abs()).max(c.abs()) + along.abs()).element_sum();
        let (along, normal) = (along * sign, normal * sign);
        let [bc, ca, ab] = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(along));
        let volumes = [bc, ca, ab, normal.dot(a), whole - normal.dot(a)];
        Self { corners, along, normal, volumes, error: SLACK * (magnitude + size) * size * size }
    }

    /// It is unsure near an edge or an end, and of a segment that is parallel to the plane.
    #[inline]
    pub fn crosses(&self) -> Filtered<bool> {
        let least = self.volumes.into_iter().fold(f64::INFINITY, f64::at_most);
        let is_steep = self.volumes[3] + self.volumes[4] > self.error;
        Filtered::when(is_steep && least.abs() > self.error, least > 0.0)
    }

    /// For a segment that crosses: how far it goes along `direction` until it only touches, and the
    /// triangle's point where it does.
    #[inline]
    pub fn exit(&self, direction: DVec3) -> (f64, DVec3) {
        let ([a, b, c], across) = (self.corners, self.along.cross(direction));
        let rise = self.normal.dot(direction);
        let falls = [across.dot(c - b), across.dot(a - c), across.dot(b - a), rise, -rise];
        // Dividing by zero puts a volume that does not fall out of the running.
        let lengths = (0..5).map(|index| self.volumes[index] / falls[index].at_least(0.0).abs());
        let length = lengths.fold(f64::INFINITY, f64::at_most);
        // The first three volumes are the barycentric weights of where it crosses.
        let [u, v, w] = [0, 1, 2].map(|index| self.volumes[index] - falls[index] * length);
        (length, a + ((b - a) * v + (c - a) * w) / (u + v + w))
    }
}
