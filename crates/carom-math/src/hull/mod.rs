//! The convex hull of a set of points, shared between its placements.

mod gauss_map;
mod polygons;
mod quickhull;
mod support;
mod traits;

use crate::{
    error::ShapeError,
    face::Face,
    placement::Placement,
    point::{Point, Position},
    portable::Float,
    shapes::Aabb,
    support::Convex,
};
use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};
use polygons::Polygons;
use std::{
    fmt,
    sync::{Arc, OnceLock},
};
use support::SupportMap;

/// The smallest convex solid round a set of points. It may be flat, a segment or a single point.
///
/// It is built exactly: no point is left outside, however nearly coplanar. Clones and placements
/// share the vertices.
///
/// ```
/// # use carom_math::{Hull, glam::Vec3};
/// let hull = Hull::new([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(0.1), Vec3::X])?;
/// assert_eq!((hull.vertices().len(), hull.faces().len()), (4, 4));
/// assert_eq!(hull.volume(), 1.0 / 6.0);
/// # Ok::<(), carom_math::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Hull {
    model: Arc<Model>,
    // Held by value, so that moving a hull allocates nothing.
    placement: Option<Placement>,
    loose_bounds: Aabb,
}

struct Model {
    support_map: SupportMap,
    vertices: Vec<Point>,
    faces: Vec<[u32; 3]>,
    mirrored_faces: OnceLock<Vec<[u32; 3]>>,
    /// Worked out when a supporting face is first asked for.
    polygons: OnceLock<Box<Polygons>>,
    bounds: Aabb,
    /// How far a vertex can be from the middle of `bounds`.
    radius: f64,
    /// The mean of the vertices.
    center: DVec3,
    volume: f64,
}

impl Hull {
    /// The hull of `points`, which may be repeated, collinear or coplanar. It takes about n log n
    /// time.
    ///
    /// No points, and a point that is not finite, are refused.
    pub fn new(points: impl IntoIterator<Item = impl Position>) -> Result<Self, ShapeError> {
        let model =
            Model::new(&points.into_iter().map(|point| point.position()).collect::<Vec<_>>())?;
        Ok(Self { loose_bounds: model.bounds, model: Arc::new(model), placement: None })
    }

    /// This hull scaled, then rotated, then translated. The scale may be uneven or negative.
    ///
    /// A hull that is already placed moves on from where it is. [`validate`](Self::validate) checks
    /// the numbers.
    ///
    /// ```
    /// # use carom_math::{Hull, glam::{Quat, Vec3}};
    /// let rod = Hull::new([Vec3::ZERO, Vec3::X])?;
    /// let rod = rod.placed(Vec3::splat(2.0), Quat::IDENTITY, Vec3::Y);
    /// assert!(rod.vertices().eq([Vec3::Y, Vec3::new(2.0, 1.0, 0.0)]));
    /// # Ok::<(), carom_math::ShapeError>(())
    /// ```
    #[must_use]
    pub fn placed(&self, scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        self.transformed(Placement::new(scale, rotation, translation))
    }

    /// Like [`placed`](Self::placed), for any invertible affine transform.
    #[must_use]
    pub fn transformed(&self, transform: impl Into<Placement>) -> Self {
        let transform = transform.into();
        let placement = self.placement().map_or(transform, |placement| placement.then(&transform));
        let loose_bounds = self.model.bounds_at(placement.to_world());
        Self { model: self.model.clone(), placement: Some(placement), loose_bounds }
    }

    /// Where the hull stands; `None` if it is as it was built.
    #[inline]
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    #[inline]
    fn to_world(&self) -> &DAffine3 {
        self.placement().map_or(&DAffine3::IDENTITY, Placement::to_world)
    }

