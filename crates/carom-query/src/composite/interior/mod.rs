//! The search for witnesses: points that prove two parts share some space, or that one has space of
//! its own.
//!
//! Counting crossed triangles cannot tell flush faces from equal cubes slid along an axis. A point
//! can: one that is well inside both parts proves an overlap, and one well inside only the first
//! proves that it is not contained. Every such region is walled by the parts' triangles, so it is
//! enough to look just in front of and behind each.

mod cells;
mod cover;
mod graze;
mod near;
mod surfaces;
mod twins;

use super::distance::overlaps_sphere;
use carom_math::{Point, Sphere, glam::DVec3};
use carom_mesh::{Instance, Topology};
use cells::{Layer, Outline};
use cover::SupportPlanes;
use near::Surroundings;
use surfaces::Surfaces;
pub use surfaces::largest_coordinate;
use twins::Differences;

/// What is known so far about two surfaces. Parts are numbered 0 and 1.
pub struct WitnessSearch<'a> {
    surfaces: Surfaces<'a>,
    may_touch: bool,
    /// The triangles still to look at, last first.
    tasks: Vec<Task>,
    /// Where a part may have space of its own, once that is all that is left to prove.
    differences: Differences,
    /// Whether the last triangle looked at had a crowd round it, so that the next may have too.
    is_crowded: bool,
    planes: SupportPlanes,
    is_shared: bool,
    /// Whether each part has space outside the other.
    sticks_out: [bool; 2],
    /// Whether some of each part's surface is deep within the other.
    is_sunk: [bool; 2],
}

#[derive(Clone, Copy)]
struct Task {
    part: usize,
    triangle: usize,
    /// Whether to pass over it unless it is within the tolerance of the other part.
    only_if_near: bool,
}

