//! Sweeps: the part that is hit first.

use super::{
    candidates::{Candidate, Composite, Operand, Wanted},
    inner_edge,
    inside::buried,
};
use crate::{
    convex::proxy::Proxy,
    filter::{Filter, TriangleCandidate},
    motion::LinearSweep,
    primitive::Primitive,
    results::Side,
    tolerance::SLACK,
    witness::Witness,
};
use carom_math::{Triangle, exact::area_vector, glam::DVec3, portable::Float};
use carom_mesh::{Instance, traverse::STOP};

/// `part_sweep` gives a hit that is no later than its limit.
pub fn first_hit<'a, C: Composite<'a>>(
    a: C,
    b: &Operand<'_>,
    sweep: &LinearSweep,
    mut part_sweep: impl FnMut(&C::Candidate<'_>, f64) -> Option<Witness>,
) -> Option<Witness> {
    let mut first: Option<Witness> = None;
    a.each(b, Wanted::Swept(sweep.relative), 1.0, |candidate| {
        // Each earlier hit narrows the traversal.
        let limit = first.map_or(1.0, |first| first.value);
        let Some(hit) = part_sweep(candidate, limit) else { return limit };
        first = Some(C::named(candidate, hit));
        if hit.value == 0.0 { STOP } else { hit.value }
    });
    first
}

/// The first hit on a mesh. With a filter, it counts as a surface.
pub fn on_mesh(
    a: Instance<'_>,
    b: &Operand<'_>,
    sweep: &LinearSweep,
    filter: Option<Filter<'_>>,
) -> Option<Witness> {
    let mut last_normal = None;
    let first = first_hit(a, b, sweep, |candidate, limit| {
        if filter.is_some_and(|filter| !passes(a, b, candidate, sweep.relative, filter)) {
            return None;
        }
        // The triangles round an edge or a corner are all hit at once, and one cast does for all.
        let triangle = &Proxy::triangle(candidate.triangle);
        if let (Some(normal), Primitive::Convex(other)) = (last_normal, candidate.other)
            && stay_apart(triangle, other, normal, sweep.relative * limit)
        {
            return None;
        }
        let hit = candidate.other.sweep(triangle, sweep, limit)?;
        last_normal = Some(hit.normal);
        match sweep.closing_only {
            true => inner_edge::corrected(a, b, candidate, hit, sweep, limit),
            false => Some(hit),
        }
    });

    // A shape that starts inside a solid touches it from the start.
    if !sweep.closing_only
        && filter.is_none()
        && first.is_none_or(|first| first.value > 0.0)
        && let Some(buried) = buried(a, b, DVec3::ZERO)
    {
        let normal = (-sweep.relative).normalize_or(DVec3::Y);
        return Some(Witness::new(0.0, normal, [buried.point.as_dvec3(); 2]));
    }
    first
}

/// Whether the unit `axis` separates `b` from `a` all the while that it moves by `motion`.
fn stay_apart(a: &Proxy<'_>, b: &Proxy<'_>, axis: DVec3, motion: DVec3) -> bool {
    let gap = (b.support(-axis) - a.support(axis)).dot(axis) - a.radius - b.radius;
    // A hit stops short by the whole slack, so a triangle that ties with it passes.
    let magnitude = a.bound.magnitude() + b.bound.magnitude() + motion.abs().element_sum();
    gap + motion.dot(axis).at_most(0.0) > magnitude * SLACK / 8.0
}

/// Whether the filter keeps the candidate's triangle, or both if it has two.
fn passes(
    a: Instance<'_>,
    b: &Operand<'_>,
    candidate: &Candidate<'_>,
    motion: DVec3,
    filter: Filter<'_>,
) -> bool {
    let keeps = |mesh: Instance<'_>, triangle, &Triangle { a, b, c }: &Triangle, is_of_b: bool| {
        let turned = if mesh.is_mirrored() != is_of_b { -1.0 } else { 1.0 };
        let is_front = area_vector(a, b, c).dot(motion) * turned < 0.0;
        let side = if is_front { Side::Front } else { Side::Back };
        filter(TriangleCandidate { triangle, part: None, is_of_b, side })
    };
    candidate.triangles[0].is_none_or(|index| keeps(a, index, candidate.triangle, false))
        && match (*b, candidate.triangles[1]) {
            (Operand::Mesh(b), Some(index)) => keeps(b, index, &b.triangle(index), true),
            _ => true,
        }
}
