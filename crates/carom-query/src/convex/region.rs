//! A guess at the Voronoi region of a simplex that holds the origin, made with no branches.
//!
//! Trying the faces and edges in turn mispredicts several times in each step of GJK. But a step
//! keeps its newest vertex, which leaves only the edges and faces at that vertex, and a few dot
//! products tell those apart: they are the determinants of Johnson's distance subalgorithm. On a
//! sliver their signs are noise, so the caller checks the guess.

use carom_math::glam::DVec3;

/// A part of the simplex that has the newest vertex, named by its other vertices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    Edge(usize),
    /// In rising order.
    Face(usize, usize),
    /// The inside, the newest vertex alone, or none that fits.
    Other,
}

#[inline(always)] // As `Simplex::closest_with`.
pub fn of_triangle([a, b]: [DVec3; 2], newest: DVec3) -> Region {
    let (u, v) = (Edge::new(newest, a), Edge::new(newest, b));
    let face = Face::new(&u, &v);
    let on_first = (u.projection > 0.0) & (face.shares[1] <= 0.0);
    if face.holds_origin() { Region::Face(0, 1) } else { Region::Edge(usize::from(!on_first)) }
}

#[inline(always)] // Likewise.
pub fn of_tetrahedron([a, b, c]: [DVec3; 3], newest: DVec3) -> Region {
    let (u, v, w) = (Edge::new(newest, a), Edge::new(newest, b), Edge::new(newest, c));
    let (uv, vw, wu) = (Face::new(&u, &v), Face::new(&v, &w), Face::new(&w, &u));

    // An edge is closest if the origin is beside it, and neither face at it leads nearer.
    let is_on_edge = |edge: &Edge, before: &Face, after: &Face| {
        (edge.projection > 0.0) & (before.shares[0] <= 0.0) & (after.shares[1] <= 0.0)
    };
    let edges =
        bits([is_on_edge(&u, &wu, &uv), is_on_edge(&v, &uv, &vw), is_on_edge(&w, &vw, &wu)]);

    // A face is closest if the origin is over it, and the third edge leads no nearer.
    let is_on_face = |face: &Face, third: &Edge, before: &Face, after: &Face| {
        let reached = face.shares[0] * before.dot + face.shares[1] * after.dot;
        face.holds_origin() & (third.projection * face.determinant <= reached)
    };
    let faces = bits([
        is_on_face(&uv, &w, &wu, &vw),
        is_on_face(&wu, &v, &vw, &uv),
        is_on_face(&vw, &u, &uv, &wu),
    ]);

    match (edges.trailing_zeros() as usize, faces.trailing_zeros() as usize) {
        (_, face @ 0..3) => Region::Face(face / 2, face.div_ceil(2) + 1),
        (edge @ 0..3, _) => Region::Edge(edge),
        _ => Region::Other,
    }
}

/// An edge from the newest vertex.
struct Edge {
    along: DVec3,
    squared: f64,
    /// How far along it the origin is, times its length.
    projection: f64,
}

impl Edge {
    #[inline]
    fn new(newest: DVec3, end: DVec3) -> Self {
        let along = end - newest;
        Self { along, squared: along.length_squared(), projection: -newest.dot(along) }
    }
}

/// The plane of two such edges.
struct Face {
    /// The edges' dot product.
    dot: f64,
    /// How much of each edge leads to the origin's projection, by Cramer's rule: they are still to
    /// be divided by the determinant.
    shares: [f64; 2],
    determinant: f64,
}

impl Face {
    #[inline]
    fn new(u: &Edge, v: &Edge) -> Self {
        let dot = u.along.dot(v.along);
        let share =
            |of: &Edge, other: &Edge| of.projection * other.squared - other.projection * dot;
        let determinant = u.squared * v.squared - dot * dot;
        Self { dot, shares: [share(u, v), share(v, u)], determinant }
    }

    #[inline]
    fn holds_origin(&self) -> bool {
        (self.shares[0] > 0.0) & (self.shares[1] > 0.0)
    }
}

#[inline]
fn bits([a, b, c]: [bool; 3]) -> u32 {
    u32::from(a) | u32::from(b) << 1 | u32::from(c) << 2
}
