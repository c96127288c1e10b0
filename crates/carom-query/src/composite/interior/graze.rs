//! Parts that meet across a plane, as most mating faces do, need no search for witnesses.
//!
//! A witness of shared space has room round it in both parts, and so in both convex hulls. If the
//! hulls overlap by less than that room there is none, however the faces are cut into triangles.

use crate::convex::{distance::overlaps, penetration::contact, proxy::Proxy};
use carom_mesh::{Instance, Topology};

/// Whether the parts surely share no ball of diameter `room`.
pub fn only_graze(parts: [Instance<'_>; 2], room: f32) -> bool {
    if parts.iter().any(|part| part.validate().is_err()) {
        return false;
    }
    let hulls = parts.map(Proxy::mesh_hull);
    if room == 0.0 {
        return !overlaps(&hulls[0], &hulls[1]);
    }
    let Some(overlap) = contact(&hulls[0], &hulls[1], || true) else { return true };
    // What an open part encloses reaches right up to its holes, with no surface to keep a witness
    // away, unless the part is too thin to hold one at all.
    let keeps_witnesses_in = |(part, hull): (&Instance<'_>, &Proxy<'_>)| {
        part.topology().is_some_and(Topology::is_watertight) || {
            let [lowest, highest] = hull.extremes(overlap.normal);
            (highest - lowest).dot(overlap.normal) < room.into()
        }
    };
    overlap.value < room.into() && parts.iter().zip(&hulls).all(keeps_witnesses_in)
}
