//! The two surfaces, and how far from them a witness must be.

use super::{
    cells::Layer,
    cover::{SupportPlanes, is_covered},
};
use crate::composite::distance::overlaps_sphere;
use carom_math::{Point, Sphere, Triangle, glam::DVec3, portable::Float};
use carom_mesh::Instance;

/// The least tolerance, in ULPs of the largest coordinate, at which a witness fits between
/// two surfaces.
const MIN_ULPS: f32 = 4.0;
/// How much further than it must a witness stands from its own triangle, as a share of the
/// tolerance. This lets it pass a face of the other part that is flush but for rounding.
const HEADROOM: f32 = 0.05;

/// Parts are numbered 0 and 1.
#[derive(Clone, Copy)]
pub struct Surfaces<'a> {
    pub meshes: [Instance<'a>; 2],
    /// How far a witness on one surface must be from the other.
    pub tolerance: f32,
    /// How far a witness in space must be from both.
    pub margin: f32,
    /// How far from its triangle it is looked for.
    height: f32,
    /// One ULP of the largest coordinate, or a little more. Rounding moves no point as far.
    pub ulp: f32,
}

impl<'a> Surfaces<'a> {
    pub fn new(a: Instance<'a>, b: Instance<'a>, tolerance: f32) -> Self {
        let ulp = (f32::EPSILON * largest_coordinate(a, b)).at_least(f32::from_bits(1));
        let tolerance = tolerance.at_least(MIN_ULPS * ulp).at_most(f32::MAX);
        let headroom = (HEADROOM * tolerance).at_least(ulp);
        let (height, margin) = (tolerance / 2.0 + headroom, tolerance / 2.0 - headroom);
        // Distances here are to surfaces.
        let meshes = [a.solid(false), b.solid(false)];
        Self { meshes, tolerance, margin: margin.at_least(0.0), height, ulp }
    }

    /// Just in front of a triangle and just behind it, unless it has no area.
    pub fn layers(&self, triangle: &Triangle) -> [Option<Layer>; 2] {
        [self.height, -self.height].map(|it| Layer::new(triangle, it.into(), self.ulp.into()))
    }

    /// Whether a point has the margin between it and both surfaces.
    pub fn has_room(&self, point: Point) -> bool {
        !self.meshes.iter().any(|&mesh| overlaps_sphere(mesh, &Sphere::new(point, self.margin)))
    }

    /// Whether surely no witness lies in a cell of one of `part`'s layers, or under it.
    pub fn is_barren(&self, part: usize, layer: &Layer, cell: &[DVec3]) -> bool {
        let under: Vec<_> = cell.iter().map(|&corner| layer.on_triangle(corner)).collect();
        self.has_no_room(cell) && self.is_flush(part, &under)
    }

    /// Likewise for a whole triangle and both its layers.
    pub fn is_all_barren(
        &self,
        part: usize,
        triangle: &Triangle,
        planes: &mut SupportPlanes,
    ) -> bool {
        let is_barren = |layer: &Layer| {
            self.has_no_room(layer.corners())
                || planes.is_beyond(layer.corners(), layer.outwards(), self.meshes, self.ulp)
        };
        self.is_flush(part, &triangle.corners().map(|corner| corner.as_dvec3()))
            && self.layers(triangle).iter().flatten().all(is_barren)
    }

    fn has_no_room(&self, outline: &[DVec3]) -> bool {
        self.meshes.iter().any(|&mesh| is_covered(outline, mesh, self.margin - self.ulp))
    }

    /// Whether some of `part`'s surface is all within the tolerance of the other's.
    fn is_flush(&self, part: usize, outline: &[DVec3]) -> bool {
        is_covered(outline, self.meshes[1 - part], self.tolerance - self.ulp)
    }
}

pub fn largest_coordinate(a: Instance<'_>, b: Instance<'_>) -> f32 {
    let bounds = a.bounds().union(&b.bounds());
    bounds.min.abs().max(bounds.max.abs()).max_element()
}
