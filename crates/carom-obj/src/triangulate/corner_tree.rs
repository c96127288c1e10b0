//! Finds the corners that lie in a triangle without looking at all of them.

use carom_math::glam::DVec2;

const LEAF_CORNERS: usize = 12;

/// Twice the signed area of a triangle: positive if it turns left.
#[inline]
pub(super) fn turn([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a)
}

/// A k-d tree with no links: node `n` halves its range of `order` between the nodes `2n + 1` and `2n + 2`.
#[derive(Default)]
pub(super) struct CornerTree {
    order: Vec<usize>,
    boxes: Vec<[DVec2; 2]>,
}

impl CornerTree {
    pub fn rebuild(&mut self, points: &[DVec2]) {
        self.order.clear();
        self.order.extend(0..points.len());
        self.boxes.resize(2 * points.len().div_ceil(LEAF_CORNERS).next_power_of_two(), [DVec2::ZERO; 2]);
        build(points, &mut self.order, &mut self.boxes, 0);
    }

    /// Whether `allowed` holds for every corner in or on an anticlockwise triangle. False if the steps run out.
    pub fn all_in_triangle(
        &self,
        points: &[DVec2],
        triangle: [DVec2; 3],
        steps_left: &mut usize,
        allowed: &impl Fn(usize) -> bool,
    ) -> bool {
        Search { boxes: &self.boxes, points, triangle, steps_left, allowed }.visit(0, &self.order)
    }
}

fn bounds(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    points.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[min, max], point| [min.min(point), max.max(point)])
}

fn build(points: &[DVec2], order: &mut [usize], boxes: &mut [[DVec2; 2]], node: usize) {
    let [min, max] = bounds(order.iter().map(|&corner| points[corner]));
    boxes[node] = [min, max];
    if order.len() > LEAF_CORNERS {
        let (axis, middle) = ((max - min).max_position(), order.len() / 2);
        order.select_nth_unstable_by(middle, |&a, &b| points[a][axis].total_cmp(&points[b][axis]));
        let (low, high) = order.split_at_mut(middle);
        build(points, low, boxes, 2 * node + 1);
        build(points, high, boxes, 2 * node + 2);
    }
}

struct Search<'a, F> {
    boxes: &'a [[DVec2; 2]],
    points: &'a [DVec2],
    triangle: [DVec2; 3],
    steps_left: &'a mut usize,
    allowed: &'a F,
}

impl<F: Fn(usize) -> bool> Search<'_, F> {
    fn visit(&mut self, node: usize, order: &[usize]) -> bool {
        if *self.steps_left == 0 {
            return false;
        }
        *self.steps_left -= 1;
        if !self.touches(self.boxes[node]) {
            true
        } else if order.len() <= LEAF_CORNERS {
            order.iter().all(|&corner| !self.touches([self.points[corner]; 2]) || (self.allowed)(corner))
        } else {
            let (low, high) = order.split_at(order.len() / 2);
            self.visit(2 * node + 1, low) && self.visit(2 * node + 2, high)
        }
    }

    /// Whether the triangle touches a box, by separating axes.
    #[inline]
    fn touches(&self, [min, max]: [DVec2; 2]) -> bool {
        let [a, b, c] = self.triangle;
        let reaches_inside = |from: DVec2, to: DVec2| {
            let innermost = DVec2::select((to - from).perp().cmpge(DVec2::ZERO), max, min);
            turn([from, to, innermost]) >= 0.0
        };
        min.cmple(a.max(b).max(c)).all()
            && max.cmpge(a.min(b).min(c)).all()
            && reaches_inside(a, b)
            && reaches_inside(b, c)
            && reaches_inside(c, a)
    }
}
