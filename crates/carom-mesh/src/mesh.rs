//! The mesh and its placements.

use crate::{
    bvh::{Bvh, MAX_TRIANGLES},
    frame::TreeFrame,
    instance::{
        Instance,
        model::{MeshModel, Model},
        placement::PreparedPlacement,
    },
    topology::Topology,
};
use carom_math::{
    Aabb, Moments, Placement, Point, Position, ShapeError, Triangle,
    glam::{Quat, Vec3},
};
use fearless_simd::Level;
use std::{
    fmt,
    ops::ControlFlow,
    sync::{Arc, OnceLock},
};

/// Triangles with a bounding volume hierarchy (BVH) over them, standing somewhere in the world.
///
/// It is a surface unless made [`solid`](Self::solid). Clones and placements share the triangles
/// and the tree.
///
/// ```
/// # use carom_mesh::{Mesh, glam::Vec3};
/// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
/// let square = Mesh::new(corners, vec![[0, 1, 2], [0, 2, 3]])?;
/// assert_eq!((square.triangle_count(), square.area()), (2, 1.0));
/// assert_eq!(square.face_normal(1), Some(Vec3::Z));
/// # Ok::<(), carom_mesh::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Mesh {
    model: Arc<MeshModel>,
    placement: Option<Arc<PreparedPlacement>>,
    level: Level,
    solid: bool,
}

impl Mesh {
    /// Builds a mesh from vertices and, for each triangle, three indices into them.
    ///
    /// Zero-area triangles are valid. No triangles, more than 2²⁸, an index out of range, and a
    /// vertex that is not finite are refused.
    pub fn new(vertices: Vec<Point>, triangles: Vec<[u32; 3]>) -> Result<Self, ShapeError> {
        Self::with_frame(vertices, triangles, TreeFrame::choose)
    }

    /// `choose` is given valid vertices and triangles, and picks the tree's frame.
    pub(crate) fn with_frame(
        mut vertices: Vec<Point>,
        mut triangles: Vec<[u32; 3]>,
        choose: fn(&[Point], &[[u32; 3]]) -> Option<TreeFrame>,
    ) -> Result<Self, ShapeError> {
        check_vertices(&vertices)?;
        check_triangles(&triangles, vertices.len())?;
        vertices.shrink_to_fit();
        triangles.shrink_to_fit();
        let frame = choose(&vertices, &triangles);
        let (bvh, indices) = (Bvh::new(&vertices, &triangles, frame.as_ref()), Arc::new(triangles));
        let model =
            Arc::new(MeshModel { bvh, frame, vertices, indices, topology: OnceLock::new() });
        let placement = PreparedPlacement::if_needed(None, Model::Mesh(&model));
        Ok(Self { model, placement, level: Level::new(), solid: false })
    }

    /// This mesh scaled, then rotated, then translated. The scale may be uneven or negative.
    ///
    /// A mesh that is already placed moves on from where it is. [`validate`](Self::validate) checks
    /// the numbers.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::{Quat, Vec3}};
    /// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).unwrap();
    /// let doubled = mesh.placed(Vec3::splat(2.0), Quat::IDENTITY, Vec3::Z);
    /// assert_eq!(doubled.area(), 4.0 * mesh.area());
    /// ```
    #[must_use]
    pub fn placed(&self, scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        self.transformed(Placement::new(scale, rotation, translation))
    }

    /// Like [`placed`](Self::placed), for any invertible affine transform.
    #[must_use]
    pub fn transformed(&self, transform: impl Into<Placement>) -> Self {
        let placement = Some(Arc::new(self.instance().placement_after(&transform.into())));
        Self { model: self.model.clone(), placement, ..*self }
    }