/// Says whether the search has found what it is after.
type Goal<'g> = &'g dyn Fn(&WitnessSearch<'_>) -> bool;

impl<'a> WitnessSearch<'a> {
    /// `gap` is the distance between the surfaces, or less.
    pub fn new(a: Instance<'a>, b: Instance<'a>, tolerance: f32, gap: f32) -> Self {
        let surfaces = Surfaces::new(a, b, tolerance);
        let mut search = Self {
            surfaces,
            // The gap has been rounded.
            may_touch: gap.next_down() <= surfaces.tolerance + surfaces.ulp,
            tasks: Vec::new(),
            differences: Differences::ANYWHERE,
            is_crowded: false,
            planes: SupportPlanes::default(),
            is_shared: false,
            sticks_out: [false; 2],
            is_sunk: [false; 2],
        };
        // With a gap there is little to search, too little to pay for measuring an overlap.
        let room = if search.may_touch { 2.0 * surfaces.margin } else { 0.0 };
        if !graze::only_graze(surfaces.meshes, room) {
            search.add_first_tasks();
        }
        search
    }

    /// A patch of surface far from the other part is all in it or all out of it. It either has a
    /// corner in common with a near triangle, or is a whole piece.
    fn add_first_tasks(&mut self) {
        let Surfaces { meshes, tolerance, .. } = self.surfaces;
        for part in (0..2).filter(|_| self.may_touch) {
            let near = near::candidates(meshes[part], meshes[1 - part], tolerance);
            let task = |triangle| Task { part, triangle, only_if_near: true };
            self.tasks.extend(near.into_iter().map(task));
        }
        for (part, mesh) in meshes.iter().enumerate() {
            let pieces = mesh.topology().into_iter().flat_map(Topology::piece_triangles);
            let task = |&first: &u32| Task { part, triangle: first as usize, only_if_near: false };
            self.tasks.extend(pieces.map(task));
        }
    }

    /// The tolerance given, or the least that the search can resolve.
    pub fn tolerance(&self) -> f32 {
        self.surfaces.tolerance
    }

    /// Whether the surfaces may come within the tolerance of each other.
    pub fn may_touch(&self) -> bool {
        self.may_touch
    }

    pub fn shares_interior(&mut self) -> bool {
        self.search_until(&|search| search.is_shared)
    }

    /// The part that has no space outside the other, if there is one. They must share some.
    pub fn inner_part(&mut self) -> Option<usize> {
        let near = self.tasks.iter().filter(|task| task.only_if_near);
        self.differences =
            Differences::new(self.surfaces.meshes, near.map(|it| (it.part, it.triangle)));
        if self.search_until(&|search| search.sticks_out == [true; 2]) {
            return None;
        }
        (0..2).find(|&part| self.is_contained(part))
    }

    fn is_contained(&mut self, inner: usize) -> bool {
        // Surface of the outer part deep in the inner one is either a cavity's wall, or a harmless
        // seam between pieces that abut or overlap. Only looking beside all of it tells which.
        let part = 1 - inner;
        if self.is_sunk[part] && !self.sticks_out[inner] {
            self.tasks = (0..self.surfaces.meshes[part].triangle_count())
                .map(|triangle| Task { part, triangle, only_if_near: false })
                .collect();
        }
        !self.search_until(&|search| search.sticks_out[inner])
    }

    /// Works through the tasks until `is_proved`, and says whether it is. The task that proves it
    /// may be cut short, so it stays for the next search.
    fn search_until(&mut self, is_proved: Goal<'_>) -> bool {
        while !is_proved(self) {
            let Some(&task) = self.tasks.last() else { return false };
            self.look_around(task, is_proved);
            if !is_proved(self) {
                self.tasks.pop();
            }
        }
        true
    }

    fn look_around(&mut self, Task { part, triangle, only_if_near }: Task, is_proved: Goal<'_>) {
        let surfaces @ Surfaces { meshes, tolerance, .. } = self.surfaces;
        let triangle = meshes[part].triangle(triangle);
        if !self.differences.may_show_at(&triangle, tolerance)
            || (self.is_crowded && surfaces.is_all_barren(part, &triangle, &mut self.planes))
        {
            return;
        }
        let layers = surfaces.layers(&triangle);
        let Surroundings { is_near, is_crowded, cuts } =
            Surroundings::of(&triangle, &layers, meshes[1 - part], tolerance);
        self.is_crowded = is_crowded;
        if only_if_near && !is_near {
            return;
        }
        for corner in triangle.corners() {
            self.try_surface_point(part, corner);
        }
        for (layer, cuts) in layers.iter().flatten().zip(cuts) {
            let cells = layer.cells(cuts, |cell| surfaces.is_barren(part, layer, cell));
            let (mut cells, mut is_split) = (cells.peekable(), false);
            while !is_proved(self)
                && let Some(cell) = cells.next()
            {
                is_split |= cells.peek().is_some();
                self.try_cell(part, layer, &cell, is_split);
            }
        }
    }

    fn try_cell(&mut self, part: usize, layer: &Layer, cell: &Outline, is_split: bool) {
        let center = cell.iter().sum::<DVec3>() / cell.len() as f64;
        self.try_space_point(center.as_vec3());
        // These catch what is too thin to hold a point of its own: a blade, or an edge that just
        // bites.
        self.try_surface_point(part, layer.on_triangle(center).as_vec3());
        if is_split {
            for (a, b) in cell.iter().zip(cell.iter().cycle().skip(1)) {
                self.try_surface_point(part, layer.on_triangle(a.midpoint(*b)).as_vec3());
            }
        }
    }

    /// A point of one part's surface is a witness if it is further than the tolerance from the
    /// other's.
    fn try_surface_point(&mut self, part: usize, point: Point) {
        let other = self.surfaces.meshes[1 - part];
        if overlaps_sphere(other, &Sphere::new(point, self.surfaces.tolerance)) {
            return;
        }
        if other.encloses(point) {
            (self.is_shared, self.is_sunk[part]) = (true, true);
        } else {
            self.sticks_out[part] = true;
        }
    }

    /// Any point is a witness if it is further than the margin from both surfaces.
    fn try_space_point(&mut self, point: Point) {
        // Room is asked about first: within a stack there is none, and a ray would cross it all.
        if !point.is_finite() || !self.surfaces.has_room(point) {
            return;
        }
        match self.surfaces.meshes.map(|mesh| mesh.encloses(point)) {
            [true, true] => self.is_shared = true,
            [true, false] => self.sticks_out[0] = true,
            [false, true] => self.sticks_out[1] = true,
            [false, false] => {}
        }
    }
}