    /// The corners in world space, in the order given. Points inside, or part way along a face or
    /// an edge, are gone.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Point> + Clone + '_ {
        self.model
            .vertices
            .iter()
            .map(|&vertex| self.placement().map_or(vertex, |placement| placement.point(vertex)))
    }

    /// The corners before any placement.
    #[inline]
    pub fn stored_vertices(&self) -> &[Point] {
        &self.model.vertices
    }

    /// The surface as triangles of [`vertices`](Self::vertices), anticlockwise from outside even
    /// when mirrored.
    ///
    /// A flat hull has each triangle twice, once facing each way. A segment or a point has none.
    pub fn faces(&self) -> &[[u32; 3]] {
        let Model { faces, mirrored_faces, .. } = &*self.model;
        if self.placement().is_some_and(Placement::is_mirrored) {
            mirrored_faces.get_or_init(|| faces.iter().map(|&[a, b, c]| [a, c, b]).collect())
        } else {
            faces
        }
    }

    /// The volume, in world units.
    pub fn volume(&self) -> f64 {
        self.model.volume * self.to_world().matrix3.determinant().abs()
    }

    /// Refuses an invalid [`Placement`], and one that puts the hull beyond the range of `f32`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        let Some(placement) = self.placement() else { return Ok(()) };
        let as_hull = |error: ShapeError| {
            ShapeError::new("hull", error.field().to_owned(), error.problem().to_owned())
        };
        placement.validate().map_err(as_hull)?;
        if self.loose_bounds().validate().is_ok() || self.vertices().all(Vec3::is_finite) {
            return Ok(());
        }
        let field = if placement.parts().is_some() { "scale" } else { "transform" };
        Err(ShapeError::new("hull", field, "puts a vertex beyond the range of f32"))
    }

    /// A world box round the hull that takes no search to find. It is the tightest if the hull is
    /// not placed.
    ///
    /// ```
    /// # use carom_math::{Hull, glam::Vec3};
    /// assert_eq!(Hull::new([Vec3::X, Vec3::Y, Vec3::Z])?.loose_bounds().max, Vec3::ONE);
    /// # Ok::<(), carom_math::ShapeError>(())
    /// ```
    #[inline]
    pub fn loose_bounds(&self) -> Aabb {
        self.loose_bounds
    }

    /// The mean of the vertices, which is in the hull up to rounding. It is not the centre of mass.
    ///
    /// ```
    /// # use carom_math::{Hull, glam::Vec3};
    /// assert_eq!(Hull::new([Vec3::ZERO, Vec3::X * 2.0])?.center(), Vec3::X);
    /// # Ok::<(), carom_math::ShapeError>(())
    /// ```
    #[inline]
    pub fn center(&self) -> Point {
        self.to_world().transform_point3(self.model.center).as_vec3()
    }

    /// The index of a vertex that is furthest along `direction`.
    ///
    /// ```
    /// # use carom_math::{Hull, glam::{DVec3, Vec3}};
    /// let hull = Hull::new([Vec3::X, Vec3::Y, Vec3::Z])?;
    /// assert_eq!(hull.vertex(hull.furthest_vertex(DVec3::Y)), Some(DVec3::Y));
    /// # Ok::<(), carom_math::ShapeError>(())
    /// ```
    // Forced inline here and in the scan, which is worth a few percent of GJK between hulls.
    #[inline(always)]
    pub fn furthest_vertex(&self, direction: DVec3) -> usize {
        let (Model { support_map, vertices, .. }, local) = (&*self.model, self.to_local(direction));
        support_map.furthest(vertices, local.x, local.y, local.z)
    }

    /// One of the [`vertices`](Self::vertices), before it is rounded to `f32`.
    #[inline(always)]
    pub fn vertex(&self, index: usize) -> Option<DVec3> {
        let vertex = self.model.vertices.get(index)?.as_dvec3();
        let Some(placement) = self.placement() else { return Some(vertex) };
        Some(placement.to_world().transform_point3(vertex))
    }

    /// A direction is carried back by the transpose, not the inverse: d · (M v) = (Mᵀ d) · v.
    #[inline(always)]
    fn to_local(&self, direction: DVec3) -> DVec3 {
        let Some(placement) = self.placement() else { return direction };
        placement.to_world().matrix3.transpose().mul_vec3(direction)
    }
}

impl Convex for Hull {
    #[inline(always)]
    fn support(&self, direction: DVec3) -> DVec3 {
        self.vertex(self.furthest_vertex(direction)).unwrap_or_default()
    }

    /// The first call merges the hull's triangles into polygons, for all its clones and placements.
    #[inline]
    fn supporting_face(&self, direction: DVec3, face: &mut Face) {
        let Model { polygons, vertices, faces, volume, .. } = &*self.model;
        let polygons =
            polygons.get_or_init(|| Polygons::new(vertices, faces, *volume > 0.0).into());
        for &corner in polygons.facing(self.furthest_vertex(direction), self.to_local(direction)) {
            face.push(self.vertex(corner as usize).unwrap_or_default(), corner);
        }
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hull").field(&self.vertices().collect::<Vec<_>>()).finish()
    }
}

impl Model {
    fn new(points: &[Point]) -> Result<Self, ShapeError> {
        let Some(bounds) = Aabb::from_points(points) else {
            return Err(match points.iter().position(|point| !point.is_finite()) {
                Some(index) => {
                    ShapeError::new("hull", format!("points[{index}]"), "must be finite")
                }
                None => ShapeError::new("hull", "points", "must not be empty"),
            });
        };
        if u32::try_from(points.len()).is_err() {
            return Err(ShapeError::new(
                "hull",
                "points",
                format!("must number at most {}", u32::MAX),
            ));
        }
        let quickhull::Surface { vertices, faces, is_solid } = quickhull::convex_hull(points);
        let center =
            vertices.iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>() / vertices.len() as f64;
        // A tetrahedron from the first vertex to each face: together they fill the hull.
        let six_volumes = faces.iter().map(|face| {
            let [a, b, c] =
                face.map(|corner| vertices[corner as usize].as_dvec3() - vertices[0].as_dvec3());
            DMat3::from_cols(a, b, c).determinant().abs()
        });
        let volume = if is_solid { six_volumes.sum::<f64>() / 6.0 } else { 0.0 };
        let (middle, half_extents) = center_and_half_extents(&bounds);
        let support_map = SupportMap::new(&vertices, middle, half_extents);
        let radius = vertices
            .iter()
            .map(|vertex| vertex.as_dvec3().distance(middle))
            .fold(0.0, f64::at_least);
        Ok(Self {
            support_map,
            vertices,
            faces,
            mirrored_faces: OnceLock::new(),
            polygons: OnceLock::new(),
            bounds,
            radius,
            center,
            volume,
        })
    }

    /// A box round the placed hull: on each axis, the tighter of those round its own box and its
    /// own sphere.
    fn bounds_at(&self, to_world: &DAffine3) -> Aabb {
        let (center, half_extents) = center_and_half_extents(&self.bounds);
        let stretch = to_world.matrix3.abs();
        let round = DVec3::from([0, 1, 2].map(|axis| stretch.row(axis).length() * self.radius));
        // One ULP of the largest term covers every rounding, the last one included.
        let terms = stretch * (center.abs() + half_extents) + to_world.translation.abs();
        let error = terms * f64::from(f32::EPSILON) + f64::from(f32::from_bits(1));
        let (center, reach) =
            (to_world.transform_point3(center), round.min(stretch * half_extents) + error);
        Aabb::new((center - reach).as_vec3(), (center + reach).as_vec3())
    }
}

fn center_and_half_extents(bounds: &Aabb) -> (DVec3, DVec3) {
    let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
    ((max + min) / 2.0, (max - min) / 2.0)
}