    /// A borrowed view of this mesh where it stands.
    #[inline]
    pub fn instance(&self) -> Instance<'_> {
        let Self { ref model, ref placement, level, solid } = *self;
        Instance { model: Model::Mesh(model), placement: placement.as_deref(), level, solid }
    }

    /// Calls `f` with a view of this mesh moved further by `transform`.
    ///
    /// The view answers exactly as [`transformed`](Self::transformed) does, but nothing is
    /// allocated, so it suits a mesh that moves every frame. [`Instance`] has an example.
    #[inline]
    pub fn with_transform<T>(&self, transform: &Placement, f: impl FnOnce(Instance<'_>) -> T) -> T {
        self.instance().with_transform(transform, f)
    }

    /// Where the mesh stands; `None` if it is as it was built.
    pub fn placement(&self) -> Option<&Placement> {
        self.instance().placement()
    }

    /// This mesh with all that it [`encloses`](Self::encloses), or as a bare surface again.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    /// let faces = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    /// let part = Mesh::new(corners, faces).unwrap().solid(true);
    /// assert!(part.is_solid() && part.topology().is_closed());
    /// ```
    #[must_use]
    pub fn solid(&self, solid: bool) -> Self {
        Self { solid: self.instance().solid(solid).is_solid(), ..self.clone() }
    }

    /// Whether queries count what the mesh encloses as part of it.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// Replaces each stored vertex by what `edit` makes of its index and itself, and then
    /// [refits](Self::refit). The mesh keeps its placement.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let flag = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
    /// let mut raised = flag.transformed(Vec3::Y * 9.0);
    /// raised.edit_vertices(|_, vertex| vertex.with_z(vertex.x))?;
    /// assert_eq!(raised.bounds().max, Vec3::new(1.0, 10.0, 1.0));
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn edit_vertices(
        &mut self,
        mut edit: impl FnMut(usize, Point) -> Point,
    ) -> Result<(), ShapeError> {
        let stored = self.stored_vertices().iter().enumerate();
        self.refit(stored.map(|(index, &vertex)| edit(index, vertex)).collect())
    }

    /// [`refit`](Self::refit) for vertices in world space, as [`vertices`](Self::vertices) gives
    /// them. The mesh keeps its placement, so they are rounded on their way back through it.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let flag = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
    /// let mut raised = flag.transformed(Vec3::Y * 9.0);
    /// let blown: Vec<Vec3> = raised.vertices().map(|vertex| vertex + Vec3::Z).collect();
    /// raised.refit_world(&blown)?;
    /// assert!(raised.vertices().eq(blown));
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn refit_world(
        &mut self,
        vertices: impl IntoIterator<Item = impl Position>,
    ) -> Result<(), ShapeError> {
        let to_local = *self.placement().unwrap_or(&Placement::IDENTITY).to_local();
        let stored = |world: Point| to_local.transform_point3(world.as_dvec3()).as_vec3();
        self.refit(vertices.into_iter().map(|vertex| stored(vertex.position())).collect())
    }

    /// Replaces the [`stored_vertices`](Self::stored_vertices) and fits the tree's boxes round them
    /// again. Clones keep the old ones.
    ///
    /// **The placement still applies to them**, so a placed mesh that is given its own
    /// [`vertices`](Self::vertices) moves twice. Give those to [`refit_world`](Self::refit_world),
    /// or use [`edit_vertices`](Self::edit_vertices), which cannot mix the two up.
    ///
    /// This is much quicker than a new mesh, but queries slow down if triangles move far from their
    /// old neighbours. The tree is built anew if vertices that were in one place have parted.
    /// Another number of vertices, or one that is not finite, is refused and changes nothing.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let mut mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
    /// mesh.refit(vec![Vec3::ZERO, Vec3::X, Vec3::Y * 5.0])?;
    /// assert_eq!(mesh.bounds().max.y, 5.0);
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn refit(&mut self, stored_vertices: Vec<Point>) -> Result<(), ShapeError> {
        let (vertices, count) = (stored_vertices, self.model.vertices.len());
        if vertices.len() != count {
            return Err(ShapeError::new(
                "mesh",
                "vertices",
                format!("must number {count}, not {}", vertices.len()),
            ));
        }
        check_vertices(&vertices)?;
        let indices = self.model.indices.clone();
        let frame = TreeFrame::choose(&vertices, &indices);
        let bvh = self.model.bvh.refitted(&vertices, &indices, frame.as_ref());
        let model =
            Arc::new(MeshModel { bvh, frame, vertices, indices, topology: OnceLock::new() });
        let placement = PreparedPlacement::if_needed(self.placement(), Model::Mesh(&model));
        *self = Self { model, placement, ..*self }.solid(self.solid);
        Ok(())
    }

    /// The number of triangles: at least one.
    pub fn triangle_count(&self) -> usize {
        self.indices().len()
    }

    /// A triangle in world space, with its corners in the order of its indices.
    ///
    /// # Panics
    /// If `index` is not below [`triangle_count`](Self::triangle_count).
    #[inline]
    pub fn triangle(&self, index: usize) -> Triangle {
        self.instance().triangle(index)
    }

    /// Every [`triangle`](Self::triangle), in the order given.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = Triangle> + Clone + '_ {
        (0..self.triangle_count()).map(|index| self.triangle(index))
    }

    /// The unit normal on a triangle's front; `None` if it has no area. A mirrored placement keeps
    /// the front outside.
    ///
    /// # Panics
    /// If `index` is not below [`triangle_count`](Self::triangle_count).
    pub fn face_normal(&self, index: usize) -> Option<Vec3> {
        self.instance().face_normal(index)
    }

    /// Every vertex in world space, whether a triangle uses it or not. To move them, see
    /// [`refit_world`](Self::refit_world).
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Point> + Clone + '_ {
        self.model.vertices.iter().map(|&vertex| self.instance().to_world(vertex))
    }

    /// The vertices as they were given, before any placement.
    pub fn stored_vertices(&self) -> &[Point] {
        &self.model.vertices
    }

    /// The three vertex indices of each triangle, as they were given.
    #[inline]
    pub fn indices(&self) -> &[[u32; 3]] {
        &self.model.indices
    }

    /// The tightest world box round the triangles.
    pub fn bounds(&self) -> Aabb {
        self.instance().bounds()
    }

    /// A world box round the triangles that takes no search to find. It is [`bounds`](Self::bounds)
    /// unless rotated.
    #[inline]
    pub fn loose_bounds(&self) -> Aabb {
        self.instance().loose_bounds()
    }

    /// The area of all the triangles, in world units.
    pub fn area(&self) -> f64 {
        self.triangles().map(|triangle| triangle.area()).sum()
    }

    /// The volume that the triangles enclose, in world units. A mesh that is open, or whose
    /// triangles do not all face the same way, is refused.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * 6.0];
    /// let part = Mesh::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// assert_eq!(part.volume()?, 1.0);
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn volume(&self) -> Result<f64, ShapeError> {
        Ok(self.moments()?.volume)
    }

    /// The [`volume`](Self::volume) with its centre and its spread.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z * 6.0];
    /// let part = Mesh::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    /// assert_eq!(part.moments()?.center.z, 1.5);
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn moments(&self) -> Result<Moments, ShapeError> {
        check_closed(self.topology())?;
        // It is measured where it is stored, since placing it would round the vertices.
        let vertex = |index: u32| self.stored_vertices()[index as usize].as_dvec3();
        let triangles = self.indices().iter().map(|triangle| triangle.map(vertex));
        let stored = Moments::of_triangles(triangles, vertex(self.indices()[0][0]));
        Ok(self.placement().map_or(stored, |placement| stored.transformed(placement.to_world())))
    }

    /// How the stored triangles join up. The first call works it out, for every clone and
    /// placement.
    pub fn topology(&self) -> &Topology {
        self.model.topology()
    }

    /// World boxes round the tree's nodes, `depth` levels below its root, for drawing. They cover
    /// every triangle.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).unwrap();
    /// assert_eq!(mesh.tree_boxes(0), [mesh.bounds()]);
    /// ```
    pub fn tree_boxes(&self, depth: usize) -> Vec<Aabb> {
        let boxes = self.model.bvh.boxes(depth);
        boxes.iter().map(|bounds| self.instance().tree_box_to_world(bounds)).collect()
    }

    /// Refuses an invalid [`Placement`], and one that puts the mesh beyond the range of `f32`.
    pub fn validate(&self) -> Result<(), ShapeError> {
        self.instance().validate()
    }

    /// Whether the placement is a reflection, so that corners run clockwise seen from the front.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::{Quat, Vec3}};
    /// # let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).unwrap();
    /// assert!(mesh.placed(Vec3::NEG_ONE, Quat::IDENTITY, Vec3::ZERO).is_mirrored());
    /// ```
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        self.instance().is_mirrored()
    }

    /// Whether the triangles surround `point`. On the surface itself it may say either; `contains`
    /// counts that in.
    ///
    /// Six rays leave the point along the world's axes. Each adds up its crossings, +1 from back to
    /// front and −1 from front to back, and the point is enclosed if at least four sums are not
    /// zero. On a closed mesh every sum is the winding number, so the answer is exact. On an open
    /// one, a hole or a reversed face is outvoted, and a lone floor or wall encloses nothing.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    /// let part = Mesh::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    /// assert!(part.encloses(Vec3::splat(0.1)) && !part.encloses(Vec3::splat(0.5)));
    /// ```
    pub fn encloses(&self, point: Point) -> bool {
        self.instance().encloses(point)
    }

    /// Visits the BVH with tests of your own, in no set order.
    ///
    /// `enter` is given a world box round a part of the mesh, the whole first, and says whether to
    /// look inside it. `visit` is given the index and world corners of each triangle in the leaves
    /// that are entered, and may break off with a value. A leaf holds up to eight triangles, so
    /// `visit` still has to test each. [`traverse`](crate::traverse) has faster, ready-made tests.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_Y];
    /// let boat = Mesh::new(corners, vec![[0, 1, 2], [0, 1, 3]])?;
    /// let under_water = boat.visit(
    ///     |bounds| bounds.min.y < 0.0,
    ///     |index, triangle| {
    ///         let is_wet = triangle.corners().iter().any(|corner| corner.y < 0.0);
    ///         if is_wet { Break(index) } else { Continue(()) }
    ///     },
    /// );
    /// assert_eq!(under_water, Break(1));
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn visit<B>(
        &self,
        enter: impl FnMut(&Aabb) -> bool,
        visit: impl FnMut(usize, &Triangle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.instance().visit(enter, visit)
    }

    #[inline]
    pub(crate) fn bvh(&self) -> &Bvh {
        &self.model.bvh
    }
}

