//! Cuts a triangle, lifted a little off its surface, into cells that no triangle of another mesh
//! passes through.
//!
//! Each cell is then wholly inside that mesh or wholly outside it, and one point speaks for the
//! cell. Lifting is what makes flush faces easy: they no longer meet the layer at all.

use carom_math::{Triangle, glam::DVec3};

/// A convex polygon's corners in order, or a segment's two ends.
pub(super) type Outline = Vec<DVec3>;

/// With more cuts than this in a cell, it pays to look for a line that halves them.
const MANY_CUTS: usize = 16;

/// A triangle moved along its normal.
pub(super) struct Layer {
    corners: [DVec3; 3],
    normal: DVec3,
    height: f64,
    /// A point this near to a line is on it.
    blur: f64,
}

/// A line in the layer.
#[derive(Clone, Copy)]
struct Line {
    through: DVec3,
    /// Of unit length.
    normal: DVec3,
}

impl Layer {
    /// `None` for a triangle with no area.
    pub fn new(triangle: &Triangle, height: f64, blur: f64) -> Option<Self> {
        let [a, b, c] = triangle.corners().map(|corner| corner.as_dvec3());
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(Self {
            corners: [a, b, c].map(|corner| corner + normal * height),
            normal,
            height,
            blur,
        })
    }

    pub fn corners(&self) -> &[DVec3] {
        &self.corners
    }

    /// The unit normal that points away from the original triangle.
    pub fn outwards(&self) -> DVec3 {
        self.normal * self.height.signum()
    }

    /// The point of the original triangle under a point of the layer.
    pub fn on_triangle(&self, point: DVec3) -> DVec3 {
        point - self.normal * self.height
    }

    /// The part of the layer that `triangle` passes through, if any.
    pub fn cut(&self, triangle: &Triangle) -> Option<Outline> {
        // A cut that passes beside the layer would split it for nothing.
        (0..3).try_fold(self.section(triangle)?, |cut, side| {
            let (from, to) = (self.corners[side], self.corners[(side + 1) % 3]);
            let normal = self.normal.cross(to - from).normalize_or_zero();
            self.in_front(Line { through: from, normal }, &cut)
        })
    }

    /// Convex cells that cover the layer and that none of `cuts` crosses.
    ///
    /// They come one at a time, since cuts that cross each other make quadratically many. For the
    /// same reason a cell with many cuts is left whole if it `is_barren` of witnesses.
    pub fn cells(
        &self,
        cuts: Vec<Outline>,
        is_barren: impl Fn(&[DVec3]) -> bool,
    ) -> impl Iterator<Item = Outline> {
        let mut pending = vec![(self.corners.to_vec(), cuts)];
        std::iter::from_fn(move || {
            // Either half of a split has fewer cuts than the whole, so this ends.
            loop {
                let (cell, mut cuts) = pending.pop()?;
                if cuts.is_empty() || (cuts.len() > MANY_CUTS && is_barren(&cell)) {
                    return Some(cell);
                }
                let line = self.choose_line(&mut cuts);
                for line in [line, Line { normal: -line.normal, ..line }] {
                    let in_front = |outline: &Outline| self.in_front(line, outline);
                    if let Some(half) = in_front(&cell) {
                        pending.push((half, cuts.iter().filter_map(in_front).collect()));
                    }
                }
            }
        })
    }

    /// The segment in which `triangle` crosses the layer's plane.
    fn section(&self, triangle: &Triangle) -> Option<Outline> {
        let corners = [triangle.a.as_dvec3(), triangle.b.as_dvec3(), triangle.c.as_dvec3()];
        let height = |corner: usize| self.normal.dot(corners[corner] - self.corners[0]);
        let heights = [height(0), height(1), height(2)];
        if heights.iter().all(|&height| (height > 0.0) == (heights[0] > 0.0)) {
            return None;
        }
        let ends = [(0, 1), (1, 2), (2, 0)]
            .into_iter()
            .filter_map(|(p, q)| crossing(corners[p], heights[p], corners[q], heights[q]));
        Some(ends.collect())
    }

    /// The line to split a cell by. If it runs along one of `cuts`, that cut is used up.
    fn choose_line(&self, cuts: &mut Vec<Outline>) -> Line {
        let middle = cuts.len() / 2;
        let (start, end) = (cuts[middle][0], cuts[middle][cuts[middle].len() - 1]);
        let along = (end - start).try_normalize().unwrap_or(self.normal.any_orthonormal_vector());
        // Splitting along the rim of a round hole leaves all its other cuts on one side, which
        // takes quadratic time.
        let across = Line { through: start, normal: along };
        if cuts.len() > MANY_CUTS && halves(across, cuts) {
            return across;
        }
        cuts.remove(middle);
        Line { through: start, normal: self.normal.cross(along) }
    }

    /// The part of `outline` in front of `line`, unless that is next to nothing.
    fn in_front(&self, line: Line, outline: &[DVec3]) -> Option<Outline> {
        if !outline.iter().any(|&corner| line.height(corner) > self.blur) {
            return None;
        }
        let edge_count = if outline.len() == 2 { 1 } else { outline.len() };
        let mut kept = Vec::new();
        for (index, &corner) in outline.iter().enumerate() {
            let next = outline[(index + 1) % outline.len()];
            kept.extend(Some(corner).filter(|&corner| line.height(corner) > 0.0));
            kept.extend(
                crossing(corner, line.height(corner), next, line.height(next))
                    .filter(|_| index < edge_count),
            );
        }
        Some(kept)
    }
}

impl Line {
    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.through)
    }
}

/// Whether `line` leaves a fair share of `cuts` wholly on each side, and few on both.
fn halves(line: Line, cuts: &[Outline]) -> bool {
    let wholly = |sign: f64| {
        cuts.iter().filter(|cut| cut.iter().all(|&end| sign * line.height(end) >= 0.0)).count()
    };
    let (front, back, few) = (wholly(1.0), wholly(-1.0), cuts.len() / 8);
    front.min(back) >= few && front + back + few >= cuts.len()
}

/// Where the segment from `p` to `q` passes height 0, if just one end is above it.
fn crossing(p: DVec3, p_height: f64, q: DVec3, q_height: f64) -> Option<DVec3> {
    ((p_height > 0.0) != (q_height > 0.0)).then(|| p.lerp(q, p_height / (p_height - q_height)))
}
