//! One verdict on how two solid parts sit: clear, touching, one inside the other, or crossing.

use crate::{
    composite::{
        distance::triangle_pairs,
        hull_tree::surface_distance,
        interior::{WitnessSearch, largest_coordinate},
    },
    dispatch::triangle,
    queries::within,
    results::{Separation, TrianglePair},
};
use carom_math::portable::Float;
use carom_mesh::Mesh;
use std::fmt;

/// The default tolerance as a share of the largest coordinate: about a hundred ULPs, which
/// covers a model written with six digits and then placed.
const DEFAULT_TOLERANCE: f32 = 1e-5;

/// How two solid parts sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// There is a gap wider than the tolerance.
    Clear,
    /// There is no gap and no shared interior, as between flush faces.
    Touching,
    /// One part contains the other. Their surfaces may touch.
    Inside,
    /// They share some interior, and neither contains the other.
    Crossing,
}

impl Verdict {
    /// `"clear"`, `"touching"`, `"inside"` or `"crossing"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Touching => "touching",
            Self::Inside => "inside",
            Self::Crossing => "crossing",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// One of the two meshes given to [`clearance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The first.
    A,
    /// The second.
    B,
}

/// The answer of [`clearance`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearance {
    /// How the parts sit.
    pub verdict: Verdict,
    /// The gap between the solids: 0 unless they are [`Clear`](Verdict::Clear).
    pub distance: f32,
    /// The tolerance that the verdict allows.
    pub tolerance: f32,
    /// Where the two surfaces come closest. For a buried part, this is the thinnest wall around it.
    pub nearest: Separation,
    /// For [`Crossing`](Verdict::Crossing), the triangles within the tolerance of each other;
    /// otherwise empty.
    ///
    /// It is empty too when no surfaces meet, as when one piece of a part is buried and another is
    /// free.
    pub crossings: Vec<TrianglePair>,
    /// For [`Inside`](Verdict::Inside), the part that is contained. Of two equal solids it is
    /// [`Part::A`].
    pub inner: Option<Part>,
    /// The parts with holes or inconsistent winding. Their inside is an estimate, so warn whoever
    /// reads the verdict.
    pub open: Vec<Part>,
}

/// How two solid parts sit, allowing 1e-5 of their largest coordinate. See [`clearance_within`].
///
/// ```
/// use carom_query::{Aabb, Hull, Mesh, Verdict, clearance, glam::{Quat, Vec3}};
///
/// let hull = Hull::new(Aabb::new(Vec3::ZERO, Vec3::ONE).corners())?;
/// let cube = Mesh::new(hull.vertices().collect(), hull.faces().to_vec())?;
/// let slid = |x: f32| clearance(&cube, &cube.placed(Vec3::ONE, Quat::IDENTITY, Vec3::X * x));
/// assert_eq!((slid(1.5).verdict, slid(1.5).distance), (Verdict::Clear, 0.5));
/// assert_eq!(slid(1.0).verdict, Verdict::Touching);
/// assert_eq!(slid(0.5).verdict, Verdict::Crossing);
/// assert_eq!(slid(0.0).verdict, Verdict::Inside);
/// # Ok::<(), carom_query::ShapeError>(())
/// ```
pub fn clearance(a: &Mesh, b: &Mesh) -> Clearance {
    clearance_within(a, b, DEFAULT_TOLERANCE * largest_coordinate(a.instance(), b.instance()))
}

/// How two solid parts sit, when a gap, an overlap or a protrusion no thicker than `tolerance`
/// counts as contact.
///
/// Both meshes are taken as solids, whether or not they are marked so. A negative or NaN tolerance
/// counts as 0.
pub fn clearance_within(a: &Mesh, b: &Mesh, tolerance: f32) -> Clearance {
    let tolerance = tolerance.at_least(0.0);
    let (a, b) = (&a.solid(false), &b.solid(false));
    let nearest = surface_distance(a.instance(), b.instance(), triangle::gjk_distance);
    let mut search = WitnessSearch::new(a.instance(), b.instance(), tolerance, nearest.distance);
    let (verdict, inner) = match search.shares_interior() {
        true => search.inner_part().map_or((Verdict::Crossing, None), |part| {
            (Verdict::Inside, Some([Part::A, Part::B][part]))
        }),
        false if search.may_touch() && within(a, b, tolerance) => (Verdict::Touching, None),
        false => (Verdict::Clear, None),
    };
    let crossings = match verdict {
        Verdict::Crossing => triangle_pairs(a.instance(), b.instance(), search.tolerance()),
        _ => Vec::new(),
    };
    let open = [(Part::A, a), (Part::B, b)]
        .into_iter()
        .filter(|(_, mesh)| !mesh.topology().is_watertight());
    Clearance {
        verdict,
        distance: if verdict == Verdict::Clear { nearest.distance } else { 0.0 },
        tolerance,
        nearest,
        crossings,
        inner,
        open: open.map(|(part, _)| part).collect(),
    }
}
