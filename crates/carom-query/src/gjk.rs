//! GJK one step at a time, for drawing it.

use crate::{
    convex::{
        gjk::{Gjk, Goal},
        minkowski::MinkowskiDifference,
        proxy::Proxy,
    },
    shape::{AsShape, ShapeRef},
    witness::narrow,
};
use carom_math::{
    Point,
    glam::{DVec3, Vec3},
};

/// The state of GJK after one step. It works on the shapes' cores: a sphere's centre, a capsule's
/// axis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// One to four vertices of the Minkowski difference, each a point of `b` minus a point of `a`.
    pub simplex: Vec<Vec3>,
    /// The simplex's nearest point to the origin.
    pub nearest: Vec3,
    /// The point of `a` that `nearest` comes from.
    pub point_a: Point,
    /// The point of `b` that `nearest` comes from.
    pub point_b: Point,
}

/// The steps that GJK takes to find the distance between two convex shapes. A plane or a mesh
/// gives none.
///
/// ```
/// # use carom_query::{*, glam::Vec3};
/// let steps = gjk::steps(&Aabb::new(Vec3::NEG_ONE, Vec3::ONE), &(Vec3::X * 3.0));
/// assert_eq!(steps.last().unwrap().nearest, Vec3::X * 2.0);
/// ```
pub fn steps(a: &impl AsShape, b: &impl AsShape) -> Vec<Step> {
    let (a, b, mut steps) = (a.as_shape(), b.as_shape(), Vec::new());
    let is_convex = |shape: ShapeRef<'_>| !shape.is_mesh() && !matches!(shape, ShapeRef::Plane(_));
    if is_convex(a) && is_convex(b) {
        let (a, b) = (Proxy::facing(&a, &b, 0.0), Proxy::facing(&b, &a, 0.0));
        let goal = Goal { reach: 0.0, limit: f64::INFINITY };
        Gjk::default().run_watched(&MinkowskiDifference::new(&a, &b, DVec3::ZERO), goal, |gjk| {
            let simplex = gjk.simplex.vertices().iter().map(|it| narrow(it.point)).collect();
            let [point_a, point_b] = gjk.simplex.witnesses().map(narrow);
            steps.push(Step { simplex, nearest: narrow(gjk.closest), point_a, point_b });
        });
    }
    steps
}