/// Meshes are equal when their vertices, indices, placement and solidity are.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        let same_model = || {
            self.stored_vertices() == other.stored_vertices() && self.indices() == other.indices()
        };
        self.solid == other.solid
            && self.placement() == other.placement()
            && (Arc::ptr_eq(&self.model, &other.model) || same_model())
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("triangles", &self.triangle_count())
            .field("placement", &self.placement().map(Placement::to_world))
            .field("solid", &self.solid)
            .finish_non_exhaustive()
    }
}

fn check_closed(topology: &Topology) -> Result<(), ShapeError> {
    let problem = match topology.boundary_edges().len() {
        _ if topology.is_watertight() => return Ok(()),
        0 => "do not all face the same way, so the mesh has no inside".to_owned(),
        edges => format!("leave the mesh open along {edges} edges, so it has no inside"),
    };
    Err(ShapeError::new("mesh", "triangles", problem))
}

fn check_vertices(vertices: &[Point]) -> Result<(), ShapeError> {
    match vertices.iter().position(|vertex| !vertex.is_finite()) {
        Some(index) => Err(ShapeError::new("mesh", format!("vertices[{index}]"), "must be finite")),
        None => Ok(()),
    }
}

fn check_triangles(triangles: &[[u32; 3]], vertices: usize) -> Result<(), ShapeError> {
    if triangles.is_empty() {
        return Err(ShapeError::new("mesh", "triangles", "must not be empty"));
    }
    if triangles.len() > MAX_TRIANGLES {
        return Err(ShapeError::new(
            "mesh",
            "triangles",
            format!("must number at most {MAX_TRIANGLES}"),
        ));
    }
    let indices = triangles.as_flattened();
    let Some(slot) = indices.iter().position(|&index| index as usize >= vertices) else {
        return Ok(());
    };
    let problem = format!("index {} is out of range for {vertices} vertices", indices[slot]);
    Err(ShapeError::new("mesh", format!("triangles[{}]", slot / 3), problem))
}
